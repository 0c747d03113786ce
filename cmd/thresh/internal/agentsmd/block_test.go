package agentsmd

import (
	"fmt"
	"strings"
	"testing"
)

func ExampleUpdate() {
	updated, _ := Update("# Notes\n", []Learning{{"pattern", "Use `pnpm`, not npm."}})
	fmt.Print(updated)
	// Output:
	// # Notes
	//
	// <!-- thresh:begin -->
	// <!-- Written by `thresh proposals export`, which replaces everything between these marks. -->
	// ## Learned in earlier sessions
	//
	// - [pattern] Use `pnpm`, not npm.
	// <!-- thresh:end -->
}

func TestUpdateReplacesOnlyTheBlock(t *testing.T) {
	example := "\uFEFFTop\r\n```\r\n" + beginMark + "\r\n```\r\n"
	learnings := []Learning{{"insight", "New."}}
	got, err := Update(example+beginMark+"\r\nold\r\n"+endMark+"\r\nBottom", learnings)
	if want := example + strings.ReplaceAll(render(learnings), "\n", "\r\n") + "Bottom"; got != want || err != nil {
		t.Errorf("got %q (error %v), want %q", got, err, want)
	}
}

func TestUpdateRefusesBrokenMarks(t *testing.T) {
	block := beginMark + "\n" + endMark + "\n"
	for document, want := range map[string]string{
		"a\n" + beginMark + "\nb\n": "line 2",
		endMark + "\n" + beginMark:  "line 1",
		block + block:               "line 3",
		"a\x00":                     "UTF-16",
	} {
		if _, err := Update(document, nil); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got error %v, want %q", document, err, want)
		}
	}
}

func TestEscape(t *testing.T) {
	for content, want := range map[string]string{
		"keep `<b>` and snake_case, mail a@b.c": "keep `<b>` and snake_case, mail a@b.c",
		"x\n" + endMark:                         `x \` + endMark,
		"see @~/notes and ![a](b) in __init__":  `see \@~/notes and !\[a](b) in \__init__`,
		"``<b>` *":                              "\\`\\`\\<b>\\` \\*",
	} {
		if got := escape(content); got != want {
			t.Errorf("escape(%q) = %q, want %q", content, got, want)
		}
	}
}

func FuzzUpdate(f *testing.F) {
	f.Add("", "Use tabs.")
	f.Add("text\r\n", "\n"+endMark+"\n")
	f.Add("```\nnever closed\n", "```")
	f.Fuzz(func(t *testing.T, document, content string) {
		learnings := []Learning{{"pattern", content}}
		once, err := Update(document, learnings)
		if err != nil || strings.Contains(document, beginMark) {
			return
		}
		twice, _ := Update(once, learnings)
		emptied, _ := Update(once, nil)
		if twice != once || !strings.HasPrefix(once, document) || strings.TrimSpace(emptied) != strings.TrimSpace(document) {
			t.Errorf("once %q, twice %q, emptied %q", once, twice, emptied)
		}
	})
}
