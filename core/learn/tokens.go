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

// Shapes stand for words that no list could hold. They are the first symbols.
const (
	shapeCode    symbol = iota + 1 // inline code, or an identifier
	shapeFlag                      // a command-line option or a command with arguments
	shapeFile                      // a path or a file name
	shapeName                      // a capitalised word in mid-sentence, or a brand
	shapeShout                     // a known word in capitals
	shapeNumber                    //
	shapeRef                       // "#12", "L12", "file.go:12" or a commit
	shapeURL                       //
	shapeS                         // an unlisted word that ends in -s
	shapeEd                        // in -ed
	shapeIng                       // in -ing
	shapeLy                        // in -ly
	shapeEmoji                     //
	shapeCapital                   // an unlisted capitalised word that opens a clause
	shapeWord                      // any other unlisted word
	shapeEnd                       // the end of the sentence
)

var shapeNames = []string{"CODE", "FLAG", "FILE", "NAME", "SHOUT", "NUMBER", "REF", "URL", "-S", "-ED", "-ING", "-LY", "EMOJI", "CAPITAL", "WORD", "$"}

// spelledOut gives informal and contracted words one form. Apostrophes are gone by then.
var spelledOut = map[string]string{
	"dont": "do not", "doesnt": "does not", "didnt": "did not", "isnt": "is not", "arent": "are not", "wasnt": "was not",
	"werent": "were not", "cant": "can not", "cannot": "can not", "wont": "will not", "shouldnt": "should not",
	"wouldnt": "would not", "couldnt": "could not", "mustnt": "must not", "hasnt": "has not", "havent": "have not",
	"im": "i am", "ive": "i have", "youre": "you are", "theres": "there is", "thats": "that is", "lets": "let us",
	"whats": "what is", "pls": "please", "plz": "please", "u": "you", "ur": "your", "wanna": "want to", "gonna": "going to",
	"bc": "because", "cuz": "because", "okay": "ok", "eg": "", "ie": "",
}

var clitics = map[string]string{"d": "would", "ll": "will", "re": "are", "ve": "have", "m": "am"}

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
	var word string
	switch r {
	case ',', ':', ';', '(', '?', '!', '"', '=', '+':
		word = string(r)
	case '—', '–', '-':
		word = "-"
	case '“', '”':
		word = `"`
	case '？':
		word = "?"
	case '→', '>':
		word = "→"
	default:
		if unicode.Is(unicode.So, r) {
			t.tokens = append(t.tokens, token{shape: shapeEmoji})
		}
		return
	}
	t.tokens = append(t.tokens, token{word: t.book.ids[word]})
	t.opening = t.opening || strings.Contains(",:;(-!→", word)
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
		if s := string(t.lower); s != "e.g" && s != "i.e" {
			t.addWord(t.book.ids[s], technicalShape(word))
		}
		return
	}
	if spelt, ok := spelledOut[string(t.lower)]; ok && (spelt != "let us" || t.opening || apostrophe > 0) {
		for part := range strings.FieldsSeq(spelt) {
			t.addWord(t.book.ids[part], shoutIf(capitals > 2))
		}
		return
	}
	stem, clitic := t.lower, ""
	if apostrophe > 0 {
		stem, clitic = t.lower[:apostrophe], clitics[string(t.lower[apostrophe:])]
		if s := string(stem); s == "it" || s == "here" {
			clitic = "is"
		}
	}
	id := t.book.ids[string(stem)]
	t.addWord(id, t.plainShape(word, stem, id, capitals))
	if clitic != "" {
		t.addWord(t.book.ids[clitic], 0)
	}
}

func shoutIf(shouted bool) symbol {
	if shouted {
		return shapeShout
	}
	return 0
}

func (t *tokenizer) plainShape(word string, lower []byte, id symbol, capitals int) symbol {
	startsCapital := word[0] >= 'A' && word[0] <= 'Z'
	ends := func(ending string) bool {
		return len(lower) > len(ending)+2 && string(lower[len(lower)-len(ending):]) == ending
	}
	switch {
	case capitals > 1 && capitals == len(word) && id != 0 && !t.book.products.has(id):
		return shapeShout
	case t.book.products.has(id):
		return shapeName
	case capitals > 0 && !startsCapital, capitals > 1 && len(word) > 10:
		return shapeCode
	case capitals > 1, capitals == 1 && id == 0 && !t.opening:
		return shapeName
	case ends("ed"):
		return shapeEd
	case ends("ing"):
		return shapeIng
	case ends("ly"):
		return shapeLy
	case ends("s") && !ends("ss"):
		return shapeS
	case id == 0 && startsCapital:
		return shapeCapital
	case id == 0:
		return shapeWord
	}
	return 0
}

func codeShape(code string) symbol {
	if code[0] == '-' || strings.Contains(code, " ") && !strings.ContainsAny(code, "(={") {
		return shapeFlag
	}
	if shape := technicalShape(code); shape == shapeFile || shape == shapeRef {
		return shape
	}
	return shapeCode
}

var fileExtensions = wordSet("go ts tsx js jsx mjs py rs md mdx json jsonl yaml yml toml sh css html swift rb java kt c h cpp cs sql txt lock tf tex nix vue")

func technicalShape(word string) symbol {
	const digits = "0123456789"
	afterColon := word[strings.LastIndexByte(word, ':')+1:]
	switch {
	case strings.Contains(word, "://"):
		return shapeURL
	case word[0] == '#' && strings.Trim(word[1:], digits) == "",
		len(afterColon) < len(word) && strings.Contains(word, ".") && strings.Trim(afterColon, digits+"-") == "",
		len(word) >= 7 && strings.Trim(word, digits+"abcdef") == "" && strings.Trim(word, digits) != "":
		return shapeRef
	case word[0] >= '0' && word[0] <= '9', word[0] == '~' && strings.ContainsAny(word, digits):
		return shapeNumber
	case word[0] == '-':
		return shapeFlag
	case fileExtensions[word[strings.LastIndexByte(word, '.')+1:]] && strings.Contains(word, ".") && !strings.HasSuffix(word, ".js") || strings.Count(word, "/") > 1:
		return shapeFile
	case strings.ContainsAny(word, "_.:"):
		return shapeCode
	}
	return 0
}
