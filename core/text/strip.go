package text

import "strings"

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
	return scan(message, jsonThreshold, false)
}

// maxStripPasses bounds Strip's work. A second pass rarely finds anything.
const maxStripPasses = 16

// Strip drops the listings of one message, writes " [...] " for its other
// [Regions], and shortens each run of blank lines to one. Stripping the
// result again changes nothing.
func Strip(message string, jsonThreshold int) string {
	// Taking a region out can bring together the two halves of another.
	for range maxStripPasses {
		regions := scan(message, jsonThreshold, true)
		if len(regions) == 0 {
			break
		}
		message = Render(message, regions)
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

// scanner jumps from one byte that could open a region to the next: a line start,
// '<', '{' or '['.
type scanner struct {
	text          string
	jsonThreshold int
	blanks        bool
	regions       []Region

	// A search for the end of a region may fail after reading far. wasted sums
	// those reads; once it is a few times the text, searches stop overlapping.
	wasted   int
	tableEnd int // where the last table row that began with a number ended
}

func scan(text string, jsonThreshold int, blanks bool) []Region {
	s := scanner{text: text, jsonThreshold: jsonThreshold, blanks: blanks, tableEnd: -1}
	tag, brace, bracket := s.find('<', 0), s.find('{', 0), s.find('[', 0)
	for line, done := 0, 0; ; {
		inline := min(tag, brace, bracket)
		for line <= inline && line < len(text) {
			if end := s.atLine(line); end > 0 {
				done = end
				line = s.find('\n', end-1) + 1
				break
			}
			end := s.find('\n', line)
			if end-line > 4 && text[end-1] == '`' && end < inline {
				if fenceEnd := s.atTrailingFence(line, end); fenceEnd > 0 {
					done, end = fenceEnd, s.find('\n', fenceEnd-1)
				}
			}
			line = end + 1
		}
		switch {
		case min(line, inline) >= len(text):
			return s.regions
		case inline < done || line <= inline:
		case inline == tag:
			done = s.atTag(tag)
			tag = s.find('<', max(done, tag+1))
		default:
			var resume int
			done, resume = s.atJSON(inline)
			brace, bracket = s.refind('{', brace, resume), s.refind('[', bracket, resume)
		}
		tag, brace, bracket = s.refind('<', tag, done), s.refind('{', brace, done), s.refind('[', bracket, done)
		if line < done {
			line = s.find('\n', done-1) + 1
		}
	}
}

// find returns the offset of the first c at or after from, or the text's length.
func (s *scanner) find(c byte, from int) int {
	if n := strings.IndexByte(s.text[from:], c); n >= 0 {
		return from + n
	}
	return len(s.text)
}

// refind is find, given an earlier result that may still hold.
func (s *scanner) refind(c byte, found, from int) int {
	if found >= from {
		return found
	}
	return s.find(c, from)
}

// add records a region and returns its end.
func (s *scanner) add(start, end int, kind RegionKind) int {
	s.regions = append(s.regions, Region{start, end, kind})
	return end
}

// waste counts a failed search, and reports whether the allowance is spent.
func (s *scanner) waste(bytes int) bool {
	s.wasted += bytes
	return s.wasted > 4*len(s.text)+4096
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
