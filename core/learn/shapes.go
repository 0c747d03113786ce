package learn

import "strings"

// Shapes stand for words that no list could hold. They are the first symbols.
const (
	shapeCode  symbol = iota + 1 // inline code, or an identifier
	shapeFlag                    // a command-line option or a command with arguments
	shapeFile                    // a path or a file name
	shapeName                    // a capitalised word in mid-sentence, or a brand
	shapeShout                   // a known word in capitals
	shapeNumber
	shapeRef // "#12", "L12", "file.go:12" or a commit
	shapeURL
	shapeS        // an unlisted word that ends in -s
	shapeEd       // in -ed
	shapeIng      // in -ing
	shapeLy       // in -ly
	shapeCapital  // an unlisted capitalised word that opens a clause
	shapeCompound // an unlisted word with a hyphen, as many packages are named
	shapeWord     // any other unlisted word
	shapeEnd      // the end of the sentence
)

var shapeNames = []string{"CODE", "FLAG", "FILE", "NAME", "SHOUT", "NUMBER", "REF", "URL", "-S", "-ED", "-ING", "-LY", "CAPITAL", "COMPOUND", "WORD", "$"}

func shoutIf(shouted bool) symbol {
	if shouted {
		return shapeShout
	}
	return 0
}

func (t *tokenizer) plainShape(word string, id symbol, capitals int) symbol {
	startsCapital := word[0] >= 'A' && word[0] <= 'Z'
	ends := func(ending string) bool {
		return len(word) >= min(5, len(ending)+3) && word[len(word)-len(ending):] == ending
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
	case id == 0 && capitals == 0 && strings.IndexByte(word, '-') > 0 && !ends("ed") && !ends("ing"):
		return shapeCompound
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
		len(word) >= 7 && len(word) <= 40 && isHex(word) && strings.Trim(word, digits) != "":
		return shapeRef
	case word[0] >= '0' && word[0] <= '9', word[0] == '~' && strings.ContainsAny(word, digits):
		return shapeNumber
	case word[0] == '-':
		return shapeFlag
	case strings.Contains(word, ".") && fileExtensions[word[strings.LastIndexByte(word, '.')+1:]] && !strings.HasSuffix(word, ".js") || strings.Count(word, "/") > 1:
		return shapeFile
	case strings.ContainsAny(word, "_.:"):
		return shapeCode
	}
	return 0
}

func isHex(word string) bool {
	return !strings.ContainsFunc(word, func(r rune) bool { return (r < '0' || r > '9') && (r < 'a' || r > 'f') })
}
