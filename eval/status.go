package eval

import (
	"slices"
	"strings"

	"github.com/thresh/thresh/core/status"
	"github.com/thresh/thresh/core/text"
	"github.com/thresh/thresh/corpus"
)

// Reasons for a missed status that no sentence's decision explains.
const (
	noStatus    = "no_status"
	otherStatus = "other_status" // the block ended on a status that was not a wanted one
	replaced    = "replaced"     // a wanted status was shown, but was not the last
)

func statusCases(blocks []corpus.StatusBlock, config status.Config) []Case {
	cases := make([]Case, len(blocks))
	for i, b := range blocks {
		cases[i] = judgeStatus(b, status.Final(b.Text, config))
		cases[i].explainStatus(b, status.Explain(b.Text, config))
	}
	return cases
}

// judgeStatus scores the status that a block ended on.
func judgeStatus(b corpus.StatusBlock, shown string) Case {
	c := Case{Name: b.ID, Group: b.Group}
	reason := noStatus
	if shown != status.Thinking {
		reason = otherStatus
		output := Output{Text: shown, Confidence: 1, Verdict: Garbage}
		if sameStatus(shown, b.Statuses) {
			output.Matches, reason = []string{b.ID}, ""
		} else if sameStatus(shown, b.Optional) || b.Code && shown == status.WritingCode {
			output.Verdict = Fine
		}
		c.Outputs = []Output{output}
	}
	if len(b.Statuses) > 0 {
		c.Labels = []Label{{ID: b.ID, Text: b.Statuses[len(b.Statuses)-1], Reason: reason}}
	}
	return c.counted()
}

func sameStatus(shown string, labels []string) bool {
	words := text.Words(shown)
	return slices.ContainsFunc(labels, func(label string) bool {
		wanted := text.Words(label)
		return wordsMatch(words, wanted) && words[0] == wanted[0]
	})
}

// explainStatus names the rule behind the status, and why the wanted sentence gave none.
func (c *Case) explainStatus(b corpus.StatusBlock, decisions []status.Decision) {
	for _, d := range decisions {
		if d.Status != "" && len(c.Outputs) > 0 {
			c.Outputs[0].Origin = string(d.Reason)
		}
		switch {
		case c.Found == c.Wanted:
		case d.Status != "" && sameStatus(d.Status, b.Statuses):
			c.Labels[0].Reason = replaced
		case d.Status == "" && slices.ContainsFunc(b.Statuses, func(s string) bool { return comesFrom(s, d.Text) }):
			c.Labels[0].Reason = string(d.Reason)
		}
	}
}

// comesFrom reports whether a label is in the sentence's words, apart from its conjugated verb.
func comesFrom(label, sentence string) bool {
	_, object, _ := strings.Cut(label, " ")
	return matches(sentence, object)
}
