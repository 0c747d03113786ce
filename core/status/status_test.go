package status_test

import (
	"strings"
	"testing"
	"time"

	"github.com/thresh/thresh/core/status"
)

var (
	defaults = status.DefaultConfig()
	epoch    = time.Date(2030, 1, 1, 0, 0, 0, 0, time.UTC)
)

func TestFinal(t *testing.T) {
	const none, code = status.Thinking, status.WritingCode
	for _, c := range []struct{ text, want string }{
		// Openings.
		{"Okay, now let me also check the config file:", "Checking the config file"},
		{"I'll check the config file.", "Checking the config file"},
		{"Let’s first check the config file", "Checking the config file"},
		{"That failed, so I’m going to quickly check the config file.", "Checking the config file"},
		{"I'll go ahead and try to check the config file.", "Checking the config file"},
		{"Let me start by checking the config file.", "Checking the config file"},
		{"Need to check the config file.", "Checking the config file"},
		{"Hmm—let me check the config file—it may be stale.", "Checking the config file"},
		{"Let me look at this and then check the config file.", "Checking the config file"},
		{"I'll be checking the config file.", "Checking the config file"},
		{"Let me start the dev server.", "Starting the dev server"},
		{"Let me try a smaller batch.", "Trying a smaller batch"},

		// Clause ends.
		{"I need to read the manifest to find the entry point.", "Reading the manifest"},
		{"Let me read it to find the entry point.", "Reading it to find the entry point"},
		{"Let me check how to build the image.", "Checking how to build the image"},
		{"I'll move the helper to the utils package because it is shared.", "Moving the helper to the utils package"},
		{"Let me run the linter and fix what it finds.", "Running the linter"},
		{"Let me stop it and tell the user.", "Stopping it and telling the user"},
		{"Let me read and update the changelog.", "Reading and updating the changelog"},
		{"I'll build, tag and push the image.", "Building, tagging and pushing the image"},
		{"I'll update the parser, the lexer, and the docs.", "Updating the parser, the lexer, and the docs"},
		{"I'll update the pull request (PR) body first.", "Updating the pull request body"},
		{"I should give clear, practical advice.", "Giving clear, practical advice"},
		{"I'll rename the column, which is safer.", "Renaming the column"},
		{"I need to compare the\nlockfiles of both\nbranches. The user wants that.", "Comparing the lockfiles of both branches"},
		{"Let me add a fixture, e.g. an empty file.", "Adding a fixture"},
		{"Let me move the retry counters and the deadline arithmetic of the uploader into a package of their own.",
			"Moving the retry counters and the deadline arithmetic of the uploader"},

		// Markup.
		{"Let me run `go test ./... -run 'A. B'` again.", "Running go test ./... -run 'A. B' again"},
		{"Let me **really** check the *second* _draft_ file.", "Checking the second draft file"},
		{"I'll open `pkg/__init__.py` and **/*.go files.", "Opening pkg/__init__.py and **/*.go files"},
		{"Let me read [the guide](https://example.com/a.b) again.", "Reading the guide again"},
		{"Let me check the \x1b[31mred\x1b[0m \x1b]0;title\a\x00\u202ebuild.", "Checking the red build"},

		// Headings.
		{"**Reading the lockfile****Pinning the driver version**", "Pinning the driver version"},
		{"**Reading the lockfile**<!-- -->**Pinning the driver version**\n\n<!-- -->", "Pinning the driver version"},
		{"**Reading the lockfile**\n\nIt is long.**Pinning the driver version**", "Pinning the driver version"},
		{"## Weighing two designs\nI'll keep the notes short.", "Weighing two designs"},
		{"**Weighing two designs**\n\nLet me read the older one.", "Reading the older one"},
		{"**Weighing two designs**\n\n" + strings.Repeat("It is hard. ", 70) + "I'll read the older one.", "Reading the older one"},
		{"**Planning**\n\nI need to read the older one.", "Reading the older one"},
		{"1. **Identify the slow query:** It is the join.", "Identifying the slow query"},
		{"This is **not** the cause", none},
		{"**Test coverage summary**", none},

		// Not the agent's action, or not now.
		{"I will not delete the user's files.", none},
		{"I could rewrite it, but no.", none},
		{"I'll rewrite the whole parser, but no.", none},
		{"If that fails, I'll revert the last commit.", none},
		{"I'll revert the last commit if that fails.", none},
		{"I'll check if the last commit fails.", "Checking if the last commit fails"},
		{"Maybe I should revert the last commit.", none},
		{"I should have run the whole suite.", none},
		{"Should I revert the last commit?", none},
		{`The user said "It broke. I'll fix the build myself." and left.`, none},
		{"> Let me fix the build myself.", none},
		{"The guide says I should run the migrations.", none},
		{"The user wants:\n- Rewrite the importer so that it streams its rows", none},
		{"Running the suite twice is slow.", none},
		{"Testing is important for this module.", none},
		{"I'm getting an error from the compiler.", none},
		{"Reading the trace, I see a deadlock.", none},
		{"Adding a question turns it into an invitation.", none},
		{"Something in the cache layer.", none},
		{"Let me know if that works for you.", none},

		// Code, and prose that resembles it.
		{"Let me fix the loop:\n```go\nfor range n {\n}\n```\n", code},
		{"Like this: ```py\npass\n```\nLet me run the script.", "Running the script"},
		{"Let me rerun the job.\n```\nLet me in. Error 403\n```", "Rerunning the job"},
		{"def load(path):", code},
		{"Let me check the public API.", "Checking the public API"},
		{"let me check the public API;", "Checking the public API"},
		{"It costs $5 per month.", none},
		{"See [1] for details.", none},
		{"import order matters here.", none},
	} {
		if got := status.Final(c.text, defaults); got != c.want {
			t.Errorf("Final(%q) = %q, want %q", c.text, got, c.want)
		}
	}
}

func TestGerunds(t *testing.T) {
	for verb, want := range map[string]string{
		"open": "Opening", "edit": "Editing", "submit": "Submitting", "tie": "Tying", "bring": "Bringing", "ping": "Pinging",
		"re-read": "Re-reading", "double-check": "Double-checking", "debug": "Debugging", "visit": "Visiting", "quit": "Quitting",
		"fix": "Fixing", "queue": "Queuing", "echo": "Echoing", "apply": "Applying", "sync": "Syncing", "setup": "Setting up",
		"also open": "Opening", "really quickly grep": "Grepping", "re-run": "Re-running", "equip": "Equipping",

		// Unlisted, but surely verbs.
		"unpin": "Unpinning", "remap": "Remapping", "memoize": "Memoizing", "minify": "Minifying", "hot-swap": "Hot-swapping",
		"shard": "Sharding", "shim": "Shimming", "hydrate": "Hydrating", "flatter": "Flattering", "free": "Freeing",

		// No verb, or no safe spelling.
		"also": "", "forthwith check": "", "nonetheless": "", "reopened": "", "git push": "", "marshal": "", "TODO": "", "42": "",
	} {
		text := "Let me " + verb + " the main table."
		if want += " the main table"; want[0] == ' ' {
			want = text
		}
		if got := status.ToGerund(text); got != want {
			t.Errorf("ToGerund(%q) = %q, want %q", text, got, want)
		}
	}
	if gerunds := status.Conjugations(); len(gerunds) < 500 || gerunds["think"] != "" {
		t.Errorf("%d conjugations, and %q for think", len(gerunds), gerunds["think"])
	}
}

func TestHelpers(t *testing.T) {
	for _, c := range []struct {
		check   func(string) bool
		yes, no string
	}{
		{status.IsFiller, "Let me think about it", "Let me run the tests"},
		{status.IsNegativeInstruction, "Never push to main", "Note the branch name"},
		{status.IsStateSentence, "The build is green", "Checking that the build is green"},
		{status.LooksLikeData, `{"port": 80}`, "[1] says otherwise"},
		{status.LooksLikeCode, "total += price(item);", "First the total; then the rest;"},
	} {
		if !c.check(c.yes) || c.check(c.no) {
			t.Errorf("%q gives %v and %q gives %v", c.yes, c.check(c.yes), c.no, c.check(c.no))
		}
	}
	if got := status.StripPrefix("- Okay, now the rest."); got != "the rest." {
		t.Errorf("StripPrefix = %q", got)
	}
	for _, phrase := range status.FillerPhrases() {
		if text := "I'll " + phrase + " here today."; status.Final(text, defaults) != status.Thinking {
			t.Errorf("%q makes a status", text)
		}
	}
}

func TestTruncate(t *testing.T) {
	for _, c := range []struct {
		text string
		max  int
		want string
	}{
		{"Reading the notes", 17, "Reading the notes"},
		{"Reading all of the release notes", 22, "Reading..."},
		{"Reading release notes again", 24, "Reading release notes..."},
		{"Reading aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa", 33, "Reading aaaaaaaaaaaaaaaaaaaaaa..."},
		{"abcde\u0301fghi", 8, "abcd..."},
		{"abcdef", 2, ".."},
	} {
		if got := status.Truncate(c.text, c.max); got != c.want {
			t.Errorf("Truncate(%q, %d) = %q, want %q", c.text, c.max, got, c.want)
		}
	}
}

func TestExtract(t *testing.T) {
	const first, second = "Let me read the manifest. ", "Now I'll run the tests. "
	state := status.NewState()
	for _, step := range []struct {
		text    string
		ms      time.Duration
		want    string
		changed bool
	}{
		{"Let me read the mani", 0, status.Thinking, false},
		{first, 10, "Reading the manifest", true},
		{first + second, 1509, "Reading the manifest", false},
		{first + second, 1510, "Running the tests", true},
		{first + second + "They pass.", 9000, "Running the tests", false},
		{"Nothing here.", 9001, "Running the tests", false},
		{"Checking the settings\nValidating the whole sch", 9002, "Checking the settings", true},
		{"import React from 'react'", 0, status.WritingCode, true}, // the clock was set back
	} {
		var changed bool
		state, changed = status.Extract(step.text, state, epoch.Add(step.ms*time.Millisecond), defaults)
		if state.Text != step.want || changed != step.changed {
			t.Errorf("%q at %d ms: %q, %v; want %q, %v", step.text, step.ms, state.Text, changed, step.want, step.changed)
		}
	}
}

func TestConfig(t *testing.T) {
	if err := defaults.Validate(); err != nil {
		t.Error(err)
	}
	if err := (status.Config{MaxLength: 20, MinLength: 30}).Validate(); err == nil || !strings.Contains(err.Error(), "min_length") {
		t.Errorf("a minimum over the maximum: %v", err)
	}
	for want, c := range map[string]status.Config{
		"Reading the release notes": defaults,
		"Reading the release...":    {MaxLength: 22},
		status.Thinking:             {MaxLength: 70, MinWords: 5},
	} {
		if got := status.Final("I'll read the release notes.", c); got != want {
			t.Errorf("%+v: %q, want %q", c, got, want)
		}
	}
}
