package main

import (
	"context"
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"

	"github.com/thresh/thresh/cmd/thresh/internal/report"
	"github.com/thresh/thresh/core/learn"
	"github.com/thresh/thresh/core/store"
	"github.com/thresh/thresh/core/text"
	"github.com/thresh/thresh/corpus"
	"github.com/thresh/thresh/eval"
)

func (a *app) fitCommand() *cobra.Command {
	var output string
	cmd := &cobra.Command{
		Use:   "fit [CORPUS]",
		Short: "Fit the weights of the cues extractor to your own labels",
		Long: `Fit the weights of the cues extractor to a corpus, and show how such weights do
on authors that they have not seen. The same corpus always gives the same file,
which holds feature names and numbers only.`,
		Example: "  thresh fit my-corpus -o weights.json\n  thresh learn session.jsonl --weights weights.json",
		Args:    argCount(0, 1),
		RunE:    func(cmd *cobra.Command, args []string) error { return a.fit(cmd.Context(), args, output) },
	}
	cmd.Flags().StringVarP(&output, "output", "o", "", "write the weights to `FILE`; without it, only measure")
	return cmd
}

func (a *app) fit(ctx context.Context, args []string, output string) error {
	if info, err := os.Stat(output); err == nil && info.Size() > 0 {
		if _, err := readWeights(output); err != nil {
			return fmt.Errorf("%w; move it, or name another file with --output", err)
		}
	}
	settings, err := a.settings()
	if err != nil {
		return err
	}
	c, err := a.loadCorpus(args)
	if err != nil {
		return err
	}
	opts := learn.DefaultOptions()
	opts.JSONThreshold = settings.Learn.JSONThreshold
	weights, err := eval.Fit(ctx, c, opts)
	if err != nil {
		return err
	}
	if table, err := crossValidatedFit(ctx, c, opts); err != nil {
		a.warnf("%v", err)
	} else {
		fmt.Fprint(a.stdout, table.Text())
	}
	if output == "" || ctx.Err() != nil {
		return ctx.Err()
	}
	err = store.Replace(output, store.ReplaceOptions{Mode: 0o644}, func(w io.Writer) error {
		return writeIndented(w, weights)
	})
	if err == nil {
		fmt.Fprintf(a.stdout, "Wrote %s.\n", text.Printable(output))
	}
	return err
}

func crossValidatedFit(ctx context.Context, c *corpus.Corpus, opts learn.Options) (report.Table, error) {
	thresholds := []float64{0.4, 0.5, 0.6, 0.7, 0.8, 0.9}
	folds, err := eval.FoldWeights(ctx, c, opts)
	if err != nil {
		return report.Table{}, err
	}
	opts.Threshold = thresholds[0]
	run, err := eval.Evaluate(ctx, c, eval.Options{Learn: &opts, Folds: folds})
	if err != nil {
		return report.Table{}, err
	}
	shortlist, err := eval.MeasureShortlist(ctx, c, opts, folds)
	return report.Fitted(run.Learn, thresholds, shortlist), err
}
