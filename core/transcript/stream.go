package transcript

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"iter"
	"strings"

	"github.com/thresh/thresh/core/internal/jsonscan"
)

// EventKind says what an [Event] reports.
type EventKind string

// The kinds of event. Text comes in deltas, which can end anywhere between two characters.
const (
	ReasoningEvent EventKind = "reasoning"
	AnswerEvent    EventKind = "answer"    // a model's reply
	NarrationEvent EventKind = "narration" // an agent's reply, which may come between tool calls
	BlockEndEvent  EventKind = "block_end" // the text so far is complete
	CallEvent      EventKind = "call"      // Text is the tool's input, where the protocol sends it whole
	ResultEvent    EventKind = "result"    // a tool has returned
	PromptEvent    EventKind = "prompt"    // the person has spoken
	TurnEndEvent   EventKind = "turn_end"
	ProblemEvent   EventKind = "problem" // a line was skipped; Text says which and why
)

// Event is one thing that happened in a stream.
type Event struct {
	Kind EventKind
	Text string
	Tool string // of a CallEvent
}

var errNoEvents = fmt.Errorf("%w, and no event of a known stream (Anthropic, OpenAI chat or Responses, Ollama)", ErrNoTurns)

// Stream yields the events of a model's output, or of a session file, as soon as
// they arrive. It detects plain text with or without <think> tags, the Anthropic,
// OpenAI chat and Responses protocols as server-sent events or bare JSON lines,
// Ollama, Claude Code's stream-json, and every [Format].
//
// An error ends the sequence, and begins with name. It is either a failure to read
// or an error that the stream itself reports.
func Stream(src io.Reader, name string) iter.Seq2[Event, error] {
	return func(yield func(Event, error) bool) {
		d := &streamDecoder{name: name, yield: yield}
		if err := d.run(src); err != nil && !d.stopped {
			yield(Event{}, err)
		}
	}
}

type streamDecoder struct {
	name    string
	yield   func(Event, error) bool
	stopped bool // the caller wants no more

	index      jsonscan.Index
	line       int
	recognised bool
	held       []byte // lines that were not JSON by themselves
	heldLine   int
	tags       thinkTags
	agent      bool    // the stream is Claude Code's stream-json
	partial    bool    // it has deltas, so its whole messages are repeats
	session    *Reader // parses the lines of a session file
	lastID     string  // of a Gemini CLI message
	lastBlocks int     // that it had
}

func (d *streamDecoder) emit(e Event) {
	d.stopped = d.stopped || !d.yield(e, nil)
}

func (d *streamDecoder) emitText(kind EventKind, text string) {
	if text != "" {
		d.emit(Event{Kind: kind, Text: text})
	}
}

func (d *streamDecoder) run(src io.Reader) error {
	plain, _, err := new(input).decode(src)
	if err != nil {
		return fmt.Errorf("%s: %w", d.name, err)
	}
	in := bufio.NewReader(plain)
	if mark, _ := in.Peek(len(byteOrderMark)); bytes.Equal(mark, byteOrderMark) {
		_, _ = in.Discard(len(mark)) // cannot fail after the Peek
	}
	switch shape := streamLayout(in); {
	case shape == jsonDocument:
		return d.readDocument(in)
	case shape == jsonLines, strings.Contains(d.name, ".jsonl"): // whose first line may be damaged
		return d.readLines(in)
	default:
		return d.readText(in)
	}
}

// streamOpenings are how each layout can begin. "HTTP/" is the head that curl -i prints.
var streamOpenings = map[layout][]string{
	jsonLines:    {`{"`, `{ "`, "data: {", "data:{", "data: [DONE]", "event:", "id:", "retry:", ": ", ":\n", ":\r", "HTTP/"},
	jsonDocument: {"{\n", "{\r", "[{", "[\n", "[\r"},
}

// streamLayout waits for no more bytes than it needs, since the stream may be live.
func streamLayout(in *bufio.Reader) layout {
	for n := 1; ; n++ {
		head, err := in.Peek(n)
		if err != nil {
			return textTurns
		}
		head = bytes.TrimLeft(head, " \t\r\n")
		possible := false
		for shape, openings := range streamOpenings {
			for _, opening := range openings {
				if opening == string(head) {
					return shape
				}
				possible = possible || bytes.HasPrefix([]byte(opening), head)
			}
		}
		if !possible {
			return textTurns
		}
	}
}

// readLines reads JSON lines, bare or as the data of server-sent events.
func (d *streamDecoder) readLines(in io.Reader) (err error) {
	inHeaders := false
	lines := newScanner(in, new(lineSplitter).split)
	for err == nil && !d.stopped && lines.Scan() {
		d.line++
		line := bytes.TrimSpace(lines.Bytes())
		if inHeaders = bytes.HasPrefix(line, []byte("HTTP/")) || inHeaders && len(line) > 0; inHeaders {
			continue
		}
		// Server-sent events may also end their lines with a bare carriage return.
		for part := range bytes.SplitSeq(line, []byte("\r")) {
			if err = d.readLine(part); err != nil {
				break
			}
		}
	}
	if lines.Err() != nil {
		return fmt.Errorf("%s:%d: %w", d.name, d.line+1, scanError(lines.Err()))
	}
	if err != nil {
		return err
	}
	if err := d.readHeld(); err != nil {
		return err
	}
	return d.finish()
}

// maxHeldBytes bounds JSON that spans lines of a stream.
const maxHeldBytes = 1 << 20

func (d *streamDecoder) readLine(line []byte) error {
	data, isData := bytes.CutPrefix(line, []byte("data:"))
	data = bytes.TrimSpace(data)
	root, rest, _ := d.index.Parse(data, 0)
	isWhole := root.IsObject() && (rest == len(data) || len(d.held) == 0)
	isDone := string(data) == "[DONE]"
	if !isWhole && !isDone && (isData || !isFraming(line)) && len(d.held) < maxHeldBytes {
		if len(d.held) == 0 {
			d.heldLine = d.line
		}
		d.held = append(append(d.held, data...), '\n')
		return nil
	}
	if err := d.readHeld(); err != nil {
		return err
	}
	if isDone {
		d.endTurn()
	} else if isWhole {
		return d.readObject(root)
	}
	return nil
}

func isFraming(line []byte) bool {
	switch field, _, _ := bytes.Cut(line, []byte(":")); string(field) {
	case "", "event", "id", "retry":
		return true
	}
	return false
}

// readHeld reads the lines that were not JSON by themselves. Together they may be.
func (d *streamDecoder) readHeld() error {
	held := bytes.TrimSpace(d.held)
	if d.held = d.held[:0]; len(held) == 0 {
		return nil
	}
	root, _, err := new(jsonscan.Index).Parse(held, 0)
	if root.IsObject() {
		return d.readObject(root)
	}
	d.emitText(ProblemEvent, fmt.Sprintf("%s:%d: skipped: %v", d.name, d.heldLine, cmp.Or(err, errors.New("not a JSON object"))))
	return nil
}

// readDocument reads one JSON value that spans lines: a whole reply, an error or a chat.
func (d *streamDecoder) readDocument(in io.Reader) error {
	head, err := io.ReadAll(io.LimitReader(in, maxHeldBytes))
	if err != nil {
		return fmt.Errorf("%s: %w", d.name, err)
	}
	d.line = 1
	whole := io.MultiReader(bytes.NewReader(head), in)
	root, _, _ := d.index.Parse(head, 0)
	switch {
	case !root.Exists() && len(head) < maxHeldBytes:
		return d.readText(whole)
	case root.IsObject() && !root.Get("messages").IsArray():
		return cmp.Or(d.readObject(root), d.finish())
	}
	r, err := NewReader(whole, d.name)
	if err != nil {
		return err
	}
	for !d.stopped && r.Next() {
		d.emitEntry(r.Entry())
	}
	return r.Err()
}

func (d *streamDecoder) finish() error {
	if !d.recognised && d.line > 0 {
		return fmt.Errorf("%s: %w", d.name, errNoEvents)
	}
	d.endBlock()
	return nil
}

func (d *streamDecoder) endBlock() {
	d.tags.flush(d)
	d.emit(Event{Kind: BlockEndEvent})
}

func (d *streamDecoder) endTurn() {
	d.tags.flush(d)
	d.tags = thinkTags{}
	d.emit(Event{Kind: TurnEndEvent})
}
