package prune

import (
	"cmp"
	"slices"

	"github.com/thresh/thresh/core/transcript"
)

// cut is an edit as a plan keeps it. A plan may hold hundreds of thousands, so it
// leaves out the text, which follows from the form and the line's id.
type cut struct {
	line       int
	start, end uint32
	form       form
}

func (c cut) span() transcript.Span { return transcript.Span{Start: int(c.start), End: int(c.end)} }

// form says how a placeholder is written.
type form struct {
	afterPreview bool
	encoded      bool // in JSON that is itself held in a string
	asBlock      bool // as a whole text block
}

// insert returns the bytes that take the place of what is cut.
func (f form) insert(marker string, format transcript.Format) string {
	if f.afterPreview {
		marker = ellipsis + marker
	}
	switch marker = spell(marker); {
	case f.encoded:
		return spell(marker)
	case f.asBlock && format == transcript.Codex:
		return `{"type":"input_text","text":"` + marker + `"}`
	case f.asBlock:
		return `{"type":"text","text":"` + marker + `"}`
	}
	return marker
}

// inOrder sorts cuts. Where two overlap, as in a part that claims to be both an
// image and a text, the outer one stands.
func inOrder(cuts []cut) []cut {
	slices.SortFunc(cuts, func(a, b cut) int { return cmp.Or(a.line-b.line, cmp.Compare(a.start, b.start)) })
	line, end := 0, uint32(0)
	return slices.DeleteFunc(cuts, func(c cut) bool {
		if c.line != line {
			line, end = c.line, 0
		}
		overlaps := c.start < end
		end = max(end, c.end)
		return overlaps
	})
}

// cutsOf returns what the plan cuts from a line.
func (p *Plan) cutsOf(line int) []cut {
	from, _ := slices.BinarySearchFunc(p.cuts, line, func(c cut, line int) int { return c.line - line })
	to := from
	for to < len(p.cuts) && p.cuts[to].line == line {
		to++
	}
	return p.cuts[from:to]
}
