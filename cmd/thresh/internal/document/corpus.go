package document

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/thresh/thresh/cmd/thresh/internal/report"
	"github.com/thresh/thresh/core/text"
	"github.com/thresh/thresh/eval"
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
	if f.aggressive != nil {
		headline.tables(f.pruneHeadline())
	} else if f.run.Prune != nil {
		headline.paragraph("With these settings, prune finds nothing to remove here.")
	}

	details.paragraph("## %s in detail", titles[f.kind])
	if job := f.run.Learn; len(job.Cases) > 0 {
		details.tables(report.Ablation(f.run))
		curve, table := f.thresholds()
		plot("precision-recall", curve)
		details.folded("The figures at each threshold", table)
		details.tables(report.Slices("learn", job, eval.ByType), report.Slices("learn", job, eval.ByFormat), f.shortlistTable())
	}
	if f.aggressive != nil {
		plot("savings-harm", f.savings())
		for _, curve := range f.pruning {
			details.folded("The figures at each "+curve.Setting, report.Curve(curve, eval.Recommendation{}))
		}
		details.tables(report.Prune(f.run))
	}
	mistakes("learn", f.run.Learn)
	mistakes("status", f.run.Status)
	details.tables(report.StatusReplay(f.run))
	details.folded("Source repositories, which keep their copyright", f.sources())
	details.paragraph("Signature: `%s`", strings.ReplaceAll(text.Printable(f.run.Signature.String()), "`", ""))

	section.headline, section.details = headline.String(), details.String()
	return section
}

// learnSetup says how learn was measured.
func (f *Figures) learnSetup() string {
	setup := fmt.Sprintf("%s at threshold %g", f.run.Settings.Extractor, f.run.Settings.Threshold)
	if f.run.Settings.CrossValidated {
		return setup + ", cross-validated"
	} else if f.run.InSample {
		return setup + ", with weights fitted on this corpus, which flatters it"
	}
	return setup
}

func size(job eval.Job) string {
	return fmt.Sprintf("cases: %d, authors: %d", len(job.Cases), job.Authors())
}

func (f *Figures) headline() report.Table {
	t := report.Headline(f.run)
	var notes []string
	if len(f.run.Learn.Cases) > 0 {
		notes = append(notes, fmt.Sprintf("learn: %s (%s%s).", f.learnSetup(), size(f.run.Learn), f.labellers()))
	}
	if f.setAside != nil {
		t.Rows = slices.Insert(t.Rows, 1, scoreRow("learn, authors set aside", *f.setAside))
		notes = append(notes, fmt.Sprintf("The authors set aside (%s) are scored with weights fitted on none of them, "+
			"and nobody who chose the features read their text or labels, only their total score.", size(*f.setAside)))
	}
	if len(f.run.Status.Cases) > 0 {
		notes = append(notes, fmt.Sprintf("status: the line that each block of reasoning ends on (%s).", size(f.run.Status)))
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
	steps := []float64{f.run.Settings.Threshold}
	for i := range n + 1 {
		if threshold := float64(i) / float64(n); threshold >= f.lowest {
			steps = append(steps, threshold)
		}
	}
	slices.Sort(steps)
	return slices.Compact(steps)
}

func (f *Figures) thresholds() (chart, report.Table) {
	table := report.Table{Header: append([]string{"Threshold"}, report.Headline(f.run).Header[1:]...)}
	var line curve
	for _, threshold := range f.steps(20) {
		job, label := f.sweep.At(threshold), fmt.Sprint(threshold)
		table.Rows = append(table.Rows, scoreRow(label, job))
		if job.Precision == nil || job.Recall == nil {
			continue
		}
		at := point{*job.Recall, *job.Precision, label}
		line.points = append(line.points, at)
		if threshold == f.run.Settings.Threshold {
			line.current = []point{at}
		}
	}
	title := titles[f.kind] + ": learn at each threshold"
	if f.run.Settings.CrossValidated {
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

func (f *Figures) pruneHeadline() report.Table {
	row := func(name string, c *eval.Prune) []string {
		return []string{name, percent(c.Bytes.Saved()), percent(c.Chars.Saved()), share(c.Harmed, c.Calls), fmt.Sprintf("%d/%d", c.RoundTrips, c.Files)}
	}
	return report.Table{
		Header: []string{"prune", "File bytes saved", "Model-visible characters saved", "Tool calls harmed", "Restored exactly"},
		Rows:   [][]string{row("as set", f.run.Prune), row("aggressive preset", f.aggressive)},
	}
}

func (f *Figures) savings() chart {
	c := chart{title: titles[f.kind] + ": what prune saves and harms", xLabel: "Tool calls harmed", yLabel: "Model-visible characters saved"}
	for _, swept := range f.pruning {
		line := curve{name: swept.Setting}
		for _, p := range swept.Points {
			if harm, saved := p.Rates[0].Value, p.Rates[1].Value; harm != nil && saved != nil {
				line.points = append(line.points, point{*harm, *saved, fmt.Sprint(p.Value)})
				c.xMax, c.yMax = max(c.xMax, *harm), max(c.yMax, *saved)
			}
		}
		c.curves = append(c.curves, line)
	}
	set := point{f.run.Prune.Harm(), f.run.Prune.Chars.Saved(), "as set"}
	c.curves[0].current = []point{set}
	c.xMax, c.yMax = roundEnd(max(c.xMax, set.x)), roundEnd(max(c.yMax, set.y))
	return c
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
