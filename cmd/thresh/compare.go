package main

import (
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/thresh/thresh/cmd/thresh/internal/report"
	"github.com/thresh/thresh/eval"
)

func (a *app) compareCommand() *cobra.Command {
	var list, asJSON bool
	cmd := &cobra.Command{
		Use:   "compare OLD.json NEW.json",
		Short: "Give the paired difference between two runs of eval",
		Long: `Compare two runs from eval --json on the same corpus, case by case.

Exit 1 means that a rate fell by more than chance explains, and 2 that the runs
could not be compared, or differ on too few cases to judge.`,
		Example: `  thresh eval --extractor phrases --json > old.json
  thresh eval --json > new.json
  thresh compare old.json new.json`,
		Args: argCount(2, 2),
		RunE: func(_ *cobra.Command, args []string) error { return a.compare(args, list, asJSON) },
	}
	cmd.Flags().BoolVar(&list, "list", false, "list every case that flipped")
	cmd.Flags().BoolVar(&asJSON, "json", false, "print the comparison as JSON")
	return cmd
}

func (a *app) compare(paths []string, list, asJSON bool) error {
	older, errOld := readInput(a, paths[0], eval.ReadRun)
	newer, errNew := readInput(a, paths[1], eval.ReadRun)
	if err := errors.Join(errOld, errNew); err != nil {
		return err
	}
	comparison, err := eval.Compare(older, newer)
	if err != nil {
		return err
	}
	if asJSON {
		err = writeIndented(a.stdout, comparison)
	} else {
		_, err = fmt.Fprint(a.stdout, report.ComparisonText(comparison, older, newer, list))
	}
	a.warnIfInSample(older.InSample || newer.InSample)
	unjudged := func(d eval.Difference) bool { return d.Interval == nil && d.Change != nil && *d.Change != 0 }
	switch {
	case err != nil:
		return err
	case slices.ContainsFunc(comparison.Differences, eval.Difference.Worse):
		return errFailed
	case slices.ContainsFunc(comparison.Differences, unjudged):
		return errors.New("the runs differ, but have too few cases to tell that from chance")
	}
	return nil
}
