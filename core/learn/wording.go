package learn

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"
)

// withoutMarkup drops a sentence's list marker, heading marks and bold marks.
func withoutMarkup(sentence string) string {
	if !strings.Contains(sentence, "`") {
		sentence = strings.ReplaceAll(sentence, "**", "")
	} else if strings.Contains(sentence, "**") {
		parts := strings.Split(sentence, "`")
		for i := 0; i < len(parts); i += 2 { // the odd parts are inline code, where ** may be a glob
			parts[i] = strings.ReplaceAll(parts[i], "**", "")
		}
		sentence = strings.Join(parts, "`")
	}
	for sentence != "" && (sentence[0] < 'A' || sentence[0] > 'z') {
		marker, rest, _ := strings.Cut(sentence, " ")
		if !isListMarker(marker) && strings.Trim(marker, "#>") != "" || rest == "" {
			break
		}
		sentence = rest
	}
	return sentence
}

func isListMarker(word string) bool {
	number := strings.TrimLeftFunc(word, unicode.IsDigit)
	return word == "-" || word == "*" || word == "+" || word == "•" || number != word && (number == "." || number == ")")
}

// leadIns tie a sentence to the talk around it, and only puzzle once it stands alone.
var leadIns = []string{
	"also", "and", "but", "so", "ok", "okay", "oh", "btw", "by the way", "fyi", "actually", "however", "again", "yes", "yeah", "well,", "no,", "hmm",
	"the issue is that", "the problem is that", "the issue is clear", "the issue:", "the problem:", "root cause:", "the root cause is that",
	"found it", "confirmed", "i see", "i see the issue", "good catch", "you're right", "turns out", "it turns out that",
}

// reword makes a sentence read well on its own, changing only its edges.
func reword(sentence string) string {
	sentence = withoutMarkup(sentence)
	for trimmed := true; trimmed; {
		trimmed = false
		for _, lead := range leadIns {
			if len(sentence) <= len(lead) || !strings.EqualFold(sentence[:len(lead)], lead) {
				continue
			}
			after := sentence[len(lead):]
			rest := strings.TrimLeft(after, " ,:—–")
			isClause := len(lead) > 3 && strings.Contains(lead, " ") && !strings.HasSuffix(lead, "that") && !strings.HasSuffix(lead, ":")
			if rest = strings.TrimPrefix(rest, "- "); rest != after && (!isClause || len(after)-len(rest) > 1) && strings.Count(rest, " ") >= 2 {
				sentence, trimmed = capitalisedLike(rest, sentence), true
			}
		}
	}
	return strings.TrimRight(sentence, ":, ")
}

// capitalisedLike gives s a capital if model has one, unless s opens with a name such as "npm".
func capitalisedLike(s, model string) string {
	first, _ := utf8.DecodeRuneInString(model)
	word, _, _ := strings.Cut(s, " ")
	if _, known := lexicon().ids[strings.TrimSuffix(word, "n't")]; unicode.IsUpper(first) && (known || word == "don't") {
		r, size := utf8.DecodeRuneInString(s)
		return string(unicode.ToUpper(r)) + s[size:]
	}
	return s
}

var clauseBreak = regexp.MustCompile(` [—–-] |[;:] |, (?:but|and|also) `)

// clauseStarts returns where, after its beginning, a sentence could be taken up
// with enough left to make sense.
func clauseStarts(sentence string) (starts []int) {
	const maxClauses, minRest = 12, 60
	for _, at := range clauseBreak.FindAllStringIndex(sentence[:min(len(sentence), maxClauses*MaxContent)], maxClauses) {
		before := sentence[:at[0]]
		inAside := strings.Count(before, "`")%2 == 1 || strings.Count(before, "(") > strings.Count(before, ")")
		if rest := sentence[at[1]:]; !inAside && len(rest) >= minRest && !strings.HasPrefix(rest, "which ") {
			starts = append(starts, at[1])
		}
	}
	return starts
}
