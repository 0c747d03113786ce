package simd

import (
	"bytes"
	"encoding/binary"
	"math/bits"
)

// Offsets is room for one batch of [Quotes].
type Offsets [256]uint32

// Quotes finds the next few double quotes that no backslash escapes, reading from
// src[from] on. It returns their number, which is 0 only when there are no more.
// To go on, call it again from just after the last. src must be under 4 GiB.
func Quotes(into *Offsets, src []byte, from int) int { return quotes(into, src, from) }

func quotesGo(into *Offsets, src []byte, from int) (n int) {
	const ones, lows = 0x0101010101010101, 0x7f7f7f7f7f7f7f7f
	add := func(quote int) {
		escapes := quote
		for escapes > from && src[escapes-1] == '\\' {
			escapes--
		}
		into[n] = uint32(quote)
		n += 1 - (quote-escapes)&1
	}
	// Most quotes are too close together to repay a call of IndexByte, so it tests words first.
	for i, empty := from, 0; n <= len(into)-8 && i < len(src); {
		if empty < 4 && i+8 <= len(src) {
			word := binary.LittleEndian.Uint64(src[i:]) ^ (ones * '"')
			empty++
			for zeros := ^(word&lows + lows | word | lows); zeros != 0; zeros &= zeros - 1 {
				add(i + bits.TrailingZeros64(zeros)/8)
				empty = 0
			}
			i += 8
			continue
		}
		skip := bytes.IndexByte(src[i:], '"')
		if skip < 0 {
			break
		}
		add(i + skip)
		i, empty = i+skip+1, 0
	}
	return n
}
