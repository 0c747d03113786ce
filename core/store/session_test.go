package store

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/gofrs/flock"
	"github.com/google/go-cmp/cmp"

	"github.com/thresh/thresh/core/prune"
)

func toolLines(from, to int) string {
	var lines strings.Builder
	for i := from; i < to; i++ {
		fmt.Fprintf(&lines, `{"id":"../../%d","role":"tool","content":"%s"}`+"\n", i, strings.Repeat(fmt.Sprint(i, " "), 300))
	}
	return lines.String()
}

func pruneAll(s *prune.Session) (*prune.Plan, error) {
	return s.Prune(prune.Settings{Rules: []prune.Rule{{Type: "tool_result", MinLength: 100}}}, prune.Options{})
}

func restoreAll(s *prune.Session) (*prune.Plan, error) { return s.Restore(prune.Options{}) }

var sessionSteps = map[string]func(*prune.Session) (*prune.Plan, error){"prune": pruneAll, "restore": restoreAll}

func updateSession(t *testing.T, path, step string) {
	t.Helper()
	_, err := UpdateSession(t.Context(), path, sessionSteps[step])
	must(t, err)
}

func putFile(t *testing.T, path, content string) string {
	t.Helper()
	must(t, os.MkdirAll(filepath.Dir(path), 0o700))
	must(t, os.WriteFile(path, []byte(content), 0o600))
	return path
}

// grownSession returns a transcript that was pruned and has grown since, and what it holds.
func grownSession(t *testing.T) (path, content string) {
	t.Helper()
	path = putFile(t, filepath.Join(t.TempDir(), "s.jsonl"), toolLines(0, 2))
	updateSession(t, path, "prune")
	must(t, appendFile(path, []byte(toolLines(2, 4))))
	data, err := os.ReadFile(path)
	must(t, err)
	return path, string(data)
}

func wantFiles(t *testing.T, dir string, want ...string) {
	t.Helper()
	entries, err := os.ReadDir(dir)
	must(t, err)
	var names []string
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	if diff := cmp.Diff(want, names); diff != "" {
		t.Fatal(diff)
	}
}

// onFileOp has before see the name of each file operation ahead of it.
func onFileOp(t *testing.T, before func(name string)) {
	t.Helper()
	original := fileOp
	t.Cleanup(func() { fileOp = original })
	fileOp = func(name string, do func() error) error {
		before(name)
		return do()
	}
}

func TestSessionSurvivesFailureAtEveryStep(t *testing.T) {
	for step, plan := range sessionSteps {
		for n, done := 1, false; !done; n++ {
			path, before := grownSession(t)
			var err error
			operations := 0
			t.Run(fmt.Sprint(step, n), func(t *testing.T) {
				failFileOp(t, n)
				onFileOp(t, func(string) { operations++ })
				_, err = UpdateSession(t.Context(), path, plan)
			})
			// A read that only peeks is tried again, so not every failure ends in an error.
			done = operations < n
			if done && n < 20 || err != nil && !errors.Is(err, errInjected) {
				t.Fatalf("%s, operation %d: got error %v", step, n, err)
			}
			if err != nil && step == "prune" {
				wantContent(t, path, before)
			}
			wantFiles(t, filepath.Dir(path), "s.jsonl", "s.jsonl.thresh")
			updateSession(t, path, "restore")
			wantContent(t, path, toolLines(0, 4))
		}
	}
}

// TestSessionChild is the process that TestSessionSurvivesKill kills. It stops before
// each file operation until it is told to go on.
func TestSessionChild(t *testing.T) {
	step, path, isChild := strings.Cut(os.Getenv("THRESH_TEST_CHILD"), " ")
	if !isChild {
		t.Skip("only runs as a child process")
	}
	onFileOp(t, func(name string) {
		if name != "read" {
			fmt.Println("waiting")
			_, _ = os.Stdin.Read(make([]byte, 1))
		}
	})
	updateSession(t, path, step)
}

func TestSessionSurvivesKill(t *testing.T) {
	for step := range sessionSteps {
		for n, killed := 0, true; killed; n++ {
			path, _ := grownSession(t)
			child := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^TestSessionChild$")
			child.Env = append(os.Environ(), "THRESH_TEST_CHILD="+step+" "+path)
			stdin, err := child.StdinPipe()
			must(t, err)
			stdout, err := child.StdoutPipe()
			must(t, err)
			must(t, child.Start())
			_, _ = stdin.Write(make([]byte, n)) // a child that needs fewer may have gone
			killed = false
			for lines, seen := bufio.NewScanner(stdout), 0; !killed && lines.Scan(); seen++ {
				killed = seen == n && lines.Text() == "waiting"
			}
			if killed {
				must(t, child.Process.Kill())
			}
			if err := child.Wait(); !killed && (err != nil || n < 15) {
				t.Fatalf("%s ended after %d operations, with error %v", step, n, err)
			}
			updateSession(t, path, "restore")
			wantContent(t, path, toolLines(0, 4))
			wantFiles(t, filepath.Dir(path), "s.jsonl", "s.jsonl.thresh")
		}
	}
}

func TestAppendAtAnyStepLosesNoLine(t *testing.T) {
	for n, appended := 1, true; appended; n++ {
		path := putFile(t, filepath.Join(t.TempDir(), "s.jsonl"), toolLines(0, 2))
		t.Run(fmt.Sprint(n), func(t *testing.T) {
			left := n
			onFileOp(t, func(string) {
				if left--; left == 0 {
					must(t, appendFile(path, []byte(toolLines(2, 3))))
				}
			})
			if _, err := UpdateSession(t.Context(), path, pruneAll); errors.Is(err, ErrInUse) {
				wantFiles(t, filepath.Dir(path), "s.jsonl")
			} else {
				must(t, err)
			}
			appended = left <= 0
		})
		if updateSession(t, path, "restore"); appended {
			wantContent(t, path, toolLines(0, 3))
		}
	}
}

func TestConcurrentAppenderAndPrunersLoseNoLine(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("only Linux tells whether the replaced file still has a writer")
	}
	const lines = 60
	path := putFile(t, filepath.Join(t.TempDir(), "s.jsonl"), "")
	ctx, stop := context.WithCancel(t.Context())
	var pruners sync.WaitGroup
	for range 2 {
		pruners.Go(func() {
			for ctx.Err() == nil {
				if _, err := UpdateSession(ctx, path, pruneAll); err != nil && !errors.Is(err, ErrInUse) && ctx.Err() == nil {
					t.Error(err)
				}
			}
		})
	}
	for i := range lines {
		if err := appendFile(path, []byte(toolLines(i, i+1))); err != nil {
			t.Error(err)
		}
		time.Sleep(time.Duration(i%8) * 2 * time.Millisecond)
	}
	stop()
	pruners.Wait()
	updateSession(t, path, "restore")
	data, err := os.ReadFile(path)
	must(t, err)
	for i := range lines {
		if n := strings.Count(string(data), toolLines(i, i+1)); n != 1 {
			t.Errorf("line %d is there %d times", i, n)
		}
	}
}

func TestLiveSessionIsRefused(t *testing.T) {
	const dead = 1<<31 - 2
	owner := func(pid int) string { return fmt.Sprintf(`{"pid":%d,"sessionId":"abc"}`, pid) }
	ownerFile := func(name string) func(*testing.T, string) func() {
		return func(t *testing.T, home string) func() {
			path := putFile(t, filepath.Join(home, name), owner(os.Getpid()))
			return func() { putFile(t, path, owner(dead)) }
		}
	}
	tests := map[string]func(t *testing.T, home string) (release func()){
		"projects/p/abc.jsonl":                   ownerFile("sessions/1.json"),
		"projects/p/abc/subagents/agent-1.jsonl": ownerFile("sessions/1.json"),
		"openclaw.jsonl":                         ownerFile("openclaw.jsonl.lock"),
		"sessions/2026/01/02/rollout-1-abc.jsonl": func(t *testing.T, home string) func() {
			lock := flock.New(putFile(t, filepath.Join(home, "thread-writer-locks", "abc.lock"), ""))
			must(t, lock.Lock())
			return func() { must(t, lock.Close()) }
		},
	}
	if runtime.GOOS == "linux" || runtime.GOOS == "windows" {
		tests["open.jsonl"] = func(t *testing.T, home string) func() {
			file, err := os.OpenFile(filepath.Join(home, "open.jsonl"), os.O_WRONLY|os.O_APPEND, 0)
			must(t, err)
			return func() { must(t, file.Close()) }
		}
	}
	for name, hold := range tests {
		t.Run(name, func(t *testing.T) {
			home := t.TempDir()
			path := putFile(t, filepath.Join(home, name), toolLines(0, 2))
			// The client starts late, when only the last check can notice.
			var release func()
			onFileOp(t, func(op string) {
				if op == "rename" && release == nil {
					release = hold(t, home)
				}
			})
			for range 2 {
				if _, err := UpdateSession(t.Context(), path, pruneAll); !errors.Is(err, ErrInUse) {
					t.Fatalf("got error %v", err)
				}
				wantContent(t, path, toolLines(0, 2))
			}
			release()
			updateSession(t, path, "prune")
		})
	}
}

func TestPruneKeepsModeTimeAndLink(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("needs Unix modes and links")
	}
	dir := t.TempDir()
	path, link := putFile(t, filepath.Join(dir, "a", "b", "s.jsonl"), toolLines(0, 2)), filepath.Join(dir, "link.jsonl")
	then := time.Date(2020, 1, 2, 3, 4, 5, 0, time.UTC)
	must(t, errors.Join(os.Chmod(path, 0o640), os.Chtimes(path, then, then), os.Symlink(path, link)))
	updateSession(t, link, "prune")
	wantFiles(t, dir, "a", "link.jsonl")
	for name, want := range map[string]fs.FileMode{path: 0o640, path + ".thresh": 0o600} {
		info, err := os.Stat(name)
		must(t, err)
		if info.Mode() != want || name == path && !info.ModTime().Equal(then) {
			t.Errorf("%s has mode %v and time %v", name, info.Mode(), info.ModTime())
		}
	}
	updateSession(t, path, "restore")
	wantContent(t, link, toolLines(0, 2))
}

func TestCancelledPruneLeavesNothing(t *testing.T) {
	path := putFile(t, filepath.Join(t.TempDir(), "s.jsonl"), toolLines(0, 2))
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	onFileOp(t, func(name string) {
		if name == "rename" {
			cancel()
		}
	})
	if _, err := UpdateSession(ctx, path, pruneAll); !errors.Is(err, context.Canceled) {
		t.Errorf("got error %v", err)
	}
	wantContent(t, path, toolLines(0, 2))
	wantFiles(t, filepath.Dir(path), "s.jsonl")
}

func TestOrphans(t *testing.T) {
	home := t.TempDir()
	in := func(name string) string { return filepath.Join(home, "sessions", name) }
	moves := map[string]string{"gone": "../gone", "here": "here", "moved": "old/moved", "renamed": "renamed.deleted", "archived": "../archived_sessions/archived"}
	for name, to := range moves {
		updateSession(t, putFile(t, in(name), toolLines(0, 1)), "prune")
		must(t, errors.Join(os.MkdirAll(filepath.Dir(in(to)), 0o700), os.Rename(in(name), in(to))))
	}
	putFile(t, in("notes.thresh"), "not a side file")
	putFile(t, in(".thresh-new.tmp"), "")
	must(t, os.Chtimes(putFile(t, in(".thresh-old.tmp"), ""), time.Time{}, time.Now().Add(-2*abandonedAfter)))

	orphans, err := Orphans(t.Context(), time.Now(), in(""), in(""))
	must(t, err)
	if len(orphans) != 2 || orphans[0].Path != in(".thresh-old.tmp") || orphans[1].Path != in("gone.thresh") {
		t.Errorf("got %v", orphans)
	}
}

func TestSideFileThatAForkNeedsIsNoOrphan(t *testing.T) {
	dir := t.TempDir()
	parent, gone := putFile(t, filepath.Join(dir, "parent.jsonl"), toolLines(0, 1)), putFile(t, filepath.Join(dir, "gone.jsonl"), toolLines(1, 2))
	updateSession(t, parent, "prune")
	updateSession(t, gone, "prune")
	must(t, errors.Join(os.Rename(parent, filepath.Join(dir, "fork.jsonl")), os.Remove(gone)))
	orphans, err := Orphans(t.Context(), time.Now(), dir)
	must(t, err)
	if len(orphans) != 1 || orphans[0].Path != SidePath(gone) {
		t.Errorf("got %v", orphans)
	}
}
