//go:build unix

package learn_test

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/thresh/thresh/core/learn"
)

func script(t *testing.T, body string) learn.Options {
	path := filepath.Join(t.TempDir(), "my extractor.sh")
	if err := os.WriteFile(path, []byte(body), 0o600); err != nil {
		t.Fatal(err)
	}
	extractor, err := learn.Exec(`sh "` + path + `" own`)
	if err != nil {
		t.Fatal(err)
	}
	return with(extractor)
}

func TestProgramGetsTheContract(t *testing.T) {
	opts := script(t, `printf '{"ok":true,"learnings":[{"type":"insight","confidence":1,"content":"%s < %s"}]}' "$*" "$(cat)"`)
	got := contents(extract(t, ruleTurn, opts))
	if want := "own --extract-learnings --json --confidence 0.7 < User: Never commit to main."; len(got) != 1 || got[0] != want {
		t.Errorf("got %q", got)
	}
}

func TestProgramFailures(t *testing.T) {
	t.Setenv("PATH", t.TempDir()+":/usr/bin:/bin")
	for want, opts := range map[string]learn.Options{
		"exit status 3: out of credit": script(t, "echo out of credit >&2; exit 3"),
		"longer than the limit":        script(t, "yes"),
		"not found":                    with(learn.ACR()),
	} {
		if _, err := tryExtract(t, ruleTurn, opts); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
	for _, command := range []string{" ", `sh "open`} {
		if _, err := learn.Exec(command); err == nil {
			t.Errorf("%q was accepted", command)
		}
	}
}

func TestTimeLimitEndsChildren(t *testing.T) {
	// The child holds a pipe open; reading it ends only when the child does.
	pipe := filepath.Join(t.TempDir(), "pipe")
	if err := syscall.Mkfifo(pipe, 0o600); err != nil {
		t.Fatal(err)
	}
	reader, err := os.OpenFile(pipe, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		t.Fatal(err)
	}
	defer reader.Close()
	opts := script(t, "(echo started; exec sleep 600) >"+pipe+" & wait")
	opts.Timeout = time.Second
	if _, err := tryExtract(t, ruleTurn, opts); err == nil || !strings.Contains(err.Error(), "time limit of 1s") {
		t.Errorf("got %v", err)
	}
	_ = reader.SetReadDeadline(time.Now().Add(30 * time.Second)) // not every system can
	if said, err := io.ReadAll(reader); err != nil || string(said) != "started\n" {
		t.Errorf("the child said %q, and then: %v", said, err)
	}
}
