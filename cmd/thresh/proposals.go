package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/thresh/thresh/cmd/thresh/internal/hook"
	"github.com/thresh/thresh/cmd/thresh/internal/plural"
	"github.com/thresh/thresh/cmd/thresh/internal/project"
	"github.com/thresh/thresh/cmd/thresh/internal/review"
	"github.com/thresh/thresh/core/learn"
	"github.com/thresh/thresh/core/store"
	"github.com/thresh/thresh/core/text"
)

func queueIn(home string) *store.Queue { return store.NewQueue(filepath.Join(home, "queue")) }

// proposals is the part of the queue that a "thresh proposals" command works on.
type proposals struct {
	*app
	dir         string // the --project flag
	all, asJSON bool
	queue       *store.Queue
	items       []store.Item // without those that were cleaned away
	every       []store.Item // with them
}

func (a *app) proposalsCommand() *cobra.Command {
	p := &proposals{app: a}
	cmd := &cobra.Command{
		Use:   "proposals",
		Short: "Show, review and export what was learned in this project",
		Long: `Show the five most recent pending proposals of the current project: the
repository that holds this folder, or else the folder. An id may be cut to any
prefix that only one proposal has, except a lone digit.`,
		Example: `  thresh proposals
  thresh proposals review --all
  thresh proposals accept 3fa2 91c
  thresh proposals export`,
		Args: cobra.NoArgs,
		RunE: p.run(p.showPending),
	}
	cmd.PersistentFlags().StringVar(&p.dir, "project", "", "work on the project that holds `FOLDER`")
	cmd.PersistentFlags().BoolVar(&p.all, "all", false, "work on all projects")
	cmd.Flags().BoolVar(&p.asJSON, "json", false, "print every pending proposal, one a line as JSON")
	cmd.MarkFlagsMutuallyExclusive("project", "all")
	cmd.AddCommand(p.listCommand(), p.reviewCommand(), p.statsCommand(), p.exportCommand(),
		p.decideCommand("accept", learn.Accepted, "Accept proposals, so that the agent is told to follow them"),
		p.decideCommand("reject", learn.Rejected, "Reject proposals, so that they are never proposed again"),
		&cobra.Command{
			Use:     "reject-all",
			Short:   "Reject every pending proposal",
			Example: "  thresh proposals reject-all && thresh proposals clean",
			Args:    cobra.NoArgs,
			RunE:    p.run(p.rejectAll),
		},
		&cobra.Command{
			Use:     "clean",
			Short:   "Clear rejected proposals from the list; they stay rejected",
			Example: "  thresh proposals clean --all",
			Args:    cobra.NoArgs,
			RunE:    p.run(p.clean),
		},
	)
	return cmd
}

// run loads the items for do. With --all, a damaged queue is reported after the
// others have been worked on.
func (p *proposals) run(do func(ctx context.Context, args []string) error) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, args []string) error {
		home, err := p.home()
		if err != nil {
			return err
		}
		p.queue = queueIn(home)
		if p.all {
			p.every, err = p.queue.All()
		} else if p.every, err = p.queue.Items(projectOf(p.dir)); err != nil {
			return err
		}
		p.items = slices.DeleteFunc(slices.Clone(p.every), func(item store.Item) bool { return item.Cleaned })
		if notice := p.hookLog().Notice(); notice != "" {
			p.warnf("%s", notice)
		}
		return errors.Join(do(cmd.Context(), args), err)
	}
}

// projectOf names the project that holds a folder given on the command line.
func projectOf(dir string) string { return project.Root(realPath(cmp.Or(dir, "."))) }

func withStatus(items []store.Item, status learn.Status) []store.Item {
	return slices.DeleteFunc(slices.Clone(items), func(item store.Item) bool { return item.Status != status })
}

func (p *proposals) showPending(context.Context, []string) error {
	if p.asJSON {
		return printEach(p.app, withStatus(p.items, learn.Pending))
	}
	if pending := hook.Pending(p.items); pending != "" {
		if rest, ok := strings.CutSuffix(pending, "` to manage."); ok && p.all {
			pending = rest + " --all` to manage."
		}
		fmt.Fprintln(p.stdout, pending)
	} else if terminalWidth(p.stdout) > 0 {
		p.sayNonePending() // a script gets nothing, and so has nothing to pass on to an agent
	}
	return nil
}

func (p *proposals) sayNonePending() {
	if p.all {
		fmt.Fprintln(p.stdout, "No pending proposals.")
		return
	}
	fmt.Fprintf(p.stdout, "No pending proposals in %s.\n", text.Printable(projectOf(p.dir)))
	others, _ := p.queue.All() // only for a hint
	if n := len(withStatus(others, learn.Pending)); n > 0 {
		fmt.Fprintf(p.stdout, "Other projects have %d; add --all to include them.\n", n)
	}
}

func (p *proposals) decideCommand(verb string, status learn.Status, short string) *cobra.Command {
	return &cobra.Command{
		Use:     verb + " ID...",
		Short:   short,
		Example: "  thresh proposals " + verb + " 3fa2 91c",
		Args:    argCount(1, math.MaxInt),
		RunE: p.run(func(ctx context.Context, prefixes []string) error {
			var chosen []store.Item
			for _, prefix := range prefixes {
				item, err := p.find(prefix)
				if err != nil {
					return fmt.Errorf("%w; nothing was changed", err)
				}
				chosen = append(chosen, item)
			}
			if err := p.update(ctx, chosen, func(item *store.Item) { review.Decide(item, status, time.Now()) }); err != nil {
				return err
			}
			for _, item := range chosen {
				fmt.Fprintln(p.stdout, text.Printable(fmt.Sprintf("%s %s: %s", status, item.ID, item.Content)))
			}
			return nil
		}),
	}
}

// find returns the one item whose id begins with prefix. A whole id also finds one
// that was cleaned away, which is how a mistaken rejection is taken back.
func (p *proposals) find(prefix string) (store.Item, error) {
	if len(prefix) == 1 && prefix >= "1" && prefix <= "9" {
		return store.Item{}, fmt.Errorf("%s looks like a number in the list; give the start of an id, which \"thresh proposals list\" shows", prefix)
	}
	found := slices.DeleteFunc(slices.Clone(p.every), func(item store.Item) bool {
		return item.ID != prefix && (prefix == "" || item.Cleaned || !strings.HasPrefix(item.ID, prefix))
	})
	switch {
	case len(found) == 1:
		return found[0], nil
	case len(found) > 1:
		return store.Item{}, fmt.Errorf("%d proposals have an id that begins with %q: give more of it, or name one --project", len(found), prefix)
	case p.all:
		return store.Item{}, fmt.Errorf("no proposal has the id %q", prefix)
	}
	return store.Item{}, fmt.Errorf("no proposal in %s has the id %q (--all looks in every project)", projectOf(p.dir), prefix)
}

// update edits the chosen items, as they stand once their project's queue is locked.
func (p *proposals) update(ctx context.Context, chosen []store.Item, edit func(*store.Item)) error {
	ids := map[string][]string{}
	for _, item := range chosen {
		ids[item.Project] = append(ids[item.Project], item.ID)
	}
	for project, wanted := range ids {
		err := p.queue.Update(ctx, project, func(item *store.Item) {
			if slices.Contains(wanted, item.ID) {
				edit(item)
			}
		})
		if err != nil {
			return err
		}
	}
	return nil
}

func (p *proposals) rejectAll(ctx context.Context, _ []string) error {
	pending := withStatus(p.items, learn.Pending)
	err := p.update(ctx, pending, func(item *store.Item) {
		if item.Status == learn.Pending {
			review.Decide(item, learn.Rejected, time.Now())
		}
	})
	if err == nil {
		fmt.Fprintf(p.stdout, "Rejected %s.\n", plural.Count(len(pending), "pending proposal"))
	}
	return err
}

func (p *proposals) clean(ctx context.Context, _ []string) error {
	rejected := withStatus(p.items, learn.Rejected)
	err := p.update(ctx, rejected, func(item *store.Item) { item.Cleaned = item.Status == learn.Rejected })
	if err == nil {
		fmt.Fprintf(p.stdout, "Cleared %s. What was rejected is never proposed again.\n", plural.Count(len(rejected), "rejected proposal"))
	}
	return err
}
