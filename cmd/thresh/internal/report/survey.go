package report

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/thresh/thresh/cmd/thresh/internal/survey"
)

// Survey is the size of a corpus, and the precision that it is large enough to prove.
func Survey(s survey.Survey) (sizes, proofs Table) {
	sizes.Header = []string{"Job", "Cases", "Authors", "Wanted", "Fine"}
	proofs = Table{
		Title:  "What it is large enough to prove, with 95% confidence",
		Header: []string{"Job", "Measured precision", "At recall", "Proves at most"},
		Note:   "Where authors differ, it proves less.",
	}
	add := func(job string, size survey.Size) {
		if size.Cases > 0 {
			sizes.Rows = append(sizes.Rows, []string{job, strconv.Itoa(size.Cases), strconv.Itoa(size.Authors), strconv.Itoa(size.Wanted), strconv.Itoa(size.Fine)})
		}
		for _, p := range size.Proofs {
			proves := math.Floor(p.Proves*100) / 100
			proofs.Rows = append(proofs.Rows, []string{job, fmt.Sprintf("%.2f", p.Precision), fmt.Sprintf("%.2f", p.Recall), fmt.Sprintf("%.2f", proves)})
		}
	}
	add("learn", s.Learn)
	add("status", s.Status)
	var formats []string
	for _, format := range slices.Sorted(maps.Keys(s.Formats)) {
		formats = append(formats, fmt.Sprintf("%d %s", s.Formats[format], format))
	}
	if len(formats) > 0 {
		sizes.Note = "Formats: " + strings.Join(formats, ", ") + "."
	}
	return sizes, proofs
}
