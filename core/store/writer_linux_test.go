package store

import (
	"os"
	"path/filepath"
	"testing"
)

func TestWriterIsFoundWithoutALease(t *testing.T) {
	path := putFile(t, filepath.Join(t.TempDir(), "s.jsonl"), "")
	reader, err := os.Open(path)
	must(t, err)
	defer reader.Close()
	if writerInProc(reader) {
		t.Error("took a reader for a writer")
	}
	writer, err := os.OpenFile(path, os.O_WRONLY, 0)
	must(t, err)
	defer writer.Close()
	if !writerInProc(reader) {
		t.Error("missed the writer")
	}
}
