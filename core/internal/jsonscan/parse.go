// Package jsonscan indexes a JSON value without decoding it, so that a caller pays
// only for the strings it asks for and always knows their byte range.
//
// It checks structure strictly, and is lenient in three ways that make it several
// times faster than a validating decoder: it does not look inside strings, it takes
// any run of number characters for a number, and it compares names as they are
// spelt, escapes included. It is therefore unfit for judging whether JSON is valid.
package jsonscan

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math/bits"
)

// Limits on what Parse accepts. A node takes twelve bytes, and can be written in two.
const (
	maxDepth = 1000
	maxNodes = 4_000_000
)

// node is one value or member name. Nodes stand in document order, so a
// container's contents are the nodes between it and next.
type node struct {
	start, end uint32 // bytes of the source, half-open
	next       uint32 // index of the first node after this one's contents
}

// Index holds the positions of the last value parsed. The zero Index is ready to
// use, and reuses its memory.
type Index struct {
	src   []byte
	nodes []node
	open  []uint32 // the containers around the place being parsed, as indexes of nodes
}

// Parse indexes the value that begins at or after src[from], and returns it with
// the offset of the first byte after it that is not white space. The value is valid
// until the next Parse. src must be under 4 GiB.
//
// It is one loop, over a name or value at a time, because thresh spends more of its
// time here than anywhere else.
func (x *Index) Parse(src []byte, from int) (v Value, rest int, err error) {
	nodes, open := x.nodes[:0], x.open[:0]
	closer, wantName := byte(0), false
	for i := SkipSpace(src, from); ; i = SkipSpace(src, i+1) {
		if i >= len(src) || wantName && src[i] != '"' {
			return Value{}, 0, syntaxError(src, i)
		}
		start := i
		switch c := src[i]; c {
		case '"':
			if n := shortString(src, i+1); n >= 0 {
				i += n + 2
			} else if i = StringEnd(src, i+1); i < 0 {
				return Value{}, 0, syntaxError(src, len(src))
			}
		case '{', '[':
			if len(open) == maxDepth {
				return Value{}, 0, fmt.Errorf("JSON nested more than %d deep at byte %d", maxDepth, i+1)
			}
			if next := SkipSpace(src, i+1); next < len(src) && src[next] == closerOf(c) {
				i = next + 1
				break
			}
			open, nodes = append(open, uint32(len(nodes))), append(nodes, node{start: uint32(i)})
			closer, wantName = closerOf(c), c == '{'
			continue
		default:
			if i = scalarEnd(src, i); i == start {
				return Value{}, 0, syntaxError(src, i)
			}
		}
		nodes = append(nodes, node{uint32(start), uint32(i), uint32(len(nodes) + 1)})
		i = SkipSpace(src, i)
		if wantName {
			if wantName = false; i >= len(src) || src[i] != ':' {
				return Value{}, 0, syntaxError(src, i)
			}
			continue
		}
		if len(nodes) > maxNodes {
			return Value{}, 0, fmt.Errorf("JSON has more than %d names and values by byte %d", maxNodes, i)
		}
		for len(open) > 0 && i < len(src) && src[i] == closer {
			closed := &nodes[open[len(open)-1]]
			closed.end, closed.next = uint32(i+1), uint32(len(nodes))
			if open, i = open[:len(open)-1], SkipSpace(src, i+1); len(open) > 0 {
				closer = closerOf(src[nodes[open[len(open)-1]].start])
			}
		}
		if len(open) == 0 {
			x.src, x.nodes, x.open = src, nodes, open
			return Value{index: x}, i, nil
		}
		if wantName = closer == '}'; i >= len(src) || src[i] != ',' {
			return Value{}, 0, syntaxError(src, i)
		}
	}
}

// closerOf relies on ASCII having one character between each pair of brackets.
func closerOf(opener byte) byte { return opener + 2 }

// scalarEnd returns the end of the literal or number at i, or i if there is none.
func scalarEnd(src []byte, i int) int {
	rest := src[i:]
	switch {
	case len(rest) >= 4 && (string(rest[:4]) == "null" || string(rest[:4]) == "true"):
		return i + 4
	case len(rest) >= 5 && string(rest[:5]) == "false":
		return i + 5
	case rest[0] != '-' && (rest[0] < '0' || rest[0] > '9'):
		return i
	}
	for n, c := range rest {
		if (c < '0' || c > '9') && c != '.' && c != '-' && c != '+' && c != 'e' && c != 'E' {
			return i + n
		}
	}
	return len(src)
}

func syntaxError(src []byte, i int) error {
	if i >= len(src) {
		return fmt.Errorf("JSON is cut off after %d bytes", len(src))
	}
	return fmt.Errorf("not JSON: unexpected %q at byte %d", src[i:i+1], i+1)
}

// shortString returns the length of a string that ends within the sixteen bytes
// at i, and not in a backslash; else -1. Most strings are names, too short to repay
// a call of IndexByte, so it tests the bytes as two words.
func shortString(src []byte, i int) int {
	const ones, highs = 0x0101010101010101, 0x8080808080808080
	if len(src)-i < 16 {
		return -1
	}
	head := src[i : i+16]
	word := binary.LittleEndian.Uint64(head) ^ (ones * '"')
	n := bits.TrailingZeros64((word-ones)&^word&highs) / 8
	if n == 8 {
		word = binary.LittleEndian.Uint64(head[8:]) ^ (ones * '"')
		n += bits.TrailingZeros64((word-ones)&^word&highs) / 8
	}
	if n == 16 || src[i+n-1] == '\\' {
		return -1
	}
	return n
}

// StringEnd returns the offset after the first unescaped quote at or after src[i],
// or -1. The string's opening quote must stand somewhere before i.
func StringEnd(src []byte, i int) int {
	for {
		n := bytes.IndexByte(src[i:], '"')
		if n < 0 {
			return -1
		}
		quote, escapes := i+n, i+n
		for src[escapes-1] == '\\' {
			escapes--
		}
		if i = quote + 1; (quote-escapes)%2 == 0 {
			return i
		}
	}
}

// SkipSpace returns the offset of the first byte at or after src[i] that is not JSON white space.
func SkipSpace(src []byte, i int) int {
	for i < len(src) && src[i] <= ' ' && (src[i] == ' ' || src[i] == '\n' || src[i] == '\r' || src[i] == '\t') {
		i++
	}
	return i
}
