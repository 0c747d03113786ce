package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/thresh/thresh/cmd/thresh/internal/agentsmd"
	"github.com/thresh/thresh/cmd/thresh/internal/project"
	"github.com/thresh/thresh/core/learn"
	"github.com/thresh/thresh/core/text"
	"github.com/thresh/thresh/corpus"
)

func (p *proposals) exportCommand() *cobra.Command {
	var asJSON, decisions, dryRun bool
	cmd := &cobra.Command{
		Use:   "export [FILE]",
		Short: "Write the accepted learnings into AGENTS.md or CLAUDE.md, or as JSON",
		Long: `Keep the accepted learnings in a marked block of a Markdown file, and leave the
rest of the file as it is. Without FILE, that is AGENTS.md at the top of the
project, or CLAUDE.md where only that exists.`,
		Example: `  thresh proposals export
  thresh proposals export CLAUDE.md --dry-run
  thresh proposals export --json --all
  thresh proposals export --decisions --all > decisions.jsonl`,
		Args: argCount(0, 1),
		RunE: p.run(func(_ context.Context, args []string) error {
			switch {
			case len(args) > 0 && (asJSON || decisions || args[0] == "-" || strings.HasPrefix(filepath.Ext(args[0]), ".json")):
				return errors.New("FILE must be a Markdown file; JSON goes to stdout, as in: thresh proposals export --json > FILE")
			case asJSON:
				return printEach(p.app, withStatus(p.items, learn.Accepted))
			case decisions:
				return p.exportDecisions()
			case p.all:
				return errors.New("each project's learnings belong in its own file; --all goes with --json or --decisions")
			case len(args) > 0:
				return p.exportBlock(args[0], dryRun)
			}
			path, err := p.instructionsFile()
			if err != nil {
				return err
			}
			return p.exportBlock(path, dryRun)
		}),
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print the accepted learnings, one a line as JSON")
	cmd.Flags().BoolVar(&decisions, "decisions", false, "print every decision, without its text, for thresh tune")
	cmd.Flags().BoolVar(&dryRun, "dry-run", false, "show the change without making it")
	cmd.MarkFlagsMutuallyExclusive("json", "decisions", "dry-run")
	return cmd
}

// instructionsFile is in this worktree, though all worktrees share the learnings.
func (p *proposals) instructionsFile() (string, error) {
	top := project.Checkout(realPath(p.dir))
	path := filepath.Join(top, "AGENTS.md")
	if claude := filepath.Join(top, "CLAUDE.md"); !isFile(path) && isFile(claude) {
		path = claude
	}
	// A link may have come with a cloned repository, which must not choose where we write.
	if _, err := os.Readlink(path); err == nil {
		if inside, _ := filepath.Rel(top, realPath(path)); !isFile(path) || !filepath.IsLocal(inside) {
			return "", fmt.Errorf("%s is a link to no file of this project; to write through it, give it as FILE", path)
		}
	}
	if top == realPath(".") {
		path = filepath.Base(path)
	}
	return path, nil
}

func (p *proposals) exportBlock(path string, dryRun bool) error {
	// A block that a teammate exported must survive someone who has decided nothing.
	if len(withStatus(p.every, learn.Pending)) == len(p.every) {
		fmt.Fprintf(p.stdout, "Nothing has been accepted in %s, so there is nothing to export.\n", text.Printable(projectOf(p.dir)))
		return nil
	}
	var learnings []agentsmd.Learning
	for _, item := range withStatus(p.items, learn.Accepted) {
		learnings = append(learnings, agentsmd.Learning{Type: string(item.Type), Content: item.Content})
	}
	_, err := p.editFile(path, dryRun, func(document []byte) ([]byte, error) {
		updated, err := agentsmd.Update(string(document), learnings)
		return []byte(updated), err
	})
	return err
}

func (p *proposals) exportDecisions() error {
	var decisions []corpus.Decision
	for _, item := range p.every {
		if item.Status != learn.Pending {
			decisions = append(decisions, corpus.Decision{
				Version: corpus.Version, Type: item.Type, Method: item.Method, Confidence: item.Confidence, Status: item.Status,
			})
		}
	}
	return printEach(p.app, decisions)
}
