package benchdiff_test

import (
	"fmt"
	"log"
	"strings"

	"github.com/thresh/thresh/cmd/thresh/internal/benchdiff"
)

func ExampleCompare() {
	before, err := benchdiff.Read(strings.NewReader(strings.Repeat("BenchmarkParse-8 100 250 ns/op 3 allocs/op\n", 6)), "old.txt")
	if err != nil {
		log.Fatal(err)
	}
	after, err := benchdiff.Read(strings.NewReader(strings.Repeat("BenchmarkParse-8 100 200 ns/op 4 allocs/op\n", 6)), "new.txt")
	if err != nil {
		log.Fatal(err)
	}
	for _, change := range benchdiff.Compare(before, after, benchdiff.Tolerance{Noisy: 0.05}).Changes {
		fmt.Println(change.Benchmark, change.Unit, change.Old, change.New, change.Verdict)
	}
	// Output:
	// Parse sec/op 250.0n 200.0n improved
	// Parse allocs/op 3 4 regressed
}
