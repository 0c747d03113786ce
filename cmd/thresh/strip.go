package main

import (
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/thresh/thresh/core/text"
)

// maxStripMiB bounds strip's input, which is one message and is held whole.
const maxStripMiB = 256

func (a *app) stripCommand() *cobra.Command {
	var jsonThreshold int
	cmd := &cobra.Command{
		Use:   "strip [FILE]",
		Short: "Print plain text without its code blocks, listings, tool tags and long JSON",
		Long: `Print plain text without its code blocks, listings, tool tags and long JSON.

The input is taken as one message. For a session file use "thresh learn", which
parses it first and strips each message by itself.`,
		Example: "  thresh strip notes.md\n  cat reply.txt | thresh strip --json-threshold 80",
		Args:    argCount(0, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			settings, err := a.settings()
			if err != nil {
				return err
			}
			if !cmd.Flags().Changed("json-threshold") {
				jsonThreshold = settings.Learn.JSONThreshold
			} else if jsonThreshold < 0 {
				return fmt.Errorf("--json-threshold %d: must not be negative", jsonThreshold)
			}
			message, err := readInput(a, pathOrStdin(args), readMessage)
			if err != nil {
				return err
			}
			stripped := text.Strip(message, jsonThreshold)
			if err := cmd.Context().Err(); err != nil {
				return err
			}
			if terminalWidth(a.stdout) > 0 {
				stripped = text.PrintableLines(stripped)
			}
			_, err = io.WriteString(a.stdout, stripped)
			return err
		},
	}
	cmd.Flags().IntVar(&jsonThreshold, "json-threshold", text.DefaultJSONThreshold, "strip JSON longer than `N` characters")
	return cmd
}

func readMessage(src io.Reader, name string) (string, error) {
	data, err := text.ReadAll(src, name, maxStripMiB)
	return string(data), err
}
