package document

import (
	"fmt"
	"strings"

	"github.com/thresh/thresh/cmd/thresh/internal/report"
)

// markdown builds a part of a report. Text that is not ours goes in through tables,
// which escape it.
type markdown struct{ strings.Builder }

func (m *markdown) paragraph(format string, args ...any) { fmt.Fprintf(m, format+"\n\n", args...) }

func (m *markdown) tables(tables ...report.Table) {
	for _, table := range tables {
		m.WriteString(table.Markdown())
	}
}

// folded keeps a long table out of the way until it is asked for.
func (m *markdown) folded(summary string, table report.Table) {
	if len(table.Rows) > 0 {
		m.paragraph("<details><summary>%s</summary>\n\n%s</details>", summary, table.Markdown())
	}
}

const method = `## Method

- **Scoring.** A proposal is *found* when it matches a learning labelled "keep", and *garbage* when it matches no label;
  repeats and debatable learnings are *neutral*. A status is judged where its block ends. To match, two texts share at
  least 70% of the shorter one's words, in order. Precision is found / (found + garbage), and recall is found / wanted.
- **Intervals** are 95%, from resampling authors with a fixed seed.
- **Cross-validated** means that each author is scored with weights fitted on all the others.
- **Harm** is the share of tool calls that quote text which by then stood only in a pruned value, had the session been
  pruned at every turn of the person's.
- **Signatures** hold hashes of the corpus and the settings. Figures with different ones do not compare.

` + "`thresh report` writes this file. It keeps a section that it was not asked to measure as it was.\n"
