// Package label builds a corpus from a person's answers: [Run] offers a transcript's
// candidates one by one, and writes the label file as it goes.
package label

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/thresh/thresh/cmd/thresh/internal/keys"
	"github.com/thresh/thresh/cmd/thresh/internal/screen"
	"github.com/thresh/thresh/core/learn"
	"github.com/thresh/thresh/core/transcript"
	"github.com/thresh/thresh/corpus"
)

// ErrNoSentences is the error for a transcript that would make no case.
var ErrNoSentences = errors.New("nothing to label: it has no words of the person's or the agent's")

// Options say what to offer, and where the answers go.
type Options struct {
	Corpus   string // the folder
	Name     string // of the case; by default the transcript's
	Group    string // by default the case's name
	Labeller string

	Learn learn.Options // what it proposes is offered
	All   bool          // offer every other sentence too
	// SkipDone passes over a labelled transcript with no candidate left, rather than
	// ask for additions to it.
	SkipDone bool

	Keys   *keys.Reader
	Screen screen.Screen
}

// Outcome is the state of a transcript's labels when [Run] returns.
type Outcome struct {
	Path                string // of the label file; "" if none was written
	Keep, Fine, Garbage int
	Left                int  // candidates without an answer
	Stopped             bool // the person asked to stop
	Warnings            []string
}

// Run labels one transcript, from where an earlier call stopped.
func Run(ctx context.Context, path string, opts Options) (Outcome, error) {
	files, err := openCase(path, opts)
	if err != nil {
		return Outcome{}, err
	}
	saved, err := files.load(opts)
	if err != nil {
		return Outcome{}, err
	}
	w := &walk{Options: opts, files: files, history: []answers{saved}}
	warnings, err := w.prepare(ctx, path)
	if err != nil {
		return Outcome{}, err
	}
	if !opts.SkipDone || files.saved == nil || len(w.open()) > 0 {
		err = w.run(ctx)
	}
	outcome := Outcome{Garbage: len(w.current().garbage), Left: len(w.open()), Stopped: errors.Is(err, io.EOF), Warnings: warnings}
	if outcome.Stopped {
		err = nil
	}
	if files.saved != nil {
		outcome.Path = files.labelsPath()
	}
	for _, learning := range w.current().labels.Learnings {
		if learning.Grade == corpus.Keep {
			outcome.Keep++
		} else {
			outcome.Fine++
		}
	}
	return outcome, err
}

// prepare lists the questions, the likeliest first: whoever stops early has then
// labelled everything above some threshold.
func (w *walk) prepare(ctx context.Context, path string) (warnings []string, err error) {
	r, err := transcript.NewReader(bytes.NewReader(w.files.transcript), path)
	if err != nil {
		return nil, err
	}
	if w.sentences, err = readSentences(r); err != nil {
		return nil, err
	}
	if len(w.sentences) == 0 {
		return nil, fmt.Errorf("%s: %w", path, ErrNoSentences)
	}
	if r, err = transcript.NewReader(bytes.NewReader(w.files.transcript), path); err != nil {
		return nil, err
	}
	result, err := learn.Extract(ctx, r, w.Learn)
	if err != nil {
		return nil, err
	}
	slices.SortStableFunc(result.Candidates, func(a, b learn.Candidate) int { return cmp.Compare(b.Confidence, a.Confidence) })
	for _, c := range result.Candidates {
		if s, ok := source(c, w.sentences); ok {
			w.questions = append(w.questions, s.asQuestion(c))
		} else {
			result.Warnings = append(result.Warnings, path+": not offered, since no sentence resembles it: "+c.Text)
		}
	}
	if w.All {
		offered := map[sentence]bool{}
		for _, q := range w.questions {
			offered[q.sentence] = true
		}
		for _, s := range w.sentences {
			if !offered[s] {
				w.questions = append(w.questions, s.asQuestion(learn.Candidate{}))
			}
		}
	}
	return result.Warnings, nil
}
