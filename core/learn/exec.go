package learn

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
)

// maxReplyBytes bounds what a program or a model may send back.
const maxReplyBytes = 4 << 20

var errReplyTooLong = fmt.Errorf("the reply is longer than the limit of %d MiB", maxReplyBytes>>20)

// ACR returns the extractor that runs the program "acr" from PATH.
func ACR() Extractor { return Semantic("acr", program{"acr"}.run) }

// Exec returns an extractor that runs any program with ACR's contract: the
// arguments "--extract-learnings --json --confidence T" after its own, prose on
// stdin, and the reply described at [Semantic] on stdout. No shell is involved:
// command is split at spaces, and quotes keep a word together.
func Exec(command string) (Extractor, error) {
	words := program{command}
	if _, err := os.Stat(command); err != nil {
		if words, err = splitCommand(command); err != nil {
			return nil, fmt.Errorf("extractor exec:%s: %w", command, err)
		}
	}
	return Semantic("exec:"+command, words.run), nil
}

var (
	commandWord = regexp.MustCompile(`(?:[^\s"']|"[^"]*"|'[^']*')+`)
	quotedPart  = regexp.MustCompile(`"([^"]*)"|'([^']*)'`)
)

// splitCommand leaves backslashes alone, since Windows paths are full of them.
func splitCommand(command string) (program, error) {
	if strings.TrimSpace(commandWord.ReplaceAllString(command, "")) != "" {
		return nil, errors.New("a quote is not closed")
	}
	words := commandWord.FindAllString(command, -1)
	if len(words) == 0 {
		return nil, errors.New("the command is empty")
	}
	for i, word := range words {
		words[i] = quotedPart.ReplaceAllString(word, "$1$2")
	}
	return words, nil
}

// program is a command and its arguments.
type program []string

func (p program) run(ctx context.Context, prose string, threshold float64) ([]byte, error) {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	args := slices.Concat(p[1:], []string{"--extract-learnings", "--json", "--confidence", strconv.FormatFloat(threshold, 'g', -1, 64)})
	stdout := &cappedBuffer{limit: maxReplyBytes, overflow: func() { stop(errReplyTooLong) }}
	stderr := &cappedBuffer{limit: 4096, overflow: func() {}}
	cmd := exec.CommandContext(ctx, p[0], args...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = strings.NewReader(prose), stdout, stderr
	cmd.WaitDelay = time.Second // a child that keeps the pipes open must not keep us
	endChildren := startInGroup(cmd)
	err := cmd.Run()
	endChildren()
	switch said := excerpt(stderr.held.String()); {
	case ctx.Err() != nil:
		return nil, context.Cause(ctx)
	case err == nil || errors.Is(err, exec.ErrWaitDelay):
		return stdout.held.Bytes(), nil
	case said != "":
		return nil, fmt.Errorf("%w: %s", err, said)
	}
	return nil, err
}

// cappedBuffer keeps the first limit bytes, and reports the rest.
type cappedBuffer struct {
	held     bytes.Buffer
	limit    int
	overflow func()
}

func (b *cappedBuffer) Write(p []byte) (int, error) {
	room := b.limit - b.held.Len()
	if len(p) > room {
		b.overflow()
	}
	b.held.Write(p[:min(len(p), room)])
	return len(p), nil
}
