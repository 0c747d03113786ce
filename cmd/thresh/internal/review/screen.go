package review

import (
	"fmt"

	"github.com/thresh/thresh/cmd/thresh/internal/screen"
	"github.com/thresh/thresh/core/store"
)

// Screen is where a review is drawn.
type Screen struct {
	screen.Screen
	Projects bool // each item's project is named
}

func (s Screen) show(item store.Item, number, total int) {
	heading := fmt.Sprintf("%d of %d · %s · confidence %.2f", number, total, item.Type, item.Confidence)
	if item.Seen > 1 {
		heading += fmt.Sprintf(" · seen %d times", item.Seen)
	}
	s.Rule()
	s.Paragraph(screen.Plain, "", heading)
	if s.Projects {
		s.Paragraph(screen.Plain, "", item.Project)
	}
	place := "from " + item.Source
	if item.Transcript != "" && item.Line > 0 {
		place = fmt.Sprintf("%s:%d", item.Transcript, item.Line)
	}
	s.Paragraph(screen.Faint, "", place)
	fmt.Fprintln(s.Out)

	turns := surroundings(item)
	for _, turn := range turns {
		style := screen.Faint
		if turn.isSource {
			style = screen.Plain
		}
		s.Paragraph(style, fmt.Sprintf("  %-6s ", turn.speaker), turn.words)
	}
	if len(turns) == 0 {
		s.Paragraph(screen.Faint, "  ", "(Its place in the transcript is not at hand: no context to show.)")
	}
	fmt.Fprintln(s.Out)
	s.Paragraph(screen.Bold, "  ▸ ", item.Content)
	fmt.Fprintln(s.Out)
}
