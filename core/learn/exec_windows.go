package learn

import (
	"os/exec"
	"strconv"
)

// startInGroup makes cmd end with all its children when its context does. Windows
// cannot find the children of a process that has exited, so endChildren does nothing.
func startInGroup(cmd *exec.Cmd) (endChildren func()) {
	cmd.Cancel = func() error {
		return exec.Command("taskkill", "/T", "/F", "/PID", strconv.Itoa(cmd.Process.Pid)).Run()
	}
	return func() {}
}
