package eval

import (
	"bytes"
	"errors"
	"fmt"

	"github.com/thresh/thresh/core/prune"
	"github.com/thresh/thresh/core/transcript"
)

// PruneCounts is what pruning does to one transcript, or to several together.
type PruneCounts struct {
	Files      int        `json:"files"`
	Pruned     int        `json:"pruned"`      // files in which something was pruned
	RoundTrips int        `json:"round_trips"` // files that restore to their exact bytes
	Bytes      prune.Size `json:"bytes"`
	Chars      prune.Size `json:"chars"`      // that the model is sent
	SideBytes  int64      `json:"side_bytes"` // what the side files take instead
	Calls      int        `json:"calls"`      // tool calls
	Quoting    int        `json:"quoting"`    // calls that quote earlier text
	Harmed     int        `json:"harmed"`     // calls that quote text which was pruned by then
}

// Harm returns the share of tool calls that were harmed, from 0 to 1.
func (c PruneCounts) Harm() float64 { return float64(c.Harmed) / float64(max(c.Calls, 1)) }

func (c PruneCounts) plus(o PruneCounts) PruneCounts {
	return PruneCounts{
		c.Files + o.Files, c.Pruned + o.Pruned, c.RoundTrips + o.RoundTrips, c.Bytes.Plus(o.Bytes), c.Chars.Plus(o.Chars),
		c.SideBytes + o.SideBytes, c.Calls + o.Calls, c.Quoting + o.Quoting, c.Harmed + o.Harmed,
	}
}

// PruneCase is the counts of one transcript.
type PruneCase struct {
	Name   string            `json:"name"`
	Format transcript.Format `json:"format"`
	PruneCounts
}

// Prune is the counts of a corpus.
type Prune struct {
	PruneCounts
	Cases []PruneCase `json:"cases"`
}

// SumPrune adds cases up.
func SumPrune(cases []PruneCase) Prune {
	sum := Prune{Cases: cases}
	for _, c := range cases {
		sum.PruneCounts = sum.plus(c.PruneCounts)
	}
	return sum
}

// MeasurePrune prunes a transcript in memory, restores it, and replays it to count the
// harm. The error wraps [prune.ErrUnsupported] for a format that cannot be pruned.
func MeasurePrune(name string, data []byte, settings prune.Settings) (PruneCase, error) {
	opts := prune.Options{Explain: true, AllowLost: true}
	session, err := prune.Open(name, bytes.NewReader(data), nil)
	if err != nil {
		return PruneCase{}, err
	}
	plan, err := session.Prune(settings, opts)
	if err != nil {
		return PruneCase{}, err
	}
	var pruned, side bytes.Buffer
	if err := errors.Join(plan.WriteTranscript(&pruned), plan.WriteSide(&side)); err != nil {
		return PruneCase{}, err
	}
	c := PruneCase{name, plan.Format, PruneCounts{Files: 1, Chars: plan.Chars}}
	c.Bytes = prune.Size{Before: int64(len(data)), After: int64(pruned.Len())}
	if plan.Entries > 0 {
		c.Pruned, c.SideBytes = 1, int64(side.Len())
	}
	if restoresTo(data, pruned.Bytes(), side.Bytes()) {
		c.RoundTrips = 1
	}
	if err := countHarm(&c.PruneCounts, data, plan.Decisions); err != nil {
		return PruneCase{}, fmt.Errorf("%s: %w", name, err)
	}
	return c, nil
}

func restoresTo(original, pruned, side []byte) bool {
	session, err := prune.Open("pruned", bytes.NewReader(pruned), bytes.NewReader(side))
	if err != nil {
		return false
	}
	plan, err := session.Restore(prune.Options{})
	var restored bytes.Buffer
	return err == nil && plan.WriteTranscript(&restored) == nil && bytes.Equal(restored.Bytes(), original)
}
