package golden

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/sebdah/goldie/v2"

	"github.com/thresh/thresh/core/learn"
	"github.com/thresh/thresh/core/text"
	"github.com/thresh/thresh/core/transcript"
)

var learnTime = time.Date(2026, 1, 2, 3, 4, 5, 0, time.UTC)

// sheet collects titled results for one golden file.
type sheet struct{ strings.Builder }

func (s *sheet) add(title, result string) { fmt.Fprintf(s, "== %s\n%s\n\n", title, result) }

func (s *sheet) check(t *testing.T, name string) {
	t.Helper()
	goldie.New(t, goldie.WithFixtureDir("testdata/learn")).Assert(t, name, []byte(s.String()))
}

func TestStrip(t *testing.T) {
	var out sheet
	for _, c := range [][2]string{
		{"fenced code", "Before.\n```js\nconst a = 1;\n```\nAfter."},
		{"numbered lines", "Before.\n  123→ const x = 1\n  124│ const y = 2\n  125| const z = 3\nAfter."},
		{"tool blocks", "Before. <invoke name=\"ls\">.</invoke> <tool_result>a.go</tool_result> <function_results>ok</function_results> After."},
		{"large and small JSON", `Large: {"log": "` + strings.Repeat("x", 200) + `"} Small: {"ok": true}`},
		{"nothing structured", "Plain words, and {braces} too."},
		{"signal phrases around code", "You prefer tabs.\n```\n// I noticed a bug\n```\nI learned that Go formats with them."},
		{"blank lines", "Before.\n\n\n\n\nAfter."},
	} {
		out.add(c[0], text.Strip(c[1], text.DefaultJSONThreshold))
	}
	out.check(t, "strip")
}

func TestTruncate(t *testing.T) {
	var out sheet
	for _, length := range []int{0, 50, 200, 201} {
		out.add(fmt.Sprint(length, " characters"), text.Truncate(strings.Repeat("a", length), learn.MaxContent))
	}
	out.check(t, "truncate")
}

func TestFormatPending(t *testing.T) {
	var out sheet
	for _, count := range []int{0, 3, 5, 6, 48} {
		proposals := []learn.Proposal{{Content: "Accepted already", Status: learn.Accepted, ExtractedAt: learnTime.AddDate(1, 0, 0)}}
		for day := range count {
			proposals = append(proposals, learn.Proposal{
				Type: learn.Pattern, Content: fmt.Sprint("Learned on day ", day+1), Source: "session",
				Status: learn.Pending, ExtractedAt: learnTime.AddDate(0, 0, day),
			})
		}
		out.add(fmt.Sprint(count, " pending"), learn.FormatPending(proposals))
	}
	out.check(t, "pending")
}

func proposalsOf(t *testing.T, r *transcript.Reader, err error, opts learn.Options) string {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
	defer r.Close()
	result, err := learn.Extract(t.Context(), r, opts)
	if err != nil {
		t.Fatal(err)
	}
	lines := []string{fmt.Sprintf("format %s, fallback %v, %d proposals", r.Format(), result.FallbackCause, len(result.Proposals))}
	for _, p := range result.Proposals {
		lines = append(lines, fmt.Sprintf("%s line %d %s %s %.2f %s", p.Source, p.Line, p.Method, p.Type, p.Confidence, p.Content))
	}
	return strings.Join(lines, "\n")
}

func TestSemanticFirst(t *testing.T) {
	session := "You prefer small commits.\n```\n// I noticed this is code\n```\nNote to self: " + strings.Repeat("read the log and ", 30) + "think."
	reply := func(content string, confidence float64) string {
		return fmt.Sprintf(`{"ok":true,"learnings":[{"type":"pattern","content":%q,"confidence":%v}]}`, content, confidence)
	}
	var out sheet
	var sent string
	for _, c := range [][2]string{
		{"a confident learning", reply("Keep commits small.", 0.9)},
		{"a long learning is truncated", reply(strings.Repeat("small ", 50), 0.9)},
		{"nothing above the threshold is silence", reply("Keep commits small.", 0.5)},
		{"nothing at all is silence", `{"ok":true,"learnings":[]}`},
		{"a reported failure falls back, on stripped text", `{"ok":false,"error":"busy"}`},
		{"a failure to run falls back", ""},
	} {
		opts := learn.DefaultOptions()
		opts.Fallback = learn.Phrases()
		opts.Extractor = learn.Semantic("scripted", func(_ context.Context, prose string, _ float64) ([]byte, error) {
			if sent = prose; c[1] == "" {
				return nil, errors.New("not installed")
			}
			return []byte(c[1]), nil
		})
		r, err := transcript.NewReader(strings.NewReader(session), "stdin")
		out.add(c[0], proposalsOf(t, r, err, opts))
	}
	out.add("what the extractor was sent", sent)
	out.check(t, "semantic")
}

func TestEachFormatEndToEnd(t *testing.T) {
	for _, name := range []string{
		"tidetable-1.jsonl", "kilnlog-pi-1.jsonl", "copperpot-openclaw-1.jsonl", "ledgerloom-codex-1.jsonl",
		"mothlight-gemini-1.jsonl", "spoolyard-chat-1.jsonl", "quillmark-chat-1.json", "beehold-text-1.md",
	} {
		var out sheet
		for _, extractor := range []learn.Extractor{learn.Cues(nil), learn.Phrases()} {
			opts := learn.DefaultOptions()
			opts.Extractor, opts.Threshold = extractor, 0.4
			r, err := transcript.Open(filepath.Join("..", "corpus", "bundled", "learn", name))
			out.add(extractor.Name(), proposalsOf(t, r, err, opts))
		}
		out.check(t, strings.TrimSuffix(name, filepath.Ext(name)))
	}
}
