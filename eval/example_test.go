package eval_test

import (
	"context"
	"fmt"
	"log"
	"os"

	"github.com/thresh/thresh/core/config"
	"github.com/thresh/thresh/core/learn"
	"github.com/thresh/thresh/corpus"
	"github.com/thresh/thresh/eval"
)

// myExtractor stands in for yours, which would read the transcript's prose.
var myExtractor = learn.Semantic("mine", func(context.Context, string, float64) ([]byte, error) {
	return []byte(`{"ok": true, "learnings": [
		{"type": "pattern", "content": "Run the migrations before restarting the workers.", "confidence": 0.9},
		{"type": "insight", "content": "The staging proxy drops idle sockets.", "confidence": 0.75}]}`), nil
})

func using(extractor learn.Extractor) eval.Options {
	opts := learn.DefaultOptions()
	opts.Extractor = extractor
	return eval.Options{Learn: &opts}
}

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

func Example() {
	c := must(corpus.Load(os.DirFS("../docs/examples/corpus"), "example"))
	run := must(eval.Evaluate(context.Background(), c, using(learn.Phrases())))
	demands := eval.Demands{Learn: config.Floors{MinPrecision: new(0.8), MinRecall: new(0.5)}}
	for _, check := range eval.Gate(run, demands).Checks {
		fmt.Printf("%s: %s: %s\n", check.Outcome, check.Name, check.Detail)
	}
	// Output:
	// pass: has output: 1 found and 1 garbage
	// fail: precision: 0.5000, floor 0.8
	// pass: recall: 0.5000, floor 0.5
}

func ExampleCompare() {
	c := must(corpus.Load(os.DirFS("../docs/examples/corpus"), "example"))
	older := must(eval.Evaluate(context.Background(), c, using(learn.Phrases())))
	newer := must(eval.Evaluate(context.Background(), c, using(myExtractor)))
	for _, flip := range must(eval.Compare(older, newer)).Flips {
		fmt.Printf("%s: %s\n", flip.Kind, flip.Text)
	}
	// Output:
	// gained: From now on, run the migrations before you restart the workers.
	// gone_garbage: I noticed the build took a little longer today.
}

func ExampleSweep() {
	c := must(corpus.Load(os.DirFS("../docs/examples/corpus"), "example"))
	curve := must(eval.Sweep(context.Background(), c, using(myExtractor), "learn.threshold"))
	for _, point := range curve.Points {
		if recall := point.Rates[1]; point.Value >= 0.75 && point.Value <= 0.8 {
			fmt.Println(point.Value, recall.Measure, *recall.Value)
		}
	}
	fmt.Println(must(curve.Recommend(eval.Aim{Hold: eval.Precision, Limit: 0.8})).Finding)
	// Output:
	// 0.75 recall 1
	// 0.8 recall 0.5
	// too_small
}
