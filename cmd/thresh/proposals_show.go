package main

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/thresh/thresh/cmd/thresh/internal/keys"
	"github.com/thresh/thresh/cmd/thresh/internal/review"
	"github.com/thresh/thresh/core/learn"
	"github.com/thresh/thresh/core/store"
	"github.com/thresh/thresh/core/text"
)

func (p *proposals) listCommand() *cobra.Command {
	var asJSON bool
	var status string
	cmd := &cobra.Command{
		Use:   "list",
		Short: "List proposals with their ids and statuses, oldest first",
		Example: `  thresh proposals list --status pending
  thresh proposals list --all --json`,
		Args: cobra.NoArgs,
		RunE: p.run(func(context.Context, []string) error {
			items := p.items
			switch status := learn.Status(status); status {
			case "":
			case learn.Pending, learn.Accepted, learn.Rejected:
				items = withStatus(items, status)
			default:
				return fmt.Errorf("--status %q is not pending, accepted or rejected", status)
			}
			if asJSON {
				return printEach(p.app, items)
			}
			p.printList(items)
			return nil
		}),
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print one proposal a line as JSON")
	cmd.Flags().StringVar(&status, "status", "", "list only those with `STATUS`: pending, accepted or rejected")
	completeFlag(cmd, "status", "pending", "accepted", "rejected")
	return cmd
}

func (p *proposals) printList(items []store.Item) {
	if len(items) == 0 {
		fmt.Fprintln(p.stdout, "No proposals to list.")
	}
	for i, item := range items {
		if p.all && (i == 0 || item.Project != items[i-1].Project) {
			fmt.Fprintln(p.stdout, text.Printable(item.Project))
		}
		fmt.Fprintln(p.stdout, itemLine(item, string(item.Status)))
	}
}

// itemLine is an item's row in a list.
func itemLine(item store.Item, state string) string {
	line := fmt.Sprintf("  %s  %-8s  %.2f  [%s] %s", item.ID, state, item.Confidence, item.Type, item.Content)
	if item.Seen > 1 {
		line += fmt.Sprintf(" (seen %d times)", item.Seen)
	}
	return text.Printable(line)
}

func (p *proposals) reviewCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "review",
		Short: "Decide on each pending proposal with one key, in its context",
		Long: `Show each pending proposal with the turns around it, and take one key: a to
accept, r to reject, e to edit, s to skip, u to undo, q to quit. Each decision is
saved at once.`,
		Example: "  thresh proposals review\n  thresh proposals review --all",
		Args:    cobra.NoArgs,
		RunE:    p.run(p.review),
	}
}

func (p *proposals) review(ctx context.Context, _ []string) error {
	pending := withStatus(p.items, learn.Pending)
	if len(pending) == 0 {
		p.sayNonePending()
		return nil
	}
	reviewed, err := review.Run(ctx, p.queue, pending, keys.NewReader(p.stdin, p.stdout), review.Screen{Screen: p.screen(), Projects: p.all})
	accepted := len(withStatus(reviewed, learn.Accepted))
	fmt.Fprintf(p.stdout, "\n%d accepted, %d rejected, %d still pending.\n",
		accepted, len(withStatus(reviewed, learn.Rejected)), len(withStatus(reviewed, learn.Pending)))
	if accepted > 0 {
		fmt.Fprintln(p.stdout, "The hooks pass accepted learnings on; `thresh proposals export` writes them to AGENTS.md.")
	}
	return err
}

func (p *proposals) statsCommand() *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use:     "stats",
		Short:   "Show how many proposals you accepted, by type and confidence",
		Example: "  thresh proposals stats --all",
		Args:    cobra.NoArgs,
		RunE: p.run(func(context.Context, []string) error {
			rates := review.Rates(p.every)
			if asJSON {
				return printEach(p.app, rates)
			}
			p.printRates(rates)
			return nil
		}),
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print one group a line as JSON")
	return cmd
}

func (p *proposals) printRates(rates []review.Rate) {
	if len(rates) == 0 {
		fmt.Fprintln(p.stdout, "No decisions yet. Run `thresh proposals review` first.")
		return
	}
	fmt.Fprintf(p.stdout, "%-20s %9s %9s %5s\n", "", "accepted", "rejected", "rate")
	for _, r := range rates {
		if r.By != "all" {
			r.Group = r.By + " " + r.Group
		}
		fmt.Fprintf(p.stdout, "%-20s %9d %9d %4.0f%%\n", r.Group, r.Accepted, r.Rejected, 100*float64(r.Accepted)/float64(r.Accepted+r.Rejected))
	}
	fmt.Fprintln(p.stdout, "\nDecisions cover only what was proposed, so they measure precision and not recall.")
}
