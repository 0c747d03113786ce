package transcript

import (
	"bytes"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
)

// softTurnBytes is the size past which a turn ends at the next blank line outside
// a code fence, so that a text with no speakers is not held whole.
const softTurnBytes = 1 << 20

// turnSplitter cuts plain text before each line that names a speaker.
type turnSplitter struct {
	scanned int // the start of the first line not yet judged
	line    lineSplitter
	fenced  bool
}

func (s *turnSplitter) split(data []byte, atEOF bool) (int, []byte, error) {
	for {
		n, line, _ := s.line.split(data[s.scanned:], atEOF)
		if n == 0 {
			return rest(data, atEOF, &s.scanned)
		}
		trimmed := bytes.TrimSpace(line)
		_, _, isTurn := turnMarker(line)
		if s.scanned > 0 && (isTurn || s.scanned > softTurnBytes && len(trimmed) == 0 && !s.fenced) {
			s.fenced = false
			return cut(data, s.scanned, &s.scanned)
		}
		if bytes.HasPrefix(trimmed, []byte("```")) {
			s.fenced = !s.fenced
		}
		s.scanned += n
	}
}

// turnNames are spelt with capitals, so that a "user:" key in quoted YAML starts no turn.
var turnNames = map[string]voice{
	"User": typedByPerson, "USER": typedByPerson, "Human": typedByPerson, "HUMAN": typedByPerson, "Person": typedByPerson,
	"Assistant": byAgent, "ASSISTANT": byAgent, "Agent": byAgent, "AGENT": byAgent, "AI": byAgent,
	"Claude": byAgent, "Codex": byAgent, "Gemini": byAgent, "ChatGPT": byAgent, "Cursor": byAgent,
	"System": byClient, "SYSTEM": byClient, "Tool": byTool, "TOOL": byTool,
}

// turnMarker recognises "User:", "**User:**", "## User" and their like at the
// start of text, and returns the marker's length.
func turnMarker(text []byte) (who voice, length int, ok bool) {
	name := bytes.TrimLeft(text, "#*_")
	decorated := len(name) < len(text)
	if decorated {
		name = bytes.TrimLeft(name, " *")
	}
	end := bytes.IndexFunc(name, func(r rune) bool { return r|0x20 < 'a' || r|0x20 > 'z' })
	if end < 0 {
		end = len(name)
	}
	if who, ok = turnNames[string(name[:end])]; !ok {
		return who, 0, false
	}
	after := bytes.TrimLeft(name[end:], "*_")
	if bytes.HasPrefix(after, []byte(":")) {
		after = bytes.TrimLeft(after[1:], "*_")
	} else if line, _, _ := bytes.Cut(after, []byte("\n")); !decorated || len(bytes.TrimSpace(line)) > 0 {
		return who, 0, false
	}
	return who, len(text) - len(after), true
}

func (r *Reader) readTurn(start int) {
	e := &r.entry
	if who, length, ok := turnMarker(e.Raw[start:]); ok {
		r.textSpeaker, start = who, start+length
	}
	r.sawTurn = true
	text := decodeText(e.Raw[start:])
	b := Block{Kind: Message, Speaker: r.textSpeaker.speaker, Origin: r.textSpeaker.origin, Span: Span{start, len(e.Raw)}}
	if b.text = strings.TrimSpace(text); b.Speaker == Tool {
		b.Kind = ToolResult
	}
	if b.Speaker == Person {
		r.addTyped(b, text)
	} else if b.text != "" {
		r.add(b)
	}
	line := e.Line + bytes.Count(e.Raw[:start], []byte{'\n'})
	for i := range e.Blocks {
		b := &e.Blocks[i]
		before, after, _ := strings.Cut(text, b.text)
		b.Line = line + strings.Count(before, "\n")
		line, text = b.Line+strings.Count(b.text, "\n"), after
	}
}

// decodeText reads bytes that hold no UTF-8 sequence, only strays, as Windows-1252:
// that is how Windows editors save Western text.
func decodeText(raw []byte) string {
	if utf8.Valid(raw) {
		return string(raw)
	}
	if !bytes.ContainsFunc(raw, func(r rune) bool { return r >= utf8.RuneSelf && r != utf8.RuneError }) {
		raw, _ = charmap.Windows1252.NewDecoder().Bytes(raw) // every byte has a mapping
	}
	return strings.ToValidUTF8(string(raw), "\uFFFD")
}
