package main

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/thresh/thresh/core/status"
)

// startStatus runs the command until the test ends, and returns a check of its next line.
func startStatus(t *testing.T, stdin io.Reader, args ...string) (expect func(string)) {
	t.Setenv("THRESH_HOME", t.TempDir())
	ctx, cancel := context.WithTimeout(t.Context(), 30*time.Second)
	output, stdout := io.Pipe()
	go func() {
		run(ctx, append([]string{"status"}, args...), stdin, stdout, stdout)
		stdout.Close()
	}()
	lines := bufio.NewScanner(output)
	t.Cleanup(func() {
		cancel()
		_, _ = io.Copy(io.Discard, output) // until the command has ended
	})
	return func(want string) {
		t.Helper()
		if lines.Scan(); lines.Text() != want {
			t.Fatalf("got %q, want %q", lines.Text(), want)
		}
	}
}

func TestHeldStatusAppearsInAQuietStream(t *testing.T) {
	stdin, feed := io.Pipe()
	defer feed.Close()
	expect := startStatus(t, stdin, "--throttle-ms", "200")
	go fmt.Fprint(feed, "Let me open the lockfile. I'll pin the driver version. ")
	expect("Opening the lockfile")
	expect("Pinning the driver version")
}

func readCall(file string) string {
	return `{"type":"assistant","message":{"content":[{"type":"tool_use","name":"Read","input":{"file_path":"` + file + `"}}]}}` + "\n"
}

func toolResult(size int) string {
	return `{"type":"user","message":{"content":[{"type":"tool_result","content":"` + strings.Repeat("x", size) + `"}]}}` + "\n"
}

func writeSession(t *testing.T, path string, flag int, content string) {
	t.Helper()
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|flag, 0o600)
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	if _, err := file.WriteString(content); err != nil {
		t.Fatal(err)
	}
}

func TestFollow(t *testing.T) {
	path := filepath.Join(t.TempDir(), "session.jsonl")
	next := readCall("next.go")
	writeSession(t, path, 0, readCall("old.go")+readCall("current.go")+next[:40])
	expect := startStatus(t, nil, "--follow", "--throttle-ms", "0", path)
	expect("Reading current.go")
	writeSession(t, path, os.O_APPEND, next[40:])
	expect("Reading next.go")
	writeSession(t, path, os.O_TRUNC, readCall("anew.go"))
	expect("Reading anew.go")
}

func TestTailStatus(t *testing.T) {
	const (
		prompt   = `{"type":"user","message":{"content":"Go on."}}` + "\n"
		thinking = `{"type":"assistant","message":{"content":[{"type":"thinking","thinking":"Let me trace the crash."}]}}` + "\n"
		done     = `{"type":"assistant","message":{"stop_reason":"end_turn","content":[{"type":"text","text":"Done."}]}}` + "\n"
	)
	history := strings.Repeat(readCall("old.go")+toolResult(firstTailBytes/4), 8)
	for want, end := range map[string]string{
		"Reading big.go":    readCall("big.go") + toolResult(3*firstTailBytes),
		"Reading whole.go":  readCall("whole.go") + readCall("half.go")[:50],
		"Tracing the crash": thinking + readCall(strings.Repeat("a/", firstTailBytes)) + readCall("b.go"),
		status.Thinking:     done + prompt,
		idle:                thinking + done,
	} {
		path := filepath.Join(t.TempDir(), "session.jsonl")
		writeSession(t, path, 0, history+end)
		if got, err := tailStatus(path, status.DefaultConfig()); got != want || err != nil {
			t.Errorf("got %q, %v; want %q", got, err, want)
		}
	}
}

func TestFitColumnsCountsWideCharacters(t *testing.T) {
	if got := fitColumns("Opening 辞書辞書辞書辞書辞書", 16); got != "Opening..." {
		t.Errorf("got %q", got)
	}
}
