package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"github.com/thresh/thresh/core/config"
	"github.com/thresh/thresh/core/learn"
	"github.com/thresh/thresh/corpus"
	"github.com/thresh/thresh/eval"
)

var allJobs = []string{"learn", "status", "prune"}

// harnessFlags say what to score. eval, gate, tune and report share them.
type harnessFlags struct {
	extractorFlags
	predictions   string
	crossValidate bool
}

func (f *harnessFlags) register(cmd *cobra.Command) {
	f.extractorFlags.register(cmd)
	cmd.Flags().StringVar(&f.predictions, "predictions", "", "score the output in `FILE`, made elsewhere, and run no extractor")
	cmd.Flags().BoolVar(&f.crossValidate, "cross-validate", false, "score each author with cues fitted on the corpus's other authors")
	cmd.MarkFlagsMutuallyExclusive("cross-validate", "weights")
	for _, other := range []string{"extractor", "weights", "record", "replay", "cross-validate"} {
		cmd.MarkFlagsMutuallyExclusive("predictions", other)
	}
}

// loadCorpus loads the folder that args names, or else the bundled corpus.
func (a *app) loadCorpus(args []string) (*corpus.Corpus, error) {
	if len(args) == 0 {
		return corpus.Bundled()
	}
	if args[0] == "" {
		return nil, errors.New("the corpus's path is empty; leave it out for the bundled corpus")
	}
	c, err := corpus.Load(os.DirFS(args[0]), args[0])
	if err != nil {
		folder := filepath.Clean(args[0])
		if part := filepath.Base(folder); part == "learn" || part == "status" {
			err = fmt.Errorf("%w; a corpus is the folder that holds %s/, so try %s", err, part, filepath.Dir(folder))
		}
		return nil, err
	}
	for _, path := range c.Unlabelled {
		a.warnf("%s has no label file, and is left out", path)
	}
	return c, nil
}

// evalOptions sets the named jobs up as the flags and the settings say.
func (f *harnessFlags) evalOptions(ctx context.Context, c *corpus.Corpus, settings config.Settings, jobs []string) (eval.Options, error) {
	opts := eval.Options{Thresh: f.cmd.Root().Version}
	for _, job := range jobs {
		switch job {
		case "learn":
		case "status":
			opts.Status = &settings.Status
		case "prune":
			opts.Prune = &settings.Prune
		default:
			return opts, fmt.Errorf("--jobs: %q is not learn, status or prune", job)
		}
	}
	learnOptions, err := f.harnessOptions(settings.Learn)
	if err != nil || !slices.Contains(jobs, "learn") {
		return opts, err
	}
	learnOptions.Explain = true
	opts.Learn = &learnOptions
	switch name := learnOptions.Extractor.Name(); {
	case f.crossValidate && name != "cues":
		err = fmt.Errorf("--cross-validate is for cues, which is fitted, and not for %s", name)
	case f.crossValidate:
		opts.Folds, err = eval.FoldWeights(ctx, c, learnOptions)
	case name == "cues" || name == "llm":
		if opts.Weights, err = f.loadWeights(settings.Learn); opts.Weights == nil {
			opts.Weights = learn.DefaultWeights()
		}
	}
	return opts, err
}

// evaluate runs the jobs, or scores the predictions, and warns of what the figures hide.
func (a *app) evaluate(ctx context.Context, c *corpus.Corpus, f *harnessFlags, opts eval.Options) (*eval.Run, error) {
	if f.predictions != "" {
		run, err := a.scorePredictions(ctx, c, f, f.predictionsThreshold())
		if err == nil {
			run.Signature.Thresh = opts.Thresh
		}
		return run, err
	}
	stop := a.showProgress(&opts)
	run, err := eval.Evaluate(ctx, c, opts)
	stop()
	if err != nil {
		return nil, err
	}
	a.warnAboutCases(run.Learn.Cases)
	return run, nil
}

// warnAboutCases prints the first warnings, so that a large corpus does not bury its figures.
func (a *app) warnAboutCases(cases []eval.Case) {
	const shown = 5
	var warnings []string
	for _, c := range cases {
		warnings = append(warnings, c.Warnings...)
	}
	for _, warning := range warnings[:min(len(warnings), shown)] {
		a.warnf("%s", warning)
	}
	if more := len(warnings) - shown; more > 0 {
		a.warnf("and %d more, which --json gives with each case", more)
	}
}

func (a *app) scorePredictions(ctx context.Context, c *corpus.Corpus, f *harnessFlags, threshold float64) (*eval.Run, error) {
	predictions, err := readInput(a, f.predictions, func(r io.Reader, name string) ([]corpus.Prediction, error) {
		return corpus.ReadPredictions(r, name, c)
	})
	if err != nil {
		return nil, err
	}
	return eval.ScorePredictions(ctx, c, predictions, threshold)
}

// predictionsThreshold is 0 unless given, since another program's confidences are on
// a scale of its own.
func (f *harnessFlags) predictionsThreshold() float64 {
	if f.cmd.Flags().Changed("threshold") {
		return f.threshold
	}
	return 0
}

// showProgress counts the transcripts read until stop is called.
func (a *app) showProgress(opts *eval.Options) (stop func()) {
	spinner := a.progress(unknownTotal, "transcripts read")
	opts.Progress = func() { _ = spinner.Add(1) }
	return func() { _ = spinner.Finish() }
}
