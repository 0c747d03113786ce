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

func Example() {
	c, err := corpus.Load(os.DirFS("../docs/examples/corpus"), "example")
	if err != nil {
		log.Fatal(err)
	}
	opts := learn.DefaultOptions()
	opts.Extractor = learn.Phrases()
	run, err := eval.Evaluate(context.Background(), c, eval.Options{Learn: &opts})
	if err != nil {
		log.Fatal(err)
	}
	floors := config.Gate{Learn: config.Floors{MinPrecision: new(0.8), MinRecall: new(0.5)}}
	for _, check := range eval.Gate(run, eval.Demands{Floors: floors}).Checks {
		fmt.Printf("%s: %s: %s\n", check.Outcome, check.Name, check.Detail)
	}
	// Output:
	// pass: has output: 1 found and 1 garbage
	// fail: precision: 0.5000, floor 0.8
	// pass: recall: 0.5000, floor 0.5
}
