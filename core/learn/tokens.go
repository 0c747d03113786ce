package learn

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// symbol numbers a word, mark or shape of the cue book. Zero is any other word.
type symbol uint16

// token is a word or mark of a sentence. A cue can ask for its word or its shape.
type token struct {
	word, shape symbol
	opensClause bool
}

// spelledOut gives informal and contracted words one form. Apostrophes are gone by then.
var spelledOut = map[string]string{
	"dont": "do not", "doesnt": "does not", "didnt": "did not", "isnt": "is not", "arent": "are not", "wasnt": "was not",
	"werent": "were not", "cant": "can not", "cannot": "can not", "wont": "will not", "shouldnt": "should not",
	"wouldnt": "would not", "couldnt": "could not", "mustnt": "must not", "hasnt": "has not", "havent": "have not",
	"im": "i am", "ive": "i have", "youre": "you are", "theres": "there is", "thats": "that is", "lets": "let us",
	"whats": "what is", "pls": "please", "plz": "please", "u": "you", "ur": "your", "wanna": "want to", "gonna": "going to",
	"bc": "because", "cuz": "because", "okay": "ok", "eg": "", "ie": "",
}

var clitics = map[string]string{"s": "'s", "d": "would", "ll": "will", "re": "are", "ve": "have", "m": "am"}

// tokenizer reuses its memory from sentence to sentence.
type tokenizer struct {
	book    *cueBook
	tokens  []token
	lower   []byte
	words   int
	opening bool // the next word opens a clause
}

func (t *tokenizer) split(sentence string) []token {
	t.tokens, t.words, t.opening = t.tokens[:0], 0, true
	for i := 0; i < len(sentence); {
		if n := t.commonWord(sentence[i:]); n > 0 {
			i += n
			continue
		}
		c := sentence[i]
		r, size := rune(c), 1
		if c >= utf8.RuneSelf {
			r, size = utf8.DecodeRuneInString(sentence[i:])
		}
		switch {
		case c == ' ':
		case c == '`':
			code, _, closed := strings.Cut(sentence[i+1:], "`")
			if closed && code != "" {
				t.addWord(0, codeShape(code))
				size = len(code) + 2
			}
		case isIdeograph(r):
			t.addWord(t.book.ids[sentence[i:i+size]], 0)
		case isWordRune(r) || i+1 < len(sentence) && strings.IndexByte("#-/.@~$", c) >= 0 && sentence[i+1] > ' ' && (i == 0 || sentence[i-1] == ' '):
			size = wordLength(sentence[i:])
			t.word(sentence[i : i+size])
		default:
			t.mark(r)
		}
		i += size
	}
	t.tokens = append(t.tokens, token{shape: shapeEnd})
	return t.tokens
}

// commonWord is the short way through split for most of the text: a run of plain
// letters, all but the first in lower case, with a space or a stop after it. It
// returns the bytes that it took, or 0.
func (t *tokenizer) commonWord(s string) int {
	if s[0]|0x20 < 'a' || s[0]|0x20 > 'z' {
		return 0
	}
	key, n := packedWord(0).append(s[0]), 1
	for ; n < len(s) && s[n]-'a' < 26; n++ {
		key = key.append(s[n])
	}
	if n > maxPacked || n < len(s) && s[n] != ' ' && s[n] != ',' && (s[n] != '.' || n+1 < len(s)) {
		return 0
	}
	id := t.book.common.lookup(key)
	if id == spelledOutSymbol {
		return 0
	}
	t.addWord(id, t.plainShape(s[:n], id, int(^s[0]>>5&1)))
	if n < len(s) && s[n] == ' ' {
		n++
	}
	return n
}

func isWordRune(r rune) bool {
	return r|0x20 >= 'a' && r|0x20 <= 'z' || r >= '0' && r <= '9' || r >= utf8.RuneSelf && unicode.IsLetter(r)
}

// isIdeograph reports a character of a script that is written without spaces. Each counts as a word.
func isIdeograph(r rune) bool {
	return r >= 0x3040 && unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana)
}

// wordLength takes in the marks that join the parts of a word, a path or a URL.
func wordLength(s string) int {
	end := 0
	for i, r := range s {
		switch {
		case isIdeograph(r):
			return end
		case isWordRune(r) || i == 0:
			end = i + utf8.RuneLen(r)
		case r != '\'' && r != '’' && r != '-' && r != '_' && r != '.' && r != '/' && r != ':' && r != '\\':
			return end
		}
	}
	return end
}

func (t *tokenizer) mark(r rune) {
	switch r {
	case '—', '–':
		r = '-'
	case '→':
		r = '>'
	case '“', '”':
		r = '"'
	case '？':
		r = '?'
	}
	switch r {
	case ',', ':', ';', '(', '-', '!', '>':
		t.opening = true
		fallthrough
	case '?', '"', '=', '+':
		t.tokens = append(t.tokens, token{word: t.book.marks[r]})
	}
}

func (t *tokenizer) addWord(word, shape symbol) {
	t.tokens = append(t.tokens, token{word, shape, t.opening})
	t.opening = t.book.joiners.has(word) && (t.opening || t.book.conjunctions.has(word))
	t.words++
}

func (t *tokenizer) word(word string) {
	t.lower = t.lower[:0]
	capitals, technical, apostrophe := 0, false, -1
	for _, r := range word {
		switch {
		case r >= 'a' && r <= 'z':
		case r == '\'' || r == '’':
			apostrophe = len(t.lower)
			continue
		case unicode.IsUpper(r):
			capitals++
			r = unicode.ToLower(r)
		case r < utf8.RuneSelf && (r != '-' || len(t.lower) == 0):
			technical = true
		}
		t.lower = utf8.AppendRune(t.lower, r)
	}
	if technical {
		if string(t.lower) != "e.g" && string(t.lower) != "i.e" {
			t.addWord(t.book.ids[string(t.lower)], technicalShape(word))
		}
		return
	}
	if spelt, ok := spelledOut[string(t.lower)]; ok && (spelt != "let us" || t.opening || apostrophe > 0) {
		for part := range strings.FieldsSeq(spelt) {
			t.addWord(t.book.ids[part], shoutIf(capitals > 2))
		}
		return
	}
	stem, clitic, suffix := t.lower, "", 0
	if apostrophe > 0 {
		suffix = len(word) - strings.LastIndexAny(word, "'’")
		stem, clitic = t.lower[:apostrophe], clitics[string(t.lower[apostrophe:])]
		if s := string(stem); clitic == "'s" && (s == "it" || s == "here") {
			clitic = "is"
		}
	}
	id := t.book.ids[string(stem)]
	t.addWord(id, t.plainShape(word[:len(word)-suffix], id, capitals))
	if clitic != "" {
		t.addWord(t.book.ids[clitic], 0)
	}
}
