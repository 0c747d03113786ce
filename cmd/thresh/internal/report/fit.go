package report

import (
	"fmt"

	"github.com/thresh/thresh/eval"
)

// Fitted is the score of a cross-validated job at the given thresholds, with its shortlist.
func Fitted(job eval.Job, thresholds []float64, shortlist eval.Shortlist) Table {
	t := Table{Title: "Each author scored with weights fitted on the others", Header: append([]string{"Threshold"}, scoreHeader...)}
	for _, threshold := range thresholds {
		t.Rows = append(t.Rows, scoreRow(job.At(threshold).Score, fmt.Sprintf("%.2f", threshold)))
	}
	t.Note = shortlistNote(shortlist)
	return t
}

func shortlistNote(s eval.Shortlist) string {
	percent := func(part, whole int) float64 { return 100 * float64(part) / float64(max(whole, 1)) }
	return fmt.Sprintf("The shortlist for llm takes %.1f%% of %d sentences, and holds %.1f%% of %d keep learnings.",
		percent(s.Listed, s.Sentences), s.Sentences, percent(s.Held, s.Wanted), s.Wanted)
}
