package learn

import (
	"hash/fnv"
	"slices"
	"strings"

	"github.com/thresh/thresh/core/text"
)

// Claim is what a learning asserts, reduced for comparison.
type Claim struct {
	terms []term
	mask  uint64 // one bit for each term, to rule out most pairs at once
}

type term struct {
	stem        uint32
	denied      bool
	opensClause bool
}

var (
	denials = wordSet("not no never t dont doesnt cannot cant wont shouldnt stop avoid without instead over than except unless " +
		"dislike hate disable forbidden banned quit nor")
	idleWords = wordSet("a an the i we you it s d ll re m ve me my our your us is are be do does don doesn isn aren won shouldn mustn " +
		"to of in for at that this these those and or also just please pls always ever any all should must will would can " +
		"from now here so really remember make sure note again anymore going forward repo project codebase")
	clauseMarks = strings.NewReplacer(". ", ";", ": ", ";", " - ", ";", "—", ";", "!", ";", " because ", ";because ", ", ", ",", "now on", "")
	// After a comma these begin a new clause; any other word goes on with a list or a condition.
	clauseOpeners = wordSet("i we you it they that this not no never don dont do use always so because please")
	// And these carry on the clause before them, whatever the mark.
	qualifiers = wordSet("unless except but if when only")
)

func wordSet(words string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		set[word] = true
	}
	return set
}

// ClaimOf returns what a sentence asserts.
func ClaimOf(sentence string) Claim {
	var c Claim
	denied, opens := false, true
	for clause := range strings.SplitSeq(clauseMarks.Replace(sentence), ";") {
		afterComma := false
		for phrase := range strings.SplitSeq(clause, ",") {
			words := text.Words(phrase)
			if len(words) > 0 && !qualifiers[words[0]] && (!afterComma || clauseOpeners[words[0]]) {
				denied, opens = false, true
			}
			for _, word := range words {
				switch {
				case denials[word]:
					denied = !denied
				case !idleWords[word]:
					c.add(stem(word), denied, opens)
					opens = false
				}
			}
			afterComma = true
		}
	}
	if len(c.terms) == 0 {
		c.add(strings.ToLower(sentence), false, true)
	}
	return c
}

func (c *Claim) add(stem string, denied, opensClause bool) {
	hash := fnv.New32a()
	hash.Write([]byte(stem))
	c.terms = append(c.terms, term{hash.Sum32(), denied, opensClause})
	c.mask |= 1 << (hash.Sum32() % 64)
}

// stem gives the forms of a regular word one spelling, which need not be a word.
func stem(word string) string {
	for _, ending := range [...]string{"ing", "ed", "s", "e"} {
		if len(word) > len(ending)+1 {
			word = strings.TrimSuffix(word, ending)
		}
	}
	if n := len(word); n > 3 && word[n-1] == word[n-2] && word[n-1] >= 'a' && word[n-1] <= 'z' {
		return word[:n-1]
	}
	return word
}

// Same reports whether two claims say the same thing: the telling words of one are
// whole clauses of the other, affirmed or denied alike. So a rule merges with itself
// and a reason, but not with its opposite, nor with a narrower or a wider rule.
func (c Claim) Same(other Claim) bool {
	short, long := c, other
	if len(short.terms) > len(long.terms) {
		short, long = long, short
	}
	n := len(short.terms)
	if short.mask&^long.mask != 0 || n < 2 && len(long.terms) > n {
		return false
	}
	for i := 0; i+n <= len(long.terms); i++ {
		isWhole := n == len(long.terms) || long.terms[i].opensClause && (i+n == len(long.terms) || long.terms[i+n].opensClause)
		if isWhole && slices.EqualFunc(short.terms, long.terms[i:i+n], func(a, b term) bool { return a.stem == b.stem && a.denied == b.denied }) {
			return true
		}
	}
	return false
}

// overlap returns the share of c's words that other has too, however it uses them.
func (c Claim) overlap(other Claim) float64 {
	shared := 0
	for _, t := range c.terms {
		if slices.ContainsFunc(other.terms, func(o term) bool { return o.stem == t.stem }) {
			shared++
		}
	}
	return float64(shared) / float64(len(c.terms))
}
