package eval

import (
	"slices"
	"testing"

	"github.com/thresh/thresh/core/learn"
	"github.com/thresh/thresh/corpus"
)

func TestRecommend(t *testing.T) {
	// The rule's confidence is 0.9 or 0.6 by turns, and garbage has the given one.
	garbageAt := func(confidence func(author int) float64) func(int) map[string]float64 {
		return func(author int) map[string]float64 {
			return map[string]float64{plantedRule: 0.9 - 0.29*float64(author%2), plantedGarbage: confidence(author)}
		}
	}
	low, high := garbageAt(func(int) float64 { return 0.57 }), garbageAt(func(int) float64 { return 1 })
	// Authors of one size are held out in turn, from the second.
	heldOutUpTo := func(n int) func(int) map[string]float64 {
		return garbageAt(func(author int) float64 { return map[bool]float64{true: 1, false: 0.57}[author%3 == 1 && author < n] })
	}
	for _, tc := range []struct {
		name    string
		authors int
		answer  func(int) map[string]float64
		aim     Aim
		want    Finding
		value   *float64
	}{
		{"separable", 60, low, Aim{Precision, 0.8}, Confirmed, new(0.6)},
		{"by recall", 60, low, Aim{Recall, 0.9}, Confirmed, new(0.6)},
		{"held-out authors are a little worse", 60, heldOutUpTo(18), Aim{Precision, 0.8}, Uncertain, new(0.6)},
		{"held-out authors are much worse", 60, heldOutUpTo(60), Aim{Precision, 0.8}, Refuted, new(0.6)},
		{"inseparable", 60, high, Aim{Precision, 0.8}, OutOfReach, nil},
		{"few learnings", 12, low, Aim{Precision, 0.8}, TooSmall, nil},
		{"few cases", 2, low, Aim{Precision, 0.8}, TooSmall, nil},
	} {
		t.Run(tc.name, func(t *testing.T) {
			curve, err := Sweep(t.Context(), ruleCorpus(t, tc.authors), proposing(tc.answer), thresholdSetting)
			if err != nil {
				t.Fatal(err)
			}
			got, err := curve.Recommend(tc.aim)
			if err != nil {
				t.Fatal(err)
			}
			wantEqual(t, got.Finding, tc.want)
			wantEqual(t, got.Value, tc.value)
		})
	}
}

func TestSplitKeepsEachAuthorOnOneSide(t *testing.T) {
	var observations []observation
	for _, group := range "aabcbdefca" {
		observations = append(observations, observation{string(group), ratio{0, 1}})
	}
	choosing, heldOut := split(observations)
	wantEqual(t, [][]int{choosing.indexes, heldOut.indexes}, [][]int{{0, 1, 3, 5, 7, 8, 9}, {2, 4, 6}})
}

func TestDecisionCurve(t *testing.T) {
	decisions := slices.Repeat([]corpus.Decision{
		{Confidence: 0.71, Status: learn.Rejected}, {Confidence: 0.72, Status: learn.Accepted},
		{Confidence: 0.78, Status: learn.Rejected}, {Confidence: 0.82, Status: learn.Accepted},
	}, 40)
	curve, err := DecisionCurve(decisions, 0.7)
	if err != nil {
		t.Fatal(err)
	}
	wantEqual(t, curve.Points[0].Value, 0.7)
	got, err := curve.Recommend(Aim{Precision, 0.9})
	if err != nil || got.Finding != Confirmed || *got.Value != 0.8 || got.Maximise != Retention || *curve.Points[2].Rates[1].Value != 0.5 {
		t.Errorf("got %+v, %v", got, err)
	}
	if _, err := curve.Recommend(Aim{Recall, 0.5}); err == nil {
		t.Error("decisions were taken to measure recall")
	}
}
