//go:build unix

package learn

import (
	"os/exec"
	"syscall"
)

// startInGroup makes cmd end with all its children when its context does, and
// returns a function that ends those that outlive it.
func startInGroup(cmd *exec.Cmd) (endChildren func()) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
	return func() {
		if cmd.Process != nil {
			_ = cmd.Cancel() // fails where none is left, which is the usual case
		}
	}
}
