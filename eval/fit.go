package eval

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/thresh/thresh/core/learn"
	"github.com/thresh/thresh/core/text"
	"github.com/thresh/thresh/core/transcript"
	"github.com/thresh/thresh/corpus"
)

// Fit fits the weights of the cues extractor to the labels of c, less the given groups.
func Fit(ctx context.Context, c *corpus.Corpus, opts learn.Options, without ...string) (*learn.Weights, error) {
	examples, err := examplesOf(ctx, c, opts)
	if err != nil {
		return nil, err
	}
	weights := fitWeights(examples, without)
	if len(without) == 0 {
		weights.FittedOn = c.LearnHash()
	}
	return weights, nil
}

// FoldWeights gives each group of c the weights that are fitted on all the others.
func FoldWeights(ctx context.Context, c *corpus.Corpus, opts learn.Options) (map[string]*learn.Weights, error) {
	examples, err := examplesOf(ctx, c, opts)
	if err != nil {
		return nil, err
	}
	firsts := slices.Clone(c.Learn) // one transcript stands for each group
	folds := map[string]*learn.Weights{}
	firsts = slices.DeleteFunc(firsts, func(t corpus.Transcript) bool {
		_, seen := folds[t.Labels.Group]
		folds[t.Labels.Group] = nil
		return seen
	})
	if len(firsts) < 2 {
		return nil, fmt.Errorf("%s: cross-validation needs transcripts of two groups or more", c.Name)
	}
	for i, weights := range eachTranscript(ctx, firsts, Options{}, func(t corpus.Transcript) *learn.Weights {
		return fitWeights(examples, []string{t.Labels.Group})
	}) {
		folds[firsts[i].Labels.Group] = weights
	}
	return folds, ctx.Err()
}

// Shortlist is how well cues chooses the sentences that the llm extractor sends.
type Shortlist struct {
	Sentences int `json:"sentences"` // of the person and the agent, headings and fragments included
	Listed    int `json:"listed"`
	Wanted    int `json:"wanted"` // keep learnings
	Held      int `json:"held"`   // those that a listed sentence matches
}

// MeasureShortlist shortlists each transcript with its group's weights, as from [FoldWeights].
func MeasureShortlist(ctx context.Context, c *corpus.Corpus, opts learn.Options, folds map[string]*learn.Weights) (Shortlist, error) {
	var total Shortlist
	for _, t := range c.Learn {
		weights := folds[t.Labels.Group]
		sentences, err := sentencesOf(ctx, t, opts, weights)
		if err != nil {
			return total, err
		}
		var listed []Output
		for _, s := range sentences {
			if s.Confidence >= weights.Shortlist && s.Reason == learn.BelowThreshold {
				listed = append(listed, Output{Text: s.Text})
			}
		}
		counts := judgeLearn(t, listed).Counts
		total = Shortlist{total.Sentences + len(sentences), total.Listed + len(listed), total.Wanted + counts.Wanted, total.Held + counts.Found}
	}
	return total, nil
}

// sentencesOf returns every sentence that cues sees. None is proposed, so none is merged away.
func sentencesOf(ctx context.Context, t corpus.Transcript, opts learn.Options, weights *learn.Weights) ([]learn.Candidate, error) {
	opts.Extractor, opts.Explain, opts.Threshold = learn.Cues(weights), true, 2
	var result learn.Result
	err := t.Read(func(r *transcript.Reader) (err error) {
		result, err = learn.Extract(ctx, r, opts)
		return err
	})
	return slices.DeleteFunc(result.Candidates, func(c learn.Candidate) bool {
		return c.Reason == learn.NotSpoken || c.Reason == learn.Structured
	}), err
}

// example is a sentence with what the labels say of it.
type example struct {
	group    string
	byAgent  bool
	features []int   // indexes into the speaker's featureNames; none for a fragment
	isLesson bool    // it matches a label
	weight   float64 // how much it counts
}

// fineWeight makes a debatable learning a weak positive.
const fineWeight = 0.5

func examplesOf(ctx context.Context, c *corpus.Corpus, opts learn.Options) ([]example, error) {
	if !slices.ContainsFunc(c.Learn, func(t corpus.Transcript) bool { return len(t.Labels.Learnings) > 0 }) {
		return nil, fmt.Errorf("%s: there is no labelled learning to fit to", c.Name)
	}
	type outcome struct {
		examples []example
		err      error
	}
	prior := learn.PriorWeights()
	personNames, agentNames := featureNames(prior.Person), featureNames(prior.Agent)
	var all []example
	problems := []error{}
	for _, o := range eachTranscript(ctx, c.Learn, Options{}, func(t corpus.Transcript) (o outcome) {
		var sentences []learn.Candidate
		sentences, o.err = sentencesOf(ctx, t, opts, prior)
		weigh := weigher(t.Labels.Learnings)
		for _, s := range sentences {
			e, names := example{group: t.Labels.Group, byAgent: s.Speaker == transcript.Agent}, personNames
			if e.byAgent {
				names = agentNames
			}
			for _, f := range s.Features {
				if i, ok := slices.BinarySearch(names, f.Name); ok {
					e.features = append(e.features, i)
				}
			}
			e.isLesson, e.weight = weigh(s)
			o.examples = append(o.examples, e)
		}
		return o
	}) {
		all, problems = append(all, o.examples...), append(problems, o.err)
	}
	return all, errors.Join(append(problems, ctx.Err())...)
}

// weigher returns a function that grades a sentence. One that matches a label far
// from its quotes may do so by chance, and is neither a positive nor a negative.
func weigher(learnings []corpus.Learning) func(learn.Candidate) (isLesson bool, weight float64) {
	said := make([]wordings, len(learnings))
	for i, l := range learnings {
		said[i] = wordingsOf(l)
	}
	return func(s learn.Candidate) (isLesson bool, weight float64) {
		words := text.Words(s.Text)
		for i, l := range learnings {
			if !said[i].match(words) {
				continue
			}
			switch isLesson = true; {
			case distanceTo(l, s.Line) > 1:
			case l.Grade == corpus.Keep:
				return true, 1
			default:
				weight = fineWeight
			}
		}
		if !isLesson {
			return false, 1
		}
		return true, weight
	}
}
