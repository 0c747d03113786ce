package eval

import (
	"context"
	"runtime"

	"golang.org/x/sync/errgroup"

	"github.com/thresh/thresh/core/learn"
	"github.com/thresh/thresh/core/prune"
	"github.com/thresh/thresh/core/status"
	"github.com/thresh/thresh/corpus"
)

// Options say which jobs to evaluate, and how. A job with nil settings is left out.
type Options struct {
	// Learn's Fallback is never used: here a failure is the case's error. Explain
	// gives each miss its reason, and takes longer.
	Learn  *learn.Options
	Status *status.Config
	Prune  *prune.Settings

	// Weights are those that the extractor was made with, if any, for the signature
	// and for [Run.InSample].
	Weights *learn.Weights
	// Folds, from [FoldWeights], cross-validates: each transcript is read by cues
	// with its group's weights, in place of Learn's extractor.
	Folds map[string]*learn.Weights

	Ablation bool   // also fill in [Run.Ablation]
	Thresh   string // the version of thresh, for [Signature.Thresh]
	Progress func() // if not nil, called after each reading of a transcript, from any goroutine
}

// Evaluate runs the jobs on c. A case that fails is recorded and the rest go on, so
// check [Run.Err] before trusting the figures.
func Evaluate(ctx context.Context, c *corpus.Corpus, opts Options) (*Run, error) {
	run := newRun(c, opts.settings())
	run.Signature.Thresh = opts.Thresh
	if opts.Learn != nil {
		run.Learn = jobOf(learnCases(ctx, c.Learn, opts))
		run.InSample = opts.inSample(c)
		if opts.Ablation && len(c.Learn) > 0 && run.Err() == nil {
			run.Ablation = ablate(ctx, c.Learn, opts)
		}
	}
	if opts.Status != nil {
		run.Status = jobOf(statusCases(c.Status, *opts.Status))
		run.StatusReplay = replayStatus(c.Status, *opts.Status)
	}
	if opts.Prune != nil && run.Err() == nil {
		cases, _, err := pruneCases(ctx, c.Learn, opts)
		if err != nil {
			return nil, err
		}
		if len(cases) > 0 {
			run.Prune = new(sumPrune(cases))
		}
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	return run, nil
}

func newRun(c *corpus.Corpus, settings Settings) *Run {
	return &Run{
		Version: runVersion, Corpus: c.Name, Settings: settings,
		Signature: Signature{Corpus: c.Hash(), Settings: hashOf(settings), Seed: seed},
		Learn:     jobOf(nil), Status: jobOf(nil),
	}
}

func (o Options) settings() Settings {
	s := Settings{Status: o.Status, Prune: o.Prune}
	if l := o.Learn; l != nil && l.Extractor != nil {
		s.Extractor, s.Threshold, s.JSONThreshold, s.MaxChars = l.Extractor.Name(), l.Threshold, l.JSONThreshold, l.MaxChars
		s.CrossValidated = o.Folds != nil
		if o.Weights != nil && !s.CrossValidated {
			s.Weights = hashOf(o.Weights)
		}
	}
	return s
}

func (o Options) inSample(c *corpus.Corpus) bool {
	return o.Folds == nil && o.Weights != nil && o.Weights.FittedOn == c.LearnHash()
}

// withLearn returns o with a changed copy of its settings for learn.
func (o Options) withLearn(change func(*learn.Options)) Options {
	o.Learn = new(*o.Learn)
	change(o.Learn)
	return o
}

// eachTranscript gives work's results in order, using every core. Once ctx is done
// the remaining ones are zero.
func eachTranscript[T any](ctx context.Context, transcripts []corpus.Transcript, opts Options, work func(corpus.Transcript) T) []T {
	results := make([]T, len(transcripts))
	var workers errgroup.Group
	workers.SetLimit(runtime.GOMAXPROCS(0))
	for i, t := range transcripts {
		workers.Go(func() error {
			if ctx.Err() == nil {
				results[i] = work(t)
			}
			if opts.Progress != nil {
				opts.Progress()
			}
			return nil
		})
	}
	_ = workers.Wait() // no worker fails
	return results
}
