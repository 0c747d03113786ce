package report_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/sebdah/goldie/v2"

	"github.com/thresh/thresh/cmd/thresh/internal/report"
	"github.com/thresh/thresh/core/config"
	"github.com/thresh/thresh/core/learn"
	"github.com/thresh/thresh/corpus"
	"github.com/thresh/thresh/eval"
)

// sheet is titled results, compared with one golden file.
type sheet struct{ strings.Builder }

func (s *sheet) add(title, result string) { fmt.Fprintf(s, "== %s\n%s\n\n", title, result) }

// phrasesRun uses the extractor that is not fitted, so that refitting changes no golden file.
func phrasesRun(t *testing.T, c *corpus.Corpus, ablation bool) *eval.Run {
	t.Helper()
	opts := learn.DefaultOptions()
	opts.Extractor, opts.Explain = learn.Phrases(), true
	run, err := eval.Evaluate(t.Context(), c, eval.Options{Learn: &opts, Ablation: ablation})
	if err != nil {
		t.Fatal(err)
	}
	return run
}

func TestEvalTables(t *testing.T) {
	c, err := corpus.Bundled()
	if err != nil {
		t.Fatal(err)
	}
	run := phrasesRun(t, c, true)
	var s sheet
	s.add("headline", report.Headline(run).Text())
	s.add("slices", report.Slices("learn", run.Learn, eval.ByType).Text()+report.Slices("learn", run.Learn, eval.ByFormat).Text())
	s.add("mistakes", report.GarbageByOrigin("learn", run.Learn).Text()+report.Garbage("learn", run.Learn).Text()+report.MissesByReason("learn", run.Learn).Text())
	s.add("ablation", report.Ablation(run).Text())
	goldie.New(t).Assert(t, "eval_tables", []byte(s.String()))
}

func TestGateFiles(t *testing.T) {
	c, err := corpus.Load(os.DirFS("../../../../docs/examples/corpus"), "example")
	if err != nil {
		t.Fatal(err)
	}
	perfect := []corpus.Prediction{{Case: "deploy", Content: c.Learn[0].Labels.Learnings[0].Gist + " " + c.Learn[0].Labels.Learnings[1].Gist}}
	baseline, err := eval.ScorePredictions(t.Context(), c, perfect, 0)
	if err != nil {
		t.Fatal(err)
	}
	run := phrasesRun(t, c, false)
	judgement := eval.Gate(run, eval.Demands{Baseline: baseline, Status: config.Floors{MinRecall: new(0.9)}})
	var s sheet
	s.add("JUnit", report.JUnit(judgement))
	s.add("Markdown", report.GateSummary(judgement, run))
	goldie.New(t).Assert(t, "gate_files", []byte(s.String()))
}
