package label_test

import (
	"context"
	"fmt"
	"io"
	"log"
	"os"
	"path/filepath"
	"strings"

	"github.com/thresh/thresh/cmd/thresh/internal/keys"
	"github.com/thresh/thresh/cmd/thresh/internal/label"
	"github.com/thresh/thresh/cmd/thresh/internal/screen"
	"github.com/thresh/thresh/core/learn"
)

func ExampleRun() {
	folder, err := os.MkdirTemp("", "label")
	if err != nil {
		log.Fatal(err)
	}
	path := filepath.Join(folder, "talk.txt")
	if err := os.WriteFile(path, []byte("User: We squash before merging. Open the billing page. Thanks!"), 0o600); err != nil {
		log.Fatal(err)
	}
	outcome, err := label.Run(context.Background(), path, label.Options{
		Corpus: folder, Learn: learn.DefaultOptions(), All: true,
		Keys: keys.NewReader(strings.NewReader("knq"), io.Discard), Screen: screen.Screen{Out: io.Discard, Width: 80},
	})
	fmt.Println(filepath.Base(outcome.Path), outcome.Keep, outcome.Garbage, outcome.Left, err)
	os.RemoveAll(folder)
	// Output: talk.labels.json 1 1 1 <nil>
}
