package eval

import (
	"strings"
	"testing"

	"github.com/thresh/thresh/core/config"
	"github.com/thresh/thresh/core/learn"
	"github.com/thresh/thresh/core/prune"
)

const plantedGarbage = "The build is green today."

// flawedUpTo makes the first authors miss the rule and get garbage instead.
func flawedUpTo(n int) func(int) map[string]float64 {
	return func(author int) map[string]float64 {
		if author < n {
			return map[string]float64{plantedGarbage: 0.9}
		}
		return flawless(author)
	}
}

func TestGate(t *testing.T) {
	c := ruleCorpus(t, 10)
	good, flawed := mustEvaluate(t, c, proposing(flawless)), mustEvaluate(t, c, proposing(flawedUpTo(2)))
	silent := mustEvaluate(t, c, proposing(func(int) map[string]float64 { return map[string]float64{} }))
	broken := mustEvaluate(t, c, proposing(func(author int) map[string]float64 {
		return map[bool]map[string]float64{true: flawless(author)}[author != 3]
	}))
	elsewhere := mustEvaluate(t, ruleCorpus(t, 9), proposing(flawless))

	precision := func(floor float64) config.Floors { return config.Floors{MinPrecision: &floor} }
	floors := func(f config.Floors) Demands { return Demands{Learn: f} }
	slice := func(by, name string) Demands {
		return Demands{Slices: []config.Slice{{By: by, Name: name, Floors: precision(0.5)}}}
	}
	for _, tc := range []struct {
		name    string
		run     *Run
		demands Demands
		want    Outcome
	}{
		{"on the floor", flawed, floors(precision(0.8)), Passed},
		{"under the floor", flawed, floors(precision(0.81)), Failed},
		{"under the recall floor", flawed, floors(config.Floors{MinRecall: new(0.81)}), Failed},
		{"lower bound met", good, Demands{Learn: precision(0.7), LowerBound: true}, Passed},
		{"too small to prove", good, Demands{Learn: precision(0.8), LowerBound: true}, Failed},
		{"no output", silent, floors(config.Floors{MinRecall: new(0.0)}), Failed},
		{"no output, as before", silent, Demands{Baseline: silent}, Failed},
		{"a failed case", broken, floors(precision(0)), Unjudged},
		{"no cases", &Run{}, floors(precision(0)), Unjudged},
		{"no demands", good, Demands{}, Unjudged},
		{"floors for an absent job", good, Demands{Status: precision(0)}, Unjudged},
		{"every author", good, slice("author", ""), Passed},
		{"one bad author among all", flawed, slice("author", ""), Failed},
		{"a named good author", flawed, slice("group", "g05"), Passed},
		{"an absent author", good, slice("author", "nobody"), Unjudged},
		{"an unknown cut", good, slice("colour", ""), Unjudged},
		{"as the baseline", good, Demands{Baseline: good}, Passed},
		{"over the baseline", good, Demands{Baseline: flawed}, Passed},
		{"under the baseline", flawed, Demands{Baseline: good}, Failed},
		{"within the tolerance", flawed, Demands{Baseline: good, Tolerance: 0.2}, Passed},
		{"another corpus's baseline", good, Demands{Baseline: elsewhere}, Unjudged},
		{"a broken baseline", good, Demands{Baseline: broken}, Unjudged},
		{"a silent baseline", good, Demands{Baseline: silent}, Unjudged},
	} {
		if got := Gate(tc.run, tc.demands); got.Outcome != tc.want {
			t.Errorf("%s: got %+v, want %s", tc.name, got, tc.want)
		}
	}
}

// The regression is one that a change to the readers could cause: speakers are confused.
func TestGateCatchesARealRegression(t *testing.T) {
	c, opts := mustBundled(t), Options{Learn: new(learn.DefaultOptions())}
	baseline := mustEvaluate(t, c, opts)
	regressed := mustEvaluate(t, c, opts.withLearn(func(o *learn.Options) { o.AnySpeaker = true }))
	learnFloors, _ := BundledFloors()
	wantEqual(t, Gate(regressed, Demands{Learn: learnFloors}).Outcome, Failed)
	if got := Gate(regressed, Demands{Baseline: baseline}); got.Outcome != Failed || len(got.Flips) == 0 {
		t.Errorf("against the baseline: %s, with %d flips", got.Outcome, len(got.Flips))
	}
}

func TestGateDemandsExactRestores(t *testing.T) {
	settings, err := prune.Preset("default")
	if err != nil {
		t.Fatal(err)
	}
	run := mustEvaluate(t, mustBundled(t), Options{Prune: &settings})
	if got := Gate(run, Demands{}); got.Outcome != Passed || run.Prune.Pruned == 0 {
		t.Fatalf("with %d pruned: %+v", run.Prune.Pruned, got)
	}
	damaged := &run.Prune.Cases[2]
	damaged.RoundTrips = 0
	run.Prune = new(sumPrune(run.Prune.Cases))
	if got := Gate(run, Demands{}); got.Outcome != Failed || !strings.HasSuffix(got.Checks[0].Detail, damaged.Name) {
		t.Errorf("with %s damaged: %+v", damaged.Name, got)
	}
}

func TestCompare(t *testing.T) {
	recall := func(authors, flawedBefore, flawedAfter int) (Difference, []Flip) {
		c := ruleCorpus(t, authors)
		comparison, err := Compare(mustEvaluate(t, c, proposing(flawedUpTo(flawedBefore))), mustEvaluate(t, c, proposing(flawedUpTo(flawedAfter))))
		if err != nil {
			t.Fatal(err)
		}
		return comparison.Differences[1], comparison.Flips
	}
	one, flips := recall(40, 20, 21)
	wantEqual(t, flips, []Flip{{"learn", Lost, "t20", 0, plantedRule}, {"learn", NewGarbage, "t20", 0, plantedGarbage}})
	// The runs' own intervals overlap widely, so only pairing can see these six.
	six, _ := recall(40, 20, 26)
	back, _ := recall(40, 26, 20)
	few, _ := recall(3, 0, 2)
	wantEqual(t, []bool{one.Worse(), six.Worse(), back.Worse(), few.Worse()}, []bool{false, true, false, false})
	wantEqual(t, []bool{six.Better(), back.Better(), few.Interval == nil}, []bool{false, true, true})
}
