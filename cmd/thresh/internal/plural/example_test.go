package plural_test

import (
	"fmt"

	"github.com/thresh/thresh/cmd/thresh/internal/plural"
)

func ExampleCount() {
	fmt.Println(plural.Count(0, "file"), "/", plural.Count(1, "file"))
	// Output: 0 files / 1 file
}
