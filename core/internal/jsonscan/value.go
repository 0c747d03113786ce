package jsonscan

import (
	"bytes"
	"iter"
	"unicode/utf8"
	"unsafe"

	"github.com/go-json-experiment/json/jsontext"
)

// Value is one JSON value of an [Index]. The zero Value stands for an absent one,
// and every method accepts it, so that lookups chain.
type Value struct {
	index *Index
	at    uint32
}

// Exists reports whether the value is present, even as null.
func (v Value) Exists() bool { return v.index != nil }

// Span returns the value's half-open byte range in the source, quotes included.
func (v Value) Span() (start, end int) {
	if v.index == nil {
		return 0, 0
	}
	n := v.index.nodes[v.at]
	return int(n.start), int(n.end)
}

// Raw returns the value's bytes in the source.
func (v Value) Raw() []byte {
	if v.index == nil {
		return nil
	}
	start, end := v.Span()
	return v.index.src[start:end]
}

func (v Value) startsWith(c byte) bool {
	return v.index != nil && v.index.src[v.index.nodes[v.at].start] == c
}

// IsString reports whether the value is a string.
func (v Value) IsString() bool { return v.startsWith('"') }

// IsObject reports whether the value is an object.
func (v Value) IsObject() bool { return v.startsWith('{') }

// IsArray reports whether the value is an array.
func (v Value) IsArray() bool { return v.startsWith('[') }

// IsTrue reports whether the value is true.
func (v Value) IsTrue() bool { return v.startsWith('t') }

// Spelling returns a string's bytes between its quotes, undecoded; nil for other values.
func (v Value) Spelling() []byte {
	if !v.IsString() {
		return nil
	}
	raw := v.Raw()
	return raw[1 : len(raw)-1]
}

// Is reports whether the value is a string spelt s.
func (v Value) Is(s string) bool { return v.IsString() && string(v.Spelling()) == s }

// Text decodes a string, with U+FFFD for whatever is not Unicode; "" for other values.
func (v Value) Text() string {
	spelling := v.Spelling()
	if bytes.IndexByte(spelling, '\\') < 0 && utf8.Valid(spelling) {
		return string(spelling)
	}
	// A damaged string still yields the text before the damage, which is the best there is.
	decoded, _ := jsontext.AppendUnquote(nil, v.Raw())
	return unsafe.String(unsafe.SliceData(decoded), len(decoded)) // nothing else holds the bytes
}

// Get returns an object's first member of that name.
func (v Value) Get(name string) Value {
	if !v.IsObject() {
		return Value{}
	}
	nodes, src := v.index.nodes, v.index.src
	for i, end := v.at+1, nodes[v.at].next; i < end; i = nodes[i+1].next {
		if n := nodes[i]; int(n.end-n.start) == len(name)+2 && string(src[n.start+1:n.end-1]) == name {
			return Value{v.index, i + 1}
		}
	}
	return Value{}
}

// Or returns v, or other where v is absent or null.
func (v Value) Or(other Value) Value {
	if v.index == nil || v.startsWith('n') {
		return other
	}
	return v
}

// Items yields an array's elements.
func (v Value) Items() iter.Seq[Value] {
	return func(yield func(Value) bool) {
		if !v.IsArray() {
			return
		}
		nodes := v.index.nodes
		for i := v.at + 1; i < nodes[v.at].next && yield(Value{v.index, i}); {
			i = nodes[i].next
		}
	}
}

// Strings yields every string value at any depth, v included, but no member name.
func (v Value) Strings() iter.Seq[Value] {
	return func(yield func(Value) bool) {
		if v.index == nil {
			return
		}
		nodes, src := v.index.nodes, v.index.src
		for i := v.at; i < nodes[v.at].next; i++ {
			after := SkipSpace(src, int(nodes[i].end))
			isName := i > v.at && src[after] == ':'
			if src[nodes[i].start] == '"' && !isName && !yield(Value{v.index, i}) {
				return
			}
		}
	}
}
