package learn

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/thresh/thresh/core/text"
)

// Type is the kind of a learning.
type Type string

// The kinds of learning.
const (
	Pattern       Type = "pattern"        // a standing preference, rule or convention
	Insight       Type = "insight"        // a lasting fact about a tool, library or environment
	SelfKnowledge Type = "self_knowledge" // the agent's note on its own conduct
)

// Valid reports whether t is one of the three kinds.
func (t Type) Valid() bool { return t == Pattern || t == Insight || t == SelfKnowledge }

// Status is where a proposal stands in review.
type Status string

// The statuses.
const (
	Pending  Status = "pending"
	Accepted Status = "accepted"
	Rejected Status = "rejected"
)

// Method is the class of extractor behind a proposal. Other tools validate this
// field, so it has only their two values.
type Method string

// The methods.
const (
	MethodSemantic Method = "acr"
	MethodBuiltIn  Method = "regex"
)

// MaxContent is the most code points that a proposal keeps, before its "...".
const MaxContent = 200

// Proposal is one learning, put forward for review.
type Proposal struct {
	ID          string    `json:"id"`
	Type        Type      `json:"type"`
	Content     string    `json:"content"`
	Source      string    `json:"source"` // the session
	ExtractedAt time.Time `json:"extractedAt"`
	Status      Status    `json:"status"`
	Method      Method    `json:"method,omitempty"`
	Confidence  float64   `json:"confidence"`
	Line        int       `json:"line"` // in the transcript, from 1; 0 where it is not known
}

// Validate reports the first field that breaks the proposal schema.
func (p Proposal) Validate() error {
	switch {
	case p.ID == "":
		return errors.New("id is empty")
	case !p.Type.Valid():
		return fmt.Errorf("type %q is not pattern, insight or self_knowledge", p.Type)
	case strings.TrimSpace(p.Content) == "":
		return errors.New("content is empty")
	case p.Source == "":
		return errors.New("source is empty")
	case p.ExtractedAt.IsZero():
		return errors.New("extractedAt is missing")
	case p.Status != Pending && p.Status != Accepted && p.Status != Rejected:
		return fmt.Errorf("status %q is not pending, accepted or rejected", p.Status)
	case p.Method != "" && p.Method != MethodSemantic && p.Method != MethodBuiltIn:
		return fmt.Errorf("method %q is not acr or regex", p.Method)
	case !(p.Confidence >= 0 && p.Confidence <= 1):
		return fmt.Errorf("confidence %v is not between 0 and 1", p.Confidence)
	}
	return nil
}

const maxSurfaced = 5

// FormatPending lists the five most recent pending proposals and counts the rest,
// with no final newline. It is empty where none is pending.
func FormatPending(proposals []Proposal) string {
	pending := slices.DeleteFunc(slices.Clone(proposals), func(p Proposal) bool { return p.Status != Pending })
	if len(pending) == 0 {
		return ""
	}
	slices.SortStableFunc(pending, func(a, b Proposal) int { return b.ExtractedAt.Compare(a.ExtractedAt) })
	var out strings.Builder
	fmt.Fprintf(&out, "%s%d):", pendingHeading, len(pending))
	for i, p := range pending[:min(len(pending), maxSurfaced)] {
		out.WriteString("\n" + text.Printable(fmt.Sprintf(`  %d. [%s] "%s" (from %s)`, i+1, p.Type, p.Content, p.Source)))
	}
	if more := len(pending) - maxSurfaced; more > 0 {
		fmt.Fprintf(&out, "\n\n  ... and %d more pending. Run `thresh proposals review` to manage.", more)
	}
	return out.String()
}
