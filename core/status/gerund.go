package status

import (
	"slices"
	"strings"
)

// irregular holds the gerunds that the rules in [spell] get wrong.
var irregular = map[string]string{
	"be": "being", "panic": "panicking", "mimic": "mimicking", "singe": "singeing", "quiz": "quizzing",
	"setup": "setting up", "cleanup": "cleaning up", "checkout": "checking out", "layout": "laying out",
	"rollback": "rolling back", "backup": "backing up", "lookup": "looking up", "login": "logging in",
}

// doubling lists the verbs of several syllables that double their last letter.
// Spelling does not show stress, so no rule could find them.
var doubling = strings.Fields(`admit begin bootstrap commit confer control debug defer deter embed emit equip forget format
	infer input inter occur omit output overlap permit prefer program recap refer reformat rerun reset screenshot snapshot submit transfer
	transmit unwrap`)

// spell writes the gerund of a lower-case verb. In a compound, the last part changes.
func spell(base string) string {
	if i := strings.LastIndexByte(base, '-'); i >= 0 {
		return base[:i+1] + spell(base[i+1:])
	}
	last := len(base) - 1
	switch {
	case irregular[base] != "":
		return irregular[base]
	case strings.HasSuffix(base, "ie"):
		return base[:last-1] + "ying"
	case last > 0 && base[last] == 'e' && strings.IndexByte("eoy", base[last-1]) < 0:
		return base[:last] + "ing"
	case endsShort(base) && (syllables(base) == 1 || slices.Contains(doubling, base)):
		return base + base[last:] + "ing"
	}
	return base + "ing"
}

// endsShort reports a single vowel and a single consonant at the end of word.
func endsShort(word string) bool {
	n := len(word)
	return n >= 3 && !isVowel(word, n-3) && isVowel(word, n-2) && strings.IndexByte("aeiouwxy", word[n-1]) < 0
}

func isVowel(word string, i int) bool {
	switch word[i] {
	case 'u':
		return i == 0 || word[i-1] != 'q'
	case 'y':
		return i > 0
	}
	return strings.IndexByte("aeio", word[i]) >= 0
}

func syllables(word string) (n int) {
	for i := range len(word) {
		if isVowel(word, i) && (i == 0 || !isVowel(word, i-1)) {
			n++
		}
	}
	return n
}

// derivedGerund conjugates an unlisted word whose own shape shows it to be a verb:
// a prefix on a listed verb, or a suffix that makes verbs. Otherwise it returns "".
func derivedGerund(word string) string {
	if !isPlainWord(word) {
		return ""
	}
	if i := strings.LastIndexByte(word, '-'); i >= 0 {
		if stem := lookUp(word[i+1:]); stem.is(verb) && !stem.is(thinking|stative) {
			return word[:i+1] + stem.gerund
		}
		return ""
	}
	for _, prefix := range [...]string{"re", "un", "de", "pre", "dis", "over", "auto", "back", "hard"} {
		if stem, ok := strings.CutPrefix(word, prefix); ok && len(stem) > 2 && lookUp(stem).is(verb) {
			return prefix + lookUp(stem).gerund
		}
	}
	if len(word) > len("seize") && hasSuffix(word, "ize", "ify", "yze") {
		return spell(word)
	}
	return ""
}

// guessGerund conjugates an unlisted word that stands where only a verb can. It
// returns "" for a word that is inflected, or whose spelling depends on its stress.
func guessGerund(word string) string {
	switch {
	case !isPlainWord(word) || syllables(word) == 0:
		return ""
	case strings.Contains(word, "-"):
		i := strings.LastIndexByte(word, '-') + 1
		if lookUp(word[i:]) != unknown || guessGerund(word[i:]) == "" {
			return ""
		}
	case irregular[word] != "":
	case hasSuffix(word, "ly", "wise", "tion", "ness", "ful", "ous", "a", "i", "u"),
		hasSuffix(word, "ing", "ed") && syllables(word) > 1,
		hasSuffix(word, "s") && !hasSuffix(word, "ss"),
		endsShort(word) && syllables(word) > 1 && !hasSuffix(word, "en", "er", "or", "on") && !slices.Contains(doubling, word):
		return ""
	}
	return spell(word)
}

func isPlainWord(word string) bool {
	for i := range len(word) {
		if !isLower(word[i]) && word[i] != '-' {
			return false
		}
	}
	return len(word) > 2
}

func hasSuffix(word string, suffixes ...string) bool {
	return slices.ContainsFunc(suffixes, func(suffix string) bool { return strings.HasSuffix(word, suffix) })
}
