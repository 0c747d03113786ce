package report

import (
	"fmt"

	"github.com/thresh/thresh/eval"
)

// StatusReplay is how soon and how often the status line changes.
func StatusReplay(run *eval.Run) Table {
	r := run.StatusReplay
	if r == nil {
		return Table{}
	}
	t := Table{
		Title:  "status replay",
		Header: []string{"Measure", "Value"},
		Rows:   [][]string{{"blocks that show a status", fmt.Sprintf("%d/%d", r.BlocksShown, r.Blocks)}},
		Note:   fmt.Sprintf("On a fake clock, at %d characters a second.", r.CharsPerSecond),
	}
	if r.BlocksShown > 0 {
		t.Rows = append(t.Rows,
			[]string{"ms to the first status, median", fmt.Sprint(r.FirstMedianMS)},
			[]string{"ms to the first status, 90th percentile", fmt.Sprint(r.FirstP90MS)})
	}
	t.Rows = append(t.Rows,
		[]string{"changes a minute", fmt.Sprintf("%.1f", r.ChangesPerMinute)},
		[]string{"changes a minute without the throttle", fmt.Sprintf("%.1f", r.UnthrottledChangesPerMinute)})
	return t
}
