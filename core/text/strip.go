package text

import (
	"strings"

	"github.com/thresh/thresh/core/internal/simd"
)

// DefaultJSONThreshold is the length in characters up to which JSON counts as part of a sentence.
const DefaultJSONThreshold = 200

// RegionKind says what a [Region] holds.
type RegionKind string

// The kinds of structured region.
const (
	Fence     RegionKind = "fence"      // a fenced code block
	Listing   RegionKind = "listing"    // lines that begin with their line number
	ToolBlock RegionKind = "tool_block" // a tool call or result written as tags
	JSON      RegionKind = "json"

	blankRun RegionKind = "blank" // blank lines after the first of a run; only Strip asks for these
)

// Region is a half-open range of bytes that is not prose.
type Region struct {
	Start, End int
	Kind       RegionKind
}

// Regions returns the parts of one message that are not prose, in order and
// without overlap. JSON counts when it is longer than jsonThreshold characters.
// A fence that never closes runs to the end of the message, as does a tool tag
// that opens a line.
func Regions(message string, jsonThreshold int) []Region {
	regions, _ := scan(nil, message, jsonThreshold, false)
	return regions
}

// maxStripPasses bounds Strip's work. A second pass rarely finds anything.
const maxStripPasses = 16

// Strip drops the listings of one message, writes " [...] " for its other
// [Regions], and shortens each run of blank lines to one. Stripping the
// result again changes nothing.
func Strip(message string, jsonThreshold int) string {
	room := make([]Region, 0, 8) // on the stack, and enough for most messages
	for range maxStripPasses {
		regions, again := scan(room, message, jsonThreshold, true)
		if len(regions) == 0 {
			break
		}
		if message = Render(message, regions); !again {
			break
		}
	}
	return message
}

// Render writes message without the given regions, as [Strip] does.
func Render(message string, regions []Region) string {
	const placeholder = " [...] "
	size := len(message)
	for _, r := range regions {
		size += len(placeholder) - (r.End - r.Start)
	}
	var out strings.Builder
	out.Grow(size)
	copied := 0
	for _, r := range regions {
		out.WriteString(message[copied:r.Start])
		if r.Kind != Listing && r.Kind != blankRun {
			out.WriteString(placeholder)
		}
		copied = r.End
	}
	out.WriteString(message[copied:])
	return out.String()
}

// openers finds the first three bytes of what could be a region; of one that begins
// a line, from the line feed before it, or from the end of its indent.
var openers = simd.NewFinder(
	simd.Pattern{"{["},
	simd.Pattern{"<", "_:" + digits + "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"},
	simd.Pattern{"`~", "`~", "`~"},
	simd.Pattern{"\n", digits, digits + " \t|→│"},
	simd.Pattern{"\n ", " ", digits + "\t\r\n"},
	simd.Pattern{"\n", "\t\r"},
	simd.Pattern{"\n", "\n", "\t\r\n"},
	simd.Pattern{"\n", "\n", " "},
)

const digits = "0123456789"

// scanner jumps from one of the openers to the next.
type scanner struct {
	text          string
	jsonThreshold int
	blanks        bool
	last          Region // the latest found

	// A search for the end of a region may fail after reading far. wasted sums
	// those reads; once it is a few times the text, searches stop overlapping.
	wasted   int
	tableEnd int // where the last table row that began with a number ended

	// Taking a region out can bring together the two halves of another. Fences and blank
	// lines cannot, unless a search that came to nothing depended on them.
	again     bool
	jsonReach int // the end of what the searches for JSON have read
}

// scan appends the regions of text, and reports whether text without them might have more.
func scan(regions []Region, text string, jsonThreshold int, blanks bool) (_ []Region, again bool) {
	var s scanner
	s.text, s.jsonThreshold, s.blanks, s.tableEnd = text, jsonThreshold, blanks, -1
	done := 0                   // where the last region ends
	jsonFrom, lastJSON := 0, -1 // where JSON may next be tried, and where it last was
	line, lineEnd := 0, 0       // of the last fence marks
	// A run of blank lines ends in the line feed that the next line's opener begins with.
	for i := -1; i < len(text); i = openers.Next(text, max(done-1, i+1)) {
		end := 0
		switch {
		case i < 0 || text[i] == '\n':
			end = s.atLine(i + 1)
		case i < done:
		case text[i] == '<':
			end = s.atTag(i)
		case text[i] == '{' || text[i] == '[':
			if i >= jsonFrom {
				lastJSON = i
				end, jsonFrom = s.atJSON(i)
			}
		case text[i+1] == ' ':
			if start := len(strings.TrimRight(text[:i+1], " ")); start > 0 && start >= done && text[start-1] == '\n' {
				end = s.atLine(start)
			}
		default:
			if i >= lineEnd {
				if line, lineEnd = strings.LastIndexByte(text[:i], '\n')+1, s.find('\n', i); line >= done {
					end = s.atFence(line)
				}
			}
			if end == 0 && i+3 == lineEnd && line >= done && line > lastJSON {
				end = s.atTrailingFence(line, lineEnd)
			}
			s.again = s.again || end == 0
		}
		if s.last.End > done {
			regions = append(regions, s.last)
		}
		done = max(done, end)
	}
	return regions, s.again || s.tableEnd >= 0 || s.wasted > freeWaste
}

// find returns the offset of the first c at or after from, or the text's length.
func (s *scanner) find(c byte, from int) int {
	if n := strings.IndexByte(s.text[from:], c); n >= 0 {
		return from + n
	}
	return len(s.text)
}

// add records a region and returns its end.
func (s *scanner) add(start, end int, kind RegionKind) int {
	s.last = Region{start, end, kind}
	s.again = s.again || kind != blankRun && (kind != Fence || s.jsonReach > start)
	return end
}

// freeWaste is the allowance of even the shortest text.
const freeWaste = 4096

// waste counts a failed search, and reports whether the allowance is spent.
func (s *scanner) waste(bytes int) bool {
	s.wasted += bytes
	return s.wasted > 4*len(s.text)+freeWaste
}

func isDigit(c byte) bool  { return c >= '0' && c <= '9' }
func isLetter(c byte) bool { return c|0x20 >= 'a' && c|0x20 <= 'z' }
func isSpace(c byte) bool  { return c == ' ' || c == '\t' || c == '\r' || c == '\n' }

// skipBlanks returns the offset of the first byte at or after i that is not a space, tab or carriage return.
func skipBlanks(text string, i int) int {
	for i < len(text) && (text[i] == ' ' || text[i] == '\t' || text[i] == '\r') {
		i++
	}
	return i
}

func skipDigits(text string, i int) int {
	for i < len(text) && isDigit(text[i]) {
		i++
	}
	return i
}
