package review

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rivo/uniseg"

	"github.com/thresh/thresh/cmd/thresh/internal/screen"
	"github.com/thresh/thresh/core/learn"
	"github.com/thresh/thresh/core/store"
)

func ExampleRates() {
	for _, rate := range Rates([]store.Item{
		{Proposal: learn.Proposal{Type: learn.Pattern, Confidence: 1, Status: learn.Accepted}},
		{Proposal: learn.Proposal{Type: learn.Pattern, Confidence: 0.7, Status: learn.Rejected}},
		{Proposal: learn.Proposal{Type: learn.Insight, Confidence: 0.8, Status: learn.Pending}},
	}) {
		fmt.Println(rate.Group, rate.Accepted, rate.Rejected)
	}
	// Output:
	// all 1 1
	// pattern 1 1
	// 0.7-0.8 0 1
	// 0.9-1.0 1 0
}

func TestShowFindsTheSentenceAndFitsTheScreen(t *testing.T) {
	filler := strings.Repeat("blah 日本語 ", 200)
	var chat []string
	for _, words := range []string{"far before", filler + `just \u001b[2J before`, filler + "Never push to main. " + filler, "just after " + filler, "far after"} {
		chat = append(chat, `{"role":"user","content":"`+words+`"}`)
	}
	for content, line := range map[string]int{strings.Join(chat, "\n"): 3, "[" + strings.Join(chat, ",") + "]": 1} {
		item := store.Item{Proposal: learn.Proposal{Content: "Never push to main.", Line: line}, Transcript: filepath.Join(t.TempDir(), "chat.json")}
		if err := os.WriteFile(item.Transcript, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
		var out strings.Builder
		Screen{Screen: screen.Screen{Out: &out, Width: 50}}.show(item, 1, 1)
		_, body, _ := strings.Cut(out.String(), "chat.json")
		words := strings.Join(strings.Fields(body), " ")
		if !strings.Contains(words, "before person … ") || strings.Count(words, item.Content) != 2 || !strings.Contains(words, "… person just after") ||
			strings.Contains(words, "far") || strings.Contains(words, "\x1b") {
			t.Errorf("got %s", body)
		}
		for row := range strings.Lines(body) {
			if uniseg.StringWidth(row) > 50 {
				t.Errorf("too wide: %q", row)
			}
		}
	}
}
