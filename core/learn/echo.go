package learn

import (
	"bytes"
	"regexp"
	"slices"
	"strings"

	"github.com/thresh/thresh/core/transcript"
)

// What thresh shows the agent comes back in the next transcript. Learning it again
// would let a proposal vouch for itself.

const pendingHeading = "Pending proposals ("

var (
	listedLearning = regexp.MustCompile(`\[(?:pattern|insight|self_knowledge)\]\** (.+?)(?: \(from [^()]*\))?\s*$`)
	typeTags       = []string{"[pattern]", "[insight]", "[self_knowledge]"}
)

// maxEchoes bounds the learnings remembered; a session is shown far fewer.
const maxEchoes = 500

// echoes are the learnings that thresh listed in this transcript.
type echoes struct{ shown []Claim }

func listsLearnings(raw []byte) bool {
	return slices.ContainsFunc(typeTags, func(tag string) bool { return bytes.Contains(raw, []byte(tag)) })
}

func (e *echoes) note(listing string) {
	for line := range strings.Lines(listing) {
		if len(e.shown) == maxEchoes || !listsLearnings([]byte(line)) {
			continue
		}
		if match := listedLearning.FindStringSubmatch(line); match != nil {
			if listed := ClaimOf(match[1]); !slices.ContainsFunc(e.shown, listed.Same) {
				e.shown = append(e.shown, listed)
			}
		}
	}
}

// repeats reports whether c is part of a listing, or the agent's retelling of one.
// The person saying a rule again is new evidence.
func (e *echoes) repeats(c Candidate) bool {
	if listsLearnings([]byte(c.Text)) || strings.Contains(strings.ToLower(c.Text), "pending proposal") || strings.Contains(c.Text, "thresh proposals") {
		return true
	}
	if len(e.shown) == 0 || c.Speaker == transcript.Person && c.Origin != transcript.Unmarked && !strings.Contains(c.Text, `" (from `) {
		return false
	}
	said := ClaimOf(c.Text)
	return slices.ContainsFunc(e.shown, func(listed Claim) bool {
		return listed.overlap(said) >= 0.6 || said.overlap(listed) >= 0.8
	})
}
