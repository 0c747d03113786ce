package eval

import (
	"slices"

	"github.com/thresh/thresh/core/text"
	"github.com/thresh/thresh/corpus"
)

// matches reports whether an output says what a label says: their longest common
// subsequence of words is at least 70% of the shorter one, and at least three words
// or the whole label.
func matches(output, label string) bool { return wordsMatch(text.Words(output), text.Words(label)) }

func wordsMatch(output, label []string) bool {
	common := commonSubsequence(output, label)
	return common > 0 && common >= min(3, len(label)) && 10*common >= 7*min(len(output), len(label))
}

func commonSubsequence(a, b []string) int {
	row := make([]int, len(b)+1)
	for _, word := range a {
		diagonal := 0
		for j, other := range b {
			longest := max(row[j], row[j+1])
			if word == other {
				longest = diagonal + 1
			}
			diagonal, row[j+1] = row[j+1], longest
		}
	}
	return row[len(b)]
}

// wordings is the words of a learning's gist and of each of its quotes.
type wordings [][]string

func wordingsOf(l corpus.Learning) wordings {
	all := wordings{text.Words(l.Gist)}
	for _, q := range l.Quotes {
		all = append(all, text.Words(q.Text))
	}
	return all
}

func (w wordings) match(output []string) bool {
	return slices.ContainsFunc(w, func(label []string) bool { return wordsMatch(output, label) })
}
