package main

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/thresh/thresh/cmd/thresh/internal/plural"
	"github.com/thresh/thresh/core/prune"
	"github.com/thresh/thresh/core/text"
)

// pruneOutput prints each file's outcome, and adds them up.
type pruneOutput struct {
	*app
	flags *pruneFlags

	total          prune.Report
	files, changed int
	signedFiles    int // where signed thinking follows an edit
	err            error
}

func (p *pruneOutput) add(o pruneOutcome) {
	for _, warning := range o.Warnings {
		p.warnf("%s", warning)
	}
	p.files++
	p.changed += min(o.Entries, 1)
	p.signedFiles += min(o.SignedAfter, 1)
	p.total.Entries += o.Entries
	p.total.SignedAfter += o.SignedAfter
	p.total.Bytes, p.total.Chars = p.total.Bytes.Plus(o.Bytes), p.total.Chars.Plus(o.Chars)
	for i, rule := range o.Rules {
		if i == len(p.total.Rules) {
			p.total.Rules = append(p.total.Rules, prune.RuleReport{Rule: rule.Rule, Blocks: map[prune.Reason]int{}})
		}
		sum := &p.total.Rules[i]
		sum.Bytes, sum.Chars = sum.Bytes+rule.Bytes, sum.Chars+rule.Chars
		for reason, blocks := range rule.Blocks {
			sum.Blocks[reason] += blocks
		}
	}
	switch {
	case p.flags.asJSON:
		p.err = cmp.Or(p.err, p.jsonLines().Encode(o))
	case p.flags.Explain:
		p.explain(o)
	case o.Entries > 0:
		fmt.Fprintf(p.stdout, "%s: %s, %s fewer bytes, %s fewer model-visible characters\n",
			text.Printable(o.File), countEntries(o.Entries), savedShare(o.Bytes), savedShare(o.Chars))
	}
}

func (p *pruneOutput) explain(o pruneOutcome) {
	fmt.Fprintln(p.stdout, text.Printable(o.File))
	rows := []string{"  line\tentry\tblock\tcharacters\trule\tdecision"}
	for _, d := range o.Decisions {
		rule := "-"
		if d.Rule > 0 {
			rule = fmt.Sprint(d.Rule)
		}
		block := strings.TrimSpace(string(d.Kind) + " " + text.Truncate(d.Tool, 30))
		rows = append(rows, fmt.Sprintf("  %d\t%s\t%s\t%s\t%s\t%s",
			d.Line, text.Printable(text.Truncate(d.Entry, 64)), text.Printable(block), grouped(int64(d.Chars)), rule, d.Reason))
	}
	p.printColumns(rows)
}

// finish prints the totals, and returns the first error in printing.
func (p *pruneOutput) finish() error {
	if p.files > 0 && !p.flags.asJSON {
		p.printTotals()
	}
	if p.total.SignedAfter > 0 {
		p.warnf("signed thinking follows an edit (%s in %s). Newer Anthropic models may reject it on resume: Claude Code then "+
			"carries on without its earlier thinking, and pi may stop with an error. \"thresh restore\" undoes the prune.",
			plural.Count(p.total.SignedAfter, "block"), plural.Count(p.signedFiles, "file"))
	}
	return p.err
}

func (p *pruneOutput) printTotals() {
	if p.changed > 0 || p.flags.Explain {
		fmt.Fprintln(p.stdout)
	}
	rows := []string{"rule\tpruned\tbytes saved\tcharacters saved\tkept"}
	for i, r := range p.total.Rules {
		var kept []string
		for _, reason := range slices.Sorted(maps.Keys(r.Blocks)) {
			if reason != prune.Pruned {
				kept = append(kept, grouped(int64(r.Blocks[reason]))+" "+string(reason))
			}
		}
		rows = append(rows, fmt.Sprintf("%d %s\t%s\t%s\t%s\t%s", i+1, describeRule(r.Rule),
			grouped(int64(r.Blocks[prune.Pruned])), grouped(r.Bytes), grouped(r.Chars), cmp.Or(strings.Join(kept, ", "), "-")))
	}
	p.printColumns(rows)
	fmt.Fprintln(p.stdout)
	size := func(name string, s prune.Size) string {
		return fmt.Sprintf("%s\t%s\t%s\t%s", name, grouped(s.Before), grouped(s.After), savedShare(s))
	}
	p.printColumns([]string{"\tbefore\tafter\tsaved", size("file bytes", p.total.Bytes), size("model-visible characters", p.total.Chars)})

	what := fmt.Sprintf("%s in %d of %s", countEntries(p.total.Entries), p.changed, plural.Count(p.files, "file"))
	switch {
	case p.changed == 0:
		fmt.Fprintf(p.stdout, "\nNothing to prune in %s.\n", plural.Count(p.files, "file"))
	case p.flags.dryRun:
		fmt.Fprintf(p.stdout, "\nWould prune %s. Dry run: nothing was written.\n", what)
	default:
		fmt.Fprintf(p.stdout, "\nPruned %s. To undo: thresh restore FILE\n", what)
	}
}

// printColumns aligns rows of cells that tabs separate.
func (p *pruneOutput) printColumns(rows []string) {
	w := tabwriter.NewWriter(p.stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintln(w, strings.Join(rows, "\n"))
	p.err = cmp.Or(p.err, w.Flush())
}

func describeRule(r prune.Rule) string {
	parts := []string{r.Type}
	if r.Role != "" {
		parts = append(parts, "role="+r.Role)
	}
	for _, name := range slices.Sorted(maps.Keys(r.Match)) {
		parts = append(parts, name+"="+r.Match[name])
	}
	return text.Printable(strings.Join(parts, " "))
}

func countEntries(n int) string {
	if n == 1 {
		return "1 entry"
	}
	return grouped(int64(n)) + " entries"
}

func savedShare(s prune.Size) string { return fmt.Sprintf("%.1f%%", 100*s.Saved()) }

// grouped writes a number with commas between its thousands.
func grouped(n int64) string {
	digits := fmt.Sprint(n)
	for i := len(digits) - 3; i > 0 && digits[i-1] != '-'; i -= 3 {
		digits = digits[:i] + "," + digits[i:]
	}
	return digits
}
