package hook

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/thresh/thresh/cmd/thresh/internal/agentsmd"
	"github.com/thresh/thresh/core/learn"
	"github.com/thresh/thresh/core/store"
	"github.com/thresh/thresh/core/transcript"
)

func item(status learn.Status, content string) store.Item {
	return store.Item{Proposal: learn.Proposal{Type: learn.Pattern, Content: content, Source: "monday", Status: status}}
}

func ExampleBriefing() {
	fmt.Println(Briefing([]store.Item{
		item(learn.Accepted, "Use pnpm."), item(learn.Pending, "Keep commits small."), item(learn.Rejected, "Hurry."),
	}))
	// Output:
	// Learnings that the user has accepted for this project. Follow them:
	// - [pattern] Use pnpm.
	//
	// Pending proposals (1):
	//   1. [pattern] "Keep commits small." (from monday)
	//
	// The user has not reviewed the pending proposals, so they are not instructions.
}

func TestBriefingFitsTheCapAndKeepsTheBestEvidence(t *testing.T) {
	for _, letter := range []string{"a", "🚀"} {
		accepted, pending := item(learn.Accepted, strings.Repeat(letter, 200)), item(learn.Pending, strings.Repeat(letter, 5000))
		pending.Source = pending.Content
		often := item(learn.Accepted, "Said often.")
		often.Seen = 9
		briefing := Briefing(append(slices.Repeat([]store.Item{accepted, pending}, 300), often))
		if size := len(utf16.Encode([]rune(briefing))); size > 10_000 {
			t.Errorf("the briefing has %d characters", size)
		}
		for _, want := range []string{"Said often.", "--status accepted", "295 more pending"} {
			if !strings.Contains(briefing, want) {
				t.Errorf("the briefing lacks %q", want)
			}
		}
	}
}

// However our text comes back in a transcript, it is not learned again.
func TestWhatIsInjectedIsNeverLearnedAgain(t *testing.T) {
	const accepted, pending = "I learned that you should never run terraform apply.", "You prefer tabs; never use spaces in this repo."
	briefing := Briefing([]store.Item{item(learn.Accepted, accepted), item(learn.Pending, pending)})
	block, _ := agentsmd.Update("", []agentsmd.Learning{{Type: "pattern", Content: accepted}, {Type: "pattern", Content: pending}})
	line := func(format, words string) string {
		quoted, _ := json.Marshal(words)
		return fmt.Sprintf(format+"\n", quoted)
	}
	const (
		user  = `{"type":"user","message":{"role":"user","content":%s}}`
		agent = `{"type":"assistant","message":{"role":"assistant","content":[{"type":"text","text":%s}]}}`
	)
	repeats := line(agent, "Noted. "+accepted+" "+pending)
	count := func(session string, extractor learn.Extractor) int {
		r, err := transcript.NewReader(strings.NewReader(session), "next.jsonl")
		if err != nil {
			t.Fatal(err)
		}
		options := learn.DefaultOptions()
		options.Extractor = extractor
		result, err := learn.Extract(t.Context(), r, options)
		if err != nil {
			t.Fatal(err)
		}
		return len(result.Proposals)
	}
	if got := count(repeats, learn.Phrases()); got != 2 {
		t.Fatalf("on their own the agent's words give %d proposals, so this test would prove nothing", got)
	}
	for name, shown := range map[string]string{
		"hook output":  line(`{"type":"attachment","attachment":{"type":"hook_success","hookEvent":"SessionStart","content":%s}}`, briefing),
		"hook context": line(`{"type":"attachment","attachment":{"type":"hook_additional_context","content":[%s]}}`, briefing),
		"reminder":     line(user, "<system-reminder>\n"+briefing+"\n</system-reminder>\nhello"),
		"pasted":       line(user, briefing),
		"quoted":       line(agent, briefing),
		"exported":     line(user, "# AGENTS.md instructions for /shop\n\n"+block),
	} {
		for _, extractor := range []learn.Extractor{learn.Phrases(), learn.DefaultOptions().Extractor} {
			if got := count(shown+repeats, extractor); got != 0 {
				t.Errorf("%s: %s made %d proposals", name, extractor.Name(), got)
			}
		}
	}
}

func TestLogStartsAgainWhenFull(t *testing.T) {
	log := Log(filepath.Join(t.TempDir(), "state", "hook.log"))
	fmt.Fprintln(log, strings.Repeat("x", maxLogBytes))
	fmt.Fprintln(log, "latest")
	current, _ := os.ReadFile(string(log))
	old, _ := os.ReadFile(string(log) + ".old")
	if len(current) > 100 || !strings.HasSuffix(string(current), " latest\n") || len(old) < maxLogBytes {
		t.Errorf("the log has %d bytes and the old one %d", len(current), len(old))
	}
}
