package main

import (
	"cmp"
	"io"
	"os"
	"strings"
	"time"

	"github.com/rivo/uniseg"

	"github.com/thresh/thresh/core/status"
	"github.com/thresh/thresh/core/text"
	"github.com/thresh/thresh/core/transcript"
)

const clearLine = "\r\x1b[K"

// statusEvent is one line of "status --json".
type statusEvent struct {
	Type      string `json:"type"` // "status", "answer" or "error"
	Text      string `json:"text"`
	ElapsedMS int64  `json:"elapsed_ms"`
}

// statusOutput writes statuses and the answer, for a terminal, a pipe or a program.
type statusOutput struct {
	app     *app
	flags   statusFlags
	started time.Time
	err     error // the first failure to write

	statuses io.Writer
	redraws  bool   // statuses go to a terminal
	shared   bool   // and so does the answer
	muted    bool   // reading what was written before we began to follow
	shown    string // the last status that was written
	drawn    bool   // it stands on the terminal's current line
	midLine  bool   // the answer has not ended its line
	between  bool   // a block of the answer has ended
}

func (a *app) newStatusOutput(flags statusFlags) *statusOutput {
	o := &statusOutput{app: a, flags: flags, started: time.Now(), statuses: a.stdout, shown: status.Thinking}
	if flags.answer {
		o.statuses = a.stderr
	}
	o.redraws = !flags.asJSON && !flags.final && terminalWidth(o.statuses) > 0 && os.Getenv("TERM") != "dumb"
	o.shared = !flags.asJSON && terminalWidth(a.stdout) > 0
	if o.redraws {
		o.show(status.Thinking)
	}
	return o
}

func (o *statusOutput) write(w io.Writer, s string) {
	_, err := io.WriteString(w, s)
	o.err = cmp.Or(o.err, err)
}

func (o *statusOutput) writeJSON(kind, s string) {
	o.err = cmp.Or(o.err, o.app.jsonLines().Encode(statusEvent{kind, s, time.Since(o.started).Milliseconds()}))
}

// status takes a change from the ticker.
func (o *statusOutput) status(s string) {
	if !o.muted && !o.flags.final {
		o.show(s)
	}
}

func (o *statusOutput) unmute(latest string) {
	o.muted = false
	if latest != o.shown {
		o.show(latest)
	}
}

func (o *statusOutput) show(s string) {
	o.shown = s
	if o.shared && o.midLine {
		if !o.between {
			return // it would break into a line of the answer
		}
		o.endAnswerLine()
	}
	switch {
	case o.flags.asJSON:
		o.writeJSON("status", s)
	case o.redraws:
		// The last column stays free, since writing there makes some terminals wrap.
		o.write(o.statuses, clearLine+fitColumns(s, terminalWidth(o.statuses)-1))
		o.drawn = true
	default:
		o.write(o.statuses, s+"\n")
	}
}

func (o *statusOutput) erase() {
	if o.drawn {
		o.write(o.statuses, clearLine)
		o.drawn = false
	}
}

// event passes on the answer and warnings.
func (o *statusOutput) event(e transcript.Event) {
	switch e.Kind {
	case transcript.AnswerEvent, transcript.NarrationEvent:
		if o.flags.answer && !o.muted {
			o.answer(e)
		}
	case transcript.ProblemEvent:
		redraw := o.drawn
		o.erase()
		o.app.warnf("%s", e.Text)
		if redraw {
			o.show(o.shown)
		}
	default:
		o.between = true
	}
}

func (o *statusOutput) answer(e transcript.Event) {
	if o.flags.asJSON {
		o.writeJSON("answer", e.Text)
		return
	}
	// An agent's messages are separate; a model's blocks can be parts of one sentence.
	if o.between && e.Kind == transcript.NarrationEvent {
		o.endAnswerLine()
	}
	if o.shared {
		o.erase()
		e.Text = text.PrintableLines(e.Text)
	}
	o.write(o.app.stdout, e.Text)
	o.midLine, o.between = !strings.HasSuffix(e.Text, "\n"), false
}

func (o *statusOutput) endAnswerLine() {
	if o.midLine {
		o.write(o.app.stdout, "\n")
		o.midLine = false
	}
}

// finish leaves the output on a fresh line, and returns the error to report.
func (o *statusOutput) finish(latest string, err error) error {
	o.endAnswerLine()
	switch {
	case o.flags.final && err == nil:
		o.show(latest)
	case o.flags.answer, err != nil && latest == status.Thinking:
		o.erase()
	case o.drawn:
		o.write(o.statuses, "\n")
	}
	if o.flags.asJSON && err != nil {
		o.writeJSON("error", err.Error())
	}
	return cmp.Or(err, o.err)
}

// fitColumns shortens a status to the columns of a terminal, in which some characters take two.
func fitColumns(s string, columns int) string {
	fitted := s
	for length := min(len(s), columns); uniseg.StringWidth(fitted) > max(columns, 0); length-- {
		fitted = status.Truncate(s, length)
	}
	return fitted
}
