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

// MaxDepth is the deepest nesting that Parse accepts.
const MaxDepth = 1000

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
	err   error
}

// Parse indexes the value that begins at or after src[from], and returns it with
// the offset of the first byte after it that is not white space. The value is valid
// until the next Parse. src must be under 4 GiB.
func (x *Index) Parse(src []byte, from int) (v Value, rest int, err error) {
	x.src, x.nodes, x.err = src, x.nodes[:0], nil
	end := x.value(SkipSpace(src, from), 0)
	if end < 0 {
		return Value{}, 0, x.err
	}
	return Value{index: x}, SkipSpace(src, end), nil
}

// value indexes the value at i and returns its end, or -1 after setting x.err.
func (x *Index) value(i, depth int) int {
	if i >= len(x.src) {
		return x.fail(i)
	}
	at := len(x.nodes)
	x.nodes = append(x.nodes, node{start: uint32(i)})
	var end int
	switch x.src[i] {
	case '"':
		if end = StringEnd(x.src, i+1); end < 0 {
			return x.fail(len(x.src))
		}
	case '{', '[':
		end = x.container(i, depth+1)
	default:
		end = x.scalar(i)
	}
	x.nodes[at].end, x.nodes[at].next = uint32(end), uint32(len(x.nodes))
	return end
}

func (x *Index) container(i, depth int) int {
	if depth > MaxDepth {
		x.err = fmt.Errorf("JSON nested more than %d deep at byte %d", MaxDepth, i+1)
		return -1
	}
	src := x.src
	closer := byte(']')
	if src[i] == '{' {
		closer = '}'
	}
	if i = SkipSpace(src, i+1); i < len(src) && src[i] == closer {
		return i + 1
	}
	for {
		if closer == '}' {
			if i = x.name(i); i < 0 {
				return -1
			}
		}
		if i = x.value(i, depth); i < 0 {
			return -1
		}
		switch i = SkipSpace(src, i); {
		case i < len(src) && src[i] == ',':
			i = SkipSpace(src, i+1)
		case i < len(src) && src[i] == closer:
			return i + 1
		default:
			return x.fail(i)
		}
	}
}

// name indexes the member name at i and returns where its value begins.
func (x *Index) name(i int) int {
	src := x.src
	if i >= len(src) || src[i] != '"' {
		return x.fail(i)
	}
	end := StringEnd(src, i+1)
	if end < 0 {
		return x.fail(len(src))
	}
	x.nodes = append(x.nodes, node{uint32(i), uint32(end), uint32(len(x.nodes) + 1)})
	if i = SkipSpace(src, end); i >= len(src) || src[i] != ':' {
		return x.fail(i)
	}
	return SkipSpace(src, i+1)
}

func (x *Index) scalar(i int) int {
	rest := x.src[i:]
	switch {
	case bytes.HasPrefix(rest, []byte("null")), bytes.HasPrefix(rest, []byte("true")):
		return i + 4
	case bytes.HasPrefix(rest, []byte("false")):
		return i + 5
	case rest[0] != '-' && (rest[0] < '0' || rest[0] > '9'):
		return x.fail(i)
	}
	for n, c := range rest {
		if (c < '0' || c > '9') && c != '.' && c != '-' && c != '+' && c != 'e' && c != 'E' {
			return i + n
		}
	}
	return len(x.src)
}

func (x *Index) fail(i int) int {
	if i >= len(x.src) {
		x.err = fmt.Errorf("JSON is cut off after %d bytes", len(x.src))
	} else {
		x.err = fmt.Errorf("not JSON: unexpected %q at byte %d", x.src[i:i+1], i+1)
	}
	return -1
}

// StringEnd returns the offset after the first unescaped quote at or after src[i],
// or -1. The string's opening quote must stand somewhere before i.
func StringEnd(src []byte, i int) int {
	for {
		quote := nextQuote(src, i)
		if quote < 0 {
			return -1
		}
		escapes := quote
		for src[escapes-1] == '\\' {
			escapes--
		}
		if i = quote + 1; (quote-escapes)%2 == 0 {
			return i
		}
	}
}

// nextQuote tries sixteen bytes as two words first: most strings are names, too
// short to repay a call of IndexByte.
func nextQuote(src []byte, i int) int {
	const ones, highs = 0x0101010101010101, 0x8080808080808080
	if len(src)-i >= 16 {
		for range 2 {
			word := binary.LittleEndian.Uint64(src[i:]) ^ (ones * '"')
			if hit := (word - ones) &^ word & highs; hit != 0 {
				return i + bits.TrailingZeros64(hit)/8
			}
			i += 8
		}
	}
	if n := bytes.IndexByte(src[i:], '"'); n >= 0 {
		return i + n
	}
	return -1
}

// SkipSpace returns the offset of the first byte at or after src[i] that is not JSON white space.
func SkipSpace(src []byte, i int) int {
	for i < len(src) && src[i] <= ' ' && (src[i] == ' ' || src[i] == '\n' || src[i] == '\r' || src[i] == '\t') {
		i++
	}
	return i
}
