package text

import (
	"slices"
	"strings"
	"testing"
)

// scanEveryByte is scan with no filter: it tries every line, tag and bracket.
func scanEveryByte(text string, jsonThreshold int, blanks bool) (regions []Region) {
	s := scanner{text: text, jsonThreshold: jsonThreshold, blanks: blanks, tableEnd: -1}
	for i, jsonFrom := 0, 0; i < len(text); {
		end := 0
		if i == 0 || text[i-1] == '\n' {
			lineEnd := s.find('\n', i)
			if end = s.atLine(i); end == 0 {
				end = s.atFence(i)
			}
			if end == 0 && !strings.ContainsAny(text[min(max(i, jsonFrom), lineEnd):lineEnd], "{[") {
				end = s.atTrailingFence(i, lineEnd)
			}
		}
		switch c := text[i]; {
		case end > 0:
		case c == '<':
			end = s.atTag(i)
		case (c == '{' || c == '[') && i >= jsonFrom:
			end, jsonFrom = s.atJSON(i)
		}
		if s.last.End > i {
			regions = append(regions, s.last)
		}
		i = max(i+1, end)
	}
	return regions
}

// pieces stand for the bytes from 128 up, so that a fuzzer meets regions often.
var pieces = []string{
	"\n", "\n", "\n\n", "\r\n", " ", "  ", "\t", "```", "```\n", ": ```\n", "~~~", "`", "> ", "- ", "1", "1. ", "→", "│", "|", "-|-",
	"{", "}", "[", "]", `"`, ",", ":", "a", "<invoke>", "</invoke>", "<a:invoke b=1>", "<tool_use/>",
}

func FuzzScanMissesNothing(f *testing.F) {
	for step := range 64 {
		var seed []byte
		for i := range 100 {
			seed = append(seed, byte(128|i*i*step/7))
		}
		f.Add(seed, uint8(step), step%2 == 0)
	}
	f.Fuzz(func(t *testing.T, codes []byte, threshold uint8, blanks bool) {
		var message strings.Builder
		for _, c := range codes {
			if c < 128 {
				message.WriteByte(c)
			} else {
				message.WriteString(pieces[int(c)%len(pieces)])
			}
		}
		text := message.String()
		got, again := scan(nil, text, int(threshold), blanks)
		if want := scanEveryByte(text, int(threshold), blanks); !slices.Equal(got, want) {
			t.Fatalf("%q: got %v, want %v", text, got, want)
		}
		if more := scanEveryByte(Render(text, got), int(threshold), blanks); !again && len(more) > 0 {
			t.Fatalf("%q: a second pass finds %v", text, more)
		}
	})
}
