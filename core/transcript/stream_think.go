package transcript

import (
	"fmt"
	"io"
	"strings"
	"unicode/utf8"
)

// thinkTags separates reasoning in <think> tags from the answer around it, holding
// back only what may be the start of a tag.
type thinkTags struct {
	thinking bool
	plain    bool // the text has no protocol, so a tag anywhere counts
	answered bool // the answer has begun; in a protocol, a tag is then only its text
	closed   bool // a tag has just closed, and white space is not yet the answer
	held     string
}

var thinkTagNames = [...]string{"<think>", "</think>", "<thinking>", "</thinking>"}

func (t *thinkTags) write(d *streamDecoder, delta string) {
	text := t.held + delta
	t.held = ""
	for from := 0; ; {
		n := strings.IndexByte(text[from:], '<')
		if n < 0 {
			t.emit(d, text)
			return
		}
		n += from
		tag, whole := leadingThinkTag(text[n:])
		if tag == "" {
			from = n + 1
			continue
		}
		t.emit(d, text[:n])
		switch text, from = text[n:], 0; {
		case t.answered && !t.plain:
			from = 1
		case !whole:
			t.held = text
			return
		default:
			d.emit(Event{Kind: BlockEndEvent})
			t.thinking, t.closed = tag[1] != '/', tag[1] == '/'
			text = text[len(tag):]
		}
	}
}

// leadingThinkTag returns the tag that text begins with, or may yet turn out to.
func leadingThinkTag(text string) (tag string, whole bool) {
	for _, tag := range thinkTagNames {
		if whole = strings.HasPrefix(text, tag); whole || strings.HasPrefix(tag, text) {
			return tag, whole
		}
	}
	return "", false
}

func (t *thinkTags) emit(d *streamDecoder, text string) {
	if t.thinking {
		d.emitText(ReasoningEvent, text)
		return
	}
	if t.closed {
		text = strings.TrimLeft(text, " \t\r\n")
	}
	if strings.TrimLeft(text, " \t\r\n") != "" {
		t.answered, t.closed = true, false
	}
	d.emitText(AnswerEvent, text)
}

func (t *thinkTags) flush(d *streamDecoder) {
	t.emit(d, t.held)
	t.held = ""
}

// readText reads text with no protocol. All of it is reasoning until a tag closes.
func (d *streamDecoder) readText(in io.Reader) error {
	d.tags, d.recognised = thinkTags{thinking: true, plain: true}, true
	buffer, kept := make([]byte, 16<<10), 0
	for !d.stopped {
		n, err := in.Read(buffer[kept:])
		n += kept
		whole := n
		for i := n - 1; err == nil && i >= max(0, n-utf8.UTFMax+1); i-- {
			if utf8.RuneStart(buffer[i]) && !utf8.FullRune(buffer[i:n]) {
				whole = i
			}
		}
		d.tags.write(d, string(buffer[:whole]))
		kept = copy(buffer, buffer[whole:n])
		if err == io.EOF {
			break
		} else if err != nil {
			return fmt.Errorf("%s: %w", d.name, err)
		}
	}
	return d.finish()
}
