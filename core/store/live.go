package store

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/gofrs/flock"
)

// ErrInUse is the cause of the error for a transcript that its client is using.
var ErrInUse = errors.New("in use")

// clientUsing says which client holds the transcript at path, or returns "". A client's
// records are found from where the transcript lies, so a copy elsewhere is never in use.
func clientUsing(path string) string {
	absolute, _ := filepath.Abs(path)
	resolved, _ := filepath.EvalSymlinks(absolute)
	for _, path := range slices.Compact([]string{absolute, cmp.Or(resolved, absolute)}) {
		user := openClawUsing(path)
		for dir := filepath.Dir(path); user == "" && dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
			switch home := filepath.Dir(dir); filepath.Base(dir) {
			case "projects":
				user = claudeUsing(home, path[len(dir):])
			case "sessions", "archived_sessions":
				user = codexUsing(home, filepath.Base(path))
			}
		}
		if user != "" {
			return user
		}
	}
	return ""
}

// claudeUsing looks among the files that running Claude Code processes keep. The
// session's id is in the path of its transcript, and of its sub-agents' transcripts.
func claudeUsing(home, transcript string) string {
	dir := filepath.Join(home, "sessions")
	files, _ := os.ReadDir(dir)
	for _, file := range files {
		var process struct {
			PID       int    `json:"pid"`
			SessionID string `json:"sessionId"`
		}
		if filepath.Ext(file.Name()) != ".json" || !readSmallJSON(filepath.Join(dir, file.Name()), &process) {
			continue
		}
		steps := strings.Split(strings.TrimSuffix(transcript, ".jsonl"), string(filepath.Separator))
		if process.SessionID != "" && slices.Contains(steps, process.SessionID) && isRunning(process.PID) {
			return fmt.Sprintf("Claude Code (process %d) has the session open, says %s", process.PID, filepath.Join(dir, file.Name()))
		}
	}
	return ""
}

// codexUsing tries the lock of the thread whose id is in the rollout's name.
func codexUsing(home, rollout string) string {
	dir := filepath.Join(home, "thread-writer-locks")
	files, _ := os.ReadDir(dir)
	for _, file := range files {
		if thread, isLock := strings.CutSuffix(file.Name(), ".lock"); !isLock || !strings.Contains(rollout, thread) {
			continue
		}
		lock := flock.New(filepath.Join(dir, file.Name()), flock.SetFlag(os.O_RDONLY))
		free, err := lock.TryRLock()
		_ = lock.Close()
		if !free && err == nil {
			return "Codex holds the thread's lock"
		}
	}
	return ""
}

// unreadableLockLife is how long OpenClaw itself respects a lock that names no process.
const unreadableLockLife = 30 * time.Second

func openClawUsing(path string) string {
	info, err := os.Stat(path + ".lock")
	if err != nil {
		return ""
	}
	var owner struct {
		PID int `json:"pid"`
	}
	if readSmallJSON(path+".lock", &owner); isRunning(owner.PID) || owner.PID == 0 && time.Since(info.ModTime()) < unreadableLockLife {
		return "OpenClaw holds " + filepath.Base(path) + ".lock"
	}
	return ""
}

func readSmallJSON[T any](path string, into *T) bool {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return false
	}
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	return json.NewDecoder(io.LimitReader(file, 1<<20)).Decode(into) == nil
}

func isRunning(pid int) bool {
	if pid <= 0 {
		return false
	}
	process, err := os.FindProcess(pid)
	if err != nil {
		return errors.Is(err, os.ErrPermission)
	}
	defer process.Release() //nolint:errcheck // nothing depends on it
	// Signal 0 only asks. Windows has no such signal, and has answered already.
	return !errors.Is(process.Signal(syscall.Signal(0)), os.ErrProcessDone)
}
