package report

import (
	"fmt"
	"maps"
	"slices"

	"github.com/thresh/thresh/eval"
)

// Prune is what pruning saves and what it harms, for each format and in all.
func Prune(run *eval.Run) Table {
	t := Table{
		Title:  "prune",
		Header: []string{"Format", "Bytes saved", "Characters saved", "Harm", "Harmed calls", "Files pruned", "Round trips"},
		Note:   "Characters are those that the model sees. A harmed tool call quotes text that was pruned by then.",
	}
	if run.Prune == nil {
		return t
	}
	if run.Prune.Pruned == 0 {
		t.Note = "No transcript here has an old value that is long enough to prune, so these figures prove nothing."
	}
	add := func(name string, c eval.PruneCounts) {
		harm := undefined
		if c.Calls > 0 {
			harm = fmt.Sprintf("%.1f%%", 100*c.Harm())
		}
		t.Rows = append(t.Rows, []string{
			name, fmt.Sprintf("%.1f%%", 100*c.Bytes.Saved()), fmt.Sprintf("%.1f%%", 100*c.Chars.Saved()),
			harm, fmt.Sprintf("%d/%d", c.Harmed, c.Calls), fmt.Sprintf("%d/%d", c.Pruned, c.Files), fmt.Sprintf("%d/%d", c.RoundTrips, c.Files),
		})
	}
	byFormat := run.Prune.ByFormat()
	for _, format := range slices.Sorted(maps.Keys(byFormat)) {
		add(string(format), byFormat[format])
	}
	if len(byFormat) > 1 {
		add("all", run.Prune.PruneCounts)
	}
	return t
}
