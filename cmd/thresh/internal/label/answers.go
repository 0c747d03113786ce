package label

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	"github.com/thresh/thresh/core/learn"
	"github.com/thresh/thresh/core/text"
	"github.com/thresh/thresh/corpus"
)

// answers is all that has been said about one transcript.
type answers struct {
	labels  corpus.Labels
	garbage []string
}

func (s sentence) hash() string {
	return fmt.Sprintf("%.8x", sha256.Sum256(fmt.Appendf(nil, "%d %s", s.line, s.text)))
}

func (a answers) covers(s sentence) bool {
	quotes := func(q corpus.Quote) bool {
		return q.Line == s.line && (strings.Contains(s.text, q.Text) || strings.Contains(q.Text, s.text))
	}
	return slices.Contains(a.garbage, s.hash()) ||
		slices.ContainsFunc(a.labels.Learnings, func(l corpus.Learning) bool { return slices.ContainsFunc(l.Quotes, quotes) })
}

// with returns the answers and one more, sharing nothing that it changes, so that the
// old value serves to undo it. No grade means garbage.
func (a answers) with(q question, grade corpus.Grade) answers {
	if grade == "" {
		a.garbage = append(slices.Clone(a.garbage), q.hash())
		return a
	}
	learnings, quote := slices.Clone(a.labels.Learnings), corpus.Quote{Line: q.line, Text: q.text}
	claim := learn.ClaimOf(q.gist)
	if i := slices.IndexFunc(learnings, func(l corpus.Learning) bool { return claim.Same(learn.ClaimOf(l.Gist)) }); i < 0 {
		learnings = append(learnings, corpus.Learning{ID: a.newID(q.gist), Type: q.kind, Grade: grade, Gist: q.gist, Quotes: []corpus.Quote{quote}})
	} else {
		restated := &learnings[i]
		if !slices.Contains(restated.Quotes, quote) {
			restated.Quotes = append(slices.Clone(restated.Quotes), quote)
		}
		if grade == corpus.Keep {
			restated.Grade = grade
		}
	}
	a.labels.Learnings = learnings
	return a
}

func (a answers) newID(gist string) string {
	words := text.Words(gist)
	stem := strings.Join(words[:min(len(words), 5)], "-")
	id := stem
	for n := 2; slices.ContainsFunc(a.labels.Learnings, func(l corpus.Learning) bool { return l.ID == id }); n++ {
		id = fmt.Sprintf("%s-%d", stem, n)
	}
	return id
}
