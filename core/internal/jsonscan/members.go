package jsonscan

import "iter"

// Members yields an object's names, as they are spelt, and values.
func (v Value) Members() iter.Seq2[string, Value] {
	return func(yield func(string, Value) bool) {
		if !v.IsObject() {
			return
		}
		nodes := v.index.nodes
		for i := v.at + 1; i < nodes[v.at].next; i = nodes[i+1].next {
			if !yield(string(Value{v.index, i}.Spelling()), Value{v.index, i + 1}) {
				return
			}
		}
	}
}
