//go:build unix

package store

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

func TestRestoringAForkLeavesTheSideFileThatItLinksTo(t *testing.T) {
	parent, pruned := grownSession(t)
	fork := putFile(t, filepath.Join(filepath.Dir(parent), "fork.jsonl"), pruned)
	must(t, os.Symlink(SidePath(parent), SidePath(fork)))
	for _, path := range []string{fork, parent} {
		updateSession(t, path, "restore")
		wantContent(t, path, toolLines(0, 4))
	}
}

func TestSideFileBecomesPrivateAgain(t *testing.T) {
	path, _ := grownSession(t)
	must(t, os.Chmod(SidePath(path), 0o644))
	updateSession(t, path, "prune")
	info, err := os.Stat(SidePath(path))
	must(t, err)
	if info.Mode() != 0o600 {
		t.Errorf("got mode %v", info.Mode())
	}
}

func TestHardLinkGetsAWarning(t *testing.T) {
	path, before := grownSession(t)
	must(t, os.Link(path, path+".bak"))
	report, err := UpdateSession(t.Context(), path, pruneAll)
	must(t, err)
	wantContent(t, path+".bak", before)
	if len(report.Warnings) != 1 || !strings.Contains(report.Warnings[0], "hard links") {
		t.Errorf("got warnings %q", report.Warnings)
	}
}

func TestAnotherUsersTranscriptIsNotTakenOver(t *testing.T) {
	if os.Getuid() != 0 {
		t.Skip("only root can act as two users")
	}
	dir, err := os.MkdirTemp("", "shared") //nolint:usetesting // no other user can enter t.TempDir
	must(t, err)
	defer os.RemoveAll(dir)
	path, program := putFile(t, filepath.Join(dir, "s.jsonl"), toolLines(0, 2)), filepath.Join(dir, "test")
	self, err := os.ReadFile(os.Args[0])
	must(t, errors.Join(err, os.WriteFile(program, self, 0o755), os.Chmod(dir, 0o777), os.Chmod(path, 0o644)))

	child := exec.CommandContext(t.Context(), program, "-test.run=^TestSessionChild$")
	child.Dir, child.Env = dir, append(os.Environ(), "THRESH_TEST_CHILD=prune "+path)
	child.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: 4321, Gid: 4321}}
	output, err := child.CombinedOutput()
	if child.ProcessState == nil {
		t.Skipf("cannot run as another user: %v", err)
	}
	if !strings.Contains(string(output), "belongs to another user") {
		t.Errorf("got %s", output)
	}
	wantContent(t, path, toolLines(0, 2))
}
