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
	"fmt"

	"github.com/thresh/thresh/core/internal/simd"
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
// It is one loop, over a member or element at a time, because thresh spends more of its
// time here than anywhere else.
func (x *Index) Parse(src []byte, from int) (v Value, rest int, err error) {
	nodes, open := x.nodes[:0], x.open[:0]
	closer := byte(0)
	var quotes quoteList
	for i := SkipSpace(src, from); ; i = SkipSpace(src, i+1) {
		if closer == '}' {
			if i >= len(src) || src[i] != '"' {
				return Value{}, 0, syntaxError(src, i)
			}
			start := i
			if i = quotes.stringEnd(); i == 0 {
				i = quotes.refill(src, start)
			}
			nodes = append(nodes, node{uint32(start), uint32(i), uint32(len(nodes) + 1)})
			if i = SkipSpace(src, i); i >= len(src) || src[i] != ':' {
				return Value{}, 0, syntaxError(src, i)
			}
			i = SkipSpace(src, i+1)
		}
		if i >= len(src) {
			return Value{}, 0, syntaxError(src, i)
		}
		start := i
		switch c := src[i]; c {
		case '"':
			if i = quotes.stringEnd(); i == 0 {
				if i = quotes.refill(src, start); i > len(src) {
					return Value{}, 0, syntaxError(src, i)
				}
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
			closer = closerOf(c)
			continue
		default:
			if i = scalarEnd(src, i); i == start {
				return Value{}, 0, syntaxError(src, i)
			}
		}
		nodes = append(nodes, node{uint32(start), uint32(i), uint32(len(nodes) + 1)})
		if i = SkipSpace(src, i); len(nodes) > maxNodes {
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
		if i >= len(src) || src[i] != ',' {
			return Value{}, 0, syntaxError(src, i)
		}
	}
}

// quoteList holds the quotes ahead of the parser. Outside strings a backslash is an
// error, so they come in pairs, one for each string that the parser will meet.
type quoteList struct {
	offsets     simd.Offsets
	next, count int // offsets[next] closes the next string
}

// stringEnd returns the end of the next string, or 0 if the list is used up.
func (q *quoteList) stringEnd() int {
	if q.next >= q.count {
		return 0
	}
	q.next += 2
	return int(q.offsets[uint8(q.next-2)]) + 1
}

// refill returns the end of the string at src[start], which is past the end of src if it has none.
func (q *quoteList) refill(src []byte, start int) int {
	if q.next, q.count = 0, simd.Quotes(&q.offsets, src, start+1); q.count == 0 {
		return len(src) + 1
	}
	return q.stringEnd()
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
