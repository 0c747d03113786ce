package text

import "strings"

// atLine records the listing or blank lines that begin at start, and returns their end or 0.
func (s *scanner) atLine(start int) int {
	first := skipBlanks(s.text, start)
	if first == len(s.text) {
		return 0
	}
	switch c := s.text[first]; {
	case c == '\n':
		return s.atBlankLine(first + 1)
	case isDigit(c):
		return s.atListing(start)
	}
	return 0
}

// atBlankLine records the blank lines from next on, which follow a blank line.
func (s *scanner) atBlankLine(next int) int {
	end := next
	for i := skipBlanks(s.text, end); i < len(s.text) && s.text[i] == '\n'; i = skipBlanks(s.text, end) {
		end = i + 1
	}
	switch {
	case end == next:
		return 0
	case s.blanks:
		return s.add(next, end, blankRun)
	}
	return end
}

func (s *scanner) atListing(start int) int {
	end := 0
	for line := start; line < len(s.text) && s.isNumbered(line, end > 0); line = end + 1 {
		end = s.find('\n', line)
	}
	if end == 0 {
		return 0
	}
	return s.add(start, end, Listing)
}

// isNumbered reports whether the line at start is a number, a gutter mark and code.
func (s *scanner) isNumbered(start int, inListing bool) bool {
	number := skipBlanks(s.text, start)
	after := skipDigits(s.text, number)
	if after == number {
		return false
	}
	gutter := strings.TrimLeft(s.text[after:], " ")
	if code, ok := strings.CutPrefix(s.text[after:], "→"); ok {
		isRange := number == start && code != "" && isDigit(code[0]) // "2024→2025"
		return inListing || !isRange
	}
	if strings.HasPrefix(gutter, "|") {
		return inListing || !s.isTableRow(start)
	}
	return strings.HasPrefix(gutter, "│") || strings.HasPrefix(s.text[after:], "\t")
}

// isTableRow reports whether the line at start has a table's rule next below it, or
// a header above it: a row with no number. A padded number is a listing's.
func (s *scanner) isTableRow(start int) bool {
	end := s.find('\n', start)
	inTable := start > 0 && start-1 == s.tableEnd || end < len(s.text) && isTableRule(s.text[end+1:s.find('\n', end+1)])
	if !inTable && start > 0 {
		from := strings.LastIndexByte(s.text[:start-1], '\n') + 1
		above := s.text[from:start]
		isProse := s.last.End <= from
		inTable = isProse && (isTableRule(s.text[from:start-1]) || isDigit(s.text[start]) && strings.Count(above, "|") == strings.Count(s.text[start:end], "|"))
	}
	if inTable {
		s.tableEnd = end
	}
	return inTable
}

func isTableRule(line string) bool {
	return strings.Trim(line, "-|: \t\r") == "" && strings.Contains(line, "-") && strings.Contains(line, "|")
}

// fenceLine is a line that holds a run of three or more fence marks.
type fenceLine struct {
	run    string // the marks
	at     int    // where they begin
	indent int    // bytes before them
	quotes int    // depth of block quoting
	listed bool   // a list marker stands before them
	info   string // what follows them
}

func (s *scanner) parseFence(start int) (f fenceLine, ok bool) {
	text := s.text
	i := skipBlanks(text, start)
	for i < len(text) && text[i] != '`' && text[i] != '~' {
		if n := listMarker(text[i:]); n > 0 {
			f.listed, i = true, i+n
		} else if text[i] == '>' {
			f.quotes, i = f.quotes+1, i+1
		} else {
			return f, false
		}
		i = skipBlanks(text, i)
	}
	end := i
	for end < len(text) && text[end] == text[i] {
		end++
	}
	if end-i < 3 {
		return f, false
	}
	f.run, f.at, f.indent, f.info = text[i:end], i, i-start, text[end:s.find('\n', end)]
	return f, true
}

// listMarker returns the length of the "- " or "1. " that text begins with, or 0.
func listMarker(text string) int {
	n := skipDigits(text[:min(len(text), 3)], 0)
	if len(text) < n+2 || text[n+1] != ' ' {
		return 0
	}
	if c := text[n]; n == 0 && (c == '-' || c == '*' || c == '+') || n > 0 && (c == '.' || c == ')') {
		return n + 2
	}
	return 0
}

// maxTildes keeps a compiler's underlining from opening a fence.
const maxTildes = 5

func (s *scanner) atFence(start int) int {
	open, ok := s.parseFence(start)
	if !ok || open.run[0] == '`' && strings.Contains(open.info, "`") || open.run[0] == '~' && len(open.run) > maxTildes {
		return 0
	}
	return s.addFence(open)
}

// atTrailingFence records a fence that a person opened after a colon, at the end of
// a line. Missing it would take its closer for an opener, and lose the prose after.
func (s *scanner) atTrailingFence(start, end int) int {
	const run = "```"
	before, ok := strings.CutSuffix(s.text[start:end], run)
	if !ok || end == len(s.text) || len(before) < 2 || !strings.HasSuffix(strings.TrimRight(before, " "), ":") || strings.Contains(before, "<") {
		return 0
	}
	return s.addFence(fenceLine{run: run, at: end - len(run)})
}

func (s *scanner) addFence(open fenceLine) int {
	for from := open.at + len(open.run) + len(open.info); ; {
		n := strings.Index(s.text[from:], open.run)
		if n < 0 {
			return s.add(open.at, len(s.text), Fence)
		}
		line := strings.LastIndexByte(s.text[:from+n], '\n') + 1
		if f, ok := s.parseFence(line); ok && f.closes(open) {
			return s.add(open.at, f.at+len(f.run), Fence)
		}
		from = s.find('\n', from+n)
	}
}

// closes follows CommonMark, and also lets people type on after the marks.
func (f fenceLine) closes(open fenceLine) bool {
	words := strings.TrimSpace(f.info)
	return strings.HasPrefix(f.run, open.run) && !f.listed && f.quotes == open.quotes && f.indent < open.indent+4 &&
		(words == "" || f.info[0] == ' ' && strings.Count(words, " ") > 1)
}
