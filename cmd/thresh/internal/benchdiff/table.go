package benchdiff

import (
	"fmt"
	"io"
	"math"
	"strings"
	"text/tabwriter"

	"github.com/thresh/thresh/core/text"
)

// Count returns how many changes have that verdict.
func (c Comparison) Count(verdict Verdict) (n int) {
	for _, change := range c.Changes {
		if change.Verdict == verdict {
			n++
		}
	}
	return n
}

// WriteTable writes a row for each change, and the totals if all could be judged.
func (c Comparison) WriteTable(w io.Writer) error {
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "Benchmark\tUnit\tOld\tNew\tChange\tp\tVerdict")
	for _, change := range c.Changes {
		fmt.Fprintln(table, strings.Join(change.row(), "\t"))
	}
	if len(c.Unjudged) == 0 {
		fmt.Fprintf(table, "\n%d regressed, %d improved, %d unchanged\n", c.Count(Regressed), c.Count(Improved), c.Count(Unchanged))
	}
	return table.Flush()
}

func (c Change) row() []string {
	delta, p := "~", "-"
	switch {
	case c.Verdict == Undersized:
		delta = "?"
	case c.Significant && c.Old.Median == 0:
		delta = "from 0"
	case c.Significant:
		delta = fmt.Sprintf("%+.2f%%", 100*(c.New.Median-c.Old.Median)/math.Abs(c.Old.Median))
	}
	if c.P != nil {
		p = fmt.Sprintf("%.3f", *c.P)
	}
	verdict := strings.ReplaceAll(string(c.Verdict), "_", " ")
	if c.Verdict == Regressed {
		verdict = strings.ToUpper(verdict)
	}
	return []string{text.Printable(c.Benchmark), text.Printable(c.Unit), c.Old.String(), c.New.String(), delta, p, verdict}
}
