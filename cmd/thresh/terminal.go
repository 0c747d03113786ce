package main

import (
	"context"
	"encoding/json"
	"io"
	"os"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

// terminalWidth returns the columns of the terminal behind w, or 0 if there is none.
func terminalWidth(w io.Writer) int {
	f, ok := w.(*os.File)
	if !ok || !term.IsTerminal(int(f.Fd())) {
		return 0
	}
	if width, _, err := term.GetSize(int(f.Fd())); err == nil && width > 0 {
		return width
	}
	return 80
}

// progress returns a bar over total files. It draws on stderr, and only on a terminal.
func (a *app) progress(total int, description string) *progressbar.ProgressBar {
	if total < 2 || terminalWidth(a.stderr) == 0 {
		return progressbar.DefaultSilent(int64(total))
	}
	return progressbar.NewOptions(total,
		progressbar.OptionSetWriter(a.stderr),
		progressbar.OptionSetDescription(description),
		progressbar.OptionShowCount(),
		progressbar.OptionClearOnFinish(),
	)
}

// jsonLines returns an encoder that writes one value a line on stdout.
func (a *app) jsonLines() *json.Encoder {
	encoder := json.NewEncoder(a.stdout)
	encoder.SetEscapeHTML(false)
	return encoder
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
