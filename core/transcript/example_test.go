package transcript_test

import (
	"fmt"
	"log"
	"strings"

	"github.com/thresh/thresh/core/transcript"
)

func ExampleReader() {
	session := `{"type":"user","message":{"content":"<system-reminder>Be brief.</system-reminder> we use pnpm"}}
{"type":"assistant","message":{"content":[{"type":"text","text":"Noted."}]}}`
	r, err := transcript.NewReader(strings.NewReader(session), "session.jsonl")
	if err != nil {
		log.Fatal(err)
	}
	for r.Next() {
		for _, b := range r.Entry().Blocks {
			fmt.Println(b.Line, b.Speaker, b.Text())
		}
	}
	fmt.Println(r.Format(), r.Err())
	// Output:
	// 1 client <system-reminder>Be brief.</system-reminder>
	// 1 person we use pnpm
	// 2 agent Noted.
	// claude-code <nil>
}
