package eval

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/thresh/thresh/core/learn"
	"github.com/thresh/thresh/core/text"
	"github.com/thresh/thresh/core/transcript"
	"github.com/thresh/thresh/corpus"
)

// Reasons for a miss that no candidate's decision explains.
const (
	notReturned = "not_returned" // an outside extractor gave nothing like it
	notRead     = "not_read"     // no message stands on the quote's line
	cutApart    = "cut_apart"    // its line was read, but no one sentence there matches
)

func learnCases(ctx context.Context, transcripts []corpus.Transcript, opts Options) []Case {
	return eachTranscript(ctx, transcripts, opts, func(t corpus.Transcript) Case { return learnCase(ctx, t, opts) })
}

func learnCase(ctx context.Context, t corpus.Transcript, opts Options) Case {
	settings := *opts.Learn
	settings.Fallback = nil
	var result learn.Result
	var format transcript.Format
	err := t.Read(func(r *transcript.Reader) (err error) {
		if opts.Folds != nil {
			weights := opts.Folds[t.Labels.Group]
			if weights == nil {
				return fmt.Errorf("%s: no weights were fitted without its group %q", t.Path, t.Labels.Group)
			}
			settings.Extractor = learn.Cues(weights)
		}
		result, err = learn.Extract(ctx, r, settings)
		format = r.Format()
		return err
	})
	var proposals []Output
	for _, c := range result.Candidates {
		if c.Reason == learn.Proposed {
			proposals = append(proposals, Output{Text: c.Text, Line: c.Line, Type: c.Type, Confidence: c.Confidence, Origin: originOf(c)})
		}
	}
	c := judgeLearn(t, proposals)
	c.Format, c.Warnings = format, result.Warnings
	if err != nil {
		c.Error = err.Error()
	} else if settings.Explain {
		c.explainMisses(t, result.Candidates, settings.Extractor.Method())
	}
	return c
}

func originOf(c learn.Candidate) string {
	if c.Origin == "" {
		return string(c.Speaker)
	}
	return fmt.Sprintf("%s/%s", c.Speaker, c.Origin)
}

func judgeLearn(t corpus.Transcript, proposals []Output) Case {
	c := Case{Name: t.Name, Group: t.Labels.Group, Outputs: proposals}
	words := make([][]string, len(proposals))
	for i := range proposals {
		words[i], proposals[i].Verdict = text.Words(proposals[i].Text), Garbage
	}
	for _, learning := range t.Labels.Learnings {
		wanted := learning.Grade == corpus.Keep
		if wanted {
			c.Labels = append(c.Labels, labelOf(learning))
		}
		said := wordingsOf(learning)
		for i := range proposals {
			if !said.match(words[i]) {
				continue
			}
			proposals[i].Verdict = Fine
			if wanted {
				proposals[i].Matches = append(proposals[i].Matches, learning.ID)
			}
		}
	}
	return c.counted()
}

func labelOf(l corpus.Learning) Label {
	label := Label{ID: l.ID, Text: l.Gist, Type: l.Type}
	if len(l.Quotes) > 0 {
		label.Text, label.Line = l.Quotes[0].Text, l.Quotes[0].Line
	}
	return label
}

func (c *Case) explainMisses(t corpus.Transcript, candidates []learn.Candidate, method learn.Method) {
	wanted := slices.DeleteFunc(slices.Clone(t.Labels.Learnings), func(l corpus.Learning) bool { return l.Grade != corpus.Keep })
	for i, learning := range wanted {
		if !c.Labels[i].Found {
			c.Labels[i].Reason = missReason(learning, candidates, method)
		}
	}
}

// missReason is the decision on the most confident candidate that would have found
// the learning. Text that was never split into sentences is known only by its line.
func missReason(learning corpus.Learning, candidates []learn.Candidate, method learn.Method) string {
	said := wordingsOf(learning)
	var matching []learn.Candidate
	reason := notRead
	for _, c := range candidates {
		distance := distanceTo(learning, c.Line)
		// A wrapped sentence starts before its quote, and Codex stores a message on two lines.
		const nearby = 3
		switch {
		case distance > nearby && c.Line > 0:
		case said.match(text.Words(c.Text)):
			matching = append(matching, c)
		case distance == 0 && (c.Reason == learn.NotSpoken || c.Reason == learn.Structured):
			reason = string(c.Reason)
		case distance <= 1 && reason == notRead:
			reason = cutApart
		}
	}
	switch {
	case len(matching) > 0:
		return string(slices.MaxFunc(matching, func(a, b learn.Candidate) int { return cmp.Compare(a.Confidence, b.Confidence) }).Reason)
	case method == learn.MethodSemantic && reason != string(learn.NotSpoken):
		return notReturned
	}
	return reason
}

// distanceTo counts the lines to the nearest quote. A learning with none may be anywhere.
func distanceTo(learning corpus.Learning, line int) int {
	nearest := 1
	for i, q := range learning.Quotes {
		if distance := max(q.Line-line, line-q.Line); i == 0 || distance < nearest {
			nearest = distance
		}
	}
	return nearest
}
