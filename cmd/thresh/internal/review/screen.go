package review

import (
	"fmt"
	"io"
	"strings"

	"github.com/rivo/uniseg"

	"github.com/thresh/thresh/core/store"
	"github.com/thresh/thresh/core/text"
)

// Screen is where a review is drawn.
type Screen struct {
	Out      io.Writer
	Width    int  // in columns
	Styled   bool // bold and faint text may be used
	Projects bool // each item's project is named
}

type style string

const (
	plain style = ""
	bold  style = "\x1b[1m"
	faint style = "\x1b[2m"
)

func (s Screen) styled(how style, words string) string {
	if !s.Styled || how == plain {
		return words
	}
	return string(how) + words + "\x1b[0m"
}

func (s Screen) show(item store.Item, number, total int) {
	heading := fmt.Sprintf("%d of %d · %s · confidence %.2f", number, total, item.Type, item.Confidence)
	if item.Seen > 1 {
		heading += fmt.Sprintf(" · seen %d times", item.Seen)
	}
	fmt.Fprintf(s.Out, "\n%s\n%s\n", s.styled(faint, strings.Repeat("─", s.Width)), heading)
	if s.Projects {
		s.paragraph(plain, "", item.Project)
	}
	place := "from " + item.Source
	if item.Transcript != "" {
		place = fmt.Sprintf("%s:%d", item.Transcript, item.Line)
	}
	fmt.Fprintf(s.Out, "%s\n\n", s.styled(faint, text.Printable(place)))

	turns := surroundings(item)
	for _, turn := range turns {
		how := faint
		if turn.isSource {
			how = plain
		}
		s.paragraph(how, fmt.Sprintf("  %-6s ", turn.speaker), turn.words)
	}
	if len(turns) == 0 {
		s.paragraph(faint, "  ", "(The transcript is not at hand, so there is no context to show.)")
	}
	fmt.Fprintln(s.Out)
	s.paragraph(bold, "  ▸ ", item.Content)
	fmt.Fprintln(s.Out)
}

// paragraph wraps words to the width, hanging from a label.
func (s Screen) paragraph(how style, label, words string) {
	indent := uniseg.StringWidth(label)
	line, room := label, s.Width-indent
	for rest, state := text.Printable(words), -1; rest != ""; {
		var segment string
		segment, rest, _, state = uniseg.FirstLineSegmentInString(rest, state)
		if uniseg.StringWidth(strings.TrimRight(segment, " ")) > room && room < s.Width-indent {
			fmt.Fprintln(s.Out, s.styled(how, strings.TrimRight(line, " ")))
			line, room = strings.Repeat(" ", indent), s.Width-indent
		}
		line, room = line+segment, room-uniseg.StringWidth(segment)
	}
	fmt.Fprintln(s.Out, s.styled(how, line))
}

func (s Screen) prompt(lead string, actions []string) {
	for _, action := range actions {
		lead += s.styled(bold, "["+action[:1]+"]") + action[1:] + "  "
	}
	fmt.Fprint(s.Out, lead, "> ")
}
