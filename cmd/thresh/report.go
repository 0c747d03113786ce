package main

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/thresh/thresh/cmd/thresh/internal/benchdiff"
	"github.com/thresh/thresh/cmd/thresh/internal/document"
	"github.com/thresh/thresh/core/config"
	"github.com/thresh/thresh/core/learn"
	"github.com/thresh/thresh/core/text"
)

type reportFlags struct {
	harnessFlags
	files             document.Files
	real, bench, html string
	setAside          []string
	check             bool
}

func (a *app) reportCommand() *cobra.Command {
	var f reportFlags
	cmd := &cobra.Command{
		Use:   "report [CORPUS]",
		Short: "Write the figures and plots as REPORT.md, or as a page to explore",
		Long: `Measure a corpus folder, or the bundled corpus, and write REPORT.md with its plots.
The report quotes no transcript. A section that is not measured this time, such as
the benchmarks without --bench, stays as it was.

--html writes instead one page on which to move the threshold and read the
proposals that come and go. That page does quote the transcripts.`,
		Example: `  thresh report my-corpus --extractor 'exec:python3 extract.py' --bench bench.txt
  thresh report my-corpus --check
  thresh report my-corpus --html thresholds.html`,
		Args: argCount(0, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			settings, err := a.settings()
			if err != nil {
				return err
			}
			if len(f.setAside) > 0 && f.real == "" {
				return errors.New("--set-aside names authors of the corpus that --real gives")
			}
			if !cmd.Flags().Changed("plots") {
				f.files.Plots = filepath.Join(filepath.Dir(f.files.Report), f.files.Plots)
			}
			if f.html != "" {
				return a.writePage(cmd.Context(), &f, settings, args)
			}
			return a.writeReport(cmd.Context(), &f, settings, args)
		},
	}
	f.register(cmd)
	flags := cmd.Flags()
	flags.StringVarP(&f.files.Report, "output", "o", "REPORT.md", "the report's `FILE`")
	flags.StringVar(&f.files.Plots, "plots", filepath.Join("docs", "plots"), "the `FOLDER` for its plots; the default is beside the report")
	flags.StringVar(&f.bench, "bench", "", "add the output of go test -bench in `FILE`")
	flags.StringVar(&f.real, "real", "", "add the `CORPUS` that cues was developed on, cross-validated")
	flags.StringSliceVar(&f.setAside, "set-aside", nil, "also score these `GROUPS` of --real, whose labels nobody has read, with weights fitted on the rest")
	flags.BoolVar(&f.check, "check", false, "write nothing, and exit 1 if the report is out of date")
	flags.StringVar(&f.html, "html", "", "write a self-contained page to `FILE`, and no report")
	for _, other := range []string{"output", "plots", "bench", "real", "check"} {
		cmd.MarkFlagsMutuallyExclusive("html", other)
	}
	cmd.MarkFlagsMutuallyExclusive("predictions", "real")
	return cmd
}

// measure takes the corpus from args, as eval does.
func (a *app) measure(ctx context.Context, f *reportFlags, settings config.Settings, kind document.Kind, args []string) (*document.Figures, error) {
	c, err := a.loadCorpus(args)
	if err != nil {
		return nil, err
	}
	jobs := []string{"learn"}
	if f.html == "" {
		jobs = append(jobs, "status", "prune")
	}
	opts, err := f.evalOptions(ctx, c, settings, jobs)
	if err != nil {
		return nil, err
	}
	if f.predictions != "" {
		run, err := a.scorePredictions(ctx, c, &f.harnessFlags, 0)
		if err != nil {
			return nil, err
		}
		return document.Predicted(kind, c, run, f.predictionsThreshold())
	}
	opts.Ablation = f.html == "" && opts.Learn.Extractor.Method() == learn.MethodBuiltIn
	setAside := f.setAside
	if kind != document.Real {
		// These sections are checked, and a new build with the same figures leaves them fresh.
		opts.Thresh, setAside = "", nil
	}
	defer a.showProgress(&opts)()
	return document.Measure(ctx, kind, c, opts, setAside)
}

func kindOf(args []string) document.Kind {
	if len(args) == 0 {
		return document.Bundled
	}
	return document.Own
}

func (a *app) writePage(ctx context.Context, f *reportFlags, settings config.Settings, args []string) error {
	if err := document.CheckPagePath(f.html); err != nil {
		return err
	}
	figures, err := a.measure(ctx, f, settings, kindOf(args), args)
	if err != nil {
		return err
	}
	if err := document.WritePage(f.html, figures); err != nil {
		return err
	}
	_, err = fmt.Fprintln(a.stdout, "Wrote", text.Printable(f.html))
	return err
}

func (a *app) reportSections(ctx context.Context, f *reportFlags, settings config.Settings, args []string) ([]document.Section, error) {
	var sections []document.Section
	if f.bench != "" {
		results, err := readInput(a, f.bench, benchdiff.Read)
		if err != nil {
			return nil, err
		}
		for _, warning := range results.Warnings {
			a.warnf("%s", warning)
		}
		sections = append(sections, document.Speed(results))
	}
	add := func(kind document.Kind, args []string) error {
		figures, err := a.measure(ctx, f, settings, kind, args)
		if err == nil {
			sections = append(sections, document.Corpus(figures, f.files))
		}
		return err
	}
	if f.real != "" {
		if err := add(document.Real, []string{f.real}); err != nil {
			return nil, err
		}
	}
	err := add(kindOf(args), args)
	return sections, err
}

func (a *app) writeReport(ctx context.Context, f *reportFlags, settings config.Settings, args []string) error {
	// Measuring can take minutes, so a file that cannot be written is refused first.
	if _, err := document.Check(f.files); err != nil {
		return err
	}
	sections, err := a.reportSections(ctx, f, settings, args)
	if err != nil {
		return err
	}
	name := text.Printable(f.files.Report)
	if !f.check {
		kept, err := document.Update(f.files, sections...)
		if err != nil {
			return err
		}
		for _, kind := range kept {
			a.warnf("the %s section was not measured again, and stays as it was", kind)
		}
		_, err = fmt.Fprintln(a.stdout, "Wrote", name)
		return err
	}
	stale, err := document.Check(f.files, sections...)
	if err != nil {
		return err
	}
	if len(stale) == 0 {
		_, err = fmt.Fprintln(a.stdout, name, "is up to date")
		return err
	}
	for _, reason := range stale {
		fmt.Fprintln(a.stdout, text.PrintableLines(reason))
	}
	fmt.Fprintln(a.stdout, name, "is stale; run the same command without --check")
	return errFailed
}
