package learn_test

import (
	"context"
	"fmt"
	"log"
	"strings"

	"github.com/thresh/thresh/core/learn"
	"github.com/thresh/thresh/core/transcript"
)

func Example() {
	session := "User: Fix the login page. And stop putting emoji in commit messages.\nAssistant: Understood."
	r, err := transcript.NewReader(strings.NewReader(session), "monday.txt")
	if err != nil {
		log.Fatal(err)
	}
	result, err := learn.Extract(context.Background(), r, learn.DefaultOptions())
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(learn.FormatPending(result.Proposals))
	// Output:
	// Pending proposals (1):
	//   1. [pattern] "Stop putting emoji in commit messages." (from monday)
}
