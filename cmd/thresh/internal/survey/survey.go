// Package survey checks a corpus, and says what it is large enough to prove.
package survey

import (
	"context"
	"runtime"

	"github.com/thresh/thresh/cmd/thresh/internal/parallel"
	"github.com/thresh/thresh/core/transcript"
	"github.com/thresh/thresh/corpus"
	"github.com/thresh/thresh/eval"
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

// Take reads every transcript of c, checks its quotes, and counts the labels.
func Take(ctx context.Context, c *corpus.Corpus) (Survey, error) {
	s := Survey{
		Corpus: c.Name, Hash: c.Hash(), Learn: learnSize(c.Learn), Status: statusSize(c.Status),
		Formats: map[transcript.Format]int{}, Problems: []string{}, Warnings: []string{},
	}
	check := func(t corpus.Transcript) corpus.Findings {
		findings, err := t.Check(ctx)
		if err != nil {
			findings.Problems = append(findings.Problems, err.Error())
		}
		return findings
	}
	for findings := range parallel.Map(ctx, runtime.GOMAXPROCS(0), c.Learn, check) {
		s.Problems = append(s.Problems, findings.Problems...)
		s.Warnings = append(s.Warnings, findings.Warnings...)
		if findings.Format != "" {
			s.Formats[findings.Format]++
		}
	}
	return s, ctx.Err()
}

func learnSize(transcripts []corpus.Transcript) Size {
	size, authors := Size{Cases: len(transcripts)}, map[string]bool{}
	for _, t := range transcripts {
		authors[t.Labels.Group] = true
		for _, learning := range t.Labels.Learnings {
			if learning.Grade == corpus.Keep {
				size.Wanted++
			} else {
				size.Fine++
			}
		}
	}
	size.Authors, size.Proofs = len(authors), proofs(size.Wanted)
	return size
}

func statusSize(blocks []corpus.StatusBlock) Size {
	size, authors := Size{Cases: len(blocks)}, map[string]bool{}
	for _, b := range blocks {
		authors[b.Group] = true
		size.Fine += len(b.Optional)
		if len(b.Statuses) > 0 {
			size.Wanted++
		}
	}
	size.Authors, size.Proofs = len(authors), proofs(size.Wanted)
	return size
}

func proofs(wanted int) []Proof {
	if wanted == 0 {
		return []Proof{}
	}
	all := []Proof{{Precision: 1, Recall: 1}, {Precision: 0.9, Recall: 0.5}, {Precision: 0.8, Recall: 0.5}}
	for i, p := range all {
		found := p.Recall * float64(wanted)
		all[i].Proves = eval.Wilson(found, found/p.Precision).Low
	}
	return all
}
