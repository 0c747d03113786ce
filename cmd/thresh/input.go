package main

import (
	"context"
	"io"
	"os"

	"github.com/thresh/thresh/core/transcript"
)

// open opens the file at path, or stdin for "-", and gives its name for messages.
func (a *app) open(path string) (r io.ReadCloser, name string, err error) {
	if path == "-" {
		return io.NopCloser(a.input), "stdin", nil
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, "", err
	}
	return file, path, nil
}

// readInput parses the file at path, or stdin for "-".
func readInput[T any](a *app, path string, parse func(r io.Reader, name string) (T, error)) (parsed T, err error) {
	r, name, err := a.open(path)
	if err != nil {
		return parsed, err
	}
	defer r.Close()
	return parse(r, name)
}

// pathOrStdin is the one optional FILE argument.
func pathOrStdin(args []string) string {
	if len(args) == 0 {
		return "-"
	}
	return args[0]
}

// openTranscript opens the file at path, or stdin for "-".
func (a *app) openTranscript(path string) (*transcript.Reader, error) {
	if path == "-" {
		return transcript.NewReader(a.input, "stdin")
	}
	return transcript.Open(path)
}

// interruptible reads src in a goroutine from the first Read on, since a signal does
// not end a read of a pipe or terminal.
type interruptible struct {
	ctx  context.Context
	src  io.Reader
	pipe *io.PipeReader
}

func (r *interruptible) Read(p []byte) (int, error) {
	if r.pipe == nil {
		var w *io.PipeWriter
		r.pipe, w = io.Pipe()
		context.AfterFunc(r.ctx, func() { w.CloseWithError(r.ctx.Err()) })
		go func() {
			_, err := io.Copy(w, r.src)
			w.CloseWithError(err)
		}()
	}
	return r.pipe.Read(p)
}
