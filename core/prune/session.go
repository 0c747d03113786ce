package prune

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"strconv"

	"github.com/cespare/xxhash/v2"

	"github.com/thresh/thresh/core/internal/jsonscan"
	"github.com/thresh/thresh/core/transcript"
)

// maxLineBytes is the limit of package transcript.
const maxLineBytes = 256 << 20

var byteOrderMark = []byte("\uFEFF")

// Errors that callers may want to tell apart.
var (
	// ErrUnsupported is the cause for a file in a format that cannot be pruned.
	ErrUnsupported = errors.New("thresh prunes the plain JSONL of Claude Code, pi, OpenClaw, Codex and chat messages")
	// ErrLost is the cause for a placeholder whose value the side file lacks.
	ErrLost = errors.New("a placeholder's value is lost")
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

	records map[int]*record // by the line where each now stands
	changed map[int]bool    // lines that something else rewrote after they were pruned
	strays  []stray
}

// stray is a line that seems to hold a placeholder, and has no record.
type stray struct {
	line    int
	isShort bool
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

// eachLine visits the transcript's lines, each split from its line ending.
func (s *Session) eachLine(visit func(number int, line, ending []byte) error) error {
	scanner := bufio.NewScanner(io.NewSectionReader(s.transcript, 0, s.transcript.Size()))
	scanner.Buffer(make([]byte, min(s.transcript.Size()+1, 128<<10)), maxLineBytes)
	scanner.Split(func(data []byte, atEOF bool) (int, []byte, error) {
		end := bytes.IndexByte(data, '\n') + 1
		if end == 0 && atEOF {
			end = len(data)
		}
		if end == 0 {
			return 0, nil, nil
		}
		return end, data[:end], nil
	})
	number := 1
	for ; scanner.Scan() && scanner.Err() == nil; number++ {
		whole := scanner.Bytes()
		line := bytes.TrimRight(whole, "\r\n")
		if err := visit(number, line, whole[len(line):]); err != nil {
			return err
		}
	}
	err := scanner.Err()
	if errors.Is(err, bufio.ErrTooLong) {
		err = fmt.Errorf("the line is longer than the limit of %d MiB", maxLineBytes>>20)
	}
	if err != nil {
		return fmt.Errorf("%s:%d: %w", s.name, number, err)
	}
	return nil
}

// locate pairs lines with records. It goes by content, since clients add lines and
// sometimes remove them; a line's number only tells identical lines apart.
func (s *Session) locate() error {
	bySum := map[uint64][]*record{}
	for _, r := range s.side.Records {
		for _, sum := range r.Sums {
			bySum[sum] = append(bySum[sum], r)
		}
	}
	linesBySum := map[uint64][]int{}
	unknown := map[int]bool{}
	err := s.eachLine(func(number int, line, _ []byte) error {
		if !bytes.Contains(line, []byte(markerOpen)) {
			return nil
		}
		if sum := xxhash.Sum64(line); bySum[sum] != nil {
			linesBySum[sum] = append(linesBySum[sum], number)
		} else {
			unknown[number] = true
		}
		return nil
	})
	for sum, lines := range linesBySum {
		s.pair(lines, bySum[sum])
	}
	if err != nil || len(unknown) == 0 {
		return err
	}
	return s.locateChanged(unknown)
}

// pair gives identical lines their records: in order where there are as many of each,
// and otherwise by line number. A line that is left over is a copy that a client made.
func (s *Session) pair(lines []int, records []*record) {
	byLine := map[int]*record{}
	if len(lines) != len(records) {
		for _, r := range records {
			byLine[r.Line] = r
		}
	}
	for i, line := range lines {
		if s.records[line] = byLine[line]; s.records[line] == nil {
			s.records[line] = records[min(i, len(records)-1)]
		}
	}
}

// locateChanged looks into lines that mention a marker and match no record. Either a
// client rewrote them, or they quote a placeholder, or their values are lost.
func (s *Session) locateChanged(unknown map[int]bool) error {
	placed := map[*record]bool{}
	for _, r := range s.records {
		placed[r] = true
	}
	unplaced := map[string][]*record{}
	for _, r := range s.side.Records {
		if !placed[r] && r.isPruned() {
			unplaced[r.Entry] = append(unplaced[r.Entry], r)
		}
	}
	var index jsonscan.Index
	return s.eachLine(func(number int, line, _ []byte) error {
		if !unknown[number] {
			return nil
		}
		root := parseLine(&index, line)
		own, found := entryID(root, number), stray{}
		for id, length := range placeholders(root) {
			if waiting := unplaced[id]; len(waiting) > 0 && (id == own || id == lineID(waiting[0].Line)) {
				original, err := s.side.original(waiting[0])
				if err != nil {
					return fmt.Errorf("%s: %w", s.name, err)
				}
				if _, ok := graft(line, original, id); ok {
					s.records[number], s.changed[number], unplaced[id] = waiting[0], true, waiting[1:]
					return nil
				}
			}
			if id == own {
				found = stray{number, found.isShort || length < shortPlaceholder}
			}
		}
		if found.line > 0 {
			s.strays = append(s.strays, found)
		}
		return nil
	})
}

// shortPlaceholder is a length, in bytes, that usual previews stay under.
const shortPlaceholder = 500

// parseLine returns the JSON of a line, or an absent value.
func parseLine(index *jsonscan.Index, line []byte) jsonscan.Value {
	root, _, _ := index.Parse(line, len(line)-len(bytes.TrimPrefix(line, byteOrderMark)))
	return root
}

// entryID is [transcript.Entry.ID] for a line that was parsed here.
func entryID(root jsonscan.Value, line int) string {
	for _, name := range [...]string{"__id", "id", "uuid"} {
		switch v := root.Get(name).Or(jsonscan.Value{}); {
		case v.Text() != "":
			return v.Text()
		case v.Exists() && !v.IsString() && !v.IsObject() && !v.IsArray():
			return string(v.Raw())
		}
	}
	return lineID(line)
}

func lineID(line int) string { return "L" + strconv.Itoa(line) }

// original returns a line as it was before any prune. The bytes last until the next call.
func (s *Session) original(number int, line []byte) ([]byte, error) {
	r := s.records[number]
	if r == nil || !r.isPruned() {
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

func (s *Session) lostError(line int) error {
	cause := "the side file does not hold it"
	if s.side.source == nil {
		cause = "the side file is missing"
	}
	return fmt.Errorf("%s:%d: %w: %s", s.name, line, ErrLost, cause)
}
