package report

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"

	"github.com/thresh/thresh/core/text"
	"github.com/thresh/thresh/eval"
)

var scoreHeader = []string{"Precision", "Recall", "F1", "Found", "Garbage"}

func scoreRow(s eval.Score, names ...string) []string {
	return append(names,
		formatEstimate(s.Precision, s.PrecisionInterval), formatEstimate(s.Recall, s.RecallInterval), formatEstimate(s.F1, s.F1Interval),
		fmt.Sprintf("%d/%d", s.Found, s.Wanted), strconv.Itoa(s.Garbage),
	)
}

// Headline is the overall score of learn and of status.
func Headline(run *eval.Run) Table {
	t := Table{Header: slices.Concat([]string{"Job"}, scoreHeader, []string{"Neutral"}), Note: "In brackets: 95% intervals."}
	add := func(name string, job eval.Job) {
		if len(job.Cases) > 0 {
			t.Rows = append(t.Rows, append(scoreRow(job.Score, name), strconv.Itoa(job.Neutral)))
		}
	}
	add("learn", run.Learn)
	add("status", run.Status)
	return t
}

// Slices is the score of each part of the job of that name.
func Slices(name string, job eval.Job, by eval.Dimension) Table {
	t := Table{Title: fmt.Sprintf("%s by %s", name, by), Header: append([]string{""}, scoreHeader...)}
	for _, slice := range job.Slices(by) {
		t.Rows = append(t.Rows, scoreRow(slice.Score, slice.Name))
	}
	return t
}

// Ablation is what each step of the learn pipeline buys.
func Ablation(run *eval.Run) Table {
	t := Table{
		Title:  "learn ablation",
		Header: append([]string{"Extractor", "Pipeline"}, scoreHeader...),
		Note:   "\"scripted\" is a few fixed rules that stand in for a semantic extractor; it is no model.",
	}
	for _, v := range run.Ablation {
		t.Rows = append(t.Rows, scoreRow(v.Score, v.Extractor, v.Pipeline))
	}
	return t
}

// mistake is a piece of garbage with its origin, or a miss with its reason.
type mistake struct{ cause, place, text string }

func place(name string, line int) string {
	if line == 0 {
		return name
	}
	return name + ":" + strconv.Itoa(line)
}

func garbageOf(job eval.Job) (mistakes []mistake) {
	for _, c := range job.Cases {
		for _, o := range c.Outputs {
			if o.Verdict == eval.Garbage {
				mistakes = append(mistakes, mistake{cmp.Or(o.Origin, "unknown"), place(c.Name, o.Line), o.Text})
			}
		}
	}
	return mistakes
}

func missesOf(job eval.Job) (mistakes []mistake) {
	for _, c := range job.Cases {
		for _, label := range c.Labels {
			if !label.Found {
				mistakes = append(mistakes, mistake{cmp.Or(label.Reason, "unknown"), place(c.Name, label.Line), label.Text})
			}
		}
	}
	return mistakes
}

// GarbageByOrigin counts the job's garbage by where it came from. It quotes no text.
func GarbageByOrigin(name string, job eval.Job) Table {
	return tally(name+" garbage by origin", "Origin", garbageOf(job))
}

// MissesByReason counts the job's misses by why they were dropped. It quotes no text.
func MissesByReason(name string, job eval.Job) Table {
	return tally(name+" misses by reason", "Reason", missesOf(job))
}

// Garbage lists each piece of the job's garbage.
func Garbage(name string, job eval.Job) Table {
	return listing(name+" garbage", "Origin", garbageOf(job))
}

// Misses lists each wanted label that the job did not find.
func Misses(name string, job eval.Job) Table { return listing(name+" misses", "Reason", missesOf(job)) }

func tally(title, heading string, mistakes []mistake) Table {
	counts := map[string]int{}
	for _, m := range mistakes {
		counts[m.cause]++
	}
	mostFirst := func(a, b string) int { return cmp.Or(counts[b]-counts[a], cmp.Compare(a, b)) }
	t := Table{Title: title, Header: []string{heading, "Count"}}
	for _, cause := range slices.SortedFunc(maps.Keys(counts), mostFirst) {
		t.Rows = append(t.Rows, []string{cause, strconv.Itoa(counts[cause])})
	}
	return t
}

// maxQuoted keeps one long text from widening every row. The JSON has it whole.
const maxQuoted = 200

func listing(title, heading string, mistakes []mistake) Table {
	slices.SortStableFunc(mistakes, func(a, b mistake) int { return cmp.Compare(a.cause, b.cause) })
	t := Table{Title: title, Header: []string{heading, "Case", "Text"}}
	for _, m := range mistakes {
		t.Rows = append(t.Rows, []string{m.cause, m.place, text.Truncate(m.text, maxQuoted)})
	}
	return t
}
