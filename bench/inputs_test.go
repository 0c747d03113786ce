package bench

import (
	"cmp"
	"flag"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/thresh/thresh/core/transcript"
)

// input is one Claude Code transcript, on disk and in memory. Neither may be changed.
type input struct {
	path string
	data []byte
}

// TestMain adds to the results what the testing package leaves out about a run.
func TestMain(m *testing.M) {
	flag.Parse()
	if flag.Lookup("test.bench").Value.String() != "" {
		files, err := loadInputs()
		if err != nil {
			fmt.Fprintln(os.Stderr, "cannot load the benchmarks' inputs:", err)
			os.Exit(2)
		}
		kind := "real"
		if files[0].path == "" {
			kind = "generated"
		}
		fmt.Printf("inputs: %d %s Claude Code transcripts, %.1f MB\n", len(files), kind, float64(totalBytes(files))/1e6)
		fmt.Println("go:", runtime.Version())
		fmt.Println("gomaxprocs:", cmp.Or(flag.Lookup("test.cpu").Value.String(), strconv.Itoa(runtime.GOMAXPROCS(0))))
	}
	m.Run()
}

// transcripts returns the inputs that the benchmarks share, and has b report
// allocations, and throughput for one pass over all of them.
func transcripts(b *testing.B) []input {
	b.Helper()
	shared, err := loadInputs()
	if err != nil {
		b.Fatal(err)
	}
	files := make([]input, len(shared))
	for i, file := range shared {
		if file.path == "" {
			file.path = filepath.Join(b.TempDir(), "generated.jsonl")
			if err := os.WriteFile(file.path, file.data, 0o600); err != nil {
				b.Fatal(err)
			}
		}
		files[i] = file
	}
	b.SetBytes(totalBytes(files))
	b.ReportAllocs()
	return files
}

func totalBytes(files []input) (total int64) {
	for _, file := range files {
		total += int64(len(file.data))
	}
	return total
}

// loadInputs reads the folder that THRESH_BENCH_INPUTS names, or else the real corpus.
// Without either it generates transcripts, which have no path yet.
var loadInputs = sync.OnceValues(func() ([]input, error) {
	dir := os.Getenv("THRESH_BENCH_INPUTS")
	if dir == "" {
		dir = filepath.Join("..", "..", "shared", "corpus", "learn")
		if _, err := os.Stat(dir); err != nil {
			return []input{{data: generate(200 << 10)}, {data: generate(2 << 20)}, {data: generate(8 << 20)}}, nil
		}
	}
	var files []input
	err := filepath.WalkDir(dir, func(path string, _ fs.DirEntry, err error) error {
		if err != nil || !isWholeSession(path) {
			return err
		}
		data, err := os.ReadFile(path)
		files = append(files, input{path, data})
		return err
	})
	if err == nil && len(files) == 0 {
		err = fmt.Errorf("%s holds no Claude Code transcript", dir)
	}
	return files, err
})

// isWholeSession leaves out other clients' files, and a corpus's excerpts of prose.
func isWholeSession(path string) bool {
	name, isJSONL := strings.CutSuffix(path, ".jsonl")
	if !isJSONL || strings.HasSuffix(name, "-typed") || strings.HasSuffix(name, "-prose") {
		return false
	}
	r, err := transcript.Open(path)
	if err != nil {
		return false
	}
	defer r.Close()
	return r.Format() == transcript.ClaudeCode
}
