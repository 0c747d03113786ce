package bench

import (
	"bytes"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/thresh/thresh/core/prune"
	"github.com/thresh/thresh/core/store"
)

func defaultPrune(s *prune.Session) (*prune.Plan, error) {
	settings, err := prune.Preset("default")
	if err != nil {
		return nil, err
	}
	return s.Prune(settings, prune.Options{})
}

func BenchmarkPrune(b *testing.B) {
	b.Run("plan", func(b *testing.B) {
		files := transcripts(b)
		for b.Loop() {
			for _, file := range files {
				planInMemory(b, file)
			}
		}
	})
	// All that the command does: it plans, compresses, syncs, verifies and swaps, on disk.
	b.Run("verified", func(b *testing.B) {
		files, dir := transcripts(b), b.TempDir()
		for b.Loop() {
			for i, file := range files {
				b.StopTimer()
				path := filepath.Join(dir, strconv.Itoa(i)+".jsonl")
				_ = os.Remove(store.SidePath(path))
				// The copy is synced, as an idle transcript is, so that flushing it is not timed.
				if err := store.Replace(path, store.ReplaceOptions{}, func(w io.Writer) error {
					_, err := w.Write(file.data)
					return err
				}); err != nil {
					b.Fatal(err)
				}
				b.StartTimer()
				if _, err := store.UpdateSession(b.Context(), path, defaultPrune); err != nil {
					b.Fatal(err)
				}
			}
		}
	})
}

// BenchmarkPruneScaling plans at two sizes, whose throughput should be about the same.
func BenchmarkPruneScaling(b *testing.B) {
	for _, megabytes := range []int{4, 40} {
		b.Run(strconv.Itoa(megabytes)+"MB", func(b *testing.B) {
			data := generate(megabytes << 20)
			b.SetBytes(int64(len(data)))
			for b.Loop() {
				planInMemory(b, input{"generated.jsonl", data})
			}
		})
	}
}

func planInMemory(b *testing.B, file input) {
	session, err := prune.Open(file.path, bytes.NewReader(file.data), nil)
	if err == nil {
		_, err = defaultPrune(session)
	}
	if err != nil {
		b.Fatal(err)
	}
}
