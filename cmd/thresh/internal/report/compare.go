package report

import (
	"fmt"

	"github.com/thresh/thresh/core/text"
	"github.com/thresh/thresh/eval"
)

// differences is the change in each rate between two runs.
func differences(c eval.Comparison) Table {
	t := Table{
		Header: []string{"Job", "Rate", "Old", "New", "Change", "95% interval", ""},
		Note:   "~ marks a change that chance explains.",
	}
	for _, d := range c.Differences {
		change, interval, reading := undefined, undefined, "~"
		if d.Change != nil {
			change = fmt.Sprintf("%+.3f", *d.Change)
		}
		if d.Interval != nil {
			interval = fmt.Sprintf("%+.3f to %+.3f", d.Interval.Low, d.Interval.High)
		}
		switch {
		case d.Worse():
			reading = "worse"
		case d.Better():
			reading = "better"
		case d.Interval == nil:
			reading = "not judged"
		}
		t.Rows = append(t.Rows, []string{d.Job, d.Rate, formatRate(d.Old), formatRate(d.New), change, interval, reading})
	}
	return t
}

// flipTable lists the first flips, up to limit, and counts the rest.
func flipTable(flips []eval.Flip, limit int) Table {
	t := Table{Title: "Cases that flipped", Header: []string{"Job", "Change", "Case", "Text"}}
	for _, f := range flips[:min(len(flips), limit)] {
		t.Rows = append(t.Rows, []string{f.Job, string(f.Kind), place(f.Case, f.Line), text.Truncate(f.Text, maxQuoted)})
	}
	if more := len(flips) - limit; more > 0 {
		t.Note = fmt.Sprintf("And %d more, which --list shows.", more)
	}
	return t
}
