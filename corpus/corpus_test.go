package corpus

import (
	"bytes"
	"compress/gzip"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"

	"github.com/thresh/thresh/core/learn"
)

const (
	said   = "User: we use pnpm here\n"
	labels = `{"version": 1, "group": "g",
"learnings": [{"id": "a", "type": "pattern", "grade": "keep", "gist": "Use pnpm.",
"quotes": [{"line": 1, "text": "we use pnpm"}]}]}`
	block = `{"id": "b", "group": "g", "text": "Let me look.", "statuses": []}` + "\n"
)

// load takes names and contents in turn.
func load(files ...string) (*Corpus, error) {
	fsys := fstest.MapFS{}
	for i := 0; i < len(files); i += 2 {
		fsys[files[i]] = &fstest.MapFile{Data: []byte(files[i+1])}
	}
	return Load(fsys, "c")
}

func mustLoad(t *testing.T, files ...string) *Corpus {
	t.Helper()
	c, err := load(files...)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func wantError(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(filepath.ToSlash(err.Error()), want) {
		t.Errorf("error is %v, want one with %q", err, want)
	}
}

func TestMalformedLabels(t *testing.T) {
	for _, tc := range []struct{ old, new, want string }{
		{`"quotes":`, `"quotes"`, ":3: not valid JSON"},
		{`"line": 1`, `"line": "1"`, ":3: learnings.quotes.line cannot be a JSON string"},
		{`"version": 1`, `"version": 1.0`, ":1: version must be a whole number"},
		{labels, `[]`, ":1: expected a JSON object"},
		{labels, ``, ":1: not valid JSON"},
		{labels, `{"version": 2, "learnings": 7}`, ":1: version 2 needs a newer thresh"},
		{labels, labels + strings.Repeat(" ", maxLabelsMiB<<20), ": larger than the limit"},
		{`"version": 1,`, ``, `: it needs "version"`},
		{`"group": "g",`, ``, `: it needs a "group"`},
		{`"learnings"`, `"learning"`, `: it needs "learnings"`},
		{`"id": "a",`, ``, `: learning 1 (""): it needs an "id"`},
		{`"pattern"`, `"rule"`, `: learning 1 ("a"): type "rule"`},
		{`"keep"`, `"good"`, `: learning 1 ("a"): grade "good"`},
		{`Use pnpm.`, `...`, `: learning 1 ("a"): it needs a "gist"`},
		{`"line": 1`, `"line": 0`, `: learning 1 ("a"): quote 1 needs`},
		{`}]}]}`, `}]}, {"id": "a", "type": "insight", "grade": "fine", "gist": "x"}]}`, `: learning 2 ("a"): its id is taken`},
	} {
		_, err := load("learn/a.txt", said, "learn/a.labels.json", strings.Replace(labels, tc.old, tc.new, 1))
		wantError(t, err, "c/learn/a.labels.json"+tc.want)
	}
}

func TestMalformedCorpus(t *testing.T) {
	for want, files := range map[string][]string{
		"c: the corpus is empty":                       {"learn/a.txt", said, "status/blocks.jsonl", "\n"},
		"a.labels.json: its transcript is missing":     {"learn/a.labels.json", labels},
		"c/learn/a.txt: the transcript is empty":       {"learn/a.labels.json", labels, "learn/a.txt", ""},
		"a.labels.json: it fits more than one":         {"learn/a.labels.json", labels, "learn/a.txt", said, "learn/a.md", said},
		`c/status/blocks.jsonl:3: the id "b" is taken`: {"status/blocks.jsonl", block + "\n" + block},
		"c/status/blocks.jsonl:2: a block needs":       {"status/blocks.jsonl", block + "null"},
		"c/status/blocks.jsonl:1: block \"b\" has a":   {"status/blocks.jsonl", strings.Replace(block, "[]", `[""]`, 1)},
	} {
		_, err := load(files...)
		wantError(t, err, want)
	}
}

func TestLoadPairsFilesAndIgnoresOthers(t *testing.T) {
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	_, _ = w.Write([]byte(said))
	w.Close()
	c := mustLoad(t, "learn/v1.2.txt.gz", packed.String(), "learn/v1.2.labels.json", labels, "learn/v1.2.progress", "",
		"learn/._v1.2.labels.json", "\x00", "learn/README.md", "", "learn/new.jsonl", "")
	if len(c.Learn) != 1 || c.Learn[0].Name != "v1.2" || !cmp.Equal(c.Unlabelled, []string{filepath.FromSlash("c/learn/new.jsonl")}) {
		t.Fatalf("loaded %+v", c)
	}
	if findings, err := c.Learn[0].Check(t.Context()); err != nil || len(findings.Problems) > 0 {
		t.Errorf("the compressed transcript gave %v, %v", findings, err)
	}
}

func TestHashFollowsContentAndNotLayout(t *testing.T) {
	hash := func(transcript, labels, blocks string) string {
		return mustLoad(t, "learn/a.txt", transcript, "learn/a.labels.json", labels, "status/blocks.jsonl", blocks).Hash()
	}
	want := hash(said, labels, block)
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(strings.ReplaceAll(labels, "\n", "\r\n"))
	if hash(said, wide, "\uFEFF"+block+"\r\n") != want {
		t.Error("encoding and line endings changed the hash")
	}
	for _, got := range []string{
		hash(said+"x", labels, block), hash(said, strings.Replace(labels, "keep", "fine", 1), block), hash(said, labels, ""),
	} {
		if got == want {
			t.Error("a change of content left the hash as it was")
		}
	}
}

func TestCheckLocatesQuotes(t *testing.T) {
	for _, tc := range []struct {
		transcript         string
		problems, warnings int
	}{
		{`{"role": "user", "content": "we use\u0020pnpm"}`, 0, 0},
		{`{"role": "user", "content": "hello"}` + "\n" + `{"role": "user", "content": "we use pnpm"}`, 1, 0},
		{`{"role": "system", "content": "we use pnpm"}` + "\n" + `{"role": "user", "content": "hello"}`, 0, 1},
	} {
		c := mustLoad(t, "learn/a.jsonl", tc.transcript, "learn/a.labels.json", labels)
		got, err := c.Learn[0].Check(t.Context())
		if err != nil || len(got.Problems) != tc.problems || len(got.Warnings) != tc.warnings {
			t.Errorf("%s: got %+v, %v", tc.transcript, got, err)
		}
	}
}

func TestDamagedJSONIsNotTakenForText(t *testing.T) {
	_, err := mustLoad(t, "learn/a.jsonl", "404: Not Found\n", "learn/a.labels.json", labels).Learn[0].Check(t.Context())
	wantError(t, err, "c/learn/a.jsonl: ")
}

func TestBundledCorpusIsSound(t *testing.T) {
	c, err := Bundled()
	if err != nil {
		t.Fatal(err)
	}
	var learnings, size int
	for _, transcript := range c.Learn {
		learnings += len(transcript.Labels.Learnings)
		if findings, err := transcript.Check(t.Context()); err != nil || len(findings.Problems)+len(findings.Warnings) > 0 {
			t.Error(findings, err)
		}
	}
	_ = fs.WalkDir(bundled, ".", func(path string, _ fs.DirEntry, _ error) error {
		data, _ := bundled.ReadFile(path)
		size += len(data)
		return nil
	})
	if len(c.Learn) < 40 || learnings < 150 || len(c.Status) == 0 || len(c.Unlabelled) > 0 || size >= 1e6 {
		t.Errorf("%d transcripts, %d learnings, %d blocks, %d bytes; unlabelled: %v", len(c.Learn), learnings, len(c.Status), size, c.Unlabelled)
	}
}

func TestRealCorpusIsSound(t *testing.T) {
	const dir = "../../shared/corpus"
	if _, err := os.Stat(dir); err != nil {
		t.Skip("no corpus of real transcripts")
	}
	c, err := Load(os.DirFS(dir), dir)
	if err != nil {
		t.Fatal(err)
	}
	for _, transcript := range c.Learn {
		if findings, err := transcript.Check(t.Context()); err != nil || len(findings.Problems) > 0 {
			t.Error(findings.Problems, err)
		}
	}
}

func sample(t *testing.T, name string) *bytes.Reader {
	t.Helper()
	data, err := os.ReadFile(filepath.Join("testdata", "v1", name))
	if err != nil {
		t.Fatal(err)
	}
	return bytes.NewReader(data)
}

func TestReadPredictions(t *testing.T) {
	c, err := Load(os.DirFS("testdata/v1"), "c")
	if err != nil {
		t.Fatal(err)
	}
	got, err := ReadPredictions(sample(t, "predictions.jsonl"), "p", c)
	want := []Prediction{
		{Case: "deploy", Content: "Migrate first.", Type: learn.Pattern, Confidence: new(0.5), Line: 5},
		{Block: "b1", Content: "Rebuilding the index"},
	}
	if diff := cmp.Diff(want, got); err != nil || diff != "" {
		t.Error(err, diff)
	}
	for line, want := range map[string]string{
		`{"content": "x"}`:                                     "a prediction needs either",
		`{"case": "other", "content": "x"}`:                    `c has no transcript "other"`,
		`{"block": "b2", "content": "x"}`:                      `c has no status block "b2"`,
		`{"block": "b1", "content": "x"}`:                      `block "b1" has a status already`,
		`{"case": "deploy", "text": "x"}`:                      `a prediction needs "content"`,
		`{"case": "deploy", "content": "x", "type": "rule"}`:   `type "rule"`,
		`{"case": "deploy", "content": "x", "confidence": 70}`: "confidence must be",
		`[`:              "each line must be one whole JSON object",
		`{"version": 2}`: "version 2 needs a newer thresh",
	} {
		_, err := ReadPredictions(strings.NewReader(`{"block": "b1", "content": "x"}`+"\n"+line), "p", c)
		wantError(t, err, "p:2: "+want)
	}
}

func TestReadDecisions(t *testing.T) {
	got, err := ReadDecisions(sample(t, "decisions.jsonl"), "d")
	if diff := cmp.Diff([]Decision{{1, learn.Pattern, learn.MethodBuiltIn, 0.83, learn.Accepted}}, got); err != nil || diff != "" {
		t.Error(err, diff)
	}
	for line, want := range map[string]string{
		`{"status": "accepted"}`:                                `it needs "version"`,
		`{"version": 1, "status": "pending"}`:                   `status "pending"`,
		`{"version": 1, "status": "rejected", "confidence": 2}`: "confidence must be",
	} {
		_, err := ReadDecisions(strings.NewReader(line), "d")
		wantError(t, err, "d:1: "+want)
	}
}

func FuzzLoad(f *testing.F) {
	f.Add(labels, block)
	f.Fuzz(func(t *testing.T, labels, blocks string) {
		c, err := load("learn/a.txt", said, "learn/a.labels.json", labels, "status/blocks.jsonl", blocks)
		if err != nil {
			wantError(t, err, "c/")
		} else if _, err := c.Learn[0].Check(t.Context()); err != nil {
			t.Error(err)
		}
	})
}
