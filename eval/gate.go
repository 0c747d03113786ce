package eval

import (
	"errors"
	"fmt"
	"slices"

	"github.com/thresh/thresh/core/config"
)

// Demands is what a run must meet.
type Demands struct {
	Learn, Status config.Floors
	Slices        []config.Slice
	LowerBound    bool // hold the lower end of each interval to its floor, not the rate

	Baseline  *Run    // if not nil, precision and recall must not fall below its
	Tolerance float64 // how far they may fall all the same
}

// floorsOf returns the demands on one job: on the whole, and on its parts.
func (d Demands) floorsOf(job string) (overall config.Floors, parts []config.Slice) {
	for _, part := range d.Slices {
		if (part.Job == "status") == (job == "status") { // a slice is of learn unless it says otherwise
			parts = append(parts, part)
		}
	}
	if job == "status" {
		return d.Status, parts
	}
	return d.Learn, parts
}

// Outcome is how a check ended.
type Outcome string

// The outcomes.
const (
	Passed   Outcome = "pass"
	Failed   Outcome = "fail"
	Unjudged Outcome = "error" // it could not be judged, which is never a pass
)

// Check is one demand, and whether it was met.
type Check struct {
	Job     string  `json:"job"`
	Name    string  `json:"name"`
	Outcome Outcome `json:"outcome"`
	Detail  string  `json:"detail"`
}

// Judgement is the result of [Gate].
type Judgement struct {
	Outcome Outcome `json:"outcome"` // the worst of the checks'
	Checks  []Check `json:"checks"`
	Flips   []Flip  `json:"flips,omitempty"` // since the baseline
}

// unjudgeable returns the judgement of a gate that err kept from running.
func unjudgeable(err error) Judgement {
	return Judgement{Outcome: Unjudged, Checks: []Check{{"gate", "can be judged", Unjudged, err.Error()}}}
}

func (j *Judgement) add(c Check) {
	j.Checks = append(j.Checks, c)
	if c.Outcome != Passed && j.Outcome != Unjudged {
		j.Outcome = c.Outcome
	}
}

func outcomeOf(met bool) Outcome {
	if met {
		return Passed
	}
	return Failed
}

// Gate holds a run to the demands. Whatever they are, a case that could not be run,
// a job that put nothing out, a pruned transcript that does not restore exactly and
// a demand on something that is absent do not pass.
func Gate(run *Run, demands Demands) Judgement {
	demanded := demands.Learn != (config.Floors{}) || demands.Status != (config.Floors{}) || len(demands.Slices) > 0 || demands.Baseline != nil
	pruneOnly := run.Prune != nil && len(run.Learn.Cases)+len(run.Status.Cases) == 0
	if !demanded && !pruneOnly {
		return unjudgeable(errors.New("nothing is demanded: give --min-precision, --min-recall or --baseline, or floors under \"gate\" in the settings"))
	}
	if err := run.Err(); err != nil {
		return unjudgeable(err)
	}
	j := Judgement{Outcome: Passed}
	for _, job := range run.jobs() {
		overall, parts := demands.floorsOf(job.name)
		if len(job.Cases) == 0 {
			if overall != (config.Floors{}) || len(parts) > 0 {
				j.add(Check{job.name, "has cases", Unjudged, "it has floors, but no case was scored"})
			}
			continue
		}
		counted := job.Found + job.Garbage
		j.add(Check{job.name, "has output", outcomeOf(counted > 0), fmt.Sprintf("%d found and %d garbage", job.Found, job.Garbage)})
		j.checkFloors(job.name, "", job.Score, overall, demands.LowerBound)
		for _, part := range parts {
			j.checkSlices(job, part, demands.LowerBound)
		}
	}
	if run.Prune != nil {
		j.checkRestores(*run.Prune)
	}
	if demands.Baseline != nil {
		j.checkBaseline(run, demands)
	}
	return j
}

func (j *Judgement) checkFloors(job, part string, score Score, floors config.Floors, lowerBound bool) {
	check := func(name string, rate *float64, interval *Interval, floor *float64) {
		switch {
		case floor == nil:
		case rate == nil && score.Wanted == 0 && name == "recall":
			j.add(Check{job, name + part, Unjudged, "undefined, since nothing is wanted"})
		case rate == nil:
			j.add(Check{job, name + part, Failed, "undefined, since nothing that counts was put out"})
		case lowerBound:
			detail := fmt.Sprintf("lower bound %.4f of %.4f, floor %g", interval.Low, *rate, *floor)
			j.add(Check{job, name + part, outcomeOf(interval.Low >= *floor), detail})
		default:
			j.add(Check{job, name + part, outcomeOf(*rate >= *floor), fmt.Sprintf("%.4f, floor %g", *rate, *floor)})
		}
	}
	check("precision", score.Precision, score.PrecisionInterval, floors.MinPrecision)
	check("recall", score.Recall, score.RecallInterval, floors.MinRecall)
}

func (j *Judgement) checkSlices(job namedJob, demand config.Slice, lowerBound bool) {
	by, err := ParseDimension(demand.By)
	if err != nil {
		j.add(Check{job.name, "slices by " + demand.By, Unjudged, err.Error()})
		return
	}
	before := len(j.Checks)
	for _, slice := range job.Slices(by) {
		floors := demand.Floors
		if demand.Name == "" && slice.Wanted == 0 {
			// A part that owes nothing has no recall, and is right to be silent.
			floors.MinRecall = nil
			if slice.Precision == nil {
				continue
			}
		}
		if demand.Name == "" || demand.Name == slice.Name {
			j.checkFloors(job.name, fmt.Sprintf(" of %s %s", by, slice.Name), slice.Score, floors, lowerBound)
		}
	}
	if len(j.Checks) == before {
		j.add(Check{job.name, fmt.Sprintf("slices by %s", by), Unjudged, fmt.Sprintf("the corpus has no %s to judge", slicesNamed(by, demand.Name))})
	}
}

func slicesNamed(by Dimension, name string) string {
	if name == "" {
		return string(by)
	}
	return fmt.Sprintf("%s %q", by, name)
}

func (j *Judgement) checkRestores(p Prune) {
	detail := fmt.Sprintf("%d of %d transcripts, %d of them pruned", p.RoundTrips, p.Files, p.Pruned)
	if i := slices.IndexFunc(p.Cases, func(c PruneCase) bool { return c.RoundTrips < c.Files }); i >= 0 {
		detail += "; the first that does not is " + p.Cases[i].Name
	}
	j.add(Check{"prune", "restores exactly", outcomeOf(p.RoundTrips == p.Files), detail})
}

func (j *Judgement) checkBaseline(run *Run, demands Demands) {
	comparison, err := Compare(demands.Baseline, run)
	if err != nil {
		j.add(Check{"gate", "baseline", Unjudged, err.Error()})
		return
	}
	for i, job := range demands.Baseline.jobs() {
		if len(job.Cases) > 0 && len(run.jobs()[i].Cases) == 0 {
			j.add(Check{job.name, "has cases", Unjudged, "the baseline has it, but no case was scored"})
		}
	}
	j.Flips = comparison.Flips
	for _, d := range comparison.Differences {
		name := d.Rate + " against the baseline"
		switch {
		case d.Rate == "f1" || d.New == nil && d.Old == nil:
		case d.Old == nil:
			j.add(Check{d.Job, name, Unjudged, "undefined in the baseline, which put nothing out"})
		case d.New == nil:
			j.add(Check{d.Job, name, Failed, fmt.Sprintf("undefined, was %.4f", *d.Old)})
		default:
			const rounding = 1e-9
			j.add(Check{d.Job, name, outcomeOf(*d.Change >= -demands.Tolerance-rounding), fmt.Sprintf("%.4f, was %.4f", *d.New, *d.Old)})
		}
	}
}
