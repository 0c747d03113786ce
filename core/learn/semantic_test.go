package learn_test

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/thresh/thresh/core/learn"
)

const ruleTurn = `{"role":"user","content":"Never commit to main."}` + "\n"

// replying returns an extractor with a fixed reply, which saves what it was sent.
func replying(reply string, sent *string) learn.Extractor {
	return learn.Semantic("scripted", func(_ context.Context, prose string, _ float64) ([]byte, error) {
		*sent = prose
		return []byte(reply), nil
	})
}

func TestSemanticLearningsAreChecked(t *testing.T) {
	opts := with(replying(`{"ok":true,"learnings":[
		{"type":"pattern","content":"Do not commit to main.","confidence":0.7},
		{"type":"pattern","content":"do not commit to MAIN","confidence":0.7},
		{"type":"insight","content":"Too unsure.","confidence":0.69},
		{"type":"rule","content":"Wrong type.","confidence":0.9},
		{"type":"insight","content":"No confidence."},
		{"type":"insight","content":"The password is hunter2.","confidence":1}]}`, new(string)))
	opts.Explain = true
	result := extract(t, "\n"+ruleTurn, opts)
	var reasons []learn.Reason
	for _, c := range result.Candidates {
		reasons = append(reasons, c.Reason)
		if strings.Contains(c.Text, "hunter2") {
			t.Errorf("a candidate shows a secret: %q", c.Text)
		}
	}
	if len(result.Warnings) != 1 || !strings.Contains(result.Warnings[0], `"type" is "rule"`) {
		t.Errorf("warnings %q", result.Warnings)
	}
	want := []learn.Reason{learn.BelowThreshold, learn.Invalid, learn.Invalid, learn.Secret, learn.Proposed, learn.Duplicate}
	if p := result.Proposals; !slices.Equal(reasons, want) || p[0].Line != 2 || p[0].Method != learn.MethodSemantic {
		t.Errorf("reasons %v, proposals %+v", reasons, p)
	}
}

func TestSemanticInputIsStrippedMaskedAndCut(t *testing.T) {
	var sent string
	opts := with(replying(`{"ok":true,"learnings":[]}`, &sent))
	session := turn("user", "één\n```\ncode") + turn("tool", "output") + turn("assistant", "The password is hunter2. Done")
	extract(t, session, opts)
	if want := "User: één\n [...]\n\nAssistant: The password is [secret]. Done"; sent != want {
		t.Errorf("sent %q, want %q", sent, want)
	}
	opts.MaxChars, opts.Explain = 4, true
	result := extract(t, session, opts)
	if sent != "Done" || len(result.Warnings) != 1 || result.Candidates[0].Reason != learn.NotSent {
		t.Errorf("with a limit of 4, sent %q: %+v", sent, result)
	}
}

func TestOnlyAFailureFallsBack(t *testing.T) {
	for reply, failure := range map[string]string{
		`{"ok":true,"learnings":[]}`:      "",
		`{"ok":false,"error":"no quota"}`: "no quota",
		`{"ok":true}`:                     "no list",
		`{"learnings":[]}`:                `no "ok"`,
		`Traceback`:                       "malformed reply",
	} {
		opts := with(replying(reply, new(string)))
		if _, err := tryExtract(t, ruleTurn, opts); (err != nil) != (failure != "") {
			t.Errorf("%s without a fallback: %v", reply, err)
		}
		opts.Fallback = learn.Cues(nil)
		switch result := extract(t, ruleTurn, opts); {
		case failure == "" && (result.FallbackCause != nil || result.Proposals != nil):
			t.Errorf("%s is silence, got %+v", reply, result)
		case failure != "" && (!strings.Contains(result.FallbackCause.Error(), failure) || result.Proposals[0].Method != learn.MethodBuiltIn):
			t.Errorf("%s is a failure, got %+v", reply, result)
		}
	}
}

func TestRecordAndReplay(t *testing.T) {
	dir := t.TempDir()
	opts := with(replying(`{"ok":true,"learnings":[{"type":"pattern","content":"Keep main clean.","confidence":0.9}]}`, new(string)))
	opts.Recordings = &learn.Recordings{Dir: dir}
	want := contents(extract(t, ruleTurn, opts))

	opts = with(learn.Semantic("scripted", func(context.Context, string, float64) ([]byte, error) { return nil, errors.New("was run") }))
	opts.Fallback = learn.Cues(nil)
	for _, dir := range []string{dir, "testdata/recordings-v1"} {
		opts.Recordings = &learn.Recordings{Dir: dir, Replay: true}
		if got := contents(extract(t, ruleTurn, opts)); len(got) != 1 || !slices.Equal(got, want) {
			t.Errorf("%s: replayed %q, recorded %q", dir, got, want)
		}
	}
	_, otherInput := tryExtract(t, turn("user", "Something else."), opts)
	opts.Threshold = 0.5
	_, otherSettings := tryExtract(t, ruleTurn, opts)
	for _, err := range []error{otherInput, otherSettings} {
		if err == nil || !strings.Contains(err.Error(), "no recording") {
			t.Errorf("got %v, want a missing recording and no fallback", err)
		}
	}
}
