package transcript

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/thresh/thresh/core/internal/jsonscan"
	"github.com/thresh/thresh/core/internal/lines"
)

// maxEntryBytes bounds one line, message or turn.
const maxEntryBytes = lines.MaxBytes

// entryScanner cuts the input into entries.
type entryScanner interface {
	Scan() bool
	Bytes() []byte
	Err() error
}

// Reader reads the entries of one transcript in order.
type Reader struct {
	name     string
	format   Format
	layout   layout
	encoding string
	session  string
	dir      string
	file     io.Closer

	scanner  entryScanner // nil after the last entry
	elements elementSplitter
	index    jsonscan.Index
	entry    Entry
	nextLine int
	sawInput bool // something other than white space
	sawTurn  bool
	err      error

	tools       toolNames
	codexSeen   []codexText
	geminiLive  map[geminiRecord]bool
	textSpeaker voice
}

// Open opens the transcript at path. The caller must close it.
func Open(path string) (*Reader, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	r, err := NewReader(file, path)
	if err != nil {
		file.Close()
		return nil, err
	}
	r.file = file
	return r, nil
}

// NewReader reads as much of src as it takes to detect the format. Errors begin
// with name. A Gemini CLI chat is read twice, since later lines retract earlier
// ones; it is held in memory if src cannot seek.
func NewReader(src io.Reader, name string) (*Reader, error) {
	in, err := newInput(src)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	r := &Reader{name: name, encoding: in.encoding, tools: toolNames{}, textSpeaker: voice{Person, Unmarked}}
	err = in.preview(func(head io.Reader) (err error) {
		r.format, r.layout, err = detect(bufio.NewReader(head), in.again, strings.Contains(name, ".jsonl"))
		return err
	})
	if err == nil && r.format == Gemini && r.layout == jsonLines {
		err = in.preview(func(all io.Reader) (err error) {
			r.geminiLive, err = replayGemini(lines.NewScanner(all, in.again))
			return err
		})
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	switch r.nextLine = 1; r.layout {
	case jsonLines:
		r.scanner = lines.NewScanner(in.plain, in.again)
	case jsonDocument:
		r.scanner = newScanner(in.plain, r.elements.split)
	case textTurns:
		r.scanner = newScanner(in.plain, new(turnSplitter).split)
	}
	return r, nil
}

func newScanner(src io.Reader, split bufio.SplitFunc) *bufio.Scanner {
	scanner := bufio.NewScanner(src)
	scanner.Buffer(nil, maxEntryBytes)
	scanner.Split(split)
	return scanner
}

func scanError(err error) error {
	if errors.Is(err, bufio.ErrTooLong) {
		return fmt.Errorf("an entry is longer than the limit of %d MiB", maxEntryBytes>>20)
	}
	return err
}

// Name returns the path or name that the reader was made with.
func (r *Reader) Name() string { return r.name }

// Format returns the detected format.
func (r *Reader) Format() Format { return r.format }

// LineDelimited reports whether the transcript is JSONL: one JSON entry a line.
func (r *Reader) LineDelimited() bool { return r.layout == jsonLines }

// Encoding returns "gzip", "zstd" or "UTF-16" where entries are not the file's own
// bytes, and otherwise "".
func (r *Reader) Encoding() string { return r.encoding }

// Session returns the first session id in the entries read so far, or "".
func (r *Reader) Session() string { return r.session }

// Dir returns the first working folder in the entries read so far, or "".
func (r *Reader) Dir() string { return r.dir }

// Entry returns the entry that [Reader.Next] has read.
func (r *Reader) Entry() *Entry { return &r.entry }

// Err returns the error that ended reading, or nil at a clean end.
func (r *Reader) Err() error { return r.err }

// Close closes the file that [Open] opened.
func (r *Reader) Close() error {
	if r.file == nil {
		return nil
	}
	return r.file.Close()
}

// Next reads the next entry, and reports whether there was one.
func (r *Reader) Next() bool {
	e := &r.entry
	if r.scanner == nil {
		return false
	}
	if !r.scanner.Scan() {
		if err := r.scanner.Err(); err != nil {
			r.err = fmt.Errorf("%s:%d: %w", r.name, r.nextLine, scanError(err))
		} else if r.sawInput && !r.sawTurn {
			r.err = fmt.Errorf("%s: %w", r.name, ErrNoTurns)
		}
		r.scanner = nil
		return false
	}
	*e = Entry{Line: r.nextLine, Offset: e.Offset + int64(len(e.Raw)), Raw: r.scanner.Bytes(), Blocks: e.Blocks[:0]}
	if r.layout == jsonLines {
		r.nextLine++
	} else {
		r.nextLine += bytes.Count(e.Raw, []byte{'\n'})
	}
	// Files that were joined together can have a byte order mark on any line.
	start := jsonscan.SkipSpace(e.Raw, len(e.Raw)-len(bytes.TrimPrefix(e.Raw, byteOrderMark)))
	if start == len(e.Raw) {
		return true
	}
	r.sawInput = true
	switch r.layout {
	case textTurns:
		r.readTurn(start)
	case jsonDocument:
		r.readElement(start)
	default:
		r.readJSON(start)
	}
	return true
}

func (r *Reader) readElement(start int) {
	raw := r.entry.Raw
	if r.elements.isElement {
		r.readJSON(len(raw) - len(bytes.TrimLeft(raw[start:], ", \t\r\n")))
		return
	}
	// The head of an object, closed off, tells the session.
	if head, _, err := r.index.Parse(append(bytes.Clone(raw), "]}"...), start); err == nil {
		r.noteSession(head.Get("sessionId"), head.Get("cwd"))
	}
}

func (r *Reader) readJSON(start int) {
	e := &r.entry
	root, rest, err := r.index.Parse(e.Raw, start)
	switch {
	case err != nil:
		e.Problem = err
		return
	case !root.IsObject():
		e.Problem = errors.New("not a JSON object")
		return
	case rest < len(e.Raw):
		e.Problem = fmt.Errorf("ignored text after the JSON, from byte %d", rest+1)
	}
	e.root = root
	switch r.format {
	case ClaudeCode:
		r.readClaude(root)
	case Pi:
		r.readPi(root)
	case Codex:
		r.readCodex(root)
	case Gemini:
		r.readGemini(root)
	default:
		r.readChat(root)
	}
	r.placeBlocks()
}

// placeBlocks gives each block of a JSON entry its position.
func (r *Reader) placeBlocks() {
	e := &r.entry
	line, counted := e.Line, 0
	for i := range e.Blocks {
		b := &e.Blocks[i]
		if start := spanOf(b.content).Start; r.layout == jsonDocument && start > counted {
			line, counted = line+bytes.Count(e.Raw[counted:start], []byte{'\n'}), start
		}
		b.Line, b.Span = line, spanOf(b.node)
	}
}

func (r *Reader) noteSession(id, dir jsonscan.Value) {
	if r.session == "" {
		r.session = id.Text()
	}
	if r.dir == "" {
		r.dir = dir.Text()
	}
}
