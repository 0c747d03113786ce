package learn

import "strings"

// Looking words up in a map of strings was a quarter of the extractor's time. A
// short word fits in an integer, which a small open table finds several times faster.

// packedWord holds up to maxPacked lower-case letters, five bits each.
type packedWord uint64

const maxPacked = 12

func (w packedWord) append(letter byte) packedWord { return w<<5 | packedWord(letter&31) }

// spelledOutSymbol marks a word that stands for others.
const spelledOutSymbol = ^symbol(0)

const wordTableBits = 12 // under half full

type wordTable [1 << wordTableBits]struct {
	word packedWord
	id   symbol
}

// slot returns where the word is, or belongs.
func (t *wordTable) slot(word packedWord) int {
	i := int(word * 0x9e3779b97f4a7c15 >> (64 - wordTableBits))
	for t[i].word != word && t[i].word != 0 {
		i = (i + 1) % len(t)
	}
	return i
}

// lookup returns the word's symbol, or 0.
func (t *wordTable) lookup(word packedWord) symbol { return t[t.slot(word)].id }

// add ignores a word that does not pack.
func (t *wordTable) add(word string, id symbol) {
	if len(word) > maxPacked || strings.ContainsFunc(word, func(r rune) bool { return r < 'a' || r > 'z' }) {
		return
	}
	var packed packedWord
	for _, letter := range []byte(word) {
		packed = packed.append(letter)
	}
	entry := &t[t.slot(packed)]
	entry.word, entry.id = packed, id
}
