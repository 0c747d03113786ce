package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/thresh/thresh/core/text"
	"github.com/thresh/thresh/core/transcript"
)

func (a *app) readCommand() *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "read [PATH...]",
		Short: "List the blocks of a transcript, with line, speaker and kind",
		Long: `List the blocks of a transcript, with line, speaker and kind.

The format is detected from the content. The speaker is who really wrote a block:
the person, the agent, a tool, or the client injecting text. What a client stores
twice is listed once.`,
		Example: `  thresh read session.jsonl
  thresh read session.jsonl --json | jq -r 'select(.speaker == "person").text'`,
		RunE: func(cmd *cobra.Command, paths []string) error {
			if len(paths) == 0 {
				paths = []string{"-"}
			}
			files, problems := transcriptFiles(paths)
			out := bufio.NewWriter(a.stdout)
			for _, file := range files {
				if len(files) > 1 && !asJSON {
					fmt.Fprintf(out, "%s:\n", text.Printable(file))
				}
				problems = append(problems, a.listBlocks(cmd.Context(), out, file, asJSON))
			}
			return errors.Join(append(problems, out.Flush())...)
		},
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print one block a line, with its whole text")
	return cmd
}

// blockJSON is a line of "thresh read --json".
type blockJSON struct {
	File    string             `json:"file"`
	Format  transcript.Format  `json:"format"`
	Line    int                `json:"line"`
	Speaker transcript.Speaker `json:"speaker"`
	Origin  transcript.Origin  `json:"origin,omitempty"`
	Kind    transcript.Kind    `json:"kind"`
	Tool    string             `json:"tool,omitempty"`
	Failed  bool               `json:"failed,omitempty"`
	Text    string             `json:"text"`
}

func (a *app) listBlocks(ctx context.Context, out io.Writer, path string, asJSON bool) error {
	r, err := a.openTranscript(path)
	if err != nil {
		return err
	}
	defer r.Close()
	encoder := newEncoder(out)
	for err == nil && ctx.Err() == nil && r.Next() {
		entry := r.Entry()
		if entry.Problem != nil {
			a.warnf("%s:%d: %v", r.Name(), entry.Line, entry.Problem)
		}
		for _, b := range entry.Blocks {
			switch {
			case b.Copy:
			case asJSON:
				err = encoder.Encode(blockJSON{r.Name(), r.Format(), b.Line, b.Speaker, b.Origin, b.Kind, b.Tool, b.Failed, b.Text()})
			default:
				_, err = fmt.Fprintln(out, blockRow(b))
			}
		}
	}
	return errors.Join(err, ctx.Err(), r.Err())
}

func blockRow(b transcript.Block) string {
	const previewLength = 100
	preview := strings.Join(strings.Fields(text.Truncate(b.Text(), 4*previewLength)), " ")
	switch {
	case b.Tool != "":
		preview = "(" + b.Tool + ") " + preview
	case b.Origin != "" && b.Origin != transcript.Typed && b.Origin != transcript.Unmarked:
		preview = "(" + string(b.Origin) + ") " + preview
	}
	row := fmt.Sprintf("%5d  %-6s  %-11s  %s", b.Line, b.Speaker, b.Kind, text.Printable(text.Truncate(preview, previewLength)))
	return strings.TrimRight(row, " ")
}
