package text

import (
	"strings"
	"unicode/utf8"
)

// atJSON records the JSON that begins at start if it is long enough. It returns
// the region's end or 0, and where to look for JSON next.
func (s *scanner) atJSON(start int) (end, resume int) {
	if len(s.text)-start <= s.jsonThreshold {
		return 0, len(s.text)
	}
	end, ok := literalEnd(s.text, start)
	s.jsonReach = max(s.jsonReach, end+1)
	switch {
	case !ok && s.waste(end-start):
		return 0, max(end, start+1)
	case !ok:
		return 0, start + 1
	case end-start > s.jsonThreshold && (end-start > 4*s.jsonThreshold || utf8.RuneCountInString(s.text[start:end]) > s.jsonThreshold):
		return s.add(start, end, JSON), end
	}
	return 0, end
}

// literalEnd returns the end of the object or array at start, or where it stopped
// looking like one. Pasted data is seldom strict JSON, so bare names, single quotes
// and "..." pass. What cannot pass is two values with no comma or colon between,
// and prose has those within a few words.
func literalEnd(text string, start int) (end int, ok bool) {
	depth, afterValue, separators := 0, false, 0
	for i := start; i < len(text); i++ {
		switch c := text[i]; {
		case isSpace(c):
		case c == ',' || c == ':':
			afterValue = false
			separators++
		case c == '}' || c == ']':
			if afterValue, depth = true, depth-1; depth == 0 {
				return i + 1, separators > 0 || strings.Contains(text[start:i], `"`)
			}
		case afterValue:
			return i, false
		case c == '{' || c == '[':
			depth++
		default:
			next := atomEnd(text, i)
			if next == i {
				return i, false
			}
			afterValue, i = true, next-1
		}
	}
	return len(text), false
}

// atomEnd returns the end of the string, number or bare word at i, or i if there is none.
func atomEnd(text string, i int) int {
	end := i
	if quote := text[i]; quote == '"' || quote == '\'' {
		for end++; end < len(text) && text[end] != '\n'; end++ {
			switch text[end] {
			case quote:
				return end + 1
			case '\\':
				end++
			}
		}
		return i
	}
	for end < len(text) && (isLetter(text[end]) || isDigit(text[end]) || text[end] == '_' || text[end] == '.' || text[end] == '-' || text[end] == '+') {
		end++
	}
	return end
}
