package prune

import (
	"cmp"
	"slices"

	"github.com/cespare/xxhash/v2"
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
	line, rule   int
	cuts         int       // how many of the plan's are its own
	bytes, chars int64     // that they save
	decision     int       // index in Decisions, with Explain
	matches      int       // of the rule, up to and including this block
	copyOf       resultKey // the result that this block repeats
	keepRecent   int       // matches that must follow
	entries      int       // up to and including this block's
	spare        int       // entries that must follow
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
	waiting, firstSeenEdit := p.cuts, 0
	p.cuts = p.cuts[:0]
	for _, c := range p.candidates {
		cuts := waiting[:c.cuts]
		waiting = waiting[c.cuts:]
		if place, ok := p.results[c.copyOf]; ok {
			c.matches = place
		}
		reason := Pruned
		switch {
		case c.spare > p.entries.count-c.entries:
			reason = NotExtractable
		case c.keepRecent > p.matches[c.rule].count-c.matches:
			reason = Recent
		case c.chars > 0:
			firstSeenEdit = cmp.Or(firstSeenEdit, c.line)
		}
		p.Rules[c.rule].Blocks[reason]++
		if p.opts.Explain {
			p.explain(c, cuts, reason)
		}
		if reason == Pruned {
			p.accept(c, cuts)
		}
	}
	p.cuts = inOrder(p.cuts)
	if firstSeenEdit > 0 {
		before, _ := slices.BinarySearch(p.signed, firstSeenEdit)
		p.SignedAfter = len(p.signed) - before
	}
}

// accept keeps a candidate's cuts in the plan.
func (p *planner) accept(c *candidate, cuts []cut) {
	if len(p.cuts) == 0 || p.cuts[len(p.cuts)-1].line != c.line {
		p.Entries++
	}
	p.cuts = append(p.cuts, cuts...)
	report := &p.Rules[c.rule]
	report.Bytes, p.Bytes.After = report.Bytes+c.bytes, p.Bytes.After-c.bytes
	report.Chars, p.Chars.After = report.Chars+c.chars, p.Chars.After-c.chars
}

// explain completes a candidate's decision.
func (p *planner) explain(c *candidate, cuts []cut, reason Reason) {
	d := &p.Decisions[c.decision]
	d.Reason = reason
	if reason != Pruned {
		return
	}
	for _, cut := range cuts {
		d.Cuts = append(d.Cuts, cut.span())
	}
	d.OldSince = p.entries.lines[c.entries-1+max(c.spare, 0)]
	if c.keepRecent > 0 {
		d.OldSince = max(d.OldSince, p.matches[c.rule].lines[c.matches-1+c.keepRecent])
	}
}
