package text

import (
	"strings"
	"unicode/utf8"

	"github.com/rivo/uniseg"
)

// Truncate keeps at most limit code points of s, cut between graphemes, and adds
// "..." if it dropped any. The result is valid UTF-8.
func Truncate(s string, limit int) string {
	s = strings.ToValidUTF8(s, "\uFFFD")
	if len(s) <= limit {
		return s
	}
	kept := 0
	for rest, state := s, -1; rest != ""; {
		var grapheme string
		grapheme, rest, _, state = uniseg.FirstGraphemeClusterInString(rest, state)
		if limit -= utf8.RuneCountInString(grapheme); limit < 0 {
			return s[:kept] + "..."
		}
		kept += len(grapheme)
	}
	return s
}
