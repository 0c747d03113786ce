package status

import (
	"bytes"
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/thresh/thresh/core/text"
)

// phrase writes the status for an action: its verb as a gerund, and the words up to
// the first clause boundary that leaves enough of them.
func (ws words) phrase(a action, c Config) (status string, reason Reason) {
	var buffer [maxWords]word
	ws = append(buffer[:0], ws[a.verb:]...) // a copy, since conjugating changes it
	areBase := ws[0].text != a.gerund
	ws[0].text = a.gerund
	end := 1
	if areBase {
		end = ws.joinVerbs()
	}
	for ; ; end++ {
		var final bool
		end, final = ws.clauseEnd(end, a.reason == Heading)
		clause := ws[:end].trimEnd()
		if clause.lacks(c) != "" && ws[end-1].is(trailer) {
			clause = ws[:end] // "Testing that first" is better than nothing
		}
		if reason = clause.lacks(c); reason == "" {
			return clause.fit(c), ""
		} else if final {
			return "", reason
		}
		if next := ws.joinedVerb(end); next > 0 && areBase {
			ws[next].text = cmp.Or(ws.conjugate(next), ws[next].text)
		}
	}
}

// joinVerbs conjugates the verbs that share the first one's object ("read, check
// and update the file"), and returns the index after them.
func (ws words) joinVerbs() int {
	end := 1
	for i := 1; i < len(ws); i++ {
		next := ws.joinedVerb(i)
		if next == 0 && ws[i-1].stop == ',' && ws[i].is(verb) && i+1 < len(ws) && (ws[i].stop == ',' || ws[i+1].is(conjunction)) {
			next = i
		}
		if next == 0 || ws[next].is(thinking|stative) {
			break
		}
		ws[next].text, i, end = ws.conjugate(next), next, next+1
	}
	return end
}

// clauseEnd returns the next boundary from i on, and whether a status must stop there.
func (ws words) clauseEnd(i int, isHeading bool) (end int, final bool) {
	for ; i < len(ws); i++ {
		before, w := ws[i-1], ws[i]
		switch {
		case before.stop == ',' && ws.continuesList(i):
		case before.stop == ',' && !isHeading:
			return i, w.class&^(verb|nounLike) != 0 || i == 1 // "clear, helpful advice" may go on
		case before.stop != 0 && before.stop != ',':
			return i, true
		case isHeading:
		case ws.match(i, subordinator) > 0 && !before.is(preposition|article), ws.startsSecondAction(i):
			return i, false
		case w.entry == wordWhich && i > 2 && !before.is(preposition|inquiring|verb|conjunction):
			return i, false
		case ws.startsPurpose(i):
			return i, false
		}
	}
	return len(ws), true
}

// startsPurpose tells "to find the port" from "to the port" and from "how to find it".
func (ws words) startsPurpose(i int) bool {
	if ws[i].entry != wordTo || ws[i].stop != 0 || i < 2 || i+2 >= len(ws) {
		return false
	}
	completes := ws[i-1].is(takesTo) || ws[i-1].is(pronoun) && ws[i-2].is(takesTo)
	return !completes && ws[ws.skipAdverb(i+1)].is(verb)
}

func (ws words) skipAdverb(i int) int { return min(ws.skipLeadIns(i), len(ws)-1) }

// continuesList reports whether the comma before i separates things, not clauses.
func (ws words) continuesList(i int) bool {
	const longestItem = 3
	if ws[i].entry == wordAnd || ws[i].entry == wordOr {
		inList := slices.ContainsFunc(ws[:i-1], func(w word) bool { return w.stop == ',' })
		return inList && !ws.startsSecondAction(i)
	}
	if ws[i].is(leadIn|subordinator|questionWord|hedge|negation|gerund|preposition) || ws[i].is(verb) && ws.takesObject(i) {
		return false
	}
	for j := i; j < min(len(ws)-1, i+longestItem) && !ws[j].is(finite|subject|invitation); j++ {
		if ws[j+1].entry == wordAnd || ws[j+1].entry == wordOr {
			return !ws.startsSecondAction(j + 1)
		}
		if ws[j].stop != 0 {
			return ws[j].stop == ',' && ws.continuesList(j+1)
		}
	}
	return false
}

// startsSecondAction reports whether the "and" at i joins clauses, not nouns.
func (ws words) startsSecondAction(i int) bool {
	if !ws[i].is(conjunction) || i+1 == len(ws) {
		return false
	}
	if next := ws.joinedVerb(i); next > 0 {
		return !ws[next].is(nounLike) || ws[next].stop == 0 && next+1 < len(ws)
	}
	next := ws[ws.skipAdverb(i+1)]
	return next.is(subject|hedge|questionWord|finite) || next.is(gerund) && i > 1 || ws[i+1].is(subordinator)
}

// trimEnd drops the words that a status should not end on.
func (ws words) trimEnd() words {
	for n := len(ws); n > 1; n = len(ws) {
		switch {
		case n > 2 && ws.match(n-2, trailer) == 2:
			ws = ws[:n-2]
		case ws[n-1].is(trailer) && !ws[n-2].is(article|finite), ws[n-1].is(article | conjunction), ws[n-1].entry == wordTo:
			ws = ws[:n-1]
		default:
			return ws
		}
	}
	return ws
}

// length counts the characters that [words.String] writes.
func (ws words) length() (n int) {
	for i := range ws {
		n += ws.width(i)
	}
	return n - 1
}

// width counts the characters of word i, and of the space and any comma before it.
func (ws words) width(i int) int {
	n := 1
	if i > 0 && ws[i-1].stop == ',' {
		n++
	}
	for _, r := range ws[i].text {
		if r != '`' {
			n++
		}
	}
	return n
}

// lacks says why the words are too little for a status, or returns "".
func (ws words) lacks(c Config) Reason {
	switch {
	case len(ws) < c.MinWords:
		return TooFewWords
	case ws.length() < c.MinLength:
		return TooShort
	}
	return ""
}

// fit shortens the words to the longest status allowed: before a preposition if that
// keeps a third of the room filled, and otherwise after any word, with "...".
func (ws words) fit(c Config) string {
	length := ws.length()
	if length <= c.MaxLength {
		return ws.String()
	}
	for end := len(ws) - 1; end > 1; end-- {
		if length -= ws.width(end); length < c.MaxLength/3 {
			break
		}
		opensPhrase := ws[end].is(preposition|conjunction) && ws[end].entry != wordOf || ws[end].entry == wordThat
		if length <= c.MaxLength && opensPhrase && !ws[end-1].is(functionWord|finite|takesTo) && ws[:end].lacks(c) == "" {
			return ws[:end].String()
		}
	}
	return Truncate(ws.String(), c.MaxLength)
}

// String writes the words with a capital, and with no marks but commas.
func (ws words) String() string {
	var buffer [128]byte
	out := buffer[:0]
	for i, w := range ws {
		if i > 0 {
			if ws[i-1].stop == ',' {
				out = append(out, ',')
			}
			out = append(out, ' ')
		}
		for j := range len(w.text) {
			if w.text[j] != '`' {
				out = append(out, w.text[j])
			}
		}
	}
	if len(out) > 0 && isLower(out[0]) {
		out[0] -= 'a' - 'A'
	}
	return string(bytes.TrimRight(out, " "))
}

// Truncate shortens s to at most maxLength characters, of which the last three are
// then "...". It cuts after a word, unless that would lose most of what fits.
func Truncate(s string, maxLength int) string {
	const ellipsis = "..."
	if utf8.RuneCountInString(s) <= maxLength {
		return s
	}
	if maxLength <= len(ellipsis) {
		return ellipsis[:max(0, maxLength)]
	}
	s = strings.ToValidUTF8(s, "?")
	kept := strings.TrimSuffix(text.Truncate(s, maxLength-len(ellipsis)), ellipsis)
	for whole := s[:min(len(s), len(kept)+1)]; ; {
		space := strings.LastIndexByte(whole, ' ')
		if space < len(kept)/3 || space <= 0 {
			break
		}
		whole = whole[:space]
		if !lookUp(whole[strings.LastIndexByte(whole, ' ')+1:]).is(functionWord | finite) {
			kept = whole
			break
		}
	}
	return strings.TrimRight(kept, " ,.") + ellipsis
}
