package main

import (
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/thresh/thresh/cmd/thresh/internal/report"
	"github.com/thresh/thresh/eval"
)

type evalFlags struct {
	harnessFlags
	jobs, by               []string
	list, ablation, asJSON bool
}

func (a *app) evalCommand() *cobra.Command {
	var f evalFlags
	cmd := &cobra.Command{
		Use:   "eval [CORPUS]",
		Short: "Score learn, status and prune on a labelled corpus",
		Long: `Score the jobs on a corpus folder, or on the bundled corpus. The extractor is
cues unless another is named, and one that fails is an error: nothing falls back.`,
		Example: `  thresh eval
  thresh eval my-corpus --by author --list
  thresh eval my-corpus --extractor 'exec:python3 extract.py' --json > run.json
  thresh eval my-corpus --predictions output.jsonl`,
		Args: argCount(0, 1),
		RunE: func(cmd *cobra.Command, args []string) error { return a.eval(cmd.Context(), &f, args) },
	}
	f.register(cmd)
	flags := cmd.Flags()
	flags.StringSliceVar(&f.jobs, "jobs", allJobs, "the `JOBS` to score")
	flags.StringSliceVar(&f.by, "by", []string{"type", "format"}, "cut the score by these `PARTS`: type, format, author")
	flags.BoolVar(&f.list, "list", false, "list each piece of garbage and each miss")
	flags.BoolVar(&f.ablation, "ablation", false, "also measure what each step of the learn pipeline buys")
	flags.BoolVar(&f.asJSON, "json", false, "print the whole run as JSON, for gate --baseline and compare")
	completeFlag(cmd, "jobs", allJobs...)
	completeFlag(cmd, "by", "type", "format", "author")
	cmd.MarkFlagsMutuallyExclusive("predictions", "ablation")
	cmd.MarkFlagsMutuallyExclusive("predictions", "jobs")
	return cmd
}

func (a *app) eval(ctx context.Context, f *evalFlags, args []string) error {
	var dimensions []eval.Dimension
	for _, name := range f.by {
		by, err := eval.ParseDimension(name)
		if err != nil {
			return fmt.Errorf("--by: %w", err)
		}
		dimensions = append(dimensions, by)
	}
	settings, err := a.settings()
	if err != nil {
		return err
	}
	c, err := a.loadCorpus(args)
	if err != nil {
		return err
	}
	opts, err := f.evalOptions(ctx, c, settings, f.jobs)
	if err != nil {
		return err
	}
	opts.Ablation = f.ablation
	if f.ablation && opts.Learn == nil {
		return errors.New("--ablation is for learn, which --jobs leaves out")
	}
	run, err := a.evaluate(ctx, c, &f.harnessFlags, opts)
	switch {
	case err != nil:
		return err
	case len(run.Learn.Cases)+len(run.Status.Cases) == 0 && run.Prune == nil:
		return fmt.Errorf("%s has no cases for the jobs that were asked for", c.Name)
	case f.asJSON:
		a.warnIfInSample(run.InSample)
		return errors.Join(writeIndented(a.stdout, run), run.Err())
	case run.Err() != nil:
		return run.Err()
	}
	_, err = io.WriteString(a.stdout, report.RunText(run, dimensions, f.list))
	a.warnIfInSample(run.InSample)
	return err
}

func (a *app) warnIfInSample(inSample bool) {
	if inSample {
		a.warnf("the weights were fitted on this corpus, so its figures for learn are optimistic; add --cross-validate for honest ones")
	}
}
