package learn

import (
	"cmp"
	"slices"
	"strings"

	"github.com/thresh/thresh/core/text"
	"github.com/thresh/thresh/core/transcript"
)

// Reason is the stable code of the decision on a [Candidate].
type Reason string

// The decisions.
const (
	Proposed       Reason = "proposed"
	BelowThreshold Reason = "below_threshold"
	Duplicate      Reason = "duplicate"
	OverLimit      Reason = "over_limit" // the transcript has too many better proposals
	Secret         Reason = "secret"
	Echo           Reason = "echo"       // repeats what thresh showed the agent
	Structured     Reason = "structured" // code, data or tool output
	NotSpoken      Reason = "not_spoken" // neither the person's nor the main agent's words
	NotSentence    Reason = "not_sentence"
	NoSignal       Reason = "no_signal"       // has none of the signal phrases
	NotSent        Reason = "not_sent"        // stands before the end of the prose that a program is sent
	NotShortlisted Reason = "not_shortlisted" // was not sent to the model
	Declined       Reason = "declined"        // the model saw it and did not return it
	Invalid        Reason = "invalid"         // a returned learning with no content, type, confidence or source
)

// Candidate is a piece of a transcript with the decision on it.
type Candidate struct {
	Text       string             `json:"text"` // as it is or would be proposed; secrets are masked
	Line       int                `json:"line"`
	Speaker    transcript.Speaker `json:"speaker,omitempty"`
	Origin     transcript.Origin  `json:"origin,omitempty"`
	Type       Type               `json:"type,omitempty"`
	Confidence float64            `json:"confidence"`
	Reason     Reason             `json:"reason"`
	Features   []Feature          `json:"features,omitempty"` // with Explain, strongest first
}

// Feature is one piece of evidence on a candidate.
type Feature struct {
	Name   string  `json:"name"`
	Weight float64 `json:"weight"` // what it adds to the log-odds
}

// maxProposals bounds one transcript's proposals, and with them memory and the
// cost of merging. Real transcripts give a few dozen at most.
const maxProposals = 1000

// docket takes an extraction's candidates through the rules that all extractors share.
type docket struct {
	threshold float64
	explain   bool
	echoes    *echoes
	decided   []Candidate // the proposed, and with explain all
	proposed  int
	warnings  []string
	refused   bool
}

// refuse records a returned learning that is not one, and warns of the first.
func (d *docket) refuse(c Candidate, fault string) {
	if !d.refused {
		d.refused, d.warnings = true, append(d.warnings, "returned a learning that was dropped: "+fault)
	}
	c.Reason = Invalid
	d.judge(c)
}

// wants reports whether a candidate of that confidence would be kept, so that an
// extractor can skip the work of building it.
func (d *docket) wants(confidence float64) bool { return d.explain || confidence >= d.threshold }

// judge decides on a candidate whose Text is a whole sentence. One that comes with
// a Reason keeps it.
func (d *docket) judge(c Candidate) {
	if c.Reason != "" && !d.explain {
		return
	}
	masked := maskSecrets(c.Text)
	switch {
	case c.Reason != "":
	case strings.Contains(masked, secretMask):
		c.Reason = Secret
	case d.echoes.repeats(c):
		c.Reason = Echo
	case c.Confidence < d.threshold:
		c.Reason = BelowThreshold
	default:
		c.Reason = Proposed
		d.proposed++
	}
	if c.Reason == Proposed || d.explain {
		// The clone lets go of the whole message that the sentence was cut from.
		c.Text = strings.Clone(text.Truncate(strings.Join(strings.Fields(masked), " "), MaxContent))
		d.decided = append(d.decided, c)
	}
	if d.proposed == 4*maxProposals {
		d.merge()
	}
}

// merge keeps the most confident of each group of near-duplicates. Going by
// confidence makes the proposals at a threshold a subset of those at any lower one.
func (d *docket) merge() {
	var proposed []*Candidate
	for i := range d.decided {
		if d.decided[i].Reason == Proposed {
			proposed = append(proposed, &d.decided[i])
		}
	}
	slices.SortStableFunc(proposed, func(a, b *Candidate) int { return cmp.Compare(b.Confidence, a.Confidence) })
	var kept []Claim
	for _, c := range proposed {
		switch claimed := ClaimOf(c.Text); {
		case slices.ContainsFunc(kept, claimed.Same):
			c.Reason = Duplicate
		case len(kept) == maxProposals:
			c.Reason = OverLimit
		default:
			kept = append(kept, claimed)
		}
	}
	if d.proposed = len(kept); !d.explain {
		d.decided = slices.DeleteFunc(d.decided, func(c Candidate) bool { return c.Reason != Proposed })
	}
}
