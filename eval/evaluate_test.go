package eval

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"runtime"
	"strings"
	"sync/atomic"
	"testing"
	"testing/fstest"

	"github.com/thresh/thresh/core/learn"
	"github.com/thresh/thresh/core/status"
	"github.com/thresh/thresh/corpus"
)

const plantedRule = "Always rebase before you merge a branch."

// ruleCorpus has one transcript for each author, in which the person states plantedRule.
func ruleCorpus(t *testing.T, authors int) *corpus.Corpus {
	t.Helper()
	fsys := fstest.MapFS{}
	for i := range authors {
		name := fmt.Sprintf("learn/t%02d", i)
		fsys[name+".txt"] = &fstest.MapFile{Data: fmt.Appendf(nil, "User: %s\n\nAssistant: Author %d is done.\n", plantedRule, i)}
		fsys[name+".labels.json"] = &fstest.MapFile{Data: fmt.Appendf(nil,
			`{"version": 1, "group": "g%02d", "learnings": [{"id": "r", "type": "pattern", "grade": "keep", "gist": %q}]}`, i, plantedRule)}
	}
	c, err := corpus.Load(fsys, "rules")
	if err != nil {
		t.Fatal(err)
	}
	return c
}

// proposing runs an extractor that proposes what answer gives for each author.
func proposing(answer func(author int) map[string]float64) Options {
	opts := learn.DefaultOptions()
	opts.Extractor = learn.Semantic("test", func(_ context.Context, prose string, _ float64) ([]byte, error) {
		var author int
		_, signature, _ := strings.Cut(prose, "Author ")
		if _, err := fmt.Sscan(signature, &author); err != nil {
			return nil, err
		}
		proposals := answer(author)
		if proposals == nil {
			return nil, errors.New("it broke")
		}
		var items []string
		for content, confidence := range proposals {
			items = append(items, fmt.Sprintf(`{"type": "pattern", "content": %q, "confidence": %v}`, content, confidence))
		}
		return fmt.Appendf(nil, `{"ok": true, "learnings": [%s]}`, strings.Join(items, ",")), nil
	})
	return Options{Learn: &opts}
}

func flawless(int) map[string]float64 { return map[string]float64{plantedRule: 0.9} }

func mustEvaluate(t *testing.T, c *corpus.Corpus, opts Options) *Run {
	t.Helper()
	run, err := Evaluate(t.Context(), c, opts)
	if err != nil {
		t.Fatal(err)
	}
	return run
}

func mustBundled(t *testing.T) *corpus.Corpus {
	t.Helper()
	c, err := corpus.Bundled()
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func TestFailureIsAnErrorAndNeverFallsBack(t *testing.T) {
	opts := proposing(func(int) map[string]float64 { return nil })
	opts.Learn.Fallback = learn.Cues(nil)
	run := mustEvaluate(t, ruleCorpus(t, 7), opts)
	wantEqual(t, run.Learn.Counts, Counts{Wanted: 7})
	if err := run.Err(); err == nil || !strings.Contains(err.Error(), "t00.txt: extractor test: it broke") || !strings.Contains(err.Error(), "2 more") {
		t.Errorf("the error is %v", err)
	}
}

func TestMissReasons(t *testing.T) {
	lines := []struct{ role, content, quote, want string }{
		{"user", "we keep the fixtures sorted by name", "we keep the fixtures sorted", "no_signal"},
		{"user", "```\nnever edit generated files by hand\n```", "never edit generated files", "structured"},
		{"system", strings.Repeat("Filler. ", 50) + "Use spaces and not tabs.", "Use spaces and not tabs", "not_spoken"},
		{"user", "No mocks. Not here. Real ones. Every time.", "No mocks. Not here. Real ones. Every time.", cutApart},
		{"tool", "the cache is per process", "the cache is per process", notRead},
	}
	var transcript bytes.Buffer
	labels := corpus.Labels{Version: 1, Group: "g"}
	for i, line := range lines {
		fmt.Fprintf(&transcript, "{\"role\": %q, \"content\": %q}\n\n\n\n\n", line.role, line.content)
		labels.Learnings = append(labels.Learnings, corpus.Learning{
			ID: line.want, Type: learn.Pattern, Grade: corpus.Keep, Gist: line.quote, Quotes: []corpus.Quote{{Line: 5*i + 1, Text: line.quote}},
		})
	}
	labelFile, _ := json.Marshal(labels)
	c, err := corpus.Load(fstest.MapFS{"learn/a.jsonl": {Data: transcript.Bytes()}, "learn/a.labels.json": {Data: labelFile}}, "c")
	if err != nil {
		t.Fatal(err)
	}
	opts := learn.DefaultOptions()
	opts.Extractor, opts.Explain = learn.Phrases(), true
	for _, label := range mustEvaluate(t, c, Options{Learn: &opts}).Learn.Cases[0].Labels {
		wantEqual(t, label.Reason, label.ID)
	}
}

func TestRunIsRepeatableAndSurvivesSaving(t *testing.T) {
	c := mustBundled(t)
	save := func(cores int) []byte {
		defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(cores))
		saved, err := json.Marshal(mustEvaluate(t, c, Options{Learn: new(learn.DefaultOptions()), Status: new(status.DefaultConfig())}))
		if err != nil {
			t.Fatal(err)
		}
		return saved
	}
	saved := save(1)
	if !bytes.Equal(saved, save(4)) {
		t.Error("the run depends on the number of cores")
	}
	read, err := ReadRun(bytes.NewReader(saved), "run")
	if again, _ := json.Marshal(read); err != nil || !bytes.Equal(again, saved) {
		t.Errorf("the run changed in saving and reading: %v", err)
	}
}

func TestAtEqualsARunAtThatThreshold(t *testing.T) {
	at := func(threshold float64) Job {
		opts := learn.DefaultOptions()
		opts.Threshold = threshold
		return mustEvaluate(t, mustBundled(t), Options{Learn: &opts}).Learn
	}
	wantEqual(t, at(0.05).At(0.6).Score, at(0.6).Score)
}

func TestReadRun(t *testing.T) {
	sample, err := os.ReadFile("testdata/run-v1.json")
	if err != nil {
		t.Fatal(err)
	}
	run, err := ReadRun(bytes.NewReader(sample), "r")
	if err != nil {
		t.Fatal(err)
	}
	wantEqual(t, []Counts{run.Learn.Counts, run.Status.Counts}, []Counts{{1, 2, 1, 0}, {1, 1, 0, 0}})
	for input, want := range map[string]string{
		`{"version": 2, "learn": 7}`: "r: a run of version 2 needs a newer thresh",
		`{"version": 1}`:             "r: not a run",
		``:                           "r: not a run",
	} {
		if _, err := ReadRun(strings.NewReader(input), "r"); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%s: the error is %v", input, err)
		}
	}
}

func FuzzReadRun(f *testing.F) {
	sample, _ := os.ReadFile("testdata/run-v1.json")
	f.Add(sample)
	baseline, _ := ReadRun(bytes.NewReader(sample), "r")
	f.Fuzz(func(t *testing.T, data []byte) {
		if run, err := ReadRun(bytes.NewReader(data), "r"); err == nil {
			if Gate(run, Demands{Baseline: baseline}).Outcome == Passed && run.Learn.Found == 0 {
				t.Error("a run that found nothing passed")
			}
		}
	})
}

func TestInSampleAndCrossValidatedAreRecorded(t *testing.T) {
	c, opts := ruleCorpus(t, 2), proposing(flawless)
	opts.Weights = &learn.Weights{FittedOn: c.LearnHash()}
	plain := mustEvaluate(t, c, opts)
	elsewhere := mustEvaluate(t, ruleCorpus(t, 3), opts)
	opts.Folds = map[string]*learn.Weights{"g00": learn.PriorWeights(), "g01": {}}
	folded := mustEvaluate(t, c, opts)
	wantEqual(t, []bool{plain.InSample, elsewhere.InSample, folded.InSample}, []bool{true, false, false})
	wantEqual(t, []bool{plain.Settings.CrossValidated, folded.Settings.CrossValidated}, []bool{false, true})
	wantEqual(t, []int{plain.Learn.Found, folded.Learn.Found}, []int{2, 1})
}

func TestSweepsRunTheExtractorOncePerTranscript(t *testing.T) {
	for _, setting := range []string{"learn.threshold", "learn.json_threshold"} {
		var calls atomic.Int32
		curve, err := Sweep(t.Context(), ruleCorpus(t, 3), proposing(func(author int) map[string]float64 {
			calls.Add(1)
			return flawless(author)
		}), setting)
		if err != nil || len(curve.Points) < 5 || calls.Load() != 3 {
			t.Errorf("%s: %d points from %d calls: %v", setting, len(curve.Points), calls.Load(), err)
		}
	}
}

func TestCancelledRunGivesNoFigures(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	opts := proposing(flawless)
	opts.Progress = cancel
	if run, err := Evaluate(ctx, ruleCorpus(t, 9), opts); run != nil || !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, %v", run, err)
	}
}
