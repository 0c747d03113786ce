package store

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"testing"
	"time"
)

var errInjected = errors.New("injected failure")

// failFileOp makes the nth file operation from now fail, counting from 1.
func failFileOp(t *testing.T, n int) {
	t.Helper()
	original := fileOp
	t.Cleanup(func() { fileOp = original })
	fileOp = func(_ string, do func() error) error {
		if n--; n == 0 {
			return errInjected
		}
		return do()
	}
}

func writing(content string) func(io.Writer) error {
	return func(w io.Writer) error {
		_, err := io.WriteString(w, content)
		return err
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantContent(t *testing.T, path, want string) {
	t.Helper()
	if got, err := os.ReadFile(path); err != nil || string(got) != want {
		t.Fatalf("%s holds %q (error %v), want %q", path, got, err, want)
	}
}

func TestReplaceSurvivesFailureAtEveryStep(t *testing.T) {
	path := filepath.Join(t.TempDir(), "file")
	must(t, os.WriteFile(path, []byte("old"), 0o644))
	for n := 1; ; n++ {
		failFileOp(t, n)
		err := Replace(path, ReplaceOptions{}, writing("new"))
		if err == nil && n > 1 {
			break
		}
		if !errors.Is(err, errInjected) {
			t.Fatalf("operation %d: got error %v", n, err)
		}
		wantContent(t, path, "old")
		if files, _ := os.ReadDir(filepath.Dir(path)); len(files) != 1 {
			t.Fatalf("operation %d left %v", n, files)
		}
	}
	wantContent(t, path, "new")
}

func TestReplaceCanBeCalledOff(t *testing.T) {
	path := filepath.Join(t.TempDir(), "file")
	must(t, os.WriteFile(path, []byte("old"), 0o644))
	err := Replace(path, ReplaceOptions{BeforeSwap: func(newPath string) error {
		wantContent(t, newPath, "new")
		return errInjected
	}}, writing("new"))
	if !errors.Is(err, errInjected) {
		t.Errorf("got error %v", err)
	}
	wantContent(t, path, "old")
}

func TestReplaceKeepsLinkModeAndTime(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("needs Unix modes and links")
	}
	dir := t.TempDir()
	path, link := filepath.Join(dir, "file"), filepath.Join(dir, "link")
	must(t, os.Symlink("file", link))
	must(t, Replace(link, ReplaceOptions{Mode: 0o640}, writing("old")))
	then := time.Date(2020, 1, 2, 3, 4, 5, 0, time.UTC)
	must(t, os.Chtimes(path, then, then))

	must(t, Replace(link, ReplaceOptions{KeepTime: true}, writing("new")))
	wantContent(t, path, "new")
	info, err := os.Stat(path)
	must(t, err)
	if info.Mode() != 0o640 || !info.ModTime().Equal(then) {
		t.Errorf("got mode %v and time %v", info.Mode(), info.ModTime())
	}
}

func TestLockExcludesUntilReleased(t *testing.T) {
	path := filepath.Join(t.TempDir(), "new", "lock")
	unlock, err := Lock(t.Context(), path)
	must(t, err)
	ctx, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
	defer cancel()
	if _, err := Lock(ctx, path); !errors.Is(err, context.DeadlineExceeded) {
		t.Fatalf("second lock: got error %v", err)
	}
	unlock()
	unlock, err = Lock(t.Context(), path)
	must(t, err)
	unlock()
}
