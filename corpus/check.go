package corpus

import (
	"bytes"
	"context"
	"fmt"
	"strings"

	"github.com/thresh/thresh/core/transcript"
)

// Findings is what [Transcript.Check] learnt. Each message begins with a file and a line.
type Findings struct {
	Format   transcript.Format
	Problems []string // quotes that are not where their labels say
	Warnings []string // unreadable lines, and quotes that neither the person nor the agent wrote
}

// Check reads the transcript and looks for each quote on its line. The error is for
// a transcript that cannot be read.
func (t Transcript) Check(ctx context.Context) (Findings, error) {
	var findings Findings
	present, spoken := map[Quote]bool{}, map[Quote]bool{}
	quotes := map[int][]Quote{}
	for _, learning := range t.Labels.Learnings {
		for _, q := range learning.Quotes {
			quotes[q.Line] = append(quotes[q.Line], q)
		}
	}
	err := t.Read(func(r *transcript.Reader) error {
		for r.Next() && ctx.Err() == nil {
			entry := r.Entry()
			if entry.Problem != nil {
				findings.Warnings = append(findings.Warnings, fmt.Sprintf("%s:%d: %v", t.Path, entry.Line, entry.Problem))
			}
			lastLine := entry.Line + bytes.Count(bytes.TrimSuffix(entry.Raw, []byte("\n")), []byte("\n"))
			for line := entry.Line; line <= lastLine; line++ {
				for _, q := range quotes[line] {
					for _, b := range entry.Blocks {
						if strings.Contains(b.Text(), q.Text) {
							present[q] = true
							spoken[q] = spoken[q] || b.Speaker == transcript.Person || b.Speaker == transcript.Agent
						}
					}
				}
			}
		}
		findings.Format = r.Format()
		if err := ctx.Err(); err != nil {
			return err
		}
		return r.Err()
	})
	if err != nil {
		return findings, err
	}
	for _, learning := range t.Labels.Learnings {
		for _, q := range learning.Quotes {
			subject := fmt.Sprintf("%s:%d: a quote of %q", t.Path, q.Line, learning.ID)
			if !present[q] {
				findings.Problems = append(findings.Problems, subject+" is not on this line")
			} else if !spoken[q] {
				findings.Warnings = append(findings.Warnings, subject+" is in text from a tool or the client, which learn does not read")
			}
		}
	}
	return findings, nil
}
