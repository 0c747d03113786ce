package prune_test

import (
	"fmt"
	"log"
	"os"
	"strings"

	"github.com/thresh/thresh/core/prune"
)

func Example() {
	transcript := `{"id":"t1","role":"tool","content":"` + strings.Repeat("ok  example.com/pkg ", 50) + `"}` + "\n"
	session, err := prune.Open("chat.jsonl", strings.NewReader(transcript), nil)
	if err != nil {
		log.Fatal(err)
	}
	rules := []prune.Rule{{Type: "tool_result", MinLength: 500, KeepChars: 19}}
	plan, err := session.Prune(prune.Settings{Rules: rules}, prune.Options{})
	if err != nil {
		log.Fatal(err)
	}
	if err := plan.WriteTranscript(os.Stdout); err != nil {
		log.Fatal(err)
	}
	fmt.Println(plan.Chars.Before, "characters, then", plan.Chars.After)
	// Output:
	// {"id":"t1","role":"tool","content":"ok  example.com/pkg... [[extracted-t1]]"}
	// 1000 characters, then 39
}
