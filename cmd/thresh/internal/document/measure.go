package document

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/thresh/thresh/core/learn"
	"github.com/thresh/thresh/core/prune"
	"github.com/thresh/thresh/corpus"
	"github.com/thresh/thresh/eval"
)

// Figures is everything that a report says about one corpus.
type Figures struct {
	run    *eval.Run
	kind   Kind
	corpus *corpus.Corpus
	lowest float64  // the threshold of sweep
	sweep  eval.Job // learn, with the proposals of every threshold from lowest up

	shortlist *eval.Shortlist
	setAside  *eval.Job
	// Both are empty where prune finds nothing to remove.
	pruning    []eval.Curve
	aggressive *eval.Prune
}

// lowestThreshold is as low as a curve goes, since at zero cues proposes every sentence.
// tune stops there too, so one recording of a semantic extractor serves both.
const lowestThreshold = 0.05

// Measure runs the jobs of opts on c, which must include learn. The cues extractor is
// cross-validated on the [Real] corpus, and on any that its weights were fitted on;
// there the setAside groups are also scored with weights fitted on none of them.
func Measure(ctx context.Context, kind Kind, c *corpus.Corpus, opts eval.Options, setAside []string) (*Figures, error) {
	f := &Figures{kind: kind, corpus: c}
	severalGroups := slices.ContainsFunc(c.Learn, func(t corpus.Transcript) bool { return t.Labels.Group != c.Learn[0].Labels.Group })
	fitted := kind == Real || severalGroups && opts.Weights != nil && opts.Weights.FittedOn == c.LearnHash()
	if fitted && opts.Learn.Extractor.Name() == "cues" {
		if err := f.crossValidate(ctx, &opts, setAside); err != nil {
			return nil, err
		}
	} else if len(setAside) > 0 {
		return nil, errors.New("authors can be set aside only where cues is cross-validated")
	}
	if err := f.measureJobs(ctx, opts); err != nil {
		return nil, err
	}
	if f.run.Prune == nil || f.run.Prune.Pruned == 0 {
		return f, nil
	}
	return f, f.sweepPrune(ctx, opts)
}

// Predicted gives the figures of a run of predictions, made at threshold zero, for a higher one.
func Predicted(kind Kind, c *corpus.Corpus, run *eval.Run, threshold float64) (*Figures, error) {
	f := &Figures{run: run, kind: kind, corpus: c}
	f.raise(threshold)
	return f, run.Err()
}

// raise keeps the run as the sweep, and cuts it at threshold.
func (f *Figures) raise(threshold float64) {
	f.sweep, f.run.Learn, f.run.Settings.Threshold = f.run.Learn, f.run.Learn.At(threshold), threshold
}

// evaluate refuses a run with a failed case, whose figures must not be published.
func (f *Figures) evaluate(ctx context.Context, opts eval.Options) (*eval.Run, error) {
	run, err := eval.Evaluate(ctx, f.corpus, opts)
	if err != nil {
		return nil, err
	}
	return run, run.Err()
}

func (f *Figures) measureJobs(ctx context.Context, opts eval.Options) (err error) {
	threshold, low := opts.Learn.Threshold, *opts.Learn
	f.lowest = min(threshold, lowestThreshold)
	low.Threshold = f.lowest
	if low.Extractor.Method() == learn.MethodSemantic {
		// A model's time costs money, so it runs once, and all else is cut from that run.
		opts.Learn = &low
		if f.run, err = f.evaluate(ctx, opts); err == nil {
			f.raise(threshold)
		}
		return err
	}
	if f.run, err = f.evaluate(ctx, opts); err != nil {
		return err
	}
	low.Explain = false
	sweep, err := f.evaluate(ctx, eval.Options{Learn: &low, Folds: opts.Folds, Progress: opts.Progress})
	if err == nil {
		f.sweep = sweep.Learn
	}
	return err
}

func (f *Figures) crossValidate(ctx context.Context, opts *eval.Options, setAside []string) error {
	folds, err := eval.FoldWeights(ctx, f.corpus, *opts.Learn)
	if err != nil {
		return err
	}
	opts.Folds = folds
	shortlist, err := eval.MeasureShortlist(ctx, f.corpus, *opts.Learn, folds)
	f.shortlist = &shortlist
	if err != nil || len(setAside) == 0 {
		return err
	}

	for _, group := range setAside {
		if folds[group] == nil {
			return fmt.Errorf("%s has no group %q to set aside", f.corpus.Name, group)
		}
	}
	weights, err := eval.Fit(ctx, f.corpus, *opts.Learn, setAside...)
	if err != nil {
		return err
	}
	unseen, blind := *f.corpus, *opts.Learn
	unseen.Learn = slices.DeleteFunc(slices.Clone(unseen.Learn), func(t corpus.Transcript) bool { return !slices.Contains(setAside, t.Labels.Group) })
	blind.Extractor = learn.Cues(weights)
	run, err := eval.Evaluate(ctx, &unseen, eval.Options{Learn: &blind})
	if err != nil {
		return err
	}
	f.setAside = &run.Learn
	return run.Err()
}

func (f *Figures) sweepPrune(ctx context.Context, opts eval.Options) error {
	for _, setting := range []string{"prune.keep_recent", "prune.min_length"} {
		curve, err := eval.Sweep(ctx, f.corpus, opts, setting)
		if err != nil {
			return err
		}
		f.pruning = append(f.pruning, curve)
	}
	aggressive, err := prune.Preset("aggressive")
	if err != nil {
		return err
	}
	run, err := f.evaluate(ctx, eval.Options{Prune: &aggressive, Progress: opts.Progress})
	if err == nil {
		f.aggressive = run.Prune
	}
	return err
}
