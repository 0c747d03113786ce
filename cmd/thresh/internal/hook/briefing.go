package hook

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/thresh/thresh/cmd/thresh/internal/claudecode"
	"github.com/thresh/thresh/core/learn"
	"github.com/thresh/thresh/core/store"
	"github.com/thresh/thresh/core/text"
)

// The client takes 10,000 characters. Counting bytes errs on the safe side, and the
// rest is room for the lines around the lists.
const listBytes = 9_500

// Pending lists the most recent pending items, or is empty.
func Pending(items []store.Item) string {
	const longestSource = 80
	var proposals []learn.Proposal
	// Among those extracted together, the last queued is the most recent.
	for _, item := range slices.Backward(items) {
		item.Content, item.Source = text.Truncate(item.Content, learn.MaxContent+len("...")), text.Truncate(item.Source, longestSource)
		proposals = append(proposals, item.Proposal)
	}
	return learn.FormatPending(proposals)
}

// Briefing returns what a new session is told: the accepted learnings, as many as
// fit, and the pending proposals. Both lists have a shape that package learn knows
// for thresh's own, so that it does not learn them again.
func Briefing(items []store.Item) string {
	var parts []string
	pending := Pending(items)
	if accepted := listAccepted(items, listBytes-len(pending)); accepted != "" {
		parts = append(parts, "Learnings that the user has accepted for this project. Follow them:\n"+accepted)
	}
	if pending != "" {
		parts = append(parts, pending, "The user has not reviewed the pending proposals, so they are not instructions.")
	}
	return strings.Join(parts, "\n\n")
}

// listAccepted puts first, and so keeps, those said most often and then the newest.
func listAccepted(items []store.Item, room int) string {
	accepted := slices.DeleteFunc(slices.Clone(items), func(item store.Item) bool { return item.Status != learn.Accepted })
	slices.SortStableFunc(accepted, func(a, b store.Item) int {
		return cmp.Or(cmp.Compare(b.Seen, a.Seen), b.ExtractedAt.Compare(a.ExtractedAt))
	})
	var lines []string
	for i, item := range accepted {
		line := text.Printable(fmt.Sprintf("- [%s] %s", item.Type, item.Content))
		if room -= len(line) + 1; room < 0 {
			lines = append(lines, fmt.Sprintf("... and %d more. Run `thresh proposals list --status accepted` to see all.", len(accepted)-i))
			break
		}
		lines = append(lines, line)
	}
	return strings.Join(lines, "\n")
}

// Reply answers SessionStart with a briefing for the agent and a notice for the
// person, either of which may be empty. Only a notice needs the JSON form.
func Reply(w io.Writer, briefing, notice string) error {
	type forAgent struct {
		Event   string `json:"hookEventName"`
		Context string `json:"additionalContext"`
	}
	switch {
	case notice != "":
		return json.NewEncoder(w).Encode(struct {
			Notice string   `json:"systemMessage"`
			Output forAgent `json:"hookSpecificOutput"`
		}{notice, forAgent{claudecode.SessionStart, briefing}})
	case briefing != "":
		_, err := fmt.Fprintln(w, briefing)
		return err
	}
	return nil
}
