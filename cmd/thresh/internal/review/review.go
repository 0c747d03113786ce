// Package review is the one-key flow in which a person decides on proposals, and
// the figures that those decisions add up to.
package review

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"time"
	"unicode"

	"github.com/thresh/thresh/cmd/thresh/internal/keys"
	"github.com/thresh/thresh/core/learn"
	"github.com/thresh/thresh/core/store"
	"github.com/thresh/thresh/core/text"
)

// Decide gives an item a status.
func Decide(item *store.Item, status learn.Status, now time.Time) {
	if item.Status != status {
		item.Status, item.DecidedAt, item.Cleaned = status, now.UTC().Truncate(time.Millisecond), false
	}
}

// Run goes through the pending items, those with the most evidence first. Each
// decision is saved at once, so leaving at any point loses nothing. It returns the
// items as they then stand.
func Run(ctx context.Context, queue *store.Queue, pending []store.Item, answers *keys.Reader, screen Screen) ([]store.Item, error) {
	s := session{queue: queue, items: slices.Clone(pending), answers: answers, screen: screen}
	slices.SortStableFunc(s.items, func(a, b store.Item) int {
		return cmp.Or(cmp.Compare(a.Project, b.Project), cmp.Compare(b.Seen, a.Seen), cmp.Compare(b.Confidence, a.Confidence))
	})
	for {
		if err := s.step(ctx); errors.Is(err, io.EOF) {
			return s.items, nil
		} else if err != nil {
			return s.items, err
		}
	}
}

type session struct {
	queue   *store.Queue
	answers *keys.Reader
	screen  Screen
	items   []store.Item
	at      int // len(items) after the last, where undo is still on offer
	history []earlier
}

// earlier is an item as it was before one action.
type earlier struct {
	at   int
	item store.Item
}

// step shows the current item and carries out one action. io.EOF ends the review.
func (s *session) step(ctx context.Context) error {
	if s.at == len(s.items) {
		if action, err := s.ask(ctx, "That was the last.  ", "undo", "quit"); err != nil || action == "quit" {
			return cmp.Or(err, io.EOF)
		}
		return s.undo(ctx)
	}
	item := s.items[s.at]
	s.screen.show(item, s.at+1, len(s.items))
	actions := []string{"accept", "reject", "edit", "skip", "undo", "quit"}
	if len(s.history) == 0 {
		actions = slices.DeleteFunc(actions, func(action string) bool { return action == "undo" })
	}
	action, err := s.ask(ctx, "", actions...)
	switch action {
	case "accept":
		Decide(&item, learn.Accepted, time.Now())
	case "reject":
		Decide(&item, learn.Rejected, time.Now())
	case "skip":
	case "edit":
		return s.edit(ctx, item)
	case "undo":
		return s.undo(ctx)
	default:
		return cmp.Or(err, io.EOF)
	}
	err = s.commit(ctx, item)
	s.at++
	return err
}

// ask waits for the first letter of one of the actions.
func (s *session) ask(ctx context.Context, lead string, actions ...string) (string, error) {
	s.screen.Prompt(lead, actions...)
	for {
		key, err := s.answers.Key(ctx)
		if err != nil {
			fmt.Fprintln(s.screen.Out)
			return "", err
		}
		if key == keys.Enter && s.at == len(s.items) {
			key = 'q'
		}
		for _, action := range actions {
			if unicode.ToLower(key) == rune(action[0]) {
				fmt.Fprintln(s.screen.Out, action)
				return action, nil
			}
		}
	}
}

func (s *session) edit(ctx context.Context, item store.Item) error {
	wording, err := s.answers.Edit(ctx, "edit> ", item.Content)
	switch {
	case err != nil, wording == "", wording == item.Content:
		return err
	case learn.HasSecret(wording):
		fmt.Fprintln(s.screen.Out, "Not saved: that looks as if it holds a secret.")
		return nil
	}
	item.Original, item.Content = cmp.Or(item.Original, item.Content), text.Truncate(wording, learn.MaxContent)
	return s.commit(ctx, item)
}

func (s *session) undo(ctx context.Context) error {
	last := s.history[len(s.history)-1]
	s.history, s.at = s.history[:len(s.history)-1], last.at
	return s.save(ctx, last.item)
}

// commit is save that can be undone.
func (s *session) commit(ctx context.Context, item store.Item) error {
	s.history = append(s.history, earlier{s.at, s.items[s.at]})
	return s.save(ctx, item)
}

// save changes the current item. It writes only what a review decides, since a hook
// may have added evidence meanwhile.
func (s *session) save(ctx context.Context, item store.Item) error {
	if old := s.items[s.at]; old.Status == item.Status && old.Content == item.Content {
		return nil
	}
	err := s.queue.Update(ctx, item.Project, func(stored *store.Item) {
		if stored.ID == item.ID {
			stored.Content, stored.Original = item.Content, item.Original
			stored.Status, stored.DecidedAt, stored.Cleaned = item.Status, item.DecidedAt, false
		}
	})
	if err == nil {
		s.items[s.at] = item
	}
	return err
}
