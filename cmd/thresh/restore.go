package main

import (
	"cmp"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/thresh/thresh/core/prune"
	"github.com/thresh/thresh/core/store"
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

func (a *app) showCommand() *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "show FILE ENTRY",
		Short: "Print an entry's pruned values, without touching the file",
		Long: `Print what was pruned from an entry. ENTRY is the id in a placeholder:
[[extracted-ENTRY]]. Where the entry had several different values, each comes
under a heading that gives its place. This works while the session is in use.`,
		Example: `  thresh show session.jsonl 3f9c2a71
  thresh show session.jsonl L42 --json`,
		Args: cobra.ExactArgs(2),
		RunE: func(cmd *cobra.Command, args []string) error {
			var values []prune.Value
			err := store.ViewSession(cmd.Context(), args[0], func(s *prune.Session) (err error) {
				values, err = s.Values(args[1])
				return err
			})
			switch {
			case err != nil:
				return adviseOnLost(err, args[0])
			case asJSON:
				return printEach(a, values)
			}
			return a.printValues(values)
		},
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print every value, copies included, a line each as JSON")
	return cmd
}

// printValues prints each different value once: exactly in a pipe, and made safe on a terminal.
func (a *app) printValues(values []prune.Value) error {
	seen := map[string]bool{}
	values = slices.DeleteFunc(values, func(v prune.Value) bool {
		repeat := seen[v.Text]
		seen[v.Text] = true
		return repeat
	})
	var out strings.Builder
	for _, v := range values {
		if len(values) > 1 {
			fmt.Fprintf(&out, "==> line %d, %s <==\n", v.Line, text.Printable(v.Pointer))
		}
		out.WriteString(strings.TrimSuffix(v.Text, "\n") + "\n")
	}
	shown := out.String()
	if terminalWidth(a.stdout) > 0 {
		shown = text.PrintableLines(shown)
	}
	_, err := fmt.Fprint(a.stdout, shown)
	return err
}

func (a *app) orphansCommand() *cobra.Command {
	var remove, asJSON bool
	cmd := &cobra.Command{
		Use:   "orphans [FOLDER...]",
		Short: "List or remove side files whose transcript is gone",
		Long: `List the side files under the folders whose transcript is gone, and the temporary
files that a killed thresh left there. The default is the current folder.

If you have renamed a transcript, rename its side file to match before --remove.`,
		Example: `  thresh orphans ~/.claude/projects
  thresh orphans ~/.claude/projects --remove`,
		RunE: func(cmd *cobra.Command, folders []string) error {
			if len(folders) == 0 {
				folders = []string{"."}
			}
			orphans, err := store.Orphans(cmd.Context(), time.Now(), folders...)
			if err != nil {
				return err
			}
			var bytes int64
			for _, orphan := range orphans {
				if remove {
					if err := os.Remove(orphan.Path); err != nil {
						return err
					}
				}
				if bytes += orphan.Bytes; asJSON {
					err = cmp.Or(err, a.jsonLines().Encode(orphan))
				} else {
					fmt.Fprintln(a.stdout, text.Printable(orphan.Path))
				}
			}
			switch summary := fmt.Sprintf("%s, %s bytes", countOf(len(orphans), "orphan"), grouped(bytes)); {
			case asJSON:
			case len(orphans) == 0:
				fmt.Fprintln(a.stdout, "No orphans.")
			case remove:
				fmt.Fprintf(a.stdout, "Removed %s.\n", summary)
			default:
				fmt.Fprintf(a.stdout, "%s. To delete them for good, add --remove.\n", summary)
			}
			return err
		},
	}
	cmd.Flags().BoolVar(&remove, "remove", false, "delete them")
	cmd.Flags().BoolVar(&asJSON, "json", false, "print one file a line as JSON")
	return cmd
}
