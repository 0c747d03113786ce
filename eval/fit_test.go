package eval_test

import (
	"fmt"
	"maps"
	"testing"
	"testing/fstest"

	"github.com/thresh/thresh/core/learn"
	"github.com/thresh/thresh/corpus"
	"github.com/thresh/thresh/eval"
)

// questionsCorpus has one author whose questions are all learnings, and one with no question.
func questionsCorpus(t *testing.T) *corpus.Corpus {
	files := fstest.MapFS{}
	add := func(name, group, said string) {
		files["learn/"+name+".jsonl"] = &fstest.MapFile{Data: fmt.Appendf(nil, `{"role":"user","content":%q}`+"\n"+`{"role":"user","content":"Fix the red build now."}`, said)}
		files["learn/"+name+".labels.json"] = &fstest.MapFile{Data: fmt.Appendf(nil,
			`{"version":1,"group":%q,"labeller":"model","learnings":[{"id":"a","type":"pattern","grade":"keep","gist":%[2]q,"quotes":[{"line":1,"text":%[2]q}]}]}`, group, said)}
	}
	for i := range 120 {
		add(fmt.Sprint("asks-", i), "asker", "Why are the herons standing about?")
	}
	add("tells", "teller", "Never commit to main.")
	c, err := corpus.Load(files, "questions")
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func TestFitFollowsLabelsAndFoldsDoNotSeeTheirOwn(t *testing.T) {
	c, opts := questionsCorpus(t), learn.DefaultOptions()
	prior := learn.PriorWeights().Person["question"]
	all, err := eval.Fit(t.Context(), c, opts)
	if err != nil {
		t.Fatal(err)
	}
	if all.Person["question"] < prior+0.5 || all.FittedOn != c.LearnHash() {
		t.Errorf("question weighs %v, from %v; fitted on %q", all.Person["question"], prior, all.FittedOn)
	}
	folds, err := eval.FoldWeights(t.Context(), c, opts)
	if err != nil {
		t.Fatal(err)
	}
	if folds["asker"].Person["question"] != prior || folds["teller"].Person["question"] <= prior {
		t.Errorf("question weighs %v for its only author, and %v for the other", folds["asker"].Person["question"], folds["teller"].Person["question"])
	}
	if without, err := eval.Fit(t.Context(), c, opts, "teller"); err != nil || !maps.Equal(without.Person, folds["teller"].Person) {
		t.Errorf("fitting without a group differs from its fold: %v", err)
	}
	folds["asker"].Shortlist, folds["teller"].Shortlist = 1, 0.5
	if got, err := eval.MeasureShortlist(t.Context(), c, opts, folds); err != nil || got != (eval.Shortlist{Sentences: 242, Listed: 1, Wanted: 121, Held: 1}) {
		t.Errorf("shortlist %+v, %v", got, err)
	}
}
