package prune

import (
	"cmp"
	"slices"

	"github.com/cespare/xxhash/v2"

	"github.com/thresh/thresh/core/transcript"
)

// resultKey stands for a call's result under one rule, or is 0. It is a hash so that
// no call's id is kept; a collision could only misjudge what is recent.
type resultKey uint64

func keyOf(rule int, callID string) resultKey {
	if callID == "" {
		return 0
	}
	return resultKey(xxhash.Sum64String(callID) + uint64(rule))
}

// candidate is a block that will be pruned unless it turns out to be recent.
type candidate struct {
	line, rule int
	entry      string
	edits      []edit
	decision   int       // index in Decisions, with Explain
	matches    int       // of the rule, up to and including this block
	copyOf     resultKey // the result that this block repeats
	keepRecent int       // matches that must follow
	entries    int       // up to and including this block's
	spare      int       // entries that must follow
}

// tally counts entries or matches. Only an explanation needs their lines.
type tally struct {
	count int
	lines []int
}

func (t *tally) add(line int, keepLine bool) {
	t.count++
	if keepLine {
		t.lines = append(t.lines, line)
	}
}

// settle decides about the candidates, now that the whole transcript is known.
func (p *planner) settle() {
	p.Chars.After = p.Chars.Before
	p.edits = make([]lineEdits, 0, len(p.candidates))
	firstSeenEdit := 0
	for i, c := range p.candidates {
		p.candidates[i] = nil // the plan takes its place in memory
		if place, ok := p.results[c.copyOf]; ok {
			c.matches = place
		}
		reason := Pruned
		switch {
		case c.spare > p.entries.count-c.entries:
			reason = NotExtractable
		case c.keepRecent > p.matches[c.rule].count-c.matches:
			reason = Recent
		case p.accept(c) > 0:
			firstSeenEdit = cmp.Or(firstSeenEdit, c.line)
		}
		p.Rules[c.rule].Blocks[reason]++
		if p.opts.Explain {
			p.explain(c, reason)
		}
	}
	for i := range p.edits {
		p.edits[i].edits = inOrder(p.edits[i].edits)
	}
	p.Entries = len(p.edits)
	if firstSeenEdit > 0 {
		before, _ := slices.BinarySearch(p.signed, firstSeenEdit)
		p.SignedAfter = len(p.signed) - before
	}
}

// accept adds a candidate's edits to the plan, and returns the characters that they save.
func (p *planner) accept(c *candidate) (chars int64) {
	if last := len(p.edits) - 1; last >= 0 && p.edits[last].line == c.line {
		p.edits[last].edits = append(p.edits[last].edits, c.edits...)
	} else {
		p.edits = append(p.edits, lineEdits{c.line, c.entry, c.edits})
	}
	var bytes int64
	for _, e := range c.edits {
		chars += int64(e.chars)
		if p.Format != transcript.Codex {
			bytes += int64(e.bytesSaved())
		}
	}
	report := &p.Rules[c.rule]
	report.Bytes, p.Bytes.After = report.Bytes+bytes, p.Bytes.After-bytes
	report.Chars, p.Chars.After = report.Chars+chars, p.Chars.After-chars
	return chars
}

// explain completes a candidate's decision.
func (p *planner) explain(c *candidate, reason Reason) {
	d := &p.Decisions[c.decision]
	d.Reason = reason
	if reason != Pruned {
		return
	}
	for _, e := range c.edits {
		d.Cuts = append(d.Cuts, e.Span)
	}
	d.OldSince = p.entries.lines[c.entries-1+max(c.spare, 0)]
	if c.keepRecent > 0 {
		d.OldSince = max(d.OldSince, p.matches[c.rule].lines[c.matches-1+c.keepRecent])
	}
}

// inOrder sorts a line's edits. Where two overlap, as in a part that claims to be both an
// image and a text, the outer one stands.
func inOrder(edits []edit) []edit {
	slices.SortFunc(edits, func(a, b edit) int { return cmp.Compare(a.Start, b.Start) })
	end := 0
	return slices.DeleteFunc(edits, func(e edit) bool {
		overlaps := e.Start < end
		end = max(end, e.End)
		return overlaps
	})
}
