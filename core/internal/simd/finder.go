package simd

import (
	"math/bits"
	"strings"
)

// Pattern describes three bytes in a row: for each, the bytes that fit, or "" for any.
type Pattern [3]string

// Finder searches for up to eight patterns in one pass. It is a filter: it tests the
// two halves of a byte apart, so where "a" and "R" fit (0x61, 0x52), "b" and "Q" do too.
type Finder struct {
	// For each place in a pattern, a bit for every pattern that the byte fits.
	halves [3]struct{ low, high [16]uint8 } // the assembly relies on this layout
	misfit [256]uint32                      // the same inverted, by whole byte, with the first place lowest
}

// NewFinder returns a Finder of the patterns. It panics on more than eight.
func NewFinder(patterns ...Pattern) *Finder {
	if len(patterns) > 8 {
		panic("simd: more than eight patterns")
	}
	f := new(Finder)
	for place := range f.halves {
		half := &f.halves[place]
		for i, pattern := range patterns {
			for c := range 256 {
				if set := pattern[place]; set == "" || strings.IndexByte(set, byte(c)) >= 0 {
					half.low[c&15] |= 1 << i
					half.high[c>>4] |= 1 << i
				}
			}
		}
		for c := range 256 {
			f.misfit[c] |= uint32(^(half.low[c&15] & half.high[c>>4])) << (8 * place)
		}
	}
	return f
}

// Next returns the first offset at or after from where three bytes of text may fit a
// pattern, or else the length of text.
func (f *Finder) Next(text string, from int) int { return f.next(text, from) }

// nextGo is the shift-or search. Each byte of state holds the patterns that are ruled
// out at one offset, and its third byte is the first to have seen all three places.
func (f *Finder) nextGo(text string, from int) int {
	state, i := ^uint64(0), from
	for ; i+4 <= len(text); i += 4 {
		four := text[i : i+4]
		state = state<<32 | uint64(f.misfit[four[0]])<<24 | uint64(f.misfit[four[1]])<<16 | uint64(f.misfit[four[2]])<<8 | uint64(f.misfit[four[3]])
		if fits := ^uint32(state >> 16); fits != 0 {
			return i - 2 + bits.LeadingZeros32(fits)/8
		}
	}
	for ; i < len(text); i++ {
		if state = state<<8 | uint64(f.misfit[text[i]]); ^uint8(state>>16) != 0 {
			return i - 2
		}
	}
	return len(text)
}
