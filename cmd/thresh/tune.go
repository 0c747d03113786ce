package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/thresh/thresh/cmd/thresh/internal/plural"
	"github.com/thresh/thresh/cmd/thresh/internal/report"
	"github.com/thresh/thresh/core/config"
	"github.com/thresh/thresh/core/text"
	"github.com/thresh/thresh/corpus"
	"github.com/thresh/thresh/eval"
)

const thresholdSetting = "learn.threshold"

type tuneFlags struct {
	harnessFlags
	setting, decisions               string
	minPrecision, minRecall, maxHarm fractionFlag
	write, asJSON                    bool
}

func (a *app) tuneCommand() *cobra.Command {
	var f tuneFlags
	cmd := &cobra.Command{
		Use:   "tune [CORPUS]",
		Short: "Sweep a setting, and recommend a value for an aim",
		Long: `Print the trade-off over the values of one setting, choose a value on two thirds
of the authors, and confirm it on the rest. The settings are:

  ` + strings.Join(eval.Tunable(), "\n  ") + `

Without an aim, it is --min-precision 0.8 for learn, --min-precision 0.95 for
status, and --max-harm 0.02 for prune.`,
		Example: `  thresh tune my-corpus --min-precision 0.8 --write
  thresh tune my-corpus --setting prune.keep_recent --max-harm 0.03
  thresh proposals export --decisions --all | thresh tune --decisions -`,
		Args: argCount(0, 1),
		RunE: func(cmd *cobra.Command, args []string) error { return a.tune(cmd.Context(), &f, args) },
	}
	f.register(cmd)
	flags := cmd.Flags()
	flags.StringVar(&f.setting, "setting", thresholdSetting, "the `NAME` of the setting to sweep")
	flags.Var(&f.minPrecision, "min-precision", "aim for the most recall at precision `P` or more")
	flags.Var(&f.minRecall, "min-recall", "aim for the most precision at recall `R` or more")
	flags.Var(&f.maxHarm, "max-harm", "aim for the most savings at harm `H` or less")
	flags.StringVar(&f.decisions, "decisions", "", "tune the threshold on `FILE`, from proposals export --decisions")
	flags.BoolVar(&f.write, "write", false, "write the recommended value to --config or ./thresh.json")
	flags.BoolVar(&f.asJSON, "json", false, "print the curve and the recommendation as JSON")
	cmd.MarkFlagsMutuallyExclusive("min-precision", "min-recall", "max-harm")
	cmd.MarkFlagsMutuallyExclusive("decisions", "predictions")
	completeFlag(cmd, "setting", eval.Tunable()...)
	return cmd
}

func (f *tuneFlags) job() string {
	job, _, _ := strings.Cut(f.setting, ".")
	return job
}

func (f *tuneFlags) aim() eval.Aim {
	switch {
	case f.minRecall.value != nil:
		return eval.Aim{Hold: eval.Recall, Limit: *f.minRecall.value}
	case f.maxHarm.value != nil || f.job() == "prune" && f.minPrecision.value == nil:
		return eval.Aim{Hold: eval.Harm, Limit: f.maxHarm.or(0.02)}
	case f.job() == "status":
		return eval.Aim{Hold: eval.Precision, Limit: f.minPrecision.or(0.95)}
	}
	return eval.Aim{Hold: eval.Precision, Limit: f.minPrecision.or(0.8)}
}

// check refuses, before any slow work, flags that cannot go together.
func (f *tuneFlags) check(args []string) error {
	switch {
	case !slices.Contains(eval.Tunable(), f.setting):
		return fmt.Errorf("--setting %q: choose from %s", f.setting, strings.Join(eval.Tunable(), ", "))
	case (f.job() == "prune") != (f.aim().Hold == eval.Harm):
		return errors.New("the aim for prune is --max-harm; for learn and status it is --min-precision or --min-recall")
	case f.setting != thresholdSetting && cmp.Or(f.decisions, f.predictions) != "":
		return errors.New("decisions and predictions can tune only " + thresholdSetting)
	case f.decisions != "" && len(args) > 0:
		return errors.New("give a corpus or --decisions, not both")
	case f.decisions != "" && f.minRecall.value != nil:
		return errors.New("decisions cover only what was proposed, so they cannot measure recall; aim for --min-precision")
	case f.predictions != "" && f.write:
		return errors.New("--write sets thresh's own threshold, and these predictions are another program's")
	}
	return nil
}

func (a *app) tune(ctx context.Context, f *tuneFlags, args []string) error {
	if err := f.check(args); err != nil {
		return err
	}
	settings, err := a.settings()
	if err != nil {
		return err
	}
	var curve eval.Curve
	var heading string
	if f.decisions != "" {
		curve, heading, err = a.decisionCurve(f, settings.Learn)
	} else {
		curve, heading, err = a.corpusCurve(ctx, f, settings, args)
	}
	if err != nil {
		return err
	}
	advice, err := curve.Recommend(f.aim())
	if err != nil {
		return err
	}
	if f.asJSON {
		err = writeIndented(a.stdout, struct {
			eval.Curve
			Recommendation eval.Recommendation `json:"recommendation"`
		}{curve, advice})
	} else {
		_, err = fmt.Fprint(a.stdout, heading, "\n\n", report.Curve(curve, advice).Text(), report.Confirmation(advice).Text(), report.Advice(f.setting, advice))
	}
	a.warnIfInSample(curve.InSample)
	switch {
	case err != nil:
		return err
	case advice.Finding == eval.TooSmall:
		return errors.New("there is too little to choose a value on")
	case !f.write:
		return nil
	case advice.Finding != eval.Confirmed && advice.Finding != eval.Uncertain:
		return errors.New("there is no recommended value, so nothing was written")
	}
	return a.writeSetting(f.setting, *advice.Value)
}

func (a *app) corpusCurve(ctx context.Context, f *tuneFlags, settings config.Settings, args []string) (curve eval.Curve, heading string, err error) {
	c, err := a.loadCorpus(args)
	if err != nil {
		return curve, "", err
	}
	heading = "Corpus: " + report.CorpusTitle(c.Name)
	opts, err := f.evalOptions(ctx, c, settings, []string{f.job()})
	if err != nil {
		return curve, "", err
	}
	if f.predictions != "" {
		run, err := a.scorePredictions(ctx, c, &f.harnessFlags, 0)
		if err == nil {
			curve, err = eval.ThresholdCurve(run, f.predictionsThreshold())
		}
		return curve, heading, err
	}
	if opts.Learn != nil {
		heading += "\nExtractor: " + text.Printable(opts.Learn.Extractor.Name())
	}
	if opts.Folds != nil {
		heading += ", cross-validated"
	}
	defer a.showProgress(&opts)()
	curve, err = eval.Sweep(ctx, c, opts, f.setting)
	return curve, heading, err
}

func (a *app) decisionCurve(f *tuneFlags, settings config.Learn) (curve eval.Curve, heading string, err error) {
	decisions, err := readInput(a, f.decisions, corpus.ReadDecisions)
	if err != nil {
		return curve, "", err
	}
	opts, err := f.dailyOptions(settings)
	if err != nil {
		return curve, "", err
	}
	// Built-in and semantic extractors have different scales of confidence.
	inUse := slices.DeleteFunc(slices.Clone(decisions), func(d corpus.Decision) bool { return d.Method != opts.Extractor.Method() })
	if others := len(decisions) - len(inUse); others > 0 && len(inUse) > 0 {
		a.warnf("left out %s on proposals from another kind of extractor than %s", plural.Count(others, "decision"), opts.Extractor.Name())
		decisions = inUse
	}
	heading = plural.Count(len(decisions), "decision") + `. They cover only what was proposed, so they measure precision and not recall.
Retention is the share of the accepted proposals that would still be made.`
	curve, err = eval.DecisionCurve(decisions, opts.Threshold)
	return curve, heading, err
}
