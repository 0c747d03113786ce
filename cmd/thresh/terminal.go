package main

import (
	"cmp"
	"io"
	"os"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"github.com/thresh/thresh/cmd/thresh/internal/screen"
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

// unknownTotal makes a progress bar a spinner.
const unknownTotal = -1

// progress returns a bar over total files. It draws on stderr, and only on a
// terminal and for more than one file.
func (a *app) progress(total int, description string) *progressbar.ProgressBar {
	if total == 0 || total == 1 || terminalWidth(a.stderr) == 0 {
		return progressbar.DefaultSilent(int64(max(total, 0)))
	}
	return progressbar.NewOptions(total,
		progressbar.OptionSetWriter(a.stderr),
		progressbar.OptionSetDescription(description),
		progressbar.OptionShowCount(),
		progressbar.OptionClearOnFinish(),
		progressbar.OptionSetSpinnerChangeInterval(0),
	)
}

// screen is stdout, for a command that asks questions.
func (a *app) screen() screen.Screen {
	const usual, widest = 80, 100
	width := terminalWidth(a.stdout)
	return screen.Screen{
		Out:    a.stdout,
		Width:  min(cmp.Or(width, usual), widest),
		Styled: width > 0 && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb",
	}
}
