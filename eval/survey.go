package eval

import (
	"context"

	"github.com/thresh/thresh/core/transcript"
	"github.com/thresh/thresh/corpus"
)

// Survey is the size and the health of a corpus.
type Survey struct {
	Corpus   string                    `json:"corpus"`
	Hash     string                    `json:"hash"`
	Learn    Size                      `json:"learn"`
	Status   Size                      `json:"status"`
	Formats  map[transcript.Format]int `json:"formats"`
	Problems []string                  `json:"problems"` // unreadable transcripts and misplaced quotes
	Warnings []string                  `json:"warnings"`
}

// Size is how much a corpus has for one job, and what that is enough to prove.
type Size struct {
	Cases   int     `json:"cases"`
	Authors int     `json:"authors"`
	Wanted  int     `json:"wanted"`
	Fine    int     `json:"fine"` // learnings, or optional statuses
	Proofs  []Proof `json:"proofs"`
}

// Proof is the most precision that measured figures would prove: the lower end of
// their interval if authors did not differ.
type Proof struct {
	Precision float64 `json:"precision"`
	Recall    float64 `json:"recall"`
	Proves    float64 `json:"proves"`
}

// SurveyCorpus reads every transcript of c, checks its quotes, and counts the labels.
func SurveyCorpus(ctx context.Context, c *corpus.Corpus) (Survey, error) {
	s := Survey{Corpus: c.Name, Hash: c.Hash(), Formats: map[transcript.Format]int{}, Problems: []string{}, Warnings: []string{}}
	checked := eachTranscript(ctx, c.Learn, Options{}, func(t corpus.Transcript) corpus.Findings {
		findings, err := t.Check(ctx)
		if err != nil {
			findings.Problems = append(findings.Problems, err.Error())
		}
		return findings
	})
	var transcripts, blocks []Case
	for i, t := range c.Learn {
		s.Problems, s.Warnings = append(s.Problems, checked[i].Problems...), append(s.Warnings, checked[i].Warnings...)
		if format := checked[i].Format; format != "" {
			s.Formats[format]++
		}
		transcripts = append(transcripts, judgeLearn(t, nil))
		s.Learn.Fine += len(t.Labels.Learnings) - transcripts[i].Wanted
	}
	for _, b := range c.Status {
		blocks = append(blocks, judgeStatus(b, ""))
		s.Status.Fine += len(b.Optional)
	}
	s.Learn.count(transcripts)
	s.Status.count(blocks)
	return s, ctx.Err()
}

func (s *Size) count(cases []Case) {
	job := jobOf(cases)
	s.Cases, s.Authors, s.Wanted, s.Proofs = len(cases), job.Authors(), job.Wanted, []Proof{}
	if s.Wanted == 0 {
		return
	}
	for _, p := range []Proof{{1, 1, 0}, {0.9, 0.5, 0}, {0.8, 0.5, 0}} {
		found := p.Recall * float64(s.Wanted)
		p.Proves = ratio{found, found / p.Precision}.wilson().rounded().Low
		s.Proofs = append(s.Proofs, p)
	}
}
