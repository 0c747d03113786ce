package eval

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/thresh/thresh/core/learn"
	"github.com/thresh/thresh/corpus"
)

func TestMatches(t *testing.T) {
	for _, tc := range []struct {
		output, label string
		want          bool
	}{
		{"a b c d e f g x y z", "a b c d e f g h i j", true}, // exactly 70%
		{"a b c d e f w x y z", "a b c d e f g h i j", false},
		{"x a x b x c x x x x", "A, b-c!", true},
		{"c b a", "a b c", false},
		{"use pnpm", "always use pnpm here", false}, // only a short label lowers the three words
		{"please use pnpm now", "Use pnpm", true},
		{"ÜBER größe 2", "über GRÖßE 2", true},
		{"", "", false},
	} {
		if got := matches(tc.output, tc.label); got != tc.want {
			t.Errorf("matches(%q, %q) = %v", tc.output, tc.label, got)
		}
	}
}

func judgedSample() Job {
	transcript := corpus.Transcript{Labels: corpus.Labels{Group: "g", Learnings: []corpus.Learning{
		{ID: "a", Type: learn.Pattern, Grade: corpus.Keep, Gist: "a1 a2 a3", Quotes: []corpus.Quote{{Line: 1, Text: "q1 q2 q3"}}},
		{ID: "b", Type: learn.Insight, Grade: corpus.Keep, Gist: "b1 b2 b3"},
		{ID: "c", Type: learn.Insight, Grade: corpus.Keep, Gist: "c1 c2 c3"},
		{ID: "f", Type: learn.Insight, Grade: corpus.Fine, Gist: "f1 f2 f3"},
	}}}
	return jobOf([]Case{
		judgeLearn(transcript, []Output{
			{Text: "a1 a2 a3 b1 b2 b3 f1 f2 f3", Type: learn.Pattern, Confidence: 0.6},
			{Text: "q1 q2 q3", Type: learn.Pattern, Confidence: 0.9},
			{Text: "f1 f2 f3", Type: learn.Insight, Confidence: 0.9},
			{Text: "x y z", Type: learn.Pattern, Confidence: 0.7},
		}),
		judgeLearn(corpus.Transcript{}, []Output{{Text: "a1 a2 a3", Type: learn.Pattern, Confidence: 0.5}}),
	})
}

func verdictsOf(c Case) (verdicts []Verdict) {
	for _, o := range c.Outputs {
		verdicts = append(verdicts, o.Verdict)
	}
	return verdicts
}

func wantEqual[T any](t *testing.T, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got)\n%s", diff)
	}
}

func TestLearnScoring(t *testing.T) {
	job := judgedSample()
	wantEqual(t, verdictsOf(job.Cases[0]), []Verdict{Found, Repeat, Fine, Garbage})
	wantEqual(t, job.Counts, Counts{Found: 2, Wanted: 3, Garbage: 2, Neutral: 2})
	wantEqual(t, []float64{*job.Precision, *job.Recall, *job.F1}, []float64{0.5, 2.0 / 3, 4.0 / 7})

	byType := job.Slices(ByType)
	wantEqual(t, []Counts{byType[0].Counts, byType[1].Counts}, []Counts{{1, 2, 0, 1}, {1, 1, 2, 1}})

	raised := job.At(0.7)
	wantEqual(t, verdictsOf(raised.Cases[0]), []Verdict{Found, Fine, Garbage})
	wantEqual(t, raised.Counts, Counts{Found: 1, Wanted: 3, Garbage: 1, Neutral: 1})
	wantEqual(t, raised.Cases[0].Labels[1].Reason, "below_threshold")
	wantEqual(t, job, judgedSample())

	if silent := job.At(1); silent.Precision != nil || silent.PrecisionInterval != nil || *silent.Recall != 0 {
		t.Errorf("with no output the score is %+v", silent.Score)
	}
}

func TestIntervalsRespectAuthorsAndSmallSamples(t *testing.T) {
	// The same 100 hits and 100 misses, spread evenly or all-or-nothing over ten authors.
	var even, uneven []Case
	for i := range 200 {
		group := fmt.Sprint(i % 10)
		even = append(even, Case{Group: group, Counts: Counts{Found: i / 10 % 2, Wanted: 1}})
		uneven = append(uneven, Case{Group: group, Counts: Counts{Found: i % 2, Wanted: 1}})
	}
	wantEqual(t, scoreOf(even).RecallInterval, &Interval{0.431361, 0.568639}) // Wilson's
	wantEqual(t, scoreOf(uneven).RecallInterval, &Interval{0.2, 0.8})         // the binomial's, on ten
	wantEqual(t, scoreOf([]Case{{Counts: Counts{Found: 5, Wanted: 5}}}).PrecisionInterval, &Interval{0.565518, 1})
}

func TestIntervalsCoverTheTrueRate(t *testing.T) {
	const trials, authors, each = 200, 30, 8
	random, covered := rand.New(rand.NewPCG(1, 2)), 0
	for range trials {
		var observations []observation
		for author := range authors {
			hits := math.Round(random.Float64() * each) // authors differ widely around one half
			observations = append(observations, observation{fmt.Sprint(author), ratio{hits, each}})
		}
		if _, interval := estimate(observations); interval.Low <= 0.5 && 0.5 <= interval.High {
			covered++
		}
	}
	if share := float64(covered) / trials; share < 0.9 || share > 0.99 {
		t.Errorf("95%% intervals covered the true rate in %.3f of the trials", share)
	}
}
