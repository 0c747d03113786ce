package prune

import "github.com/thresh/thresh/core/transcript"

// Reason says why a block was pruned or kept. The codes are stable.
type Reason string

// The reasons.
const (
	Pruned           Reason = "pruned"
	NoRule           Reason = "no_rule"
	TooShort         Reason = "too_short"
	Recent           Reason = "recent"
	AlreadyPruned    Reason = "already_pruned"
	NoSaving         Reason = "no_saving" // the placeholder would be as long
	Signed           Reason = "signed"
	PersonsWords     Reason = "persons_words"   // a tool result that carries the person's reply
	NotExtractable   Reason = "not_extractable" // the entry's _extractable spares it
	RecentlyRestored Reason = "recently_restored"
	Malformed        Reason = "malformed"
)

// Report says what a [Plan] does.
type Report struct {
	Format  transcript.Format `json:"format,omitempty"`
	Entries int               `json:"entries"` // that change
	Bytes   Size              `json:"bytes"`   // of the transcript

	// The rest is for a prune only.

	// Chars counts the code points of message content that the model is sent: text,
	// thinking, tool inputs and results, and image data.
	Chars Size         `json:"chars,omitzero"`
	Rules []RuleReport `json:"rules,omitempty"`
	// SignedAfter counts the signed thinking blocks that follow the first edit that
	// the model sees. Their signatures may cover the text before them.
	SignedAfter int        `json:"signed_after,omitempty"`
	Decisions   []Decision `json:"decisions,omitempty"` // with Options.Explain
	Warnings    []string   `json:"warnings,omitempty"`  // also of a restore
}

// Size is a measure before and after.
type Size struct {
	Before int64 `json:"before"`
	After  int64 `json:"after"`
}

// Saved returns the share that goes, from 0 to 1.
func (s Size) Saved() float64 {
	if s.Before == 0 {
		return 0
	}
	return float64(s.Before-s.After) / float64(s.Before)
}

// Plus returns the size of both together.
func (s Size) Plus(other Size) Size { return Size{s.Before + other.Before, s.After + other.After} }

// RuleReport is what one rule does. One more than the settings have, with the type
// "_extractable", stands last for entries that ask to be pruned and fit no rule.
type RuleReport struct {
	Rule   Rule           `json:"rule"`
	Blocks map[Reason]int `json:"blocks"` // that the rule decided about
	Bytes  int64          `json:"bytes_saved"`
	Chars  int64          `json:"chars_saved"`
}

// Decision is what happens to one block.
type Decision struct {
	Line   int             `json:"line"`
	Entry  string          `json:"entry"`
	Kind   transcript.Kind `json:"kind"`
	Tool   string          `json:"tool,omitempty"`
	Chars  int             `json:"chars"`          // that the model sees, before
	Rule   int             `json:"rule,omitempty"` // counted from 1
	Reason Reason          `json:"reason"`

	// For a pruned block, the bytes of its line that go, and the line from which on
	// it has been old enough: a prune of any shorter transcript keeps it.
	Cuts     []transcript.Span `json:"-"`
	OldSince int               `json:"-"`
}
