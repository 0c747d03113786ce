package eval

import (
	"errors"
	"fmt"
	"slices"
)

// Comparison is what changed between two runs on one corpus.
type Comparison struct {
	Differences []Difference `json:"differences"`
	Flips       []Flip       `json:"flips"`
}

// Difference is the change in one rate. What is undefined is nil.
type Difference struct {
	Job    string   `json:"job"`
	Rate   string   `json:"rate"` // precision, recall or f1
	Old    *float64 `json:"old"`
	New    *float64 `json:"new"`
	Change *float64 `json:"change"`
	// Interval is the change's, with both runs resampled together. It is also nil
	// where there are too few cases to resample.
	Interval *Interval `json:"interval"`
}

// Better reports whether the rate rose by more than chance explains.
func (d Difference) Better() bool { return d.Interval != nil && d.Interval.Low > 0 }

// Worse reports whether the rate fell by more than chance explains, or is no longer defined.
func (d Difference) Worse() bool {
	return d.Interval != nil && d.Interval.High < 0 || d.Old != nil && d.New == nil
}

// FlipKind says how a label or an output changed.
type FlipKind string

// The kinds of flip, the bad ones first.
const (
	Lost        FlipKind = "lost" // a label that was found is missed
	NewGarbage  FlipKind = "new_garbage"
	Gained      FlipKind = "gained"
	GoneGarbage FlipKind = "gone_garbage"
)

// Flip is one label or piece of garbage on which two runs differ.
type Flip struct {
	Job  string   `json:"job"`
	Kind FlipKind `json:"kind"`
	Case string   `json:"case"`
	Line int      `json:"line,omitempty"`
	Text string   `json:"text"`
}

// Compare pairs two runs case by case, in the jobs that both have. It refuses runs
// on different corpora, and runs with a case that failed.
func Compare(older, newer *Run) (Comparison, error) {
	if older.Signature.Corpus != newer.Signature.Corpus {
		return Comparison{}, fmt.Errorf("the runs are on different corpora, or the corpus has changed: %s (%s) and %s (%s)",
			older.Corpus, older.Signature.Corpus, newer.Corpus, newer.Signature.Corpus)
	}
	if err := errors.Join(older.Err(), newer.Err()); err != nil {
		return Comparison{}, fmt.Errorf("a run has cases that failed: %w", err)
	}
	c := Comparison{Flips: []Flip{}}
	for i, before := range older.jobs() {
		after := newer.jobs()[i]
		if len(before.Cases) == 0 || len(after.Cases) == 0 {
			continue
		}
		if !slices.EqualFunc(before.Cases, after.Cases, sameCase) {
			return Comparison{}, fmt.Errorf("the runs have different cases for %s, though they name one corpus", before.name)
		}
		differ := func(name string, rate func(Counts) ratio, was, is *float64) Difference {
			d := Difference{Job: before.name, Rate: name, Old: was, New: is}
			if was != nil && is != nil {
				d.Change, d.Interval = new(*is-*was), pairedInterval(observe(before.Cases, rate), observe(after.Cases, rate))
			}
			return d
		}
		c.Differences = append(c.Differences,
			differ("precision", Counts.precision, before.Precision, after.Precision),
			differ("recall", Counts.recall, before.Recall, after.Recall),
			differ("f1", Counts.f1, before.F1, after.F1))
		for k := range before.Cases {
			c.Flips = append(c.Flips, flips(before.name, before.Cases[k], after.Cases[k])...)
		}
	}
	if len(c.Differences) == 0 {
		return Comparison{}, errors.New("the runs have no job in common")
	}
	order := []FlipKind{Lost, NewGarbage, Gained, GoneGarbage}
	slices.SortStableFunc(c.Flips, func(a, b Flip) int { return slices.Index(order, a.Kind) - slices.Index(order, b.Kind) })
	return c, nil
}

func sameCase(a, b Case) bool {
	return a.Name == b.Name && a.Group == b.Group && slices.EqualFunc(a.Labels, b.Labels, func(x, y Label) bool { return x.ID == y.ID })
}

func pairedInterval(before, after []observation) *Interval {
	older, newer := pool(before), pool(after)
	if len(older) < minUnits {
		return nil
	}
	interval := bootstrap(len(older), func(drawn []int) float64 { return sumOf(newer, drawn).value() - sumOf(older, drawn).value() })
	if interval == nil {
		return nil
	}
	return interval.rounded()
}

func flips(job string, before, after Case) (all []Flip) {
	for i, label := range after.Labels {
		if label.Found != before.Labels[i].Found {
			kind := Lost
			if label.Found {
				kind = Gained
			}
			all = append(all, Flip{job, kind, after.Name, label.Line, label.Text})
		}
	}
	addGarbage := func(kind FlipKind, in, notIn Case) {
		known := map[string]int{}
		for _, o := range notIn.Outputs {
			if o.Verdict == Garbage {
				known[o.Text]++
			}
		}
		for _, o := range in.Outputs {
			if o.Verdict != Garbage {
				continue
			}
			if known[o.Text]--; known[o.Text] < 0 {
				all = append(all, Flip{job, kind, after.Name, o.Line, o.Text})
			}
		}
	}
	addGarbage(NewGarbage, after, before)
	addGarbage(GoneGarbage, before, after)
	return all
}
