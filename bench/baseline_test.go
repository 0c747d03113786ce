package bench

import (
	"bytes"
	"encoding/json"
	"io"
	"os"
	"testing"
)

// BenchmarkBaseline measures what the jobs are held against: the usual way to read
// a transcript in Go, and the least that any reader of the file must do.
func BenchmarkBaseline(b *testing.B) {
	b.Run("decode", func(b *testing.B) {
		files := transcripts(b)
		for b.Loop() {
			for _, file := range files {
				for line := range bytes.Lines(file.data) {
					var entry map[string]any
					_ = json.Unmarshal(line, &entry) // real files have bad lines, which every reader passes over
				}
			}
		}
	})
	b.Run("read", func(b *testing.B) {
		files := transcripts(b)
		for b.Loop() {
			for _, file := range files {
				f, err := os.Open(file.path)
				if err != nil {
					b.Fatal(err)
				}
				if _, err := io.Copy(io.Discard, f); err != nil {
					b.Fatal(err)
				}
				f.Close()
			}
		}
	})
}
