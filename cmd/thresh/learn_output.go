package main

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/thresh/thresh/cmd/thresh/internal/harvest"
	"github.com/thresh/thresh/cmd/thresh/internal/plural"
	"github.com/thresh/thresh/core/learn"
	"github.com/thresh/thresh/core/store"
	"github.com/thresh/thresh/core/text"
)

// learnOutput prints each transcript's outcome, and adds them up.
type learnOutput struct {
	*app
	flags *learnFlags

	read, empty, skipped int            // transcripts
	repeats, rejected    int            // proposals that the queue had
	added                map[string]int // new proposals, by project
	problems             []error
}

// fail holds a problem back until the end, where the results cannot bury it.
func (l *learnOutput) fail(problem error) { l.problems = append(l.problems, problem) }

func (l *learnOutput) failure() error {
	switch len(l.problems) {
	case 0:
		return nil
	case 1:
		return l.problems[0]
	}
	for _, problem := range l.problems {
		fmt.Fprintln(l.stderr, "thresh:", text.Printable(problem.Error()))
	}
	return fmt.Errorf("nothing could be learned from the %d paths above", len(l.problems))
}

func (l *learnOutput) print(o harvest.Outcome) {
	l.warnAbout(o)
	if o.Err != nil {
		l.fail(o.Err)
		return
	}
	l.read++
	if o.Empty {
		l.empty++
	}
	var shown []store.Item
	var rows []string
	for _, item := range o.Items {
		state := "repeat"
		switch {
		case item.IsNew:
			l.added[item.Project]++
			state = "new"
		case item.Status == learn.Rejected:
			l.rejected++
			continue
		default:
			l.repeats++
		}
		if l.flags.dryRun {
			state = fmt.Sprint("line ", item.Line)
		}
		shown, rows = append(shown, item.Item), append(rows, itemLine(item.Item, state))
	}
	var err error
	switch {
	case l.flags.asJSON && l.flags.explain:
		err = l.printCandidates(o)
	case l.flags.asJSON:
		err = printEach(l.app, shown)
	case l.flags.explain:
		err = l.printRows(o.File, explanations(o.Candidates))
	default:
		err = l.printRows(o.File, rows)
	}
	if err != nil {
		l.fail(err)
	}
}

// warnAbout prints what went wrong without stopping a transcript.
func (a *app) warnAbout(o harvest.Outcome) {
	for _, warning := range o.Warnings {
		a.warnf("%s", warning)
	}
	if o.FallbackCause != nil {
		a.warnf("%s: %v; falling back to the built-in extractor", o.File, o.FallbackCause)
	}
}

func (l *learnOutput) printRows(file string, rows []string) error {
	if len(rows) == 0 {
		return nil
	}
	_, err := fmt.Fprintf(l.stdout, "%s\n%s\n\n", text.Printable(file), strings.Join(rows, "\n"))
	return err
}

func (l *learnOutput) printCandidates(o harvest.Outcome) error {
	type located struct {
		learn.Candidate
		File string `json:"file"`
	}
	candidates := make([]located, len(o.Candidates))
	for i, c := range o.Candidates {
		candidates[i] = located{c, o.File}
	}
	return printEach(l.app, candidates)
}

func explanations(candidates []learn.Candidate) (rows []string) {
	const strongest = 6
	for _, c := range candidates {
		rows = append(rows, text.Printable(fmt.Sprintf("  line %-4d %.2f  %-15s  %-6s  %s", c.Line, c.Confidence, c.Reason, c.Speaker, c.Text)))
		var features []string
		for _, f := range c.Features[:min(len(c.Features), strongest)] {
			features = append(features, fmt.Sprintf("%s %+.2f", f.Name, f.Weight))
		}
		if len(features) > 0 {
			rows = append(rows, strings.Repeat(" ", 18)+text.Printable(strings.Join(features, ", ")))
		}
	}
	return rows
}

// summarise ends the run. Beside JSON it goes to stderr, and only for several files.
func (l *learnOutput) summarise() {
	w, transcripts := l.stdout, l.read+l.skipped
	if l.flags.asJSON {
		w = l.stderr
	}
	if transcripts == 0 || transcripts == 1 && l.flags.asJSON {
		return
	}
	added := 0
	for _, n := range l.added {
		added += n
	}
	read := "Read " + plural.Count(l.read, "transcript") + ifAny(" (%d without a turn)", l.empty) +
		ifAny(", skipped %d already read", l.skipped) + ifAny(", failed on %d", len(l.problems))
	if l.flags.dryRun {
		fmt.Fprintf(w, "%s: %s. Dry run: nothing was queued.\n", read, plural.Count(added, "proposal"))
		return
	}
	fmt.Fprintf(w, "%s: %s%s%s.\n", read, plural.Count(added, "new proposal"), ifAny(", %d repeated", l.repeats), ifAny(", %d rejected before", l.rejected))
	switch {
	case added == 0:
	case l.added[projectOf(".")] == added:
		fmt.Fprintln(w, "Next: thresh proposals review")
	default:
		fmt.Fprintf(w, "%sNext: thresh proposals review --all\n", byProject(l.added))
	}
}

func ifAny(format string, n int) string {
	if n == 0 {
		return ""
	}
	return fmt.Sprintf(format, n)
}

// byProject lists the projects that gained the most.
func byProject(added map[string]int) string {
	const most = 10
	projects := slices.SortedFunc(maps.Keys(added), func(a, b string) int {
		return cmp.Or(cmp.Compare(added[b], added[a]), cmp.Compare(a, b))
	})
	var list strings.Builder
	for _, project := range projects[:min(len(projects), most)] {
		fmt.Fprintf(&list, "%6d  %s\n", added[project], text.Printable(project))
	}
	return list.String() + ifAny("        and %d more\n", max(0, len(projects)-most))
}
