package prune

import (
	"bytes"
	"slices"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/thresh/thresh/core/internal/jsonscan"
	"github.com/thresh/thresh/core/transcript"
)

// edit replaces bytes of a line with fewer. A preview simply stays where it is.
type edit struct {
	transcript.Span
	insert string
	form   form // of insert, in a prune
	chars  int  // how many fewer the model sees
}

func (e edit) bytesSaved() int { return e.End - e.Start - len(e.insert) }

// splice appends line to dst with the edits made. They are in order and do not overlap.
func splice(dst, line []byte, edits []edit) []byte {
	from := 0
	for _, e := range edits {
		dst = append(append(dst, line[from:e.Start]...), e.insert...)
		from = e.End
	}
	return append(dst, line[from:]...)
}

// cutter works out the edits that one rule makes in one entry.
type cutter struct {
	minLength, keepChars int
	marker               string // the entry's, decoded
	format               transcript.Format
	isPruned             bool // values that end in the marker are placeholders

	edits   []edit
	sawLong bool // some value reached minLength
}

func (c *cutter) newEdit(span transcript.Span, f form) edit {
	return edit{Span: span, form: f, insert: f.insert(c.marker, c.format)}
}

// cutValue edits the string at src[v.Start:v.End].
func (c *cutter) cutValue(src []byte, v transcript.Value) {
	start := v.Start + 1
	spelling := src[start : v.End-1]
	if len(spelling) < c.minLength || isStructural(nameBefore(src, v.Start)) {
		return
	}
	if v.Encoded && c.cutEncoded(src, v) {
		return
	}
	// No character takes more than twelve bytes, so most hidden values need no counting.
	length := c.minLength
	if v.Visible || len(spelling) < 12*c.minLength {
		length = countChars(spelling)
	}
	if length < c.minLength {
		return
	}
	c.sawLong = true
	if len(spelling) <= len(c.marker) || c.isPruned && bytes.HasSuffix(spelling, []byte(spell(c.marker))) {
		return
	}
	e := c.newEdit(transcript.Span{Start: start + skipChars(spelling, c.keepChars), End: v.End - 1}, form{afterPreview: c.keepChars > 0})
	if v.Visible {
		e.chars = length - c.keepChars - utf8.RuneCountInString(c.marker)
		if e.form.afterPreview {
			e.chars -= len(ellipsis)
		}
	}
	if e.bytesSaved() > 0 && (e.chars > 0 || !v.Visible) {
		c.edits = append(c.edits, e)
	}
}

// cutEncoded edits the strings inside a string that holds JSON, so that it still does.
// It reports false for any other string.
func (c *cutter) cutEncoded(src []byte, v transcript.Value) bool {
	decoded, _ := jsontext.AppendUnquote(nil, src[v.Start:v.End]) // what is not Unicode stays one character
	root, _, err := new(jsonscan.Index).Parse(decoded, 0)
	if err != nil || !isValidJSON(decoded) {
		return false
	}
	first := len(c.edits)
	for inner := range root.Strings() {
		start, end := inner.Span()
		c.cutValue(decoded, transcript.Value{Span: transcript.Span{Start: start, End: end}, Visible: v.Visible})
	}
	inDecoded, inSource := 0, v.Start+1
	toSource := func(offset int) (chars int) {
		chars = countRunes(decoded[inDecoded:offset])
		inDecoded, inSource = offset, inSource+skipChars(src[inSource:], chars)
		return chars
	}
	for i := range c.edits[first:] {
		e := &c.edits[first+i]
		toSource(e.Start)
		e.Start = inSource
		e.chars = toSource(e.End) - utf8.RuneCountInString(e.insert)
		e.End, e.form.encoded = inSource, true
		e.insert = e.form.insert(c.marker, c.format)
	}
	c.edits = c.edits[:first+len(slices.DeleteFunc(c.edits[first:], func(e edit) bool { return e.bytesSaved() <= 0 }))]
	return true
}

// cutImage swaps a whole image block for a text block, since providers refuse image
// data that is cut short.
func (c *cutter) cutImage(b *transcript.Block, length int) {
	if length < c.minLength {
		return
	}
	c.sawLong = true
	if length <= len(c.marker) {
		return
	}
	e := c.newEdit(b.Span, form{asBlock: true})
	e.chars = length - utf8.RuneCountInString(c.marker)
	if e.bytesSaved() > 0 {
		c.edits = append(c.edits, e)
	}
}

// isStructural reports the members, met among what is stored beside a result, that
// hold a session together.
func isStructural(name []byte) bool {
	switch string(name) {
	case "type", "role", "id", "uuid", "signature", "encrypted_content":
		return true
	}
	return slices.ContainsFunc(structuralSuffixes, func(suffix []byte) bool { return bytes.HasSuffix(name, suffix) })
}

var structuralSuffixes = bytes.Fields([]byte("_id Id ID Uuid Signature"))
