package eval

import (
	"cmp"
	"context"

	"github.com/thresh/thresh/core/learn"
	"github.com/thresh/thresh/core/status"
	"github.com/thresh/thresh/core/transcript"
	"github.com/thresh/thresh/corpus"
)

// ScorePredictions scores output that was made elsewhere, from the given confidence
// up. Status is left out unless it has a prediction, and learn if only status has.
func ScorePredictions(ctx context.Context, c *corpus.Corpus, predictions []corpus.Prediction, threshold float64) (*Run, error) {
	proposals, statuses := map[string][]Output{}, map[string]string{}
	for _, p := range predictions {
		if p.Block != "" {
			statuses[p.Block] = p.Content
			continue
		}
		confidence := *cmp.Or(p.Confidence, new(1.0))
		proposals[p.Case] = append(proposals[p.Case], Output{Text: p.Content, Line: p.Line, Type: p.Type, Confidence: confidence})
	}
	run := newRun(c, Settings{Extractor: "predictions", Threshold: threshold})
	if len(proposals) > 0 || len(statuses) == 0 {
		cases := eachTranscript(ctx, c.Learn, Options{}, func(t corpus.Transcript) Case { return predictedCase(t, proposals[t.Name]) })
		run.Learn = jobOf(casesAt(cases, threshold))
	}
	if len(statuses) > 0 {
		var cases []Case
		for _, b := range c.Status {
			cases = append(cases, judgeStatus(b, cmp.Or(statuses[b.ID], status.Thinking)))
		}
		run.Status = jobOf(cases)
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	return run, nil
}

// predictedCase reads the transcript only for its format, and to see that it can be read.
func predictedCase(t corpus.Transcript, proposals []Output) Case {
	c := judgeLearn(t, proposals)
	c.explainMisses(t, nil, learn.MethodSemantic)
	err := t.Read(func(r *transcript.Reader) error {
		for r.Next() {
			c.Format = r.Format()
		}
		return r.Err()
	})
	if err != nil {
		c.Error = err.Error()
	}
	return c
}
