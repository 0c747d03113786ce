package main

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestTranscriptFiles(t *testing.T) {
	t.Chdir(t.TempDir())
	for name, content := range map[string]string{
		"logs/a.jsonl": "", "logs/a.jsonl.zst": "", "logs/old/b.jsonl.gz": "",
		"logs/chat.json": `[{"role":"user","content":"hi"}]`, "logs/index.json": `{"entries":[]}`,
		"logs/memory/notes.md": "", "logs/a/tool-results/out.jsonl": "",
		"pasted/talk.md": "", "other/photo.png": "",
	} {
		if err := os.MkdirAll(filepath.Dir(name), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(name, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	files, problems := transcriptFiles([]string{"logs", "missing", "./logs/a.jsonl", "other", "pasted", "-", "other/photo.png"})
	for i, file := range files {
		files[i] = filepath.ToSlash(file)
	}
	want := []string{"logs/a.jsonl", "logs/chat.json", "logs/old/b.jsonl.gz", "pasted/talk.md", "-", "other/photo.png"}
	if diff := cmp.Diff(want, files); diff != "" {
		t.Error(diff)
	}
	if len(problems) != 2 {
		t.Errorf("got problems %v, want one for missing and one for other", problems)
	}
}
