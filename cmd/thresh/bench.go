package main

import (
	"errors"
	"strings"

	"github.com/spf13/cobra"

	"github.com/thresh/thresh/cmd/thresh/internal/benchdiff"
)

func (a *app) benchCommand() *cobra.Command {
	tolerance := benchdiff.Tolerance{Noisy: 0.05}
	var asJSON bool
	compare := &cobra.Command{
		Use:   "compare OLD NEW",
		Short: "Fail if Go benchmarks got worse",
		Long: `Compare two files of "go test -bench" output, from any Go project.

Time and throughput regress when the change is both significant (Mann-Whitney U,
p < 0.05) and larger than the tolerance. Allocations regress on any rise that is
clear of their own spread.

Exits 1 on a regression, and 2 if a run failed, NEW lacks a benchmark or a unit,
or a benchmark has fewer than 4 samples.`,
		Example: `  go test -bench . -benchmem -count 10 > new.txt
  thresh bench compare old.txt new.txt
  go test -bench . -benchmem -count 10 | thresh bench compare --tolerance 10% old.txt -`,
		Args: argCount(2, 2),
		RunE: func(_ *cobra.Command, args []string) error {
			before, err := readInput(a, args[0], benchdiff.Read)
			if err != nil {
				return err
			}
			after, err := readInput(a, args[1], benchdiff.Read)
			if err != nil {
				return err
			}
			return a.printBenchComparison(benchdiff.Compare(before, after, tolerance), asJSON)
		},
	}
	compare.Flags().Var((*toleranceFlag)(&tolerance.Noisy), "tolerance", "let time and throughput worsen by this much, as 5% or 0.05")
	compare.Flags().Var((*toleranceFlag)(&tolerance.Exact), "alloc-tolerance", "let allocations rise by this much")
	compare.Flags().BoolVar(&asJSON, "json", false, "print one JSON object per benchmark and unit")

	parent := &cobra.Command{
		Use:     "bench",
		Short:   "Track Go benchmarks",
		Example: compare.Example,
		Args:    cobra.NoArgs,
		RunE:    showHelp,
	}
	parent.AddCommand(compare)
	return parent
}

func (a *app) printBenchComparison(c benchdiff.Comparison, asJSON bool) error {
	for _, warning := range c.Warnings {
		a.warnf("%s", warning)
	}
	var err error
	if asJSON {
		err = printEach(a, c.Changes)
	} else {
		err = c.WriteTable(a.stdout)
	}
	switch {
	case err != nil:
		return err
	case len(c.Unjudged) > 0:
		return errors.New("cannot judge:\n  " + strings.Join(c.Unjudged, "\n  "))
	case c.Count(benchdiff.Regressed) > 0:
		return errFailed
	}
	return nil
}
