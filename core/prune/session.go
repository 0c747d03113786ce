package prune

import (
	"errors"
	"fmt"
	"io"

	"github.com/thresh/thresh/core/transcript"
)

var byteOrderMark = []byte("\uFEFF")

// Errors that callers may want to tell apart.
var (
	// ErrUnsupported is the cause for a file in a format that cannot be pruned.
	ErrUnsupported = errors.New("thresh prunes the plain JSONL of Claude Code, pi, OpenClaw, Codex and chat messages")
	// ErrLost is the cause for a placeholder whose value the side file lacks.
	ErrLost = errors.New("a placeholder's value cannot be found")
)

// Source is bytes that can be read more than once, such as a [bytes.Reader] or an
// [io.SectionReader] of a file. They must not change while in use.
type Source interface {
	io.ReaderAt
	Size() int64
}

// Session is a transcript and its side file. It is not safe for concurrent use.
type Session struct {
	name       string
	transcript Source
	side       *sideFile

	records  map[int]*record // by the line where each now stands
	changed  map[int]bool    // lines that something else rewrote after they were pruned
	strays   []stray
	held     []*record // that fit no line, and are kept all the same
	warnings []string
}

// stray is a line that seems to hold a placeholder, and has no record.
type stray struct {
	line    int
	isShort bool
	isHeld  bool // the side file has values for its entry, which do not fit it
}

// Open checks the side file, which may be nil, and finds the lines that it belongs to.
// Errors begin with name.
func Open(name string, transcript, side Source) (*Session, error) {
	s := &Session{name: name, transcript: transcript, records: map[int]*record{}, changed: map[int]bool{}}
	var err error
	if s.side, err = openSide(side); err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	if err := s.locate(); err != nil {
		return nil, err
	}
	return s, nil
}

// openReader refuses whatever cannot be spliced line by line.
func (s *Session) openReader() (*transcript.Reader, error) {
	r, err := transcript.NewReader(io.NewSectionReader(s.transcript, 0, s.transcript.Size()), s.name)
	var what string
	switch {
	case err != nil:
		return nil, err
	case r.Encoding() != "":
		what = r.Encoding() + " data"
	case r.Format() == transcript.Gemini:
		what = "a Gemini CLI chat"
	case r.Format() == transcript.PlainText:
		what = "plain text"
	case !r.LineDelimited():
		what = "a JSON document"
	default:
		return r, nil
	}
	return nil, fmt.Errorf("%s: cannot prune %s: %w", s.name, what, ErrUnsupported)
}

// original returns a line as it was before any prune. The bytes last until the next call.
func (s *Session) original(number int, line []byte) ([]byte, error) {
	r := s.records[number]
	if !r.isPruned() {
		return line, nil
	}
	original, err := s.side.original(r)
	if err != nil {
		return nil, fmt.Errorf("%s:%d: %w", s.name, number, err)
	}
	if s.changed[number] {
		original, _ = graft(line, original, r.Entry)
	}
	return original, nil
}

func (s *Session) lostError(at stray) error {
	cause := "the side file does not hold it"
	if s.side.source == nil {
		cause = "the side file is missing"
	} else if at.isHeld {
		cause = heldCause
	}
	return fmt.Errorf("%s:%d: %w: %s", s.name, at.line, ErrLost, cause)
}
