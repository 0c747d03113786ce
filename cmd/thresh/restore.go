package main

import (
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"github.com/thresh/thresh/core/prune"
	"github.com/thresh/thresh/core/store"
	"github.com/thresh/thresh/core/text"
)

type restoreFlags struct {
	prune.Options
	dryRun, asJSON bool
}

func (a *app) restoreCommand() *cobra.Command {
	var flags restoreFlags
	cmd := &cobra.Command{
		Use:   "restore FILE [ENTRY...]",
		Short: "Put pruned values back, byte for byte",
		Long: `Put back the pruned values of the named entries, or of all. ENTRY is the id in a
placeholder: [[extracted-ENTRY]]. Turns that were added since the prune stay.
A folder in place of FILE is searched, and all in it is restored.

The next prune leaves a restored entry alone for keep_after_restore_seconds.`,
		Example: `  thresh restore session.jsonl
  thresh restore session.jsonl 3f9c2a71 L42
  thresh restore ~/.claude/projects`,
		Args: argCount(1, math.MaxInt),
		RunE: func(cmd *cobra.Command, args []string) error {
			flags.Now = time.Now()
			return a.restore(cmd.Context(), flags, args[0], args[1:])
		},
	}
	cmd.Flags().BoolVar(&flags.dryRun, "dry-run", false, "check that the values are there, and write nothing")
	cmd.Flags().BoolVar(&flags.asJSON, "json", false, "print one report a file, a line each, as JSON")
	cmd.Flags().BoolVar(&flags.AllowLost, "allow-lost", false, allowLostHelp)
	return cmd
}

func (a *app) restore(ctx context.Context, flags restoreFlags, path string, ids []string) (err error) {
	var entries int
	switch info, statErr := os.Stat(path); {
	case statErr != nil || !info.IsDir():
		entries, err = a.restoreFile(ctx, flags, path, ids)
		if err != nil && slices.ContainsFunc(ids, isFile) {
			return fmt.Errorf("%w; only entry ids follow FILE, so to restore many files, name their folder", err)
		}
	case len(ids) > 0:
		return errors.New("an ENTRY belongs to one FILE, so nothing can follow a folder")
	default:
		entries, err = a.restoreFolder(ctx, flags, path)
	}
	if err == nil && entries == 0 && !flags.asJSON {
		_, err = fmt.Fprintf(a.stdout, "Nothing in %s is pruned.\n", text.Printable(path))
	}
	return err
}

// restoreFolder goes on past a file that fails.
func (a *app) restoreFolder(ctx context.Context, flags restoreFlags, folder string) (entries int, err error) {
	files, problems := transcriptFiles([]string{folder})
	for _, file := range files {
		restored, err := a.restoreFile(ctx, flags, file, nil)
		if ctx.Err() != nil {
			return entries, ctx.Err()
		}
		entries += restored
		if err != nil && (!notPrunable(err) || isFile(store.SidePath(file))) {
			problems = append(problems, err)
		}
	}
	return entries, errors.Join(problems...)
}

func (a *app) restoreFile(ctx context.Context, flags restoreFlags, file string, ids []string) (entries int, err error) {
	report, err := carryOut(ctx, file, flags.dryRun, func(s *prune.Session) (*prune.Plan, error) {
		return s.Restore(flags.Options, ids...)
	})
	for _, warning := range report.Warnings {
		a.warnf("%s", warning)
	}
	switch {
	case err != nil:
		return 0, adviseOnLost(err, file)
	case flags.asJSON:
		err = a.jsonLines().Encode(pruneOutcome{File: file, DryRun: flags.dryRun, Report: report})
	case report.Entries > 0:
		verb := "Restored"
		if flags.dryRun {
			verb = "Would restore"
		}
		_, err = fmt.Fprintf(a.stdout, "%s %s in %s, from %s to %s bytes.\n",
			verb, countEntries(report.Entries), text.Printable(file), grouped(report.Bytes.Before), grouped(report.Bytes.After))
	}
	return report.Entries, err
}
