package eval

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/thresh/thresh/core/prune"
	"github.com/thresh/thresh/core/transcript"
	"github.com/thresh/thresh/corpus"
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

// ByFormat adds the cases up for each format.
func (p Prune) ByFormat() map[transcript.Format]PruneCounts {
	sums := map[transcript.Format]PruneCounts{}
	for _, c := range p.Cases {
		sums[c.Format] = sums[c.Format].plus(c.PruneCounts)
	}
	return sums
}

func sumPrune(cases []PruneCase) Prune {
	sum := Prune{Cases: cases}
	for _, c := range cases {
		sum.PruneCounts = sum.plus(c.PruneCounts)
	}
	return sum
}

// measurePrune prunes a transcript in memory, restores it, and replays it to count the
// harm. The error wraps [prune.ErrUnsupported] for a format that cannot be pruned.
func measurePrune(name string, data []byte, settings prune.Settings) (PruneCase, error) {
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

// pruneCases measures the transcripts whose format can be pruned, and gives the group of each.
func pruneCases(ctx context.Context, transcripts []corpus.Transcript, opts Options) (cases []PruneCase, groups []string, err error) {
	type outcome struct {
		measured PruneCase
		err      error
	}
	outcomes := eachTranscript(ctx, transcripts, opts, func(t corpus.Transcript) outcome {
		file, err := t.Open()
		if err != nil {
			return outcome{err: err}
		}
		defer file.Close()
		data, err := io.ReadAll(file)
		if err != nil {
			return outcome{err: fmt.Errorf("%s: %w", t.Path, err)}
		}
		measured, err := measurePrune(t.Name, data, *opts.Prune)
		return outcome{measured, err}
	})
	for i, o := range outcomes {
		if !errors.Is(o.err, prune.ErrUnsupported) {
			cases = append(cases, o.measured)
			groups = append(groups, transcripts[i].Labels.Group)
			err = cmp.Or(err, o.err)
		}
	}
	return cases, groups, err
}
