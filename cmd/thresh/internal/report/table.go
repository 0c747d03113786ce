package report

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/olekukonko/tablewriter"
	"github.com/olekukonko/tablewriter/renderer"
	"github.com/olekukonko/tablewriter/tw"

	"github.com/thresh/thresh/core/text"
	"github.com/thresh/thresh/eval"
)

// Table is figures with their title and caveat. All of it is plain text, which each
// rendering makes safe. A table with no rows renders as nothing.
type Table struct {
	Title  string
	Header []string
	Rows   [][]string
	Note   string
}

// Text renders the table for a terminal, with a blank line after it.
func (t Table) Text() string {
	if len(t.Rows) == 0 {
		return ""
	}
	var grid strings.Builder
	alignment := tw.CellAlignment{PerColumn: t.alignments()}
	cells := tw.CellConfig{
		Alignment:  alignment,
		Formatting: tw.CellFormatting{AutoFormat: tw.Off, AutoWrap: tw.WrapNone},
		Padding:    tw.CellPadding{Global: tw.Padding{Left: " ", Right: " ", Overwrite: true}},
	}
	writer := tablewriter.NewTable(&grid,
		tablewriter.WithRenderer(renderer.NewBlueprint(tw.Rendition{
			Borders:  tw.BorderNone,
			Settings: tw.Settings{Separators: tw.Separators{BetweenColumns: tw.Off}},
		})),
		tablewriter.WithHeaderConfig(cells), tablewriter.WithRowConfig(cells),
	)
	// The writer fails only when its output does, and a strings.Builder never does.
	writer.Header(mapCells(t.Header, text.Printable))
	for _, row := range t.Rows {
		_ = writer.Append(mapCells(row, text.Printable))
	}
	_ = writer.Render()

	var out strings.Builder
	for line := range strings.Lines(text.Printable(t.Title) + "\n" + grid.String() + text.Printable(t.Note)) {
		line = strings.TrimRight(line, " \n")
		if line != "" {
			out.WriteString(line + "\n")
		}
	}
	return out.String() + "\n"
}

// Markdown renders the table for GitHub's Markdown, with a blank line after it.
func (t Table) Markdown() string {
	if len(t.Rows) == 0 {
		return ""
	}
	var out strings.Builder
	if t.Title != "" {
		fmt.Fprintf(&out, "**%s**\n\n", escapeMarkdown(t.Title))
	}
	writeRow := func(cells []string) { fmt.Fprintf(&out, "| %s |\n", strings.Join(cells, " | ")) }
	writeRow(mapCells(t.Header, escapeMarkdown))
	var rules []string
	for _, alignment := range t.alignments() {
		rule := "---"
		if alignment == tw.AlignRight {
			rule = "--:"
		}
		rules = append(rules, rule)
	}
	writeRow(rules)
	for _, row := range t.Rows {
		writeRow(mapCells(row, escapeMarkdown))
	}
	if t.Note != "" {
		fmt.Fprintf(&out, "\n%s\n", escapeMarkdown(t.Note))
	}
	return out.String() + "\n"
}

// alignments puts a column to the right if none of its cells has a word in it.
func (t Table) alignments() []tw.Align {
	alignments := make([]tw.Align, len(t.Header))
	for column := range alignments {
		alignments[column] = tw.AlignRight
		if slices.ContainsFunc(t.Rows, func(row []string) bool {
			return column < len(row) && strings.ContainsFunc(row[column], unicode.IsLetter)
		}) {
			alignments[column] = tw.AlignLeft
		}
	}
	return alignments
}

func mapCells(cells []string, change func(string) string) []string {
	changed := make([]string, len(cells))
	for i, cell := range cells {
		changed[i] = change(cell)
	}
	return changed
}

// markdownEscaper also breaks up addresses, which GitHub would make into links.
var markdownEscaper = strings.NewReplacer(
	`\`, `\\`, "`", "\\`", "*", `\*`, "_", `\_`, "[", `\[`, "]", `\]`, "|", `\|`, "~", `\~`, "$", `\$`, "#", `\#`,
	"<", "&lt;", ">", "&gt;", "&", "&amp;", "://", ":\u2060//", "www.", "www\u2060.", "@", "@\u2060",
)

func escapeMarkdown(s string) string { return markdownEscaper.Replace(text.Printable(s)) }

const undefined = "-"

func formatRate(rate *float64) string {
	if rate == nil {
		return undefined
	}
	return fmt.Sprintf("%.3f", *rate)
}

// formatEstimate writes a rate with its interval.
func formatEstimate(rate *float64, interval *eval.Interval) string {
	if rate == nil || interval == nil {
		return formatRate(rate)
	}
	return fmt.Sprintf("%.3f (%.2f-%.2f)", *rate, interval.Low, interval.High)
}
