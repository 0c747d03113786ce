package claudecode_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/tailscale/hujson"

	"github.com/thresh/thresh/cmd/thresh/internal/claudecode"
)

func Example() {
	installed, _ := claudecode.Install([]byte(`{"model": "opus"}`), []string{"thresh"}, false)
	removed, _ := claudecode.Remove(installed)
	fmt.Println(strings.Count(string(installed), `"thresh hook"`), string(removed))
	// Output: 3 {"model": "opus"}
}

var samples = []string{
	"{}\n",
	`{"model":"opus","big":12345678901234567890,"html":"<&\u00e9>"}`,
	"\uFEFF{\r\n\t\"env\": {}\r\n}\r\n",
	"{\n    // mine\n    \"hooks\": {\n        \"SessionEnd\": [{\"hooks\": [{\"command\": \"threshold hook\"}]}, 7],\n        \"Stop\": []\n    }\n}",
}

func install(t *testing.T, settings string, program ...string) string {
	t.Helper()
	installed, err := claudecode.Install([]byte(settings), program, true)
	if err != nil {
		t.Fatal(err)
	}
	return string(installed)
}

func TestInstallIsIdempotentAndUndoneExactly(t *testing.T) {
	for _, program := range [][]string{{"thresh"}, {"/it's $here/thresh.exe", "--config", "/a b.json"}} {
		for _, original := range samples {
			installed := install(t, original, program...)
			if again := install(t, installed, program...); again != installed || installed == original {
				t.Errorf("installed once:\n%s\nand twice:\n%s", installed, again)
			}
			if strings.Contains(original, "\r\n") && strings.Count(installed, "\n") != strings.Count(installed, "\r\n") {
				t.Errorf("mixed line endings in %q", installed)
			}
			if removed, err := claudecode.Remove([]byte(installed)); err != nil || string(removed) != original {
				t.Errorf("undo gave %q (error %v), want %q", removed, err, original)
			}
		}
	}
}

func TestInstallFollowsAMovedProgramButNotAnAdaptedHook(t *testing.T) {
	settings := strings.Replace(install(t, "", "/old/thresh"), "/old/thresh hook", "nice thresh hook", 1)
	settings = install(t, settings, "/new place/thresh")
	if strings.Contains(settings, "/old") || strings.Count(settings, `"'/new place/thresh' hook"`) != 2 || !strings.Contains(settings, "nice") {
		t.Errorf("got %s", settings)
	}
}

func TestInstallRefuses(t *testing.T) {
	for settings, want := range map[string]string{
		"{\n\"a\": }":                        "line 2",
		"[]":                                 "not a JSON object",
		"{\x00}\x00":                         "UTF-16",
		`{"hooks": []}`:                      `"hooks" is not an object`,
		`{"hooks": {"PreCompact": {}}}`:      `"hooks.PreCompact" is not a list`,
		`{"statusLine": {"command": "bar"}}`: claudecode.ErrStatusLineTaken.Error(),
	} {
		if _, err := claudecode.Install([]byte(settings), []string{"thresh"}, true); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got error %v, want %q", settings, err, want)
		}
	}
}

func FuzzInstall(f *testing.F) {
	for _, sample := range samples {
		f.Add([]byte(sample))
	}
	f.Fuzz(func(t *testing.T, settings []byte) {
		installed, err := claudecode.Install(settings, []string{"thresh"}, true)
		if err != nil {
			return
		}
		removed, err := claudecode.Remove(installed)
		_, invalid := hujson.Parse([]byte(strings.TrimPrefix(string(removed), "\uFEFF")))
		if err := errors.Join(err, invalid); err != nil || install(t, string(installed), "thresh") != string(installed) {
			t.Errorf("installed %q, removed %q: %v", installed, removed, err)
		}
	})
}
