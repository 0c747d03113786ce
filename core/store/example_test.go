package store_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"strings"

	"github.com/thresh/thresh/core/prune"
	"github.com/thresh/thresh/core/store"
)

func ExampleUpdateSession() {
	dir, err := os.MkdirTemp("", "example")
	check(err)
	defer os.RemoveAll(dir)
	path := filepath.Join(dir, "session.jsonl")
	check(os.WriteFile(path, []byte(`{"id":"r1","role":"tool","content":"`+strings.Repeat("ok ", 100)+`"}`+"\n"), 0o600))

	settings := prune.Settings{Rules: []prune.Rule{{Type: "tool_result", MinLength: 100, KeepChars: 5}}}
	_, err = store.UpdateSession(context.Background(), path, func(s *prune.Session) (*prune.Plan, error) {
		return s.Prune(settings, prune.Options{})
	})
	check(err)

	pruned, err := os.ReadFile(path)
	check(err)
	fmt.Print(string(pruned))
	fmt.Println(filepath.Base(store.SidePath(path)))
	// Output:
	// {"id":"r1","role":"tool","content":"ok ok... [[extracted-r1]]"}
	// session.jsonl.thresh
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
