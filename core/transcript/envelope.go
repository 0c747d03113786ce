package transcript

import (
	"regexp"
	"strings"
)

// datedHeader matches the sender and time that OpenClaw puts before a message.
var datedHeader = regexp.MustCompile(`^\[[^\]\n]{0,200}\d{4}-\d\d-\d\d[ T]\d\d:\d\d[^\]\n]{0,80}\]`)

// markerLines are the openings of single lines that a client adds.
var markerLines = []string{
	"[Request interrupted by user", "[message_id:", "[Queued messages while agent was busy]", "Queued #", "[Image: source:",
}

// addUntagged adds text that no tag wraps, less the envelope lines in it.
func (p *pieces) addUntagged(text string) {
	if strings.HasPrefix(strings.TrimSpace(text), "# Context from my IDE") {
		context, request, _ := strings.Cut(text, "## My request for Codex:")
		p.add(context, Injected)
		text = request
	}
	typedFrom, opening := 0, true
	for i := 0; i < len(text); {
		if n := envelopeLength(text[i:], opening); n > 0 {
			if between := text[typedFrom:i]; strings.TrimSpace(between) != "---" {
				p.add(between, Typed)
			}
			p.add(text[i:i+n], Injected)
			i += n
			typedFrom, opening = i, true
			continue
		}
		line := firstLine(text[i:])
		opening = opening && strings.TrimSpace(line) == ""
		i += len(line)
	}
	p.add(text[typedFrom:], Typed)
}

// envelopeLength returns how much of the start of text is an envelope. Some forms
// count only at the opening of a message, since pasted logs look the same.
func envelopeLength(text string, opening bool) int {
	line := firstLine(text)
	heading := strings.TrimSpace(line)
	for _, marker := range markerLines {
		if strings.HasPrefix(heading, marker) {
			return len(line)
		}
	}
	switch {
	case opening && (strings.HasPrefix(heading, "System: ") || strings.HasPrefix(heading, "System (untrusted): ")):
		return len(line)
	case strings.HasSuffix(heading, "):") && strings.Contains(heading, "(untrusted"), strings.HasSuffix(heading, "⟦openclaw:ctx⟧"):
		return len(line) + contextLength(text[len(line):])
	case opening && strings.HasPrefix(line, "["):
		return len(datedHeader.FindString(line))
	}
	return 0
}

// contextLength measures the fenced block or paragraph under a context heading.
func contextLength(text string) int {
	fenced := strings.HasPrefix(text, "```")
	length := 0
	for line := range strings.Lines(text) {
		length += len(line)
		if trimmed := strings.TrimSpace(line); fenced && trimmed == "```" && length > len(line) || !fenced && trimmed == "" {
			break
		}
	}
	return length
}

func firstLine(text string) string {
	if n := strings.IndexByte(text, '\n'); n >= 0 {
		return text[:n+1]
	}
	return text
}
