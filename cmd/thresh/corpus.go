package main

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/thresh/thresh/cmd/thresh/internal/plural"
	"github.com/thresh/thresh/cmd/thresh/internal/report"
	"github.com/thresh/thresh/cmd/thresh/internal/survey"
)

func (a *app) corpusCommand() *cobra.Command {
	var asJSON bool
	check := &cobra.Command{
		Use:   "check [CORPUS]",
		Short: "Validate a corpus, and say what it is large enough to prove",
		Long: `Validate every label file, read every transcript, and look for each quote on its
line. Without CORPUS, check the bundled one. Any problem gives exit 2.`,
		Example: "  thresh corpus check my-corpus",
		Args:    argCount(0, 1),
		RunE:    func(cmd *cobra.Command, args []string) error { return a.checkCorpus(cmd.Context(), args, asJSON) },
	}
	check.Flags().BoolVar(&asJSON, "json", false, "print the result as JSON")
	cmd := &cobra.Command{
		Use:     "corpus",
		Short:   "Work with a labelled corpus",
		Example: check.Example,
		Args:    cobra.NoArgs,
		RunE:    showHelp,
	}
	cmd.AddCommand(check)
	return cmd
}

func (a *app) checkCorpus(ctx context.Context, args []string, asJSON bool) error {
	c, err := a.loadCorpus(args)
	if err != nil {
		return err
	}
	result, err := survey.Take(ctx, c)
	if err != nil {
		return err
	}
	for _, warning := range result.Warnings {
		a.warnf("%s", warning)
	}
	var problems error
	verdict := "The corpus is valid."
	if n := len(result.Problems); n > 0 {
		problems, verdict = errors.New(strings.Join(result.Problems, "\n")), "The corpus has "+plural.Count(n, "problem")+"."
	}
	if asJSON {
		return errors.Join(problems, writeIndented(a.stdout, result))
	}
	sizes, proofs := report.Survey(result)
	_, err = fmt.Fprint(a.stdout, "Corpus: ", report.CorpusTitle(c.Name), "\n\n", sizes.Text(), proofs.Text(), verdict, "\n")
	return errors.Join(problems, err)
}
