// Package keys reads single keys and edited lines from a terminal.
//
// The terminal is raw only while [Reader.Key] or [Reader.Edit] waits, so callers
// print as usual in between and have nothing to restore. Input that is not a
// terminal works too, which lets a script give the answers.
package keys

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"unicode/utf8"

	"golang.org/x/term"

	"github.com/thresh/thresh/core/text"
)

// Keys that are not characters. Others, such as function keys, are [Unknown].
const (
	Enter  = '\r'
	Escape = '\x1b'

	Unknown rune = -iota
	Up
	Down
	Right
	Left
)

const ctrlC, ctrlD = '\x03', '\x04'

// Reader reads a person's answers.
type Reader struct {
	in       *bufio.Reader
	out      io.Writer
	terminal *os.File // nil where the input is not one
	afterKey bool     // a script may end the line after a key
}

// NewReader reads from in, and draws the line being edited on out.
func NewReader(in io.Reader, out io.Writer) *Reader {
	r := &Reader{in: bufio.NewReader(in), out: out}
	if file, ok := in.(*os.File); ok && term.IsTerminal(int(file.Fd())) {
		r.terminal = file
	}
	return r
}

// Key waits for one key. Ctrl-C, Ctrl-D, the end of the input and the end of ctx
// all give [io.EOF], after which the Reader must not be used.
func (r *Reader) Key(ctx context.Context) (rune, error) {
	return await(ctx, r, func() (rune, error) {
		r.skipLineEnd()
		key, _, err := r.in.ReadRune()
		r.afterKey = r.terminal == nil && key != '\n'
		switch {
		case err != nil:
			return 0, err
		case key == ctrlC, key == ctrlD:
			return 0, io.EOF
		case key == '\n':
			return Enter, nil
		case key == Escape:
			return r.escapeSequence(), nil
		}
		return key, nil
	})
}

// Edit lets the person change a line of text with the usual editing keys, and
// returns it trimmed. Escape, Ctrl-C or an empty line gives "". From a script, the
// next line is the new text.
func (r *Reader) Edit(ctx context.Context, prompt, initial string) (string, error) {
	line, err := await(ctx, r, func() (string, error) {
		if r.terminal != nil {
			return r.editOnTerminal(prompt, initial)
		}
		r.skipLineEnd()
		return r.in.ReadString('\n')
	})
	if errors.Is(err, io.EOF) && ctx.Err() == nil {
		err = nil
	}
	return strings.TrimSpace(text.Printable(line)), err
}

func (r *Reader) editOnTerminal(prompt, initial string) (string, error) {
	// The editor takes no initial text, so it is typed in ahead of the person's keys.
	editor := term.NewTerminal(struct {
		io.Reader
		io.Writer
	}{io.MultiReader(strings.NewReader(text.Printable(initial)), editorInput{r.in}), r.out}, prompt)
	if width, height, err := term.GetSize(int(r.terminal.Fd())); err == nil && width > 0 {
		_ = editor.SetSize(width, height)
	}
	line, err := editor.ReadLine()
	if err != nil {
		fmt.Fprint(r.out, "\r\n")
	}
	return line, err
}

// editorInput hands over one byte at a time, so that keys typed after Enter are
// not swallowed, and makes a lone Escape cancel.
type editorInput struct{ in *bufio.Reader }

func (e editorInput) Read(p []byte) (int, error) {
	n, err := e.in.Read(p[:1])
	if n == 1 && p[0] == Escape && e.in.Buffered() == 0 {
		p[0] = ctrlC
	}
	return n, err
}

// escapeSequence reads what follows an escape byte, so that the "A" that ends an
// arrow key is never taken for an answer. A terminal sends a sequence all at once.
func (r *Reader) escapeSequence() rune {
	if r.in.Buffered() == 0 {
		return Escape
	}
	if opener, _ := r.in.ReadByte(); opener != '[' && opener != 'O' {
		return Unknown
	}
	for r.in.Buffered() > 0 {
		switch b, _ := r.in.ReadByte(); {
		case b >= 'A' && b <= 'D':
			return Up - rune(b-'A')
		case b >= '@' && b < utf8.RuneSelf:
			return Unknown
		}
	}
	return Unknown
}

func (r *Reader) skipLineEnd() {
	if !r.afterKey {
		return
	}
	r.afterKey = false
	for _, b := range []byte("\r\n") {
		if next, err := r.in.Peek(1); err == nil && next[0] == b {
			_, _ = r.in.Discard(1)
		}
	}
}

// await runs read with the terminal raw, and gives up on it when ctx ends.
func await[T any](ctx context.Context, r *Reader, read func() (T, error)) (T, error) {
	type answer struct {
		value T
		err   error
	}
	var none T
	if r.terminal != nil {
		state, err := term.MakeRaw(int(r.terminal.Fd()))
		if err != nil {
			return none, err
		}
		defer func() { _ = term.Restore(int(r.terminal.Fd()), state) }()
	}
	answered := make(chan answer, 1)
	go func() {
		value, err := read()
		answered <- answer{value, err}
	}()
	select {
	case a := <-answered:
		return a.value, a.err
	case <-ctx.Done():
		return none, io.EOF
	}
}
