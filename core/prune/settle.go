package prune

import (
	"cmp"
	"slices"

	"github.com/thresh/thresh/core/transcript"
)

type resultKey struct {
	rule   int
	callID string
}

// candidate is a block that will be pruned unless it turns out to be recent.
type candidate struct {
	line, rule int
	entry      string
	edits      []edit
	decision   int    // index in Decisions, with Explain
	matches    int    // of the rule, up to and including this block
	copyOf     string // the call whose result this block repeats
	keepRecent int    // matches that must follow
	entries    int    // up to and including this block's
	spare      int    // entries that must follow
}

// settle decides about the candidates, now that the whole transcript is known.
func (p *planner) settle() {
	p.Chars.After = p.Chars.Before
	firstSeenEdit := 0
	for _, c := range p.candidates {
		reason, oldSince := p.age(c)
		report := &p.Rules[c.rule]
		report.Blocks[reason]++
		if p.opts.Explain {
			p.Decisions[c.decision].Reason, p.Decisions[c.decision].OldSince = reason, oldSince
		}
		if reason != Pruned {
			continue
		}
		p.edits[c.line] = lineEdits{c.entry, append(p.edits[c.line].edits, c.edits...)}
		for _, e := range c.edits {
			saved := int64(e.bytesSaved())
			if p.Format == transcript.Codex {
				saved = 0
			}
			report.Bytes, p.Bytes.After = report.Bytes+saved, p.Bytes.After-saved
			report.Chars, p.Chars.After = report.Chars+int64(e.chars), p.Chars.After-int64(e.chars)
			if e.chars > 0 {
				firstSeenEdit = cmp.Or(firstSeenEdit, c.line)
			}
			if p.opts.Explain {
				p.Decisions[c.decision].Cuts = append(p.Decisions[c.decision].Cuts, e.Span)
			}
		}
	}
	for line, change := range p.edits {
		p.edits[line] = lineEdits{change.entry, inOrder(change.edits)}
	}
	p.Entries = len(p.edits)
	if firstSeenEdit > 0 {
		before, _ := slices.BinarySearch(p.signed, firstSeenEdit)
		p.SignedAfter = len(p.signed) - before
	}
}

// age returns Pruned and the line that made a candidate old enough, or why it is not.
func (p *planner) age(c candidate) (reason Reason, since int) {
	if place, ok := p.results[resultKey{c.rule, c.copyOf}]; ok {
		c.matches = place
	}
	matchLines := p.matchLines[c.rule]
	switch {
	case c.spare > len(p.entryLines)-c.entries:
		return NotExtractable, 0
	case c.keepRecent > len(matchLines)-c.matches:
		return Recent, 0
	}
	since = p.entryLines[c.entries-1+max(c.spare, 0)]
	if c.keepRecent > 0 {
		since = max(since, matchLines[c.matches-1+c.keepRecent])
	}
	return Pruned, since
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
