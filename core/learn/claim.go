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
	stem   uint32
	denied bool
}

var (
	denials = wordSet("not no never t dont doesnt cannot cant wont shouldnt stop avoid without instead over than except unless " +
		"dislike hate disable forbidden banned quit nor")
	idleWords = wordSet("a an the i we you it s d ll re m ve me my our your us is are be do does don doesn isn aren won shouldn mustn " +
		"to of in for at that this these those and or also just please pls always ever any all should must will would can " +
		"from now here so really remember make sure note again")
	clauseMarks = strings.NewReplacer(". ", ";", ", ", ";", ": ", ";", " - ", ";", "—", ";", "!", ";", " but ", ";", " because ", ";", "now on", "")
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
	for clause := range strings.SplitSeq(clauseMarks.Replace(sentence), ";") {
		denied := false
		for _, word := range text.Words(clause) {
			switch {
			case denials[word]:
				denied = !denied
			case !idleWords[word]:
				c.add(stem(word), denied)
			}
		}
	}
	if len(c.terms) == 0 {
		c.add(strings.ToLower(sentence), false)
	}
	return c
}

func (c *Claim) add(stem string, denied bool) {
	hash := fnv.New32a()
	hash.Write([]byte(stem))
	c.terms = append(c.terms, term{hash.Sum32(), denied})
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

// Same reports whether two claims say the same thing: the telling words of one all
// stand in the other, in order, and affirmed or denied alike. So a rule merges with
// its longer form, but not with its opposite or with one about another tool.
func (c Claim) Same(other Claim) bool {
	short, long := c, other
	if len(short.terms) > len(long.terms) {
		short, long = long, short
	}
	// A few words found in a long sentence are a coincidence, not a restatement.
	if short.mask&^long.mask != 0 || len(long.terms) > min(len(short.terms)*len(short.terms), 3*len(short.terms)) {
		return false
	}
	rest := long.terms
	for _, t := range short.terms {
		i := slices.Index(rest, t)
		if i < 0 {
			return false
		}
		rest = rest[i+1:]
	}
	return true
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
