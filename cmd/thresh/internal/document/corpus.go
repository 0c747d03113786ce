package document

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/thresh/thresh/core/text"
	"github.com/thresh/thresh/eval"
	"github.com/thresh/thresh/eval/report"
)

var (
	titles        = map[Kind]string{Real: "Real transcripts", Own: "Your corpus", Bundled: "Bundled corpus"}
	introductions = map[Kind]string{
		Real: "Other people's sessions, none of whose text is quoted here. Cross-validation covers fitted weights only: the " +
			"features of cues, the rules of status and the defaults of prune were developed with these transcripts in view.",
		Own:     "Your own labelled transcripts, none of whose text is quoted here.",
		Bundled: "Model-written and model-labelled. It guards against regressions, and says little about real transcripts.",
	}
)

// Corpus reports the figures of one corpus. It quotes no transcript and no label.
func Corpus(f *Figures, files Files) Section {
	section := Section{kind: f.kind, charts: map[string]chart{}}
	var headline, details markdown
	plot := func(name string, c chart) {
		name = fmt.Sprintf("%s-%s.svg", f.kind, name)
		section.charts[name] = c
		details.paragraph("![%s](%s)", c.title, files.link(name))
	}
	mistakes := func(name string, job eval.Job) {
		details.tables(report.GarbageByOrigin(name, job), report.MissesByReason(name, job))
	}

	headline.paragraph("## %s\n\n%s", titles[f.kind], introductions[f.kind])
	headline.tables(f.headline())
	if f.prunable() {
		headline.tables(pruneTable("prune", []string{"as set", "aggressive preset"}, f.Run.Prune.PruneCounts, f.boldest.PruneCounts))
	} else if set := f.Run.Prune; set != nil {
		headline.paragraph("prune finds next to nothing to remove here; %d of %d files restore exactly.", set.RoundTrips, set.Files)
	}

	details.paragraph("## %s in detail", titles[f.kind])
	if job := f.Run.Learn; len(job.Cases) > 0 {
		details.tables(report.Ablation(f.Run))
		curve, table := f.thresholds()
		plot("precision-recall", curve)
		details.folded("The figures at each threshold", table)
		details.tables(report.Slices("learn", job, eval.ByType), report.Slices("learn", job, eval.ByFormat), f.shortlistTable())
	}
	if f.prunable() {
		curve, table := f.savings()
		plot("savings-harm", curve)
		details.folded("The figures at each keep_recent", table)
	}
	mistakes("learn", f.Run.Learn)
	mistakes("status", f.Run.Status)
	details.folded("Source repositories, which keep their copyright", f.sources())
	details.paragraph("Signature: `%s`", strings.ReplaceAll(text.Printable(f.Run.Signature.String()), "`", ""))

	section.headline, section.details = headline.String(), details.String()
	return section
}

// learnSetup says how learn was measured.
func (f *Figures) learnSetup() string {
	setup := fmt.Sprintf("%s at threshold %g", f.Run.Settings.Extractor, f.Run.Settings.Threshold)
	if f.Run.Settings.CrossValidated {
		return setup + ", cross-validated"
	} else if f.Run.InSample {
		return setup + ", with weights fitted on this corpus, which flatters it"
	}
	return setup
}

func size(job eval.Job) string {
	return fmt.Sprintf("cases: %d, authors: %d", len(job.Cases), job.Authors())
}

func (f *Figures) headline() report.Table {
	t := report.Headline(f.Run)
	var notes []string
	if len(f.Run.Learn.Cases) > 0 {
		notes = append(notes, fmt.Sprintf("learn: %s (%s%s).", f.learnSetup(), size(f.Run.Learn), f.labellers()))
	}
	if f.setAside != nil {
		t.Rows = slices.Insert(t.Rows, 1, scoreRow("learn, authors set aside", *f.setAside))
		notes = append(notes, fmt.Sprintf("The authors set aside (%s) are scored with weights fitted on none of them, "+
			"and their labels were not read while the features were chosen.", size(*f.setAside)))
	}
	if len(f.Run.Status.Cases) > 0 {
		notes = append(notes, fmt.Sprintf("status: the line that each block of reasoning ends on (%s).", size(f.Run.Status)))
	}
	t.Note = strings.Join(append(notes, t.Note), " ")
	return t
}

// scoreRow is a job's row of [report.Headline], under another name.
func scoreRow(name string, job eval.Job) []string {
	return append([]string{name}, report.Headline(&eval.Run{Learn: job}).Rows[0][1:]...)
}

func (f *Figures) labellers() string {
	named := map[string]bool{}
	for _, t := range f.corpus.Learn {
		named[t.Labels.Labeller] = true
	}
	if delete(named, ""); len(named) == 0 {
		return ""
	}
	return ", labelled by: " + strings.Join(slices.Sorted(maps.Keys(named)), ", ")
}

// steps returns the thresholds from the lowest up, n to the unit, and the one in force.
func (f *Figures) steps(n int) []float64 {
	steps := []float64{f.Run.Settings.Threshold}
	for i := range n + 1 {
		if threshold := float64(i) / float64(n); threshold >= f.lowest {
			steps = append(steps, threshold)
		}
	}
	slices.Sort(steps)
	return slices.Compact(steps)
}

func (f *Figures) thresholds() (chart, report.Table) {
	table := report.Table{Header: append([]string{"Threshold"}, report.Headline(f.Run).Header[1:]...)}
	var line curve
	for _, threshold := range f.steps(20) {
		job, label := f.sweep.At(threshold), fmt.Sprint(threshold)
		table.Rows = append(table.Rows, scoreRow(label, job))
		if job.Precision == nil || job.Recall == nil {
			continue
		}
		at := point{*job.Recall, *job.Precision, label}
		if line.points = append(line.points, at); threshold == f.Run.Settings.Threshold {
			line.current = []point{at}
		}
	}
	title := titles[f.kind] + ": learn at each threshold"
	if f.Run.Settings.CrossValidated {
		title += ", cross-validated"
	}
	return chart{title: title, xLabel: "Recall", yLabel: "Precision", xMax: 1, yMax: 1, curves: []curve{line}}, table
}

func (f *Figures) shortlistTable() report.Table {
	t := report.Table{Title: "shortlist for the llm extractor, cross-validated", Header: []string{"Sentences sent", "Wanted learnings among them"}}
	if s := f.shortlist; s != nil {
		t.Rows = [][]string{{share(s.Listed, s.Sentences), share(s.Held, s.Wanted)}}
	}
	return t
}

func percent(rate float64) string { return fmt.Sprintf("%.1f%%", 100*rate) }

func share(part, whole int) string {
	if whole == 0 {
		return "-"
	}
	return fmt.Sprintf("%s (%d/%d)", percent(float64(part)/float64(whole)), part, whole)
}

// prunable reports whether prune has savings that would show in a table or a plot.
func (f *Figures) prunable() bool {
	const visible = 0.001
	return f.Run.Prune != nil && max(f.pruning[0].Bytes.Saved(), f.pruning[0].Chars.Saved(), f.boldest.Bytes.Saved()) >= visible
}

func pruneTable(heading string, names []string, counts ...eval.PruneCounts) report.Table {
	t := report.Table{Header: []string{heading, "File bytes saved", "Model-visible characters saved", "Tool calls harmed", "Restored exactly"}}
	for i, c := range counts {
		t.Rows = append(t.Rows, []string{
			names[i], percent(c.Bytes.Saved()), percent(c.Chars.Saved()), share(c.Harmed, c.Calls), fmt.Sprintf("%d/%d", c.RoundTrips, c.Files),
		})
	}
	return t
}

func (f *Figures) savings() (chart, report.Table) {
	set := f.Run.Prune
	bytes := curve{name: "file bytes", current: []point{{set.Harm(), set.Bytes.Saved(), "as set"}}}
	chars := curve{name: "model-visible characters", current: []point{{set.Harm(), set.Chars.Saved(), "as set"}}}
	harm, saved := set.Harm(), max(set.Bytes.Saved(), set.Chars.Saved())
	var names []string
	var counts []eval.PruneCounts
	for _, p := range f.pruning {
		name := strconv.Itoa(p.keepRecent)
		names, counts = append(names, name), append(counts, p.PruneCounts)
		bytes.points = append(bytes.points, point{p.Harm(), p.Bytes.Saved(), name})
		chars.points = append(chars.points, point{p.Harm(), p.Chars.Saved(), name})
		harm, saved = max(harm, p.Harm()), max(saved, p.Bytes.Saved(), p.Chars.Saved())
	}
	return chart{
		title: titles[f.kind] + ": prune at each keep_recent", xLabel: "Tool calls harmed", yLabel: "Saved",
		xMax: roundEnd(harm), yMax: roundEnd(saved), curves: []curve{bytes, chars},
	}, pruneTable("keep_recent of every rule", names, counts...)
}

func (f *Figures) sources() report.Table {
	licences := map[string]string{}
	for _, t := range f.corpus.Learn {
		if source := t.Labels.Source; source.Repo != "" {
			licences[source.Repo] = cmp.Or(source.Licence, "not given")
		}
	}
	t := report.Table{Header: []string{"Repository", "Licence"}}
	for _, repo := range slices.Sorted(maps.Keys(licences)) {
		t.Rows = append(t.Rows, []string{repo, licences[repo]})
	}
	return t
}
