package label

import (
	"cmp"
	"slices"
	"strings"

	"github.com/thresh/thresh/core/learn"
	"github.com/thresh/thresh/core/text"
	"github.com/thresh/thresh/core/transcript"
)

// sentence is something that the person or the agent wrote, word for word.
type sentence struct {
	text          string
	before, after string // its neighbours in the message
	line          int
	speaker       transcript.Speaker
}

// readSentences returns the sentences that a label can quote.
func readSentences(r *transcript.Reader) ([]sentence, error) {
	var all []sentence
	for r.Next() {
		for _, b := range r.Entry().Blocks {
			if b.Kind != transcript.Message || b.Copy || b.Speaker != transcript.Person && b.Speaker != transcript.Agent {
				continue
			}
			body, first, line, counted := b.Text(), len(all), b.Line, 0
			for offset, words := range text.Sentences(body) {
				if r.Format() == transcript.PlainText {
					line, counted = line+strings.Count(body[counted:offset], "\n"), offset
				}
				if len(text.Words(words)) == 0 {
					continue
				}
				s := sentence{text: words, line: line, speaker: b.Speaker}
				if last := len(all) - 1; last >= first {
					s.before, all[last].after = all[last].text, words
				}
				all = append(all, s)
			}
		}
	}
	return all, r.Err()
}

// leastLikeness keeps a reworded candidate from being pinned on a sentence that shares only "the".
const leastLikeness = 0.25

// source finds the sentence behind a candidate, which an extractor may have tidied
// or reworded, and whose line it may not know.
func source(c learn.Candidate, sentences []sentence) (best sentence, ok bool) {
	words, most := text.Words(c.Text), 0.0
	for _, s := range sentences {
		if c.Line != 0 && c.Line != s.line {
			continue
		}
		if likeness := overlap(words, text.Words(s.text)); likeness > most {
			best, most = s, likeness
		}
	}
	return best, most >= leastLikeness
}

// overlap is the Dice coefficient of two lists of words.
func overlap(a, b []string) float64 {
	shared := 0
	for _, word := range a {
		if slices.Contains(b, word) {
			shared++
		}
	}
	return 2 * float64(shared) / float64(max(1, len(a)+len(b)))
}

// search returns the sentences that hold every word of the query, the person's first.
func search(query string, sentences []sentence) []sentence {
	words := text.Words(query)
	var found []sentence
	for _, s := range sentences {
		lower := strings.ToLower(s.text)
		if len(words) > 0 && !slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(lower, word) }) {
			found = append(found, s)
		}
	}
	slices.SortStableFunc(found, func(a, b sentence) int { return cmp.Compare(b.speaker, a.speaker) })
	return found
}
