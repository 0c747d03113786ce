package document_test

import (
	"fmt"
	"log"
	"os"
	"path/filepath"
	"strings"

	"github.com/thresh/thresh/cmd/thresh/internal/benchdiff"
	"github.com/thresh/thresh/cmd/thresh/internal/document"
)

func ExampleUpdate() {
	folder, err := os.MkdirTemp("", "report")
	if err != nil {
		log.Fatal(err)
	}
	files := document.Files{Report: filepath.Join(folder, "REPORT.md"), Plots: folder}
	results, err := benchdiff.Read(strings.NewReader("BenchmarkParse 100 250 ns/op\n"), "bench.txt")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(document.Update(files, document.Speed(results)))
	fmt.Println(document.Update(files)) // nothing measured, so the section is kept
	os.RemoveAll(folder)
	// Output:
	// [] <nil>
	// [benchmarks] <nil>
}
