package status_test

import (
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/thresh/thresh/core/status"
	"github.com/thresh/thresh/core/transcript"
)

var unthrottled = status.Config{MaxLength: 70, MinLength: 15, MinWords: 3}

func recorder(c status.Config) (*status.Ticker, *[]string) {
	shown := new([]string)
	return status.NewTicker(c, func(s string) { *shown = append(*shown, s) }), shown
}

func play(c status.Config, deltas ...string) []string {
	ticker, shown := recorder(c)
	for _, delta := range deltas {
		ticker.Feed(delta, epoch)
	}
	ticker.EndBlock(epoch)
	return *shown
}

func TestTickerWaitsForTheRestOfAName(t *testing.T) {
	got := play(status.Config{MaxLength: 70}, "I", " will open config.", "yaml to find the port. ")
	if want := []string{"Opening config.yaml"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestTickerInAQuietStream(t *testing.T) {
	ticker, shown := recorder(defaults)
	expect := func(wantDue time.Duration, before, after int) {
		t.Helper()
		due, ok := ticker.Deadline()
		if !ok || due.Sub(epoch) != wantDue {
			t.Fatalf("due after %v (%v), want %v", due.Sub(epoch), ok, wantDue)
		}
		if ticker.Tick(due.Add(-1)); len(*shown) != before {
			t.Fatalf("just before it is due: %q", *shown)
		}
		if ticker.Tick(due); len(*shown) != after {
			t.Fatalf("when due: %q", *shown)
		}
	}
	ticker.Feed("Let me read the manifest. I'll fix the script. I'll run the tests. ", epoch)
	expect(1500*time.Millisecond, 1, 2)
	if _, ok := ticker.Deadline(); ok {
		t.Error("a deadline with nothing waiting")
	}
	ticker.Feed("Checking the exit code\n", epoch.Add(4*time.Second))
	expect(4500*time.Millisecond, 2, 3)
	if want := []string{"Reading the manifest", "Running the tests", "Checking the exit code"}; !slices.Equal(*shown, want) {
		t.Errorf("got %q, want %q", *shown, want)
	}
}

func TestDeltaThatEndsNoSentenceAllocatesNothing(t *testing.T) {
	deltas := []string{"Let me", " read `a.", " b`, “c”", " and v1.", "2 of the\n", "long **file", "** e.g.", " so"}
	tickers := make([]*status.Ticker, 11)
	for i := range tickers {
		tickers[i], _ = recorder(defaults)
	}
	allocs := testing.AllocsPerRun(len(tickers)-1, func() {
		for _, delta := range deltas {
			tickers[0].Feed(delta, epoch)
		}
		tickers = tickers[1:]
	})
	if allocs != 0 {
		t.Errorf("%v allocations", allocs)
	}
}

func TestTickerMemoryIsBounded(t *testing.T) {
	liveBytes := func() int64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return int64(stats.HeapAlloc)
	}
	for _, delta := range []string{"word", "    ", "**a ", "`\"(.", "....", "a\n  ", "I'll"} {
		ticker, shown := recorder(defaults)
		before := liveBytes()
		for range 1 << 18 {
			ticker.Feed(delta, epoch)
		}
		if grown := liveBytes() - before; grown > 128<<10 {
			t.Errorf("a megabyte of %q left %d bytes", delta, grown)
		}
		if ticker.Feed("\n\nLet me read the manifest. ", epoch); len(*shown) != 1 {
			t.Errorf("after a megabyte of %q: %q", delta, *shown)
		}
	}
}

// reasoning draws text from pieces that reach every rule, and from arbitrary bytes.
var reasoning = rapid.Custom(func(t *rapid.T) string {
	piece := rapid.SampledFrom([]string{
		"Let me check the ", "I'll read and update ", "Now I’m opening ", "Fixing the ", "Review the ", "config file", "a.b", "to find it",
		" and ", " if ", " ", "  ", ", ", ". ", ".", "?", ":", "\n", "\r\n", "\n\n", "**", "`", "```", "```go\n", "\"", "“", "”", "(", ")",
		"- ", "1. ", "## ", "> ", "<!-- -->", "—", "e.g. ", "x = f();", "{", "\x1b[2J", "\x1b", "\u009b", "\u202e", "\xff", "e\u0301", "日本語",
		"**Reading the lockfile**", "\n\nIt is so. ", "\n\n**Pinning the driver**\n\n", strings.Repeat("long ", 60), strings.Repeat("x", 500),
	})
	return strings.Join(rapid.SliceOfN(rapid.OneOf(piece, piece, piece, piece, rapid.StringN(0, 3, -1)), 0, 60).Draw(t, "pieces"), "")
})

func cut(t *rapid.T, text string) (deltas []string) {
	longest := rapid.SampledFrom([]int{1, 4, 40, 3000}).Draw(t, "longest")
	for text != "" {
		n := min(len(text), rapid.IntRange(1, longest).Draw(t, "n"))
		deltas, text = append(deltas, text[:n]), text[n:]
	}
	return deltas
}

// checkForms holds the ticker, Final and Explain to one answer, which is safe to show.
func checkForms(t rapid.TB, c status.Config, text string, deltas []string) {
	whole := play(c, text)
	if diff := cmp.Diff(whole, play(c, deltas...)); diff != "" {
		t.Fatalf("chunking changed the statuses:\n%s", diff)
	}
	explained := []string{status.Thinking}
	for _, d := range status.Explain(text, c) {
		if d.Reason == "" {
			t.Fatalf("no reason for %q", d.Text)
		}
		if d.Status != "" {
			explained = append(explained, d.Status)
		}
	}
	if final := status.Final(text, c); final != explained[len(explained)-1] || !slices.Equal(slices.Compact(explained)[1:], whole) {
		t.Fatalf("Final %q, Explain %q, ticker %q", final, explained, whole)
	}
	for _, s := range whole {
		unsafe := strings.ContainsFunc(s, func(r rune) bool { return unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) })
		if unsafe || !utf8.ValidString(s) || utf8.RuneCountInString(s) > c.MaxLength {
			t.Fatalf("unfit to show: %q", s)
		}
	}
}

func TestAnyChunkingGivesTheSameSafeStatuses(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		c := status.Config{MaxLength: rapid.IntRange(15, 90).Draw(t, "max"), MinWords: rapid.IntRange(0, 3).Draw(t, "words")}
		text := reasoning.Draw(t, "text")
		checkForms(t, c, text, cut(t, text))
	})
}

func TestNeverTwoChangesInsideTheThrottle(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		c := status.Config{ThrottleMS: rapid.IntRange(1, 3000).Draw(t, "throttle"), MaxLength: 70}
		now, last, shown := epoch, time.Time{}, status.Thinking
		ticker := status.NewTicker(c, func(s string) {
			if now.Sub(last).Milliseconds() < int64(c.ThrottleMS) || s == shown {
				t.Fatalf("%q came %v after %q", s, now.Sub(last), shown)
			}
			last, shown = now, s
		})
		for _, delta := range cut(t, reasoning.Draw(t, "text")) {
			now = now.Add(time.Duration(rapid.IntRange(0, 700).Draw(t, "gap")) * time.Millisecond)
			ticker.Tick(now)
			ticker.Feed(delta, now)
		}
		ticker.EndBlock(now)
		if due, ok := ticker.Deadline(); ok {
			now = due
			ticker.Tick(now)
		}
		if shown != ticker.Latest() {
			t.Fatalf("%q was never shown", ticker.Latest())
		}
	})
}

func FuzzTicker(f *testing.F) {
	f.Add("Okay, let me re-read `a. b` (twice) and fix it.\n**Pinning the driver**\n- I’ll test, tag and ship \"it\"\n```go\nx := 1\n```", 3)
	f.Fuzz(func(t *testing.T, text string, size int) {
		var deltas []string
		for delta := range slices.Chunk([]byte(text), 1+size&7) {
			deltas = append(deltas, string(delta))
		}
		checkForms(t, status.Config{MaxLength: 30}, text, deltas)
		status.StripPrefix(text)
		status.Validate(text, defaults)
		ticker, _ := recorder(defaults)
		ticker.Observe(transcript.Event{Kind: transcript.CallEvent, Tool: "Bash", Text: text}, epoch)
	})
}

func TestObserveFallsBack(t *testing.T) {
	ticker, shown := recorder(unthrottled)
	call := transcript.Event{Kind: transcript.CallEvent, Tool: "Read", Text: `{"file_path": "/src/main.go"}`}
	for _, e := range []transcript.Event{
		{Kind: transcript.ReasoningEvent, Text: "Let me trace the crash"},
		{Kind: transcript.NarrationEvent, Text: "I'll open the entry point."},
		call,
		{Kind: transcript.ResultEvent},
		{Kind: transcript.NarrationEvent, Text: "I'll open the entry point."},
		call,
		{Kind: transcript.ResultEvent},
		{Kind: transcript.NarrationEvent, Text: "Restart the server yourself.\n```go\nx := 1\n```"},
		{Kind: transcript.AnswerEvent, Text: "Let me explain the whole thing. "},
		{Kind: transcript.PromptEvent},
	} {
		ticker.Observe(e, epoch)
	}
	if want := []string{"Tracing the crash", "Opening the entry point", "Reading main.go", status.Thinking}; !slices.Equal(*shown, want) {
		t.Errorf("got %q, want %q", *shown, want)
	}
}

func TestToolCalls(t *testing.T) {
	for _, c := range [][3]string{
		{"Edit", `{"file_path": "C:\\src\\app.ts"}`, "Editing app.ts"},
		{"read", `{"path": "a\u001b[2J\nb.go"}`, "Reading a b.go"},
		{"Bash", `{"command": "make", "description": "Run the unit tests"}`, "Running the unit tests"},
		{"Bash", `{"command": "cd app && TOKEN=abc go test ./..."}`, "Running go test"},
		{"Bash", `{"command": "KEY='a secret' deploy"}`, "Calling Bash"},
		{"shell", `{"command": ["bash", "-lc", "curl -u me:secret x"]}`, "Running curl"},
		{"apply_patch", "*** Begin Patch\n*** Update File: src/lib.rs\n", "Editing lib.rs"},
		{"Grep", `{"pattern": "\\bmaxRetries\\s*=|backoff"}`, "Searching for maxRetries"},
		{"WebFetch", `{"url": "https://me:secret@example.com/a?key=1"}`, "Fetching example.com"},
		{"mcp__tracker__list_tickets", `{}`, "Calling list_tickets"},
		{"Read", `{"file_pa`, "Calling Read"},
	} {
		ticker, _ := recorder(defaults)
		if ticker.Observe(transcript.Event{Kind: transcript.CallEvent, Tool: c[0], Text: c[1]}, epoch); ticker.Latest() != c[2] {
			t.Errorf("%s %s: %q, want %q", c[0], c[1], ticker.Latest(), c[2])
		}
	}
}
