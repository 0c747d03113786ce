package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/thresh/thresh/core/prune"
	"github.com/thresh/thresh/core/store"
	"github.com/thresh/thresh/core/text"
)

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
		Args: argCount(2, 2),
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
