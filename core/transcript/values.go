package transcript

import "iter"

// Value is the place of one JSON string that belongs to a block.
type Value struct {
	Span         // quotes included
	Visible bool // sent to the model when the session resumes
	Encoded bool // a tool call's whole input, which may be JSON in its turn
}

// Values yields the strings that hold the block's content, then those that the
// client stores beside it. Ids, types and signatures of the block are not among them.
func (b *Block) Values() iter.Seq[Value] {
	return func(yield func(Value) bool) {
		for v := range b.contentStrings {
			if !yield(Value{spanOf(v), !b.unsent, b.Kind == ToolUse && b.content.IsString()}) {
				return
			}
		}
		for v := range b.beside.Strings() {
			if !yield(Value{Span: spanOf(v)}) {
				return
			}
		}
	}
}

// Field returns the string, number or boolean of that name in the block, or else
// in its message, or else in its entry, as text.
func (b *Block) Field(name string) (value string, ok bool) {
	if value, ok = scalarField(b.node, name); ok {
		return value, true
	}
	if value, ok = scalarField(b.message, name); ok {
		return value, true
	}
	return b.entry.Field(name)
}
