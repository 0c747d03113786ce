package main

import (
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"github.com/thresh/thresh/core/prune"
	"github.com/thresh/thresh/core/text"
)

func (a *app) restoreCommand() *cobra.Command {
	var opts prune.Options
	var dryRun, asJSON bool
	cmd := &cobra.Command{
		Use:   "restore FILE [ENTRY...]",
		Short: "Put pruned values back, byte for byte",
		Long: `Put back the pruned values of the named entries, or of all. ENTRY is the id in a
placeholder: [[extracted-ENTRY]]. Turns that were added since the prune stay.

The next prune leaves a restored entry alone for keep_after_restore_seconds.`,
		Example: `  thresh restore session.jsonl
  thresh restore session.jsonl 3f9c2a71 L42`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			file := args[0]
			opts.Now = time.Now()
			report, err := carryOut(cmd.Context(), file, dryRun, func(s *prune.Session) (*prune.Plan, error) {
				return s.Restore(opts, args[1:]...)
			})
			for _, warning := range report.Warnings {
				a.warnf("%s", warning)
			}
			switch {
			case err != nil:
				return adviseOnLost(err, file)
			case asJSON:
				return a.jsonLines().Encode(pruneOutcome{File: file, DryRun: dryRun, Report: report})
			case report.Entries == 0:
				_, err = fmt.Fprintf(a.stdout, "Nothing in %s is pruned.\n", text.Printable(file))
				return err
			}
			verb := "Restored"
			if dryRun {
				verb = "Would restore"
			}
			_, err = fmt.Fprintf(a.stdout, "%s %s in %s, from %s to %s bytes.\n",
				verb, countEntries(report.Entries), text.Printable(file), grouped(report.Bytes.Before), grouped(report.Bytes.After))
			return err
		},
	}
	cmd.Flags().BoolVar(&dryRun, "dry-run", false, "check that the values are there, and write nothing")
	cmd.Flags().BoolVar(&asJSON, "json", false, "print the report as JSON")
	cmd.Flags().BoolVar(&opts.AllowLost, "allow-lost", false, allowLostHelp)
	return cmd
}
