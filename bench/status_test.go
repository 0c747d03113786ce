package bench

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/thresh/thresh/core/status"
	"github.com/thresh/thresh/core/transcript"
)

// deltaBytes is about one token.
const deltaBytes = 4

// reasoningSamples returns different texts of size characters, each beginning at a
// block of the real corpus, or else of the bundled one.
func reasoningSamples(b *testing.B, size int) []string {
	b.Helper()
	data, err := os.ReadFile(filepath.Join("..", "..", "shared", "corpus", "status", "blocks.jsonl"))
	if err != nil {
		data, err = os.ReadFile(filepath.Join("..", "corpus", "bundled", "status", "blocks.jsonl"))
	}
	if err != nil {
		b.Fatal(err)
	}
	var all []rune
	var starts []int
	for line := range bytes.Lines(data) {
		var block struct{ Text string }
		if err := json.Unmarshal(line, &block); err != nil {
			b.Fatal(err)
		}
		starts = append(starts, len(all))
		all = append(all, []rune(block.Text+"\n\n")...)
	}
	all = slices.Repeat(all, 2+size/len(all))
	samples := make([]string, len(starts))
	for i, start := range starts {
		samples[i] = string(all[start : start+size])
	}
	return samples
}

// timeEach runs op on each sample in turn, and reports the 99th percentile beside the mean.
func timeEach(b *testing.B, samples []string, op func(string)) {
	b.Helper()
	b.ReportAllocs()
	took := make([]time.Duration, 0, 1<<20)
	for i := 0; b.Loop(); i++ {
		start := time.Now()
		op(samples[i%len(samples)])
		took = append(took, time.Since(start))
	}
	slices.Sort(took)
	b.ReportMetric(float64(took[len(took)*99/100]), "p99-ns")
}

func BenchmarkStatus(b *testing.B) {
	config, now := status.DefaultConfig(), time.Now()
	sizes := []int{500, 5_000, 50_000}
	for _, size := range sizes {
		b.Run(fmt.Sprintf("extract/%d", size), func(b *testing.B) {
			timeEach(b, reasoningSamples(b, size), func(text string) { status.Extract(text, status.NewState(), now, config) })
		})
	}
	for _, size := range sizes {
		b.Run(fmt.Sprintf("stream/%d", size), func(b *testing.B) {
			timeEach(b, reasoningSamples(b, size), func(text string) {
				ticker := status.NewTicker(config, func(string) {})
				for i := 0; i < len(text); i += deltaBytes {
					ticker.Feed(text[i:min(len(text), i+deltaBytes)], now)
				}
				ticker.EndBlock(now)
			})
		})
	}
	b.Run("sse/5000", func(b *testing.B) {
		streams := reasoningSamples(b, 5_000)
		for i, text := range streams {
			streams[i] = serverSentEvents(text)
		}
		timeEach(b, streams, func(stream string) {
			ticker := status.NewTicker(config, func(string) {})
			for event, err := range transcript.Stream(strings.NewReader(stream), "sse") {
				if err != nil {
					b.Fatal(err)
				}
				ticker.Observe(event, now)
			}
		})
	})
}

func serverSentEvents(text string) string {
	var out strings.Builder
	for delta := range slices.Chunk([]rune(text), deltaBytes) {
		quoted, _ := json.Marshal(string(delta)) // a string always encodes
		fmt.Fprintf(&out, "event: content_block_delta\n"+
			`data: {"type":"content_block_delta","index":0,"delta":{"type":"thinking_delta","thinking":%s}}`+"\n\n", quoted)
	}
	return out.String()
}
