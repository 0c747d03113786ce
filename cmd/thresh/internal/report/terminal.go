package report

import (
	"fmt"
	"strings"

	"github.com/thresh/thresh/cmd/thresh/internal/plural"
	"github.com/thresh/thresh/core/text"
	"github.com/thresh/thresh/corpus"
	"github.com/thresh/thresh/eval"
)

// RunText is a whole run for a terminal; list adds each mistake.
func RunText(run *eval.Run, dimensions []eval.Dimension, list bool) string {
	tables := []Table{Headline(run)}
	add := func(name string, job eval.Job) {
		for _, by := range dimensions {
			tables = append(tables, Slices(name, job, by))
		}
		tables = append(tables, GarbageByOrigin(name, job), MissesByReason(name, job))
		if list {
			tables = append(tables, Garbage(name, job), Misses(name, job))
		}
	}
	add("learn", run.Learn)
	tables = append(tables, Ablation(run))
	add("status", run.Status)
	tables = append(tables, StatusReplay(run), Prune(run))

	var out strings.Builder
	out.WriteString(runHeading(run))
	for _, table := range tables {
		out.WriteString(table.Text())
	}
	if !list {
		out.WriteString("For more: --list (each mistake), --by author, --ablation, --json.\n")
	}
	return out.String() + signatureLine(run)
}

// GateText is a gate's result for a terminal; list shows every flip.
func GateText(j eval.Judgement, run *eval.Run, list bool) string {
	return runHeading(run) + Headline(run).Text() + flipsText(j.Flips, list) + checks(j).Text() + signatureLine(run) + conclusion(j) + "\n"
}

// ComparisonText is a comparison of two runs for a terminal; list shows every flip.
func ComparisonText(c eval.Comparison, older, newer *eval.Run, list bool) string {
	heading := fmt.Sprintf("Corpus: %s\nOld: %s\nNew: %s\n\n",
		CorpusTitle(newer.Corpus), text.Printable(describeRun(older)), text.Printable(describeRun(newer)))
	return heading + differences(c).Text() + flipsText(c.Flips, list)
}

// runHeading says what was scored, and on what.
func runHeading(run *eval.Run) string {
	lines := []string{"Corpus: " + CorpusTitle(run.Corpus)}
	if n := len(run.Learn.Cases); n > 0 {
		lines = append(lines, fmt.Sprintf("learn:  %s from %s; %s", plural.Count(n, "transcript"), plural.Count(run.Learn.Authors(), "author"), describeRun(run)))
	}
	if n := len(run.Status.Cases); n > 0 {
		lines = append(lines, fmt.Sprintf("status: %s from %s", plural.Count(n, "block"), plural.Count(run.Status.Authors(), "author")))
	}
	for i, line := range lines {
		lines[i] = text.Printable(line)
	}
	return strings.Join(lines, "\n") + "\n\n"
}

// describeRun says how a run's proposals were made.
func describeRun(run *eval.Run) string {
	description := fmt.Sprintf("%s at threshold %g", run.Settings.Extractor, run.Settings.Threshold)
	switch {
	case len(run.Learn.Cases) == 0:
		return "settings " + run.Signature.Settings
	case run.Settings.CrossValidated:
		return description + ", cross-validated"
	case run.InSample:
		return description + ", fitted on this corpus"
	}
	return description
}

// CorpusTitle is the name of a corpus, with a caveat for the bundled one.
func CorpusTitle(name string) string {
	if name == corpus.BundledName {
		return "bundled (model-written and model-labelled; real transcripts are harder)"
	}
	return text.Printable(name)
}

func signatureLine(run *eval.Run) string {
	return "Signature: " + text.Printable(run.Signature.String()) + "\n"
}

func flipsText(flips []eval.Flip, all bool) string {
	if all {
		return flipTable(flips, len(flips)).Text()
	}
	return flipTable(flips, 20).Text()
}
