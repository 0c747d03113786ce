package survey_test

import (
	"context"
	"fmt"
	"log"
	"os"

	"github.com/thresh/thresh/cmd/thresh/internal/survey"
	"github.com/thresh/thresh/corpus"
)

func ExampleTake() {
	c, err := corpus.Load(os.DirFS("../../../../docs/examples/corpus"), "example")
	if err != nil {
		log.Fatal(err)
	}
	s, err := survey.Take(context.Background(), c)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%d problems; finding all %d learnings proves %.2f\n", len(s.Problems), s.Learn.Wanted, s.Learn.Proofs[0].Proves)
	// Output: 0 problems; finding all 2 learnings proves 0.34
}
