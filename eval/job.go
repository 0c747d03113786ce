package eval

import (
	"encoding/json"
	"slices"

	"github.com/thresh/thresh/core/learn"
	"github.com/thresh/thresh/core/transcript"
)

// Job is the result of learn or of status on a corpus. One that was not run has no cases.
type Job struct {
	Score
	Cases []Case `json:"cases"`
}

func jobOf(cases []Case) Job { return Job{scoreOf(cases), append([]Case{}, cases...)} }

// MarshalJSON adds the slices, for readers that do not want to derive them.
func (j Job) MarshalJSON() ([]byte, error) {
	parts := map[Dimension][]Slice{}
	for _, by := range []Dimension{ByType, ByFormat, ByAuthor} {
		if all := j.Slices(by); len(all) > 0 {
			parts[by] = all
		}
	}
	return json.Marshal(struct {
		Score
		Slices map[Dimension][]Slice `json:"slices"`
		Cases  []Case                `json:"cases"`
	}{j.Score, parts, j.Cases})
}

// Case is the result on one transcript or one status block.
type Case struct {
	Name   string            `json:"name"`
	Group  string            `json:"group"`
	Format transcript.Format `json:"format,omitempty"`
	Counts
	Outputs  []Output `json:"outputs,omitempty"`
	Labels   []Label  `json:"labels,omitempty"` // the wanted ones
	Error    string   `json:"error,omitempty"`  // why the case could not be run; it then finds nothing
	Warnings []string `json:"warnings,omitempty"`
}

// Verdict is what an output counts as.
type Verdict string

// The verdicts.
const (
	Found   Verdict = "found"   // the first output to match some wanted label
	Repeat  Verdict = "repeat"  // matches only wanted labels that were found already
	Fine    Verdict = "fine"    // acceptable, but not wanted
	Garbage Verdict = "garbage" // matches no label
)

// Output is a proposal or a status, with the verdict on it.
type Output struct {
	Text       string     `json:"text"`
	Line       int        `json:"line,omitempty"`
	Type       learn.Type `json:"type,omitempty"`
	Confidence float64    `json:"confidence"`
	Origin     string     `json:"origin,omitempty"` // who wrote its source and how, or the rule that made a status
	Verdict    Verdict    `json:"verdict"`
	Matches    []string   `json:"matches,omitempty"` // the ids of the wanted labels that it matches
}

// Label is something that should have been put out.
type Label struct {
	ID     string     `json:"id"`
	Text   string     `json:"text"`
	Line   int        `json:"line,omitempty"`
	Type   learn.Type `json:"type,omitempty"`
	Found  bool       `json:"found"`
	Reason string     `json:"reason,omitempty"` // the code of why it was missed, where that is known
}

// counted derives the counts, and what was found first, from each output's Matches.
// An output with none keeps its verdict.
func (c Case) counted() Case {
	c.Outputs, c.Labels = slices.Clone(c.Outputs), slices.Clone(c.Labels)
	c.Counts = Counts{Wanted: len(c.Labels)}
	found := map[string]bool{}
	for i := range c.Outputs {
		o := &c.Outputs[i]
		if len(o.Matches) > 0 {
			o.Verdict = Repeat
		}
		for _, id := range o.Matches {
			if !found[id] {
				found[id], o.Verdict = true, Found
			}
		}
		if o.Verdict == Garbage {
			c.Garbage++
		} else if o.Verdict != Found {
			c.Neutral++
		}
	}
	for i := range c.Labels {
		c.Labels[i].Found = found[c.Labels[i].ID]
		if c.Labels[i].Found {
			c.Found++
		}
	}
	return c
}

// At returns the job as it would be with a higher confidence threshold.
func (j Job) At(threshold float64) Job { return jobOf(casesAt(j.Cases, threshold)) }

func casesAt(cases []Case, threshold float64) []Case {
	raised := make([]Case, len(cases))
	for i, c := range cases {
		c.Outputs = slices.DeleteFunc(slices.Clone(c.Outputs), func(o Output) bool { return o.Confidence < threshold })
		raised[i] = c.counted()
		for k, label := range raised[i].Labels {
			if c.Labels[k].Found && !label.Found {
				raised[i].Labels[k].Reason = string(learn.BelowThreshold)
			}
		}
	}
	return raised
}

// Authors returns how many groups the cases come from.
func (j Job) Authors() int {
	groups := map[string]bool{}
	for _, c := range j.Cases {
		groups[c.Group] = true
	}
	return len(groups)
}
