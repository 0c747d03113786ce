package eval

import (
	"cmp"
	"errors"
	"math"
	"slices"

	"github.com/thresh/thresh/core/learn"
	"github.com/thresh/thresh/corpus"
)

// Measure names a rate on a [Curve].
type Measure string

// The measures. Less is better only for Harm.
const (
	Precision Measure = "precision"
	Recall    Measure = "recall"
	Retention Measure = "retention" // the share of accepted proposals that would still be made
	Savings   Measure = "savings"   // the share of the model's characters that prune moves aside
	Harm      Measure = "harm"      // the share of tool calls that quote text which was pruned
)

// Curve is the trade-off between two measures over the values of one setting.
type Curve struct {
	Setting  string  `json:"setting"`
	Current  float64 `json:"current"` // the value in force
	InSample bool    `json:"in_sample"`
	Points   []Point `json:"points"`
}

// Point is the two rates at one value of a setting.
type Point struct {
	Value float64 `json:"value"`
	Rates [2]Rate `json:"rates"` // Precision, then Recall or Retention; for prune, Harm, then Savings
}

// Rate is one measure with its interval. Both are nil where it is undefined.
type Rate struct {
	Measure  Measure   `json:"measure"`
	Value    *float64  `json:"value"`
	Interval *Interval `json:"interval"`
	Of       int64     `json:"of"` // how many things it is a share of

	observations []observation
}

func rateOf(measure Measure, observations []observation) Rate {
	value, interval := estimate(observations)
	return Rate{measure, value, interval, int64(total(observations).whole), observations}
}

func scorePoint(value float64, cases []Case) Point {
	return Point{value, [2]Rate{rateOf(Precision, observe(cases, Counts.precision)), rateOf(Recall, observe(cases, Counts.recall))}}
}

// thresholds returns the steps of 0.05 from lowest up, and the threshold in force.
func thresholds(lowest, current float64) []float64 {
	values := []float64{current}
	for step := 1; step < 20; step++ {
		values = append(values, float64(step)/20)
	}
	slices.Sort(values)
	return slices.DeleteFunc(slices.Compact(values), func(value float64) bool { return value < lowest })
}

// ThresholdCurve raises the threshold of a run step by step, running nothing again.
func ThresholdCurve(run *Run, current float64) (Curve, error) {
	if len(run.Learn.Cases) == 0 {
		return Curve{}, errors.New("no transcript was scored, so there is no threshold to tune")
	}
	curve := Curve{Setting: thresholdSetting, Current: current, InSample: run.InSample}
	for _, threshold := range thresholds(run.Settings.Threshold, current) {
		curve.Points = append(curve.Points, scorePoint(threshold, casesAt(run.Learn.Cases, threshold)))
	}
	return curve, run.Err()
}

// DecisionCurve is the threshold curve of a person's own decisions. It starts where
// they do, since nothing is known of what was never proposed.
func DecisionCurve(decisions []corpus.Decision, current float64) (Curve, error) {
	if len(decisions) == 0 {
		return Curve{}, errors.New("there are no decisions; accept and reject some proposals first")
	}
	least := slices.MinFunc(decisions, func(a, b corpus.Decision) int { return cmp.Compare(a.Confidence, b.Confidence) })
	curve := Curve{Setting: thresholdSetting, Current: current}
	for _, threshold := range thresholds(min(math.Floor(least.Confidence*20), 19)/20, current) {
		var precision, retention []observation
		for _, d := range decisions {
			var accepted, proposed float64
			if d.Status == learn.Accepted {
				accepted = 1
			}
			if d.Confidence >= threshold {
				proposed = 1
			}
			precision = append(precision, observation{ratio: ratio{accepted * proposed, proposed}})
			retention = append(retention, observation{ratio: ratio{accepted * proposed, accepted}})
		}
		curve.Points = append(curve.Points, Point{threshold, [2]Rate{rateOf(Precision, precision), rateOf(Retention, retention)}})
	}
	return curve, nil
}
