package transcript

import (
	"bytes"

	"github.com/thresh/thresh/core/internal/jsonscan"
)

// The splitters here are bufio.SplitFuncs that drop no byte. Each remembers how far
// it has looked, so that a long entry arriving in small reads costs linear time.

type lineSplitter struct{ scanned int }

func (s *lineSplitter) split(data []byte, atEOF bool) (int, []byte, error) {
	if n := bytes.IndexByte(data[s.scanned:], '\n'); n >= 0 {
		return cut(data, s.scanned+n+1, &s.scanned)
	}
	s.scanned = len(data)
	return rest(data, atEOF, &s.scanned)
}

func cut(data []byte, end int, scanned *int) (int, []byte, error) {
	*scanned = 0
	return end, data[:end], nil
}

// rest asks for more input, or at its end hands over what is left.
func rest(data []byte, atEOF bool, scanned *int) (int, []byte, error) {
	if !atEOF || len(data) == 0 {
		return 0, nil, nil
	}
	return cut(data, len(data), scanned)
}

// elementSplitter cuts a JSON array of messages, or an object with one under
// "messages", into a head, one entry for each message, and a tail.
type elementSplitter struct {
	scanned   int
	depth     int
	listDepth int  // the depth inside the list of messages, or 0 outside it
	inString  bool // at scanned
	isElement bool // the last entry that was cut is a message
}

func (s *elementSplitter) split(data []byte, atEOF bool) (int, []byte, error) {
	for s.scanned < len(data) {
		if s.inString {
			end := jsonscan.StringEnd(data, s.scanned)
			if end < 0 {
				s.scanned = len(data)
				break
			}
			s.scanned, s.inString = end, false
			continue
		}
		c := data[s.scanned]
		s.scanned++
		switch c {
		case '"':
			s.inString = true
		case '{', '[':
			s.depth++
			if c == '[' && s.listDepth == 0 && (s.depth == 1 || s.depth == 2 && namesMessages(data[:s.scanned-1])) {
				s.listDepth, s.isElement = s.depth, false
				return cut(data, s.scanned, &s.scanned)
			}
		case '}', ']':
			s.depth--
			if s.listDepth > 0 && s.depth <= s.listDepth {
				if s.isElement = s.depth == s.listDepth; !s.isElement {
					s.listDepth = 0
				}
				return cut(data, s.scanned, &s.scanned)
			}
		}
	}
	s.isElement = s.listDepth > 0
	return rest(data, atEOF, &s.scanned)
}

func namesMessages(before []byte) bool {
	return bytes.HasSuffix(bytes.TrimRight(before, ": \t\r\n"), []byte(`"messages"`))
}
