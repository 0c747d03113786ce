package bench

import (
	"bytes"
	"testing"

	"github.com/thresh/thresh/core/learn"
	"github.com/thresh/thresh/core/text"
	"github.com/thresh/thresh/core/transcript"
	"github.com/thresh/thresh/eval"
)

// eachBlock reads a transcript from memory, as the decode baseline does.
func eachBlock(b *testing.B, data []byte, use func(*transcript.Block)) {
	r, err := transcript.NewReader(bytes.NewReader(data), "input")
	if err != nil {
		b.Fatal(err)
	}
	for r.Next() {
		for i := range r.Entry().Blocks {
			use(&r.Entry().Blocks[i])
		}
	}
	if err := r.Err(); err != nil {
		b.Fatal(err)
	}
}

func BenchmarkRead(b *testing.B) {
	files := transcripts(b)
	for b.Loop() {
		for _, file := range files {
			eachBlock(b, file.data, func(*transcript.Block) {})
		}
	}
}

// BenchmarkLearn goes from the file on disk to the proposals.
func BenchmarkLearn(b *testing.B) {
	for _, extractor := range []learn.Extractor{learn.Cues(nil), learn.Phrases()} {
		b.Run(extractor.Name(), func(b *testing.B) {
			files, opts := transcripts(b), learn.DefaultOptions()
			opts.Extractor = extractor
			for b.Loop() {
				for _, file := range files {
					r, err := transcript.Open(file.path)
					if err != nil {
						b.Fatal(err)
					}
					if _, err := learn.Extract(b.Context(), r, opts); err != nil {
						b.Fatal(err)
					}
					r.Close()
				}
			}
		})
	}
}

// BenchmarkStrip strips every message of the transcripts, each by itself.
func BenchmarkStrip(b *testing.B) {
	run := func(strip func(string) string) func(*testing.B) {
		return func(b *testing.B) {
			var messages []string
			size := 0
			for _, file := range transcripts(b) {
				eachBlock(b, file.data, func(block *transcript.Block) {
					if block.Kind == transcript.Message {
						messages = append(messages, block.Text())
						size += len(messages[len(messages)-1])
					}
				})
			}
			b.SetBytes(int64(size))
			for b.Loop() {
				for _, message := range messages {
					strip(message)
				}
			}
		}
	}
	b.Run("scanner", run(func(message string) string { return text.Strip(message, text.DefaultJSONThreshold) }))
	b.Run("regexp", run(eval.RegexpStrip))
}
