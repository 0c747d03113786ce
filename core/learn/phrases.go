package learn

import (
	"context"
	"strings"

	"github.com/thresh/thresh/core/text"
)

// Phrases returns the baseline extractor, which proposes every sentence that holds
// a signal phrase such as "you prefer" or "note to self", with confidence 1. People
// seldom write those, so it serves mainly for comparison.
func Phrases() Extractor { return phrases{} }

var signalPhrases = []struct {
	kind    Type
	phrases []string
}{
	{SelfKnowledge, []string{"note to self", "for next time", "remember that", "mental note", "i should remember"}},
	{Pattern, []string{"you prefer", "you like to", "you usually", "you always", "you tend to", "your preference", "your style"}},
	{Insight, []string{"i learned", "i learnt", "i noticed", "i discovered", "key insight", "key insights", "takeaway", "takeaways", "the lesson"}},
}

// lookalikes hold a signal phrase and are offers, or about the present moment only.
var lookalikes = []string{"if you", "do you", "would you", "unless you", "whichever you", "whatever you", "i noticed the user", "i noticed that the user"}

type phrases struct{ docket *docket }

func (phrases) Name() string                          { return "phrases" }
func (phrases) Method() Method                        { return MethodBuiltIn }
func (phrases) start(_ Options, d *docket) extraction { return phrases{d} }
func (phrases) finish(context.Context) error          { return nil }

func (p phrases) read(m *message) {
	for _, s := range m.sentences {
		c := m.candidate(s, withoutMarkup(s.text))
		c.Reason = NoSignal
		if kind, phrase := signalIn(s.text); phrase != "" {
			c.Type, c.Confidence, c.Reason = kind, 1, ""
			c.Features = []Feature{{Name: phrase}}
		}
		p.docket.judge(c)
	}
}

func signalIn(sentence string) (kind Type, phrase string) {
	words := " " + strings.Join(text.Words(sentence), " ") + " "
	for _, lookalike := range lookalikes {
		if strings.Contains(words, " "+lookalike+" ") {
			return "", ""
		}
	}
	for _, signal := range signalPhrases {
		for _, phrase := range signal.phrases {
			// A phrase with nothing else, such as a heading, teaches nothing.
			if strings.Contains(words, " "+phrase+" ") && len(words) > len(phrase)+6 {
				return signal.kind, phrase
			}
		}
	}
	return "", ""
}
