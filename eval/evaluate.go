package eval

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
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
	// ByGroup cross-validates: a transcript is read by its group's extractor, which
	// must have been fitted without that group.
	ByGroup map[string]learn.Extractor

	Ablation bool   // also fill in [Run.Ablation]
	Thresh   string // the version to sign the run with
	Progress func() // if not nil, called after each reading of a transcript, from any goroutine
}

// Evaluate runs the jobs on c. A case that fails is recorded and the rest go on, so
// check [Run.Err] before trusting the figures.
func Evaluate(ctx context.Context, c *corpus.Corpus, opts Options) (*Run, error) {
	run := newRun(c, opts.settings(), opts.Thresh)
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
			run.Prune = new(SumPrune(cases))
		}
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	return run, nil
}

func newRun(c *corpus.Corpus, settings Settings, thresh string) *Run {
	return &Run{
		Version: runVersion, Corpus: c.Name, Settings: settings,
		Signature: Signature{thresh, c.Hash(), hashOf(settings), seed},
		Learn:     jobOf(nil), Status: jobOf(nil),
	}
}

func (o Options) settings() Settings {
	s := Settings{Status: o.Status, Prune: o.Prune}
	if l := o.Learn; l != nil && l.Extractor != nil {
		s.Extractor, s.Threshold, s.JSONThreshold, s.MaxChars = l.Extractor.Name(), l.Threshold, l.JSONThreshold, l.MaxChars
		if s.CrossValidated = o.ByGroup != nil; o.Weights != nil && !s.CrossValidated {
			s.Weights = hashOf(o.Weights)
		}
	}
	return s
}

func (o Options) inSample(c *corpus.Corpus) bool {
	return o.ByGroup == nil && o.Weights != nil && o.Weights.FittedOn == c.LearnHash()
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

// pruneCases measures the transcripts whose format can be pruned, and gives the group of each.
func pruneCases(ctx context.Context, transcripts []corpus.Transcript, opts Options) (cases []PruneCase, groups []string, err error) {
	type outcome struct {
		measured PruneCase
		err      error
	}
	outcomes := eachTranscript(ctx, transcripts, opts, func(t corpus.Transcript) outcome {
		file, err := t.Open()
		if err != nil {
			return outcome{err: err}
		}
		defer file.Close()
		data, err := io.ReadAll(file)
		if err != nil {
			return outcome{err: fmt.Errorf("%s: %w", t.Path, err)}
		}
		measured, err := MeasurePrune(t.Name, data, *opts.Prune)
		return outcome{measured, err}
	})
	for i, o := range outcomes {
		if !errors.Is(o.err, prune.ErrUnsupported) {
			cases, groups, err = append(cases, o.measured), append(groups, transcripts[i].Labels.Group), cmp.Or(err, o.err)
		}
	}
	return cases, groups, err
}

// ScorePredictions scores output that was made elsewhere, from the given confidence
// up. Status is left out unless it has a prediction, and learn if only status has.
func ScorePredictions(ctx context.Context, c *corpus.Corpus, predictions []corpus.Prediction, threshold float64, thresh string) (*Run, error) {
	proposals, statuses := map[string][]Output{}, map[string]string{}
	for _, p := range predictions {
		if p.Block != "" {
			statuses[p.Block] = p.Content
			continue
		}
		confidence := *cmp.Or(p.Confidence, new(1.0))
		proposals[p.Case] = append(proposals[p.Case], Output{Text: p.Content, Line: p.Line, Type: p.Type, Confidence: confidence})
	}
	run := newRun(c, Settings{Extractor: "predictions", Threshold: threshold}, thresh)
	if len(proposals) > 0 || len(statuses) == 0 {
		cases := eachTranscript(ctx, c.Learn, Options{}, func(t corpus.Transcript) Case { return predictedCase(t, proposals[t.Name]) })
		run.Learn = jobOf(casesAt(cases, threshold))
	}
	if len(statuses) > 0 {
		var cases []Case
		for _, b := range c.Status {
			cases = append(cases, judgeStatus(b, cmp.Or(statuses[b.ID], status.Thinking)))
		}
		run.Status = jobOf(cases)
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	return run, nil
}
