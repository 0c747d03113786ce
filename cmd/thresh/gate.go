package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"github.com/thresh/thresh/cmd/thresh/internal/report"
	"github.com/thresh/thresh/core/config"
	"github.com/thresh/thresh/eval"
)

// floorFlags are the floors of one job.
type floorFlags struct{ precision, recall fractionFlag }

func (f floorFlags) over(settings config.Floors) config.Floors {
	return config.Floors{
		MinPrecision: cmp.Or(f.precision.value, settings.MinPrecision),
		MinRecall:    cmp.Or(f.recall.value, settings.MinRecall),
	}
}

type gateFlags struct {
	harnessFlags
	learn, status            floorFlags
	tolerance                toleranceFlag
	lowerBound, list, asJSON bool
	jobs                     []string
	baseline, junit, summary string
}

func (a *app) gateCommand() *cobra.Command {
	var f gateFlags
	cmd := &cobra.Command{
		Use:   "gate [CORPUS]",
		Short: "Fail when precision or recall is under a floor, or under a saved run's",
		Long: `Score a corpus as eval does, and hold it to floors and to a baseline. Floors for
parts of the corpus go under "gate" in the settings. The bundled corpus has floors
of its own, which hold for a job with no other floor unless there is a baseline.
Every transcript that can be pruned must also restore to its exact bytes.

Exit 0 is a pass, 1 a failure, and 2 a gate that could not be judged.`,
		Example: `  thresh gate
  thresh gate my-corpus --min-precision 0.8 --min-recall 0.4
  thresh gate my-corpus --baseline run.json --junit gate.xml --summary "$GITHUB_STEP_SUMMARY"`,
		Args: argCount(0, 1),
		RunE: func(cmd *cobra.Command, args []string) error { return a.gate(cmd.Context(), &f, args) },
	}
	f.register(cmd)
	flags := cmd.Flags()
	flags.Var(&f.learn.precision, "min-precision", "the floor `P` for learn's precision")
	flags.Var(&f.learn.recall, "min-recall", "the floor `R` for learn's recall")
	flags.Var(&f.status.precision, "status-min-precision", "the floor `P` for status's precision")
	flags.Var(&f.status.recall, "status-min-recall", "the floor `R` for status's recall")
	flags.BoolVar(&f.lowerBound, "lower-bound", false, "hold the lower end of each 95% interval to its floor")
	flags.StringVar(&f.baseline, "baseline", "", "fail when under the run in `FILE`, from eval --json")
	flags.Var(&f.tolerance, "tolerance", "let a rate fall this far under the baseline's, as 0.05 or 5%")
	flags.StringSliceVar(&f.jobs, "jobs", allJobs, "the `JOBS` to judge")
	flags.BoolVar(&f.list, "list", false, "list every case that flipped since the baseline")
	flags.StringVar(&f.junit, "junit", "", "also write JUnit XML to `FILE`")
	flags.StringVar(&f.summary, "summary", "", "also write a Markdown summary to `FILE`")
	flags.BoolVar(&f.asJSON, "json", false, "print the checks and the run as JSON")
	completeFlag(cmd, "jobs", allJobs...)
	return cmd
}

func (a *app) gate(ctx context.Context, f *gateFlags, args []string) error {
	run, demands, err := a.runForGate(ctx, f, args)
	for _, input := range []string{f.baseline, f.predictions} {
		if sameFile(input, f.junit) || sameFile(input, f.summary) {
			return fmt.Errorf("%s is an input of the gate, and cannot also take its result", input)
		}
	}
	var judgement eval.Judgement
	if err != nil {
		check := eval.Check{Job: "gate", Name: "can be judged", Outcome: eval.Unjudged, Detail: err.Error()}
		judgement = eval.Judgement{Outcome: eval.Unjudged, Checks: []eval.Check{check}}
	} else {
		judgement = eval.Gate(run, demands)
	}
	// These are written whatever happened, so that no earlier pass is left standing.
	problems := []error{writeResult(f.junit, report.JUnit(judgement)), writeResult(f.summary, report.GateSummary(judgement, run))}
	if errors.Is(err, context.Canceled) {
		return err
	}
	for _, check := range judgement.Checks {
		if check.Outcome == eval.Unjudged {
			problems = append(problems, fmt.Errorf("%s: %s", check.Job, check.Detail))
		}
	}
	problems = append(problems, a.printGate(f, judgement, run))
	if err := errors.Join(problems...); err != nil || judgement.Outcome == eval.Passed {
		return err
	}
	return errFailed
}

func (a *app) runForGate(ctx context.Context, f *gateFlags, args []string) (*eval.Run, eval.Demands, error) {
	settings, err := a.settings()
	if err != nil {
		return nil, eval.Demands{}, err
	}
	demands, err := a.demands(f, settings.Gate)
	if err != nil {
		return nil, demands, err
	}
	c, err := a.loadCorpus(args)
	if err != nil {
		return nil, demands, err
	}
	opts, err := f.evalOptions(ctx, c, settings, f.jobs)
	if err != nil {
		return nil, demands, err
	}
	run, err := a.evaluate(ctx, c, &f.harnessFlags, opts)
	if err != nil {
		return nil, demands, err
	}
	if len(args) == 0 && demands.Baseline == nil {
		learnFloors, statusFloors := eval.BundledFloors()
		if demands.Learn == (config.Floors{}) && len(run.Learn.Cases) > 0 {
			demands.Learn = learnFloors
		}
		if demands.Status == (config.Floors{}) && len(run.Status.Cases) > 0 {
			demands.Status = statusFloors
		}
	}
	return run, demands, nil
}

// demands lays the flags over the settings, and reads the baseline.
func (a *app) demands(f *gateFlags, settings config.Gate) (d eval.Demands, err error) {
	d = eval.Demands{
		Learn: f.learn.over(settings.Learn), Status: f.status.over(settings.Status),
		Slices: settings.Slices, LowerBound: settings.LowerBound, Tolerance: float64(f.tolerance),
	}
	if f.cmd.Flags().Changed("lower-bound") {
		d.LowerBound = f.lowerBound
	}
	if !f.cmd.Flags().Changed("baseline") {
		f.baseline = settings.Baseline
	} else if f.baseline == "" {
		return d, errors.New("--baseline is empty")
	}
	if f.baseline != "" {
		if d.Baseline, err = readInput(a, f.baseline, eval.ReadRun); err != nil {
			return d, err
		}
	}
	// A job that --jobs leaves out is excused; one that is absent by accident is not.
	baseline := cmp.Or(d.Baseline, &eval.Run{})
	if !slices.Contains(f.jobs, "learn") {
		d.Learn, baseline.Learn = config.Floors{}, eval.Job{}
	}
	if !slices.Contains(f.jobs, "status") {
		d.Status, baseline.Status = config.Floors{}, eval.Job{}
	}
	d.Slices = slices.DeleteFunc(d.Slices, func(s config.Slice) bool { return !slices.Contains(f.jobs, s.Job) })
	return d, nil
}

func writeResult(path, content string) error {
	if path == "" {
		return nil
	}
	// Written in place, since CI systems hand over files that they watch, and devices.
	return os.WriteFile(path, []byte(content), 0o644)
}

func (a *app) printGate(f *gateFlags, judgement eval.Judgement, run *eval.Run) error {
	defer a.warnIfInSample(run != nil && run.InSample)
	if f.asJSON {
		return writeIndented(a.stdout, struct {
			eval.Judgement
			Run *eval.Run `json:"run"`
		}{judgement, run})
	}
	if run == nil || run.Err() != nil {
		return nil // the error says it all
	}
	_, err := fmt.Fprint(a.stdout, report.GateText(judgement, run, f.list))
	return err
}
