// Package agentsmd keeps a marked block of learnings in a Markdown file of
// instructions, such as AGENTS.md, and leaves the rest of the file as it is.
package agentsmd

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/thresh/thresh/core/text"
)

const (
	beginMark = "<!-- thresh:begin -->"
	endMark   = "<!-- thresh:end -->"
	preamble  = "<!-- Written by `thresh proposals export`, which replaces everything between these marks. -->\n" +
		"## Learned in earlier sessions\n\n"
)

// Learning is one line of the block.
type Learning struct{ Type, Content string }

// Update returns document with its block holding the learnings. A new block goes
// at the end; without learnings there is no block.
func Update(document string, learnings []Learning) (string, error) {
	if strings.ContainsRune(document, 0) {
		return "", errors.New("not UTF-8 text (was it saved as UTF-16?)")
	}
	before, after, found, err := cutBlock(document)
	if err != nil {
		return "", err
	}
	newline := "\n"
	if strings.Contains(document+"\n", "\r\n") {
		newline = "\r\n"
	}
	if len(learnings) == 0 {
		if found && after == "" && strings.HasSuffix(before, newline+newline) {
			before = strings.TrimSuffix(before, newline) // the gap that came with the block
		}
		return before + after, nil
	}
	if !found && before != "" {
		if !strings.HasSuffix(before, "\n") {
			before += newline
		}
		before += newline
	}
	return before + strings.ReplaceAll(render(learnings), "\n", newline) + after, nil
}

func render(learnings []Learning) string {
	var block strings.Builder
	block.WriteString(beginMark + "\n" + preamble)
	for _, learning := range learnings {
		fmt.Fprintf(&block, "- [%s] %s\n", learning.Type, escape(learning.Content))
	}
	return block.String() + endMark + "\n"
}

// markup matches a code span, or else a character that could open HTML, a link,
// emphasis or one of Claude Code's @path imports.
var markup = regexp.MustCompile("`+[^`]+`+|[\\\\<\\[*`]|\\B@|\\b_")

// escape keeps content as text. Agents read the file raw, so it escapes little.
func escape(content string) string {
	return markup.ReplaceAllStringFunc(text.Printable(content), func(match string) string {
		if opener, closer := strings.TrimLeft(match, "`"), strings.TrimRight(match, "`"); len(match) > 1 && len(opener) == len(closer) {
			return match
		}
		return escapeAll.Replace(match)
	})
}

var escapeAll = strings.NewReplacer(`\`, `\\`, "<", `\<`, "[", `\[`, "*", `\*`, "`", "\\`", "@", `\@`, "_", `\_`)

// cutBlock returns what stands before and after the block and its marks.
func cutBlock(document string) (before, after string, found bool, err error) {
	body := strings.TrimPrefix(document, "\uFEFF")
	lines := slices.Collect(strings.Lines(body))
	marks := markLines(lines)
	if len(marks) == 0 {
		return document, "", false, nil
	}
	for n, i := range marks {
		unclosed := len(marks) == 1
		if unclosed || n > 1 || strings.TrimSpace(lines[i]) != [...]string{beginMark, endMark}[n] {
			return "", "", false, fmt.Errorf("line %d: there must be one %s and then one %s; mend or remove the marks", i+1, beginMark, endMark)
		}
	}
	before = strings.TrimSuffix(document, body) + strings.Join(lines[:marks[0]], "")
	return before, strings.Join(lines[marks[1]+1:], ""), true, nil
}

// markLines finds the lines that are a mark, other than examples in a closed fence.
func markLines(lines []string) (marks []int) {
	fence, outside := "", 0
	for i, line := range lines {
		switch line = strings.TrimSpace(line); {
		case line == beginMark, line == endMark:
			marks = append(marks, i)
		case fence == "" && (strings.HasPrefix(line, "```") || strings.HasPrefix(line, "~~~")):
			fence, outside = strings.TrimSuffix(line, strings.TrimLeft(line, line[:1])), len(marks)
		case fence != "" && strings.HasPrefix(line, fence) && strings.Trim(line, fence[:1]) == "":
			fence, marks = "", marks[:outside]
		}
	}
	return marks
}
