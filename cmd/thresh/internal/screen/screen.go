// Package screen draws the questions of the commands that take one key per answer.
package screen

import (
	"fmt"
	"io"
	"strings"

	"github.com/rivo/uniseg"

	"github.com/thresh/thresh/core/text"
)

// Screen is a terminal, or a pipe that stands in for one.
type Screen struct {
	Out    io.Writer
	Width  int  // in columns
	Styled bool // bold and faint text may be used
}

// Style is a way to set text.
type Style string

// The styles.
const (
	Plain Style = ""
	Bold  Style = "\x1b[1m"
	Faint Style = "\x1b[2m"
)

func (s Screen) styled(how Style, words string) string {
	if !s.Styled || how == Plain {
		return words
	}
	return string(how) + words + "\x1b[0m"
}

// Rule draws a line across the screen, below a blank one.
func (s Screen) Rule() { fmt.Fprintf(s.Out, "\n%s\n", s.styled(Faint, strings.Repeat("─", s.Width))) }

// Paragraph wraps untrusted words to the width, hanging from a label.
func (s Screen) Paragraph(how Style, label, words string) {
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

// Prompt offers actions, each under the key that it begins with.
func (s Screen) Prompt(lead string, actions ...string) {
	for _, action := range actions {
		lead += s.styled(Bold, "["+action[:1]+"]") + action[1:] + "  "
	}
	fmt.Fprint(s.Out, lead, "> ")
}
