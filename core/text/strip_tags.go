package text

import "strings"

// maxTagBytes bounds a tag with its attributes, and the reach of inline code around one.
const maxTagBytes = 400

// tag is an opening, closing or self-closing tool tag.
type tag struct {
	name                 string // without its namespace
	length               int
	closing, selfClosing bool
}

func parseToolTag(text string) (t tag, ok bool) {
	text = text[:min(len(text), maxTagBytes)]
	start := 1
	if t.closing = strings.HasPrefix(text, "</"); t.closing {
		start = 2
	}
	end := start
	for ; end < len(text) && (isLetter(text[end]) || isDigit(text[end]) || text[end] == '_' || text[end] == ':'); end++ {
		if text[end] == ':' {
			start = end + 1
		}
	}
	switch t.name = text[start:end]; t.name {
	case "invoke", "function_calls", "function_call", "function_results", "function_result",
		"tool_use", "tool_call", "tool_calls", "tool_result", "tool_results", "tool_response", "tool_output", "tool_use_error":
	default:
		return t, false
	}
	n := strings.IndexByte(text[end:], '>')
	if n < 0 || n > 0 && !isSpace(text[end]) && text[end] != '/' {
		return t, false
	}
	t.length, t.selfClosing = end+n+1, text[end+n-1] == '/'
	return t, true
}

// atTag records the tool block that begins at start, and returns its end or 0.
func (s *scanner) atTag(start int) int {
	open, ok := parseToolTag(s.text[start:])
	s.again = s.again || ok
	if !ok || open.closing || s.inCodeSpan(start) {
		return 0
	}
	depth := 0
	for i := start; i < len(s.text); i = s.find('<', i+1) {
		t, ok := parseToolTag(s.text[i:])
		switch {
		case !ok || t.name != open.name:
			continue
		case t.closing:
			depth--
		case !t.selfClosing:
			depth++
		}
		if depth == 0 {
			return s.add(start, i+t.length, ToolBlock)
		}
	}
	// In mid-sentence a bare tag that is never closed is being talked about.
	before := strings.TrimRight(s.text[:start], " \t")
	bare := !strings.Contains(s.text[start:start+open.length], "=")
	if before != "" && before[len(before)-1] != '\n' && bare && !s.waste(len(s.text)-start) {
		return 0
	}
	return s.add(start, len(s.text), ToolBlock)
}

// inCodeSpan reports whether the nearest backticks on the line open before i and close after it.
func (s *scanner) inCodeSpan(i int) bool {
	before, after := s.text[max(0, i-maxTagBytes):i], s.text[i:min(len(s.text), i+maxTagBytes)]
	left, right := strings.LastIndexAny(before, "`\n"), strings.IndexAny(after, "`\n")
	if left < 0 || right < 0 || before[left] != '`' || after[right] != '`' {
		return false
	}
	outside := strings.TrimRight(before[:left], "`")
	return outside == "" || strings.IndexByte(" \t\n([*\"'/", outside[len(outside)-1]) >= 0
}
