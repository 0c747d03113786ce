package config_test

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/tailscale/hujson"

	"github.com/thresh/thresh/core/config"
	"github.com/thresh/thresh/core/prune"
)

// load reads texts as files, from the lowest priority to the highest.
func load(t *testing.T, trusted bool, texts ...string) (config.Settings, []string, error) {
	t.Helper()
	var files []config.File
	for _, text := range texts {
		path := filepath.Join(t.TempDir(), "thresh.json")
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		files = append(files, config.File{Path: path, Trusted: trusted})
	}
	return config.Load(files...)
}

func mustLoad(t *testing.T, texts ...string) config.Settings {
	t.Helper()
	settings, _, err := load(t, true, texts...)
	if err != nil {
		t.Fatal(err)
	}
	return settings
}

func rule(kind, role string, minLength, keepChars, keepRecent int) prune.Rule {
	return prune.Rule{Type: kind, Role: role, MinLength: minLength, KeepChars: keepChars, KeepRecent: keepRecent}
}

func TestRulesAreCompleted(t *testing.T) {
	matching := rule("tool_result", "", 500, 0, 0)
	matching.Match = map[string]string{"toolName": "exec|curl", "mode": "2", "is_error": "false"}
	tests := map[string]struct {
		files []string
		want  []prune.Rule
	}{
		"flat form": {
			[]string{`{"trigger_types": ["thinking", "assistant"], "min_value_length": 700, "keep_recent": 2}`},
			[]prune.Rule{rule("thinking", "", 700, 0, 2), rule("message", "agent", 700, 0, 2)},
		},
		"matchers": {
			[]string{`{"trigger_rules": [{"type": "tool_result", "keep_recent": 0, "toolName": "exec|curl", "mode": 2, "is_error": false}]}`},
			[]prune.Rule{matching},
		},
		"top-level numbers adjust a preset": {
			[]string{`{"keep_recent": 9}`}, []prune.Rule{rule("tool_result", "", 500, 100, 9), rule("thinking", "", 500, 100, 9)},
		},
		"later files override key by key": {
			[]string{`{"preset": "aggressive", "keep_chars": 5, "keep_recent": 1}`, `{"trigger_rules": [{"type": "image"}], "keep_recent": 2}`},
			[]prune.Rule{rule("image", "", 500, 5, 2)},
		},
		"no rules": {[]string{`{"trigger_rules": []}`}, []prune.Rule{}},
	}
	for name, test := range tests {
		if diff := cmp.Diff(test.want, mustLoad(t, test.files...).Prune.Rules); diff != "" {
			t.Errorf("%s: %s", name, diff)
		}
	}
}

func TestWaysOfSavingAFile(t *testing.T) {
	const plain = `{"keep_recent": 7}`
	for _, text := range []string{
		"\uFEFF" + plain, "\xff\xfe" + strings.Join(strings.Split(plain, ""), "\x00") + "\x00",
		"/* a */ {\r\n\"keep_recent\": 7.0,\r\n} // b",
	} {
		if diff := cmp.Diff(mustLoad(t, plain), mustLoad(t, text)); diff != "" {
			t.Errorf("%q: %s", text, diff)
		}
	}
	if diff := cmp.Diff(config.Default(), mustLoad(t, " \n")); diff != "" {
		t.Error(diff)
	}
}

// refused has files that Load refuses, and whether the schema can tell too.
var refused = []struct {
	text, want string
	bySchema   bool
}{
	{"{\"trigger_rules\": [\n{\"type\": \"message\"},\n{\"type\": \"message\", \"role\": \"bogus\"}]}", `:3: trigger_rules: rule 2: role: want one of user, agent`, true},
	{`{"trigger_rules": [{"type": "message", "keep_recent": 1.5}]}`, "rule 1: keep_recent: want a whole number from 0 to 1000000, not 1.5", true},
	{`{"trigger_rules": [{"type": "message", "min_lenght": 5}]}`, `rule 1: min_lenght: unknown key; did you mean "min_length"?`, false},
	{`{"trigger_rules": [{"type": "message", "keepChars": 5}]}`, `did you mean "keep_chars"?`, false},
	{`{"trigger_rules": [{"type": "message", "min_value_length": 5}]}`, `is called "min_length"`, false},
	{`{"trigger_rules": [{"type": "message", "toolName": ["a"]}]}`, "rule 1: toolName: want a string, number or boolean to match, not a list", true},
	{`{"trigger_rules": [{"min_length": 5}]}`, `rule 1: the key "type" is missing`, true},
	{`{"trigger_types": ["thinking", "tool"]}`, "trigger_types: type 2: want one of", true},
	{`{"trigger_types": [], "trigger_rules": []}`, "trigger_rules: trigger_types gives the rules already", false},
	{`{"keep_chars": -1}`, "keep_chars: want a whole number", true},
	{`{"keep_recent": "3"}`, `not "3"`, true},
	{`{"keep_recent": 1, "keep_recent": 2}`, "keep_recent: the key appears twice", false},
	{`{"learn": {"threshold": 70}}`, "learn.threshold: want a number from 0 to 1, not 70", true},
	{`{"learn": {"llm": {"token": "x"}}}`, "learn.llm.token: unknown key", true},
	{`{"gate": {"slices": [{"by": "format"}]}}`, "gate.slices: slice 1: it needs min_precision or min_recall", false},
	{`{"new": 1, "version": 2}`, "version: 2 is newer than this thresh reads (1)", true},
	{`{"status": {"min_length": 80}}`, "status: min_length is 80, but must be from 0 to 70", false},
	{`[]`, "want an object, not a list", true},
	{"{\n  keep: 1}", "thresh.json:2:3: not JSON", false},
	{strings.Repeat("[", 20_000), "more than the limit", false},
	{strings.Repeat(" ", 2<<20), "larger than the limit", false},
}

func TestErrorsNameThePlace(t *testing.T) {
	for _, test := range refused {
		if _, _, err := load(t, true, test.text); err == nil || !strings.Contains(err.Error(), test.want) || !strings.Contains(err.Error(), "thresh.json:") {
			t.Errorf("got error %v, want %q", err, test.want)
		}
	}
}

func TestProjectFileNamesNothingOutside(t *testing.T) {
	for _, text := range []string{
		`{"learn": {"extractor": "exec:./run"}}`, `{"learn": {"extractor": "llm"}}`, `{"learn": {"llm": {"key_env": "SECRET"}}}`,
		`{"learn": {"weights": "../w.json"}}`, `{"gate": {"baseline": "/run.json"}}`,
	} {
		mustLoad(t, text)
		if _, _, err := load(t, false, text); err == nil || !strings.Contains(err.Error(), "cloned repository") {
			t.Errorf("%s: got error %v", text, err)
		}
	}
	if _, _, err := load(t, false, `{"learn": {"extractor": "cues", "weights": "w.json"}}`); err != nil {
		t.Error(err)
	}
}

func TestSettingsMarshalToAFileThatLoadsTheSame(t *testing.T) {
	sample, err := os.ReadFile("testdata/v1.json")
	if err != nil {
		t.Fatal(err)
	}
	settings := mustLoad(t, string(sample))
	shown, err := json.Marshal(settings)
	if diff := cmp.Diff(settings, mustLoad(t, string(shown))); err != nil || diff != "" {
		t.Error(err, diff)
	}
}

func TestSchemaAgreesWithLoad(t *testing.T) {
	published, err := os.ReadFile("../../docs/thresh.schema.json")
	if err != nil || !bytes.Equal(published, config.Schema()) {
		t.Errorf("docs/thresh.schema.json is stale (error %v); write it again with \"thresh config schema\"", err)
	}
	schema, err := jsonschema.NewCompiler().Compile("../../docs/thresh.schema.json")
	if err != nil {
		t.Fatal(err)
	}
	validate := func(text []byte) error {
		text, _ = hujson.Standardize(text)
		value, err := jsonschema.UnmarshalJSON(bytes.NewReader(text))
		if err != nil {
			t.Fatal(err)
		}
		return schema.Validate(value)
	}
	if sample, err := os.ReadFile("testdata/v1.json"); err != nil || validate(sample) != nil {
		t.Error(err, validate(sample))
	}
	for _, test := range refused {
		if test.bySchema && validate([]byte(test.text)) == nil {
			t.Errorf("the schema accepts %s", test.text)
		}
	}
}

func TestSet(t *testing.T) {
	for from, want := range map[string]string{
		"": "{\n  \"learn\": {\n    \"threshold\": 0.5\n  }\n}\n",
		`{"learn": {"threshold": /* tuned */ 0.9}}`:           `{"learn": {"threshold": /* tuned */ 0.5}}` + "\n",
		`{"learn": {"max_chars": 9}}`:                         `{"learn": {"max_chars": 9, "threshold": 0.5}}` + "\n",
		"{\"learn\": {\r\n\t\"max_chars\": 9, // a\r\n}}\r\n": "{\"learn\": {\r\n\t\"max_chars\": 9, // a\r\n\t\"threshold\": 0.5\r\n}}\r\n",
	} {
		if got, err := config.Set(config.File{}, []byte(from), "learn.threshold", 0.5); err != nil || string(got) != want {
			t.Errorf("got %q (error %v), want %q", got, err, want)
		}
	}
	if _, err := config.Set(config.File{}, nil, "learn.threshold", 2); err == nil {
		t.Error("set a value out of range")
	}
}

const flat = `{
  // Mine.
  "enabled": true,
  "trigger_types": ["thinking", /* long ones */ "assistant"],
  "retention": "24h"
}
`

func TestMigrate(t *testing.T) {
	const want = `{
  // Mine.
  "trigger_rules": [{"type": "thinking"}, /* long ones */ {"type": "message", "role": "agent"}]
}
`
	if got, err := config.Migrate(config.File{}, []byte(flat)); err != nil || string(got) != want {
		t.Errorf("got %s (error %v)", got, err)
	}
	if _, warnings, _ := load(t, true, flat); len(warnings) != 2 || !strings.Contains(warnings[1], ":5: retention: has no effect") {
		t.Errorf("got warnings %q", warnings)
	}
}

// FuzzEdits checks that whatever loads can be edited, and means the same afterwards.
func FuzzEdits(f *testing.F) {
	f.Add(flat)
	f.Add(`{"enabled": 1, // a` + "\n" + `"retention": 2, /* b */ "status": {"min_words": 1 // c` + "\n}}")
	f.Fuzz(func(t *testing.T, text string) {
		migrated, err := config.Migrate(config.File{}, []byte(text))
		if err != nil {
			return
		}
		edited, err := config.Set(config.File{}, migrated, "status.max_length", 500)
		if err != nil {
			t.Fatal(err)
		}
		want, got := mustLoad(t, text), mustLoad(t, string(edited))
		if want.Status.MaxLength = 500; !cmp.Equal(want.Prune, got.Prune) || want.Status != got.Status {
			t.Errorf("the edits changed the settings:\n%s", edited)
		}
	})
}
