package main

import (
	"cmp"
	"fmt"
	"os"
	"time"

	"github.com/spf13/cobra"

	"github.com/thresh/thresh/cmd/thresh/internal/plural"
	"github.com/thresh/thresh/core/store"
	"github.com/thresh/thresh/core/text"
)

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
				bytes += orphan.Bytes
				if asJSON {
					err = cmp.Or(err, a.jsonLines().Encode(orphan))
				} else {
					fmt.Fprintln(a.stdout, text.Printable(orphan.Path))
				}
			}
			switch summary := fmt.Sprintf("%s, %s bytes", plural.Count(len(orphans), "orphan"), grouped(bytes)); {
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
