package corpus_test

import (
	"fmt"
	"log"
	"os"

	"github.com/thresh/thresh/corpus"
)

func ExampleLoad() {
	c, err := corpus.Load(os.DirFS("testdata/v1"), "testdata/v1")
	if err != nil {
		log.Fatal(err)
	}
	for _, t := range c.Learn {
		for _, learning := range t.Labels.Learnings {
			fmt.Println(t.Name, learning.Grade, learning.Gist)
		}
	}
	fmt.Println(c.Status[0].Statuses)
	// Output:
	// deploy keep Run the migrations before restarting the workers.
	// deploy keep The staging proxy drops idle sockets after sixty seconds.
	// [Rebuilding the search index]
}
