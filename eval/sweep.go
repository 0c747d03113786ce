package eval

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/thresh/thresh/core/learn"
	"github.com/thresh/thresh/core/prune"
	"github.com/thresh/thresh/core/status"
	"github.com/thresh/thresh/core/transcript"
	"github.com/thresh/thresh/corpus"
)

const thresholdSetting = "learn.threshold"

type sweep struct {
	setting string
	run     func(context.Context, *corpus.Corpus, Options) (Curve, error)
}

var sweeps = []sweep{
	{thresholdSetting, sweepThreshold},
	{"learn.json_threshold", sweepJSONThreshold},
	{"status.max_length", sweepStatus(func(c *status.Config) *int { return &c.MaxLength }, 20, 30, 40, 50, 60, 70, 80, 100, 120)},
	{"status.min_length", sweepStatus(func(c *status.Config) *int { return &c.MinLength }, 0, 5, 10, 15, 20, 25, 30, 40)},
	{"status.min_words", sweepStatus(func(c *status.Config) *int { return &c.MinWords }, 1, 2, 3, 4, 5, 6, 8)},
	{"prune.keep_recent", sweepPrune(func(r *prune.Rule) *int { return &r.KeepRecent }, 0, 1, 2, 3, 5, 8, 12, 20, 30, 50)},
	{"prune.keep_chars", sweepPrune(func(r *prune.Rule) *int { return &r.KeepChars }, 0, 50, 100, 200, 400, 800, 1600)},
	{"prune.min_length", sweepPrune(func(r *prune.Rule) *int { return &r.MinLength }, 100, 200, 500, 1000, 2000, 5000, 10000, 20000)},
}

// Tunable returns the settings that [Sweep] knows, each as "job.key".
func Tunable() []string {
	var names []string
	for _, s := range sweeps {
		names = append(names, s.setting)
	}
	return names
}

// Sweep measures a range of values of one setting, the value in opts among them.
// opts must have the settings of that setting's job. A case that fails is an error.
func Sweep(ctx context.Context, c *corpus.Corpus, opts Options, setting string) (Curve, error) {
	i := slices.IndexFunc(sweeps, func(s sweep) bool { return s.setting == setting })
	if i < 0 {
		return Curve{}, fmt.Errorf("%q cannot be tuned; choose from %s", setting, strings.Join(Tunable(), ", "))
	}
	job, _, _ := strings.Cut(setting, ".")
	if job == "learn" && opts.Learn == nil || job == "status" && opts.Status == nil || job == "prune" && opts.Prune == nil {
		return Curve{}, fmt.Errorf("the options have no settings for %s", job)
	}
	if job == "status" && len(c.Status) == 0 || job != "status" && len(c.Learn) == 0 {
		return Curve{}, fmt.Errorf("%s has no cases for %s", c.Name, job)
	}
	curve, err := sweeps[i].run(ctx, c, opts)
	curve.Setting = setting
	return curve, cmp.Or(ctx.Err(), err)
}

// sweepValues measures each of the values, and the current one, in ascending order.
func sweepValues(current int, values []int, measure func(value int) (Point, error)) (Curve, error) {
	curve := Curve{Current: float64(current)}
	for _, value := range slices.Compact(slices.Sorted(slices.Values(append([]int{current}, values...)))) {
		point, err := measure(value)
		if err != nil {
			return Curve{}, err
		}
		curve.Points = append(curve.Points, point)
	}
	return curve, nil
}

func sweepThreshold(ctx context.Context, c *corpus.Corpus, opts Options) (Curve, error) {
	current := opts.Learn.Threshold
	opts = opts.withLearn(func(o *learn.Options) { o.Threshold, o.Explain = thresholds(0, current)[0], false })
	opts.Status, opts.Prune, opts.Ablation = nil, nil, false
	run, err := Evaluate(ctx, c, opts)
	if err != nil {
		return Curve{}, err
	}
	return ThresholdCurve(run, current)
}

// sweepJSONThreshold changes what the extractor is given. That is the same for most
// values in most transcripts, and the extractor runs once on each distinct input.
func sweepJSONThreshold(ctx context.Context, c *corpus.Corpus, opts Options) (Curve, error) {
	type memo struct {
		input  string
		result Case
	}
	last := map[string]*memo{}
	for _, t := range c.Learn {
		last[t.Name] = &memo{}
	}
	curve, err := sweepValues(opts.Learn.JSONThreshold, []int{20, 50, 100, 200, 400, 800, 1600, 5000}, func(value int) (Point, error) {
		varied := opts.withLearn(func(o *learn.Options) { o.JSONThreshold, o.Explain = value, false })
		cases := eachTranscript(ctx, c.Learn, opts, func(t corpus.Transcript) Case {
			if input, m := inputHash(ctx, t, *varied.Learn), last[t.Name]; input != m.input {
				*m = memo{input, learnCase(ctx, t, varied)}
			}
			return last[t.Name].result
		})
		return scorePoint(float64(value), cases), caseErrors(cases)
	})
	curve.InSample = opts.inSample(c)
	return curve, err
}

// inputHash identifies all the prose that an extractor would be given.
func inputHash(ctx context.Context, t corpus.Transcript, opts learn.Options) string {
	var input string
	opts.Fallback, opts.Recordings, opts.MaxChars = nil, nil, wholeTranscript
	opts.Extractor = learn.Semantic("probe", func(_ context.Context, prose string, _ float64) ([]byte, error) {
		input = prose
		return []byte(`{"ok": true, "learnings": []}`), nil
	})
	// A transcript that cannot be read fails again for the real extractor, which reports it.
	_ = t.Read(func(r *transcript.Reader) error {
		_, err := learn.Extract(ctx, r, opts)
		return err
	})
	return hashOf(input)
}

// wholeTranscript is a value of [learn.Options.MaxChars] that cuts nothing.
const wholeTranscript = math.MaxInt32 / utf8.UTFMax

func sweepStatus(field func(*status.Config) *int, values ...int) func(context.Context, *corpus.Corpus, Options) (Curve, error) {
	return func(_ context.Context, c *corpus.Corpus, opts Options) (Curve, error) {
		with := func(value int) status.Config {
			varied := *opts.Status
			*field(&varied) = value
			return varied
		}
		valid := slices.DeleteFunc(slices.Clone(values), func(value int) bool { return with(value).Validate() != nil })
		return sweepValues(*field(opts.Status), valid, func(value int) (Point, error) {
			return scorePoint(float64(value), statusCases(c.Status, with(value))), nil
		})
	}
}

// sweepPrune gives every rule the same value. The first rule's counts as the current one.
func sweepPrune(field func(*prune.Rule) *int, values ...int) func(context.Context, *corpus.Corpus, Options) (Curve, error) {
	return func(ctx context.Context, c *corpus.Corpus, opts Options) (Curve, error) {
		settings := *opts.Prune
		if len(settings.Rules) == 0 {
			return Curve{}, errors.New("the settings have no prune rules to tune")
		}
		settings.Rules, opts.Prune = slices.Clone(settings.Rules), &settings
		return sweepValues(*field(&settings.Rules[0]), values, func(value int) (Point, error) {
			for i := range settings.Rules {
				*field(&settings.Rules[i]) = value
			}
			cases, groups, err := pruneCases(ctx, c.Learn, opts)
			if err == nil && len(cases) == 0 {
				err = fmt.Errorf("%s has no transcript that can be pruned", c.Name)
			}
			var harm, savings []observation
			for i, measured := range cases {
				harm = append(harm, observation{groups[i], ratioOf(measured.Harmed, measured.Calls)})
				savings = append(savings, observation{groups[i], ratioOf(measured.Chars.Before-measured.Chars.After, measured.Chars.Before)})
			}
			return Point{float64(value), [2]Rate{rateOf(Harm, harm), rateOf(Savings, savings)}}, err
		})
	}
}
