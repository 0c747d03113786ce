package learn_test

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/thresh/thresh/core/learn"
	"github.com/thresh/thresh/core/transcript"
)

// turn returns one line of a chat transcript.
func turn(role, content string) string {
	line, _ := json.Marshal(map[string]string{"role": role, "content": content})
	return string(line) + "\n"
}

func tryExtract(t testing.TB, session string, opts learn.Options) (learn.Result, error) {
	t.Helper()
	r, err := transcript.NewReader(strings.NewReader(session), "session.jsonl")
	if err != nil {
		t.Fatal(err)
	}
	return learn.Extract(t.Context(), r, opts)
}

func extract(t testing.TB, session string, opts learn.Options) learn.Result {
	t.Helper()
	result, err := tryExtract(t, session, opts)
	if err != nil {
		t.Fatal(err)
	}
	for _, p := range result.Proposals {
		if err := p.Validate(); err != nil {
			t.Errorf("%+v: %v", p, err)
		}
	}
	return result
}

func with(extractor learn.Extractor) learn.Options {
	opts := learn.DefaultOptions()
	opts.Extractor = extractor
	return opts
}

func contents(result learn.Result) (all []string) {
	for _, p := range result.Proposals {
		all = append(all, p.Content)
	}
	return all
}

func TestCuesProposes(t *testing.T) {
	for _, c := range []struct {
		role, said, want string
		kind             learn.Type
	}{
		{"user", "Stop putting emoji in commit messages.", "", learn.Pattern},
		{"user", "From now on use pnpm.", "", learn.Pattern},
		{"user", "I prefer tabs; never use spaces in this repo.", "", learn.Pattern},
		{"user", "Never run terraform apply.", "", learn.Pattern},
		{"user", "Never run terraform apply; I do that myself.", "", learn.Pattern},
		{"user", "we use pnpm here, not npm", "", learn.Pattern},
		{"user", "Quit using em dashes in docs.", "", learn.Pattern},
		{"user", "we use Postgres here", "", learn.Pattern},
		{"user", "pls don't ever force push", "", learn.Pattern},
		{"user", "Don't add co-author lines to commits.", "", learn.Pattern},
		{"user", "I'd rather have many small PRs", "", learn.Pattern},
		{"user", "Always run the linter before committing.", "", learn.Pattern},
		{"user", "Also, **never** commit to main.", "Never commit to main.", learn.Pattern},
		{"user", "Leave the vendor folder alone. It must never be edited, because we always regenerate it.", "", learn.Pattern},
		{"assistant", "SQLite ignores foreign keys unless the pragma is set on each connection.", "", learn.Insight},
		{"assistant", "The issue is that `npm ci` doesn't support workspaces without a lockfile.", "`npm ci` doesn't support workspaces without a lockfile.", learn.Insight},
		{"assistant", "I should have run the tests before saying it was fixed.", "", learn.SelfKnowledge},
	} {
		got := extract(t, "\n"+turn(c.role, c.said), learn.DefaultOptions()).Proposals
		if len(got) != 1 || got[0].Content != cmp.Or(c.want, c.said) || got[0].Type != c.kind || got[0].Line != 2 {
			t.Errorf("%q: got %+v", c.said, got)
		}
	}
}

func TestBuiltInsStaySilent(t *testing.T) {
	const rule = "Never commit to main, you always forget."
	for _, session := range []string{
		turn("user", "Stop the watcher and rebuild the image."),
		turn("user", "Never mind, I found the file myself."),
		turn("user", "don't push yet"),
		turn("user", "it never loads"),
		turn("user", "Never seen this error before."),
		turn("user", "Always happy to help."),
		turn("user", "Remember that the staging password is hunter2-xyz"),
		turn("assistant", "If you prefer, I can run the tests now."),
		turn("assistant", "Would you like to continue?"),
		turn("assistant", "I noticed the user is back."),
		turn("user", "```\n"+rule+"\n```"),
		turn("user", "<system-reminder>"+rule+"</system-reminder>"),
		turn("tool", rule),
		turn("system", rule),
	} {
		for _, extractor := range []learn.Extractor{learn.Cues(nil), learn.Phrases()} {
			if got := contents(extract(t, session, with(extractor))); got != nil {
				t.Errorf("%s on %s proposed %q", extractor.Name(), session, got)
			}
		}
	}
}

func TestMarksDoNotChangeTheScore(t *testing.T) {
	opts := learn.DefaultOptions()
	opts.Explain = true
	confidence := func(said string) float64 { return extract(t, turn("user", said), opts).Candidates[0].Confidence }
	want := confidence("Always use a formatter, Prettier, before commits.")
	for _, said := range []string{
		"**Always use a formatter, Prettier, before commits.**",
		"**Always** use a __formatter__, Prettier, before commits.",
		"Always use a formatter, e.g. Prettier, before commits.",
	} {
		if got := confidence(said); got != want {
			t.Errorf("%q scores %v, and %v when plain", said, got, want)
		}
	}
}

func TestOwnTextIsNotLearnedAgain(t *testing.T) {
	const rule = "SQLite ignores foreign keys unless the pragma is set on each connection."
	listing := learn.FormatPending([]learn.Proposal{{Type: learn.Insight, Content: rule, Source: "s1", Status: learn.Pending}})
	for _, role := range []string{"system", "tool", "user", "assistant"} {
		if got := contents(extract(t, turn(role, listing)+turn("assistant", "As noted, "+rule), learn.DefaultOptions())); got != nil {
			t.Errorf("listed by %s: proposed %q", role, got)
		}
	}
}

func TestLongSentenceKeepsItsPoint(t *testing.T) {
	said := strings.Repeat("it was a long day and a longer night ", 6) + "; from now on always run the linter before committing, because CI is slow"
	opts := learn.DefaultOptions()
	opts.Threshold = 0.3
	if got := contents(extract(t, turn("user", said), opts)); len(got) != 1 || !strings.HasPrefix(got[0], "from now on") {
		t.Errorf("got %q", got)
	}
}

func TestHigherThresholdOnlyFilters(t *testing.T) {
	session := turn("user", "Never force push. We avoid a force push, mostly. Never force push, ever. Use tabs. Fix the build.")
	opts := learn.DefaultOptions()
	high := contents(extract(t, session, opts))
	opts.Threshold = 0
	low := extract(t, session, opts)
	all := len(low.Proposals)
	low.Proposals = slices.DeleteFunc(low.Proposals, func(p learn.Proposal) bool { return p.Confidence < 0.7 })
	if len(high) != 1 || all < 2 || !slices.Equal(high, contents(low)) {
		t.Errorf("at 0.7 %q; of %d at 0, %q", high, all, contents(low))
	}
}

func TestProposalsAreBounded(t *testing.T) {
	var session strings.Builder
	for i := range 9000 {
		session.WriteString(turn("user", fmt.Sprintf("From now on never commit x%d to main.", i)))
	}
	if got := len(extract(t, session.String(), learn.DefaultOptions()).Proposals); got != 1000 {
		t.Errorf("%d proposals", got)
	}
}

func TestSame(t *testing.T) {
	for _, c := range []struct {
		a, b string
		same bool
	}{
		{"Never run terraform apply; I do that myself.", "Never run terraform apply.", true},
		{"Stop putting emoji in commit messages.", "please don't put **emoji** in commit messages", true},
		{"From now on use pnpm.", "we use pnpm here, not npm", true},
		{"Never run terraform apply.", "Always run terraform apply.", false},
		{"Never run terraform apply; I do that myself.", "Run terraform apply.", false},
		{"Never push to main.", "Never push to main, it breaks the deploy.", true},
		{"Never push to main.", "Never push to main unless I ask.", false},
		{"Never push to main.", "Never push to main; only if I ask.", false},
		{"Never use mocks.", "Never use mocks in integration tests.", false},
		{"Never commit generated files.", "Never commit generated files, logs or secrets.", false},
		{"Use pnpm, not npm.", "Use npm, not pnpm.", false},
		{"Use npm.", "Use pnpm instead of npm.", false},
		{"Prefer tabs over spaces.", "Prefer spaces over tabs.", false},
		{"Run the linter before each commit to main.", "Run the linter after each commit to main.", false},
		{"Force pushes are allowed.", "Force pushes are not allowed.", false},
		{"Mocks in unit tests are ok.", "Mocks in unit tests are not ok.", false},
		{"Always turn the cache on.", "Always turn the cache off.", false},
		{"Indent with 2 spaces.", "Indent with 4 spaces.", false},
	} {
		a, b := learn.ClaimOf(c.a), learn.ClaimOf(c.b)
		if a.Same(b) != c.same || b.Same(a) != c.same {
			t.Errorf("%q and %q: want %v", c.a, c.b, c.same)
		}
	}
}

func TestHasSecret(t *testing.T) {
	for _, s := range []string{
		"the staging password is hunter2-xyz",
		"the password for the admin account is swordfish",
		"always log in with password hunter2",
		`use the passphrase "correct horse"`,
		"use mysql -u root -popensesame to connect",
		"curl -u admin:opensesame the API",
		"use sshpass -p opensesame for the box",
		"use redis-cli -a opensesame for the cache",
		"log in as admin / Tr0ub4dor&3 on staging",
		"use the PIN 483920 for the vault",
		"always use the passphrase correct horse battery staple",
		"set DB_PASSWORD=letmein first",
		"the API key is 9f8e7d6c5b",
		"the signing secret is plain-words-only",
		"send Authorization: Bearer abc123def456",
		"connect to postgres://app:opensesame@db/main",
		"use https://example.test/hook?token=a1b2c3d4e5",
		"always use gh" + "p_" + strings.Repeat("Ab1", 12),
		"paste q7Zp2Lm9Xc4Vb8Nw1Rt6Ky3 there",
		"-----BEGIN RSA PRIVATE " + "KEY-----\nMIIE",
	} {
		if !learn.HasSecret(s) {
			t.Errorf("missed: %s", s)
		}
	}
	for _, s := range []string{
		"Never commit passwords or tokens.",
		"The password is stored in the vault.",
		"The token is `GITHUB_TOKEN`, read from $HOME/.npmrc.",
		"Hash the password with argon2id.",
		"Use mkdir -p build, git push -u origin feature2 and mysql -p$DB_PASSWORD.",
		"I18nProvider needs a Uint8Array, and DateTime64 an OAuth2Client.",
		"Protect every key with a passphrase before you share it.",
		"Always pin node20 in CI.",
		"The cache key is sha256 of the lockfile.",
		"Use `selectSequentialConsistencyV2Enabled` and sk-learn.",
		"connect to postgres://app:$PASSWORD@db:5432/main",
	} {
		if learn.HasSecret(s) {
			t.Errorf("false alarm: %s", s)
		}
	}
}

func TestValidateNamesTheField(t *testing.T) {
	good := extract(t, turn("user", "Never commit to main."), learn.DefaultOptions()).Proposals[0]
	for field, spoil := range map[string]func(*learn.Proposal){
		"id": func(p *learn.Proposal) { p.ID = "" }, "type": func(p *learn.Proposal) { p.Type = "rule" },
		"content": func(p *learn.Proposal) { p.Content = " " }, "source": func(p *learn.Proposal) { p.Source = "" },
		"status": func(p *learn.Proposal) { p.Status = "new" }, "method": func(p *learn.Proposal) { p.Method = "cues" },
		"confidence": func(p *learn.Proposal) { p.Confidence = 2 },
	} {
		p := good
		spoil(&p)
		if err := p.Validate(); err == nil || !strings.HasPrefix(err.Error(), field) {
			t.Errorf("%s: got %v", field, err)
		}
	}
}

func TestWeights(t *testing.T) {
	prior, embedded := learn.PriorWeights(), learn.DefaultWeights()
	for name := range prior.Person {
		if _, ok := embedded.Person[name]; !ok {
			t.Errorf("weights.json lacks the person's %s: fit it again", name)
		}
	}
	for name := range prior.Agent {
		if _, ok := embedded.Agent[name]; !ok {
			t.Errorf("weights.json lacks the agent's %s: fit it again", name)
		}
	}
	// A file of version 1 must always open, even with features that have since gone.
	own, err := learn.ReadWeights(strings.NewReader(`{"version":1,"shortlist":0.1,"person":{"base":-3,"lets":6,"gone":1},"agent":{"base":-3}}`), "v1.json")
	if err != nil {
		t.Fatal(err)
	}
	if got := contents(extract(t, turn("user", "Let's get some lunch. Never commit to main."), with(learn.Cues(own)))); !slices.Equal(got, []string{"Let's get some lunch."}) {
		t.Errorf("with other weights: %q", got)
	}
	if _, err := learn.ReadWeights(strings.NewReader(`{"version":2}`), "v2.json"); err == nil || !strings.Contains(err.Error(), "version 2") {
		t.Errorf("a newer file: %v", err)
	}
}

func FuzzExtract(f *testing.F) {
	f.Add("- **Also**, never use `a b` — e.g. the token is x1; 不要 \"it's\" -f @a #1. It must: [pattern] y")
	f.Fuzz(func(t *testing.T, said string) {
		opts := learn.DefaultOptions()
		opts.Threshold, opts.Explain = 0, true
		for _, p := range extract(t, turn("user", said+".")+turn("assistant", said), opts).Proposals {
			if len([]rune(p.Content)) > learn.MaxContent+3 || strings.Contains(p.Content, "\n") {
				t.Errorf("content %q", p.Content)
			}
		}
	})
}
