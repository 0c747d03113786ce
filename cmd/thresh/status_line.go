package main

import (
	"bufio"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strconv"
	"time"

	"github.com/spf13/pflag"

	"github.com/thresh/thresh/core/status"
	"github.com/thresh/thresh/core/transcript"
)

// idle is the status line between turns, when the last action would be stale.
const idle = "Idle"

// The tail that is read starts small, and grows until it holds a whole step of the agent's work.
const (
	firstTailBytes     = 128 << 10
	maxTailBytes       = 64 << 20
	maxStatusLineInput = 1 << 20
)

// printStatusLine answers one call of Claude Code's statusLine.
func (a *app) printStatusLine(flags *pflag.FlagSet, given status.Config) error {
	var call struct {
		TranscriptPath string `json:"transcript_path"`
		Dir            string `json:"cwd"`
	}
	if err := json.NewDecoder(io.LimitReader(a.input, maxStatusLineInput)).Decode(&call); err != nil {
		return fmt.Errorf("stdin: expected the JSON that Claude Code gives a statusLine command: %w", err)
	}
	if call.TranscriptPath == "" {
		return errors.New(`stdin: the JSON has no "transcript_path"`)
	}
	c, err := a.statusConfig(cmp.Or(call.Dir, "."), flags, given)
	if err != nil {
		return err
	}
	line, err := tailStatus(call.TranscriptPath, c)
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, transcript.ErrNoTurns) { // a new session
		line = idle
	} else if err != nil {
		return err
	}
	if columns, _ := strconv.Atoi(os.Getenv("COLUMNS")); columns > 0 {
		line = fitColumns(line, columns)
	}
	_, err = fmt.Fprintln(a.stdout, line)
	return err
}

// tailStatus returns the status that a session file ends on, reading only its end.
func tailStatus(path string, c status.Config) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	size, err := file.Seek(0, io.SeekEnd)
	if err != nil {
		return "", err
	}
	for length := int64(firstTailBytes); ; length *= 8 {
		start := max(0, size-length)
		tail := bufio.NewReader(io.NewSectionReader(file, start, size-start))
		if start == 0 {
			line, err := lastStatus(tail, path, c, true)
			return cmp.Or(line, idle), err
		}
		for _, err := tail.ReadSlice('\n'); errors.Is(err, bufio.ErrBufferFull); {
			_, err = tail.ReadSlice('\n')
		}
		// A tail may hold nothing that can be recognised; only the whole file's error counts.
		if line, _ := lastStatus(tail, path, c, false); line != "" || length >= maxTailBytes {
			return cmp.Or(line, status.Thinking), nil
		}
	}
}

// lastStatus returns the status that src ends on, or "" if it does not tell. Unless
// src begins a step, events count from the next one: its reasoning may be cut off.
func lastStatus(src io.Reader, name string, c status.Config, beginsStep bool) (string, error) {
	var line string
	ticker := status.NewTicker(c, func(string) {})
	for event, err := range transcript.Stream(src, name) {
		if err != nil {
			return line, err
		}
		switch event.Kind {
		case transcript.TurnEndEvent:
			line, beginsStep = idle, true
		case transcript.PromptEvent:
			line, beginsStep = status.Thinking, true
		case transcript.ResultEvent:
			beginsStep = true
		}
		if !beginsStep {
			continue
		}
		before := ticker.Latest()
		ticker.Observe(event, time.Time{})
		if ticker.Latest() != before || event.Kind == transcript.CallEvent {
			line = ticker.Latest()
		}
	}
	return line, nil
}
