package status

import "strings"

const (
	maxSegment  = 1024 // bytes; a longer sentence is cut, which bounds memory and time
	headingHold = 700  // bytes after a heading that it speaks for: about one paragraph
)

type segmentKind uint8

const (
	blank segmentKind = iota // white space, a comment or a closing fence
	sentence
	heading
	codeLine
	quotation // a fenced line that is not code, or a block quote
)

// segment is a sentence, a heading or a line, with what its surroundings say about it.
type segment struct {
	text         string
	kind         segmentKind
	announced    bool // in a list that a line ending in a colon introduced
	underHeading bool // soon after a heading that made a status
	narrated     bool // addressed to the user, so that an imperative is theirs to follow
}

// splitter cuts text into segments as it arrives. Unlike text.Sentences it resumes
// where it stopped, and never decides on a byte that later input could contradict.
type splitter struct {
	config Config

	// About the unfinished segment.
	scanned         int
	inCode, inQuote bool

	// About the text before it.
	midLine   bool
	fence     string // the marks that opened the current fence
	fenceCode bool   // the fence named a programming language
	announced bool
	held      int // bytes for which the last heading still speaks
}

// next returns the first segment of text and its length, or 0 if more text is
// needed. Until it succeeds, each call's text must begin with the last call's.
func (s *splitter) next(text string, atEnd bool) (seg segment, n int) {
	for n < len(text) && text[n] <= ' ' && text[n] != escape {
		s.midLine = s.midLine && text[n] != '\n'
		n++
	}
	if n == 0 && text != "" {
		if n = s.end(text[:min(len(text), maxSegment)], atEnd || len(text) >= maxSegment); n == 0 {
			return seg, 0
		}
		seg = s.classify(strings.TrimSpace(text[:n]))
		s.scanned, s.inCode, s.inQuote, s.midLine = 0, false, false, true
	}
	s.held = max(0, s.held-n)
	return seg, n
}

// mayEnd marks the bytes that end looks at; 0xe2 begins a curly quote.
var mayEnd = [256]bool{'\n': true, '`': true, '"': true, 0xe2: true, '.': true, '!': true, '?': true, '*': true, '>': true}

// plainRun counts the bytes that cannot end a segment. Inlined, it would lose its registers.
//
//go:noinline
func plainRun(text string) (n int) {
	for n < len(text) && !mayEnd[text[n]] {
		n++
	}
	return n
}

// verdict says whether a segment ends at some byte.
type verdict uint8

const (
	goesOn verdict = iota
	ends
	undecided // until more text comes
)

// end returns the length of the segment that text begins with, or 0.
func (s *splitter) end(text string, atEnd bool) int {
	for i := s.scanned; i < len(text); i++ {
		if i += plainRun(text[i:]); i == len(text) {
			break
		}
		switch n, v := s.at(text, i); {
		case v == ends:
			return n
		case v == undecided && !atEnd:
			s.scanned = i
			return 0
		}
	}
	if s.scanned = len(text); atEnd {
		return len(text)
	}
	return 0
}

// at judges the byte at i, and returns where the segment would end.
func (s *splitter) at(text string, i int) (end int, v verdict) {
	switch c := text[i]; {
	case c == '\n':
		if v = s.atLineEnd(text[:i], text[i+1:]); v == goesOn {
			s.inCode = false
		}
		return i, v
	case s.fence != "":
	case c == '`':
		s.inCode = s.inCode != (i == 0 || text[i-1] != '`')
	case s.inCode:
	case c == '"':
		s.inQuote = !s.inQuote && (i == 0 || strings.IndexByte(" (*", text[i-1]) >= 0)
	case c == 0xe2:
		if i+len("“") > len(text) {
			return i, undecided
		}
		s.inQuote = strings.HasPrefix(text[i:], "“") || s.inQuote && !strings.HasPrefix(text[i:], "”")
	case c == '>':
		if strings.HasPrefix(text, "<!--") && strings.HasSuffix(text[:i], "--") {
			return i + 1, ends
		}
	case c == '*':
		return i + 1, atBoldEnd(text[:i+1], text[i+1:])
	default:
		return s.atStop(text, i)
	}
	return i, goesOn
}

// atLineEnd tells the end of a line from a soft wrap.
func (s *splitter) atLineEnd(line, after string) verdict {
	if line = strings.TrimSpace(line); line == "" || s.fence != "" || line[0] == '#' || strings.IndexByte(":.!?*|", line[len(line)-1]) >= 0 {
		return ends
	}
	switch after = strings.TrimLeft(after, " "); {
	case after == "":
		return undecided
	case !isLower(after[0]) && !isUpper(after[0]) && after[0] != '`':
		return ends
	case strings.Contains(line, "```"), strings.HasPrefix(line, "~~~"), LooksLikeCode(line):
		return ends
	case isLower(after[0]):
		return goesOn
	}
	last := lookUp(line[strings.LastIndexByte(line, ' ')+1:])
	if last.is(article | preposition | conjunction) {
		return goesOn
	}
	return ends
}

// atBoldEnd ends a heading: a bold span that no more of a sentence follows.
func atBoldEnd(span, after string) verdict {
	if !isBold(unlisted(span)) {
		return goesOn
	}
	switch after = strings.TrimLeft(after, " "); {
	case after == "":
		return undecided
	case isUpper(after[0]), after[0] == '*', after[0] == '<':
		return ends
	}
	return goesOn
}

func isBold(s string) bool {
	return len(s) > 4 && s[:2] == "**" && strings.Index(s[2:], "**") == len(s)-4
}

// atStop judges a full stop, question mark or exclamation mark.
func (s *splitter) atStop(text string, i int) (end int, v verdict) {
	after := text[i+1:]
	if after != "" && after[0] > ' ' && !isLower(after[0]) {
		after = strings.TrimLeft(after, `)"'*_”’`)
	}
	closers := text[i+1 : len(text)-len(after)]
	switch {
	case after == "", after[0] == 0xe2 && len(after) < len("”"):
		return i, undecided
	case s.inQuote && !strings.ContainsAny(closers, `"”`):
		return i, goesOn
	case closers == "**" && isUpper(after[0]): // the next heading, joined on without a break
		return i + 1, ends
	case after[0] > ' ', text[i] == '.' && (isAbbreviation(text[:i]) || listMarker(text) == i+2):
		return i, goesOn
	}
	return len(text) - len(after), ends
}

func isAbbreviation(before string) bool {
	start := len(before)
	for start > 0 && before[start-1] > '(' {
		start--
	}
	switch before[start:] {
	case "e.g", "E.g", "i.e", "I.e", "vs", "cf", "approx", "incl", "Dr", "Mr", "Mrs":
		return true
	}
	return false
}

// listMarker returns the length of the "- " or "1. " that s begins with, or 0.
func listMarker(s string) int {
	n := 0
	for n < min(len(s), 3) && isDigit(s[n]) {
		n++
	}
	switch {
	case strings.HasPrefix(s, "• "):
		return len("• ")
	case len(s) < n+2 || s[n+1] != ' ':
		return 0
	case n > 0 && (s[n] == '.' || s[n] == ')'), n == 0 && (s[0] == '-' || s[0] == '*' || s[0] == '+'):
		return n + 2
	}
	return 0
}

// unlisted returns s without its list marker.
func unlisted(s string) string { return strings.TrimLeft(s[listMarker(s):], " ") }

// classify names a finished segment, and notes what it means for those after it.
func (s *splitter) classify(text string) segment {
	seg := segment{text: text, kind: sentence, announced: s.announced, underHeading: s.held > 0}
	marker := listMarker(text)
	switch {
	case text == "", strings.HasPrefix(text, "<!--"):
		seg.kind = blank
	case s.fence != "":
		seg.kind = s.inFence(text)
	case s.opensFence(text) && strings.HasPrefix(text, s.fence):
		seg.kind = blank
	case text[0] == '>':
		seg.kind = quotation
	case !s.midLine && LooksLikeCode(text):
		seg.kind = codeLine
	case isBold(unlisted(text)), strings.HasPrefix(text, "##"), strings.HasPrefix(text, "# "):
		seg.kind, s.held = heading, 0
		if marker == 0 && seg.judge(s.config).Status != "" {
			s.held = headingHold + len(text)
		}
	}
	if marker == 0 && seg.kind != blank && (!s.midLine || !s.announced) {
		s.announced = strings.HasSuffix(strings.TrimRight(text, "*"), ":")
	}
	return seg
}

// opensFence notes a fence that opens at the start or the end of line.
func (s *splitter) opensFence(line string) bool {
	start := strings.Index(line, "```")
	if strings.HasPrefix(line, "~~~") {
		start = 0
	}
	if start < 0 {
		return false
	}
	info := strings.TrimLeft(line[start:], line[start:start+1])
	if strings.Contains(info, "`") || start > 0 && strings.ContainsAny(info, " .") {
		return false
	}
	s.fence, s.fenceCode = line[start:len(line)-len(info)], namesLanguage(strings.TrimSpace(info))
	return true
}

func (s *splitter) inFence(line string) segmentKind {
	switch {
	case strings.HasSuffix(line, s.fence):
		s.fence = ""
		return blank
	case s.fenceCode, LooksLikeCode(line):
		return codeLine
	}
	return quotation
}

func isLower(c byte) bool { return 'a' <= c && c <= 'z' }
func isUpper(c byte) bool { return 'A' <= c && c <= 'Z' }
func isDigit(c byte) bool { return '0' <= c && c <= '9' }
