package store

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/thresh/thresh/core/learn"
)

func said(session, content string) []learn.Proposal {
	return []learn.Proposal{{
		ID: digest(session + content), Type: learn.Pattern, Content: content, Source: session,
		ExtractedAt: time.Unix(1, 0).UTC(), Status: learn.Pending, Confidence: 0.9, Line: 1,
	}}
}

func ExampleQueue() {
	dir, _ := os.MkdirTemp("", "queue")
	defer os.RemoveAll(dir)
	ctx, queue := context.Background(), NewQueue(dir)
	_, _ = queue.Add(ctx, "/shop", "", said("monday", "Never run terraform apply; I do that myself."))
	_, _ = queue.Add(ctx, "/shop", "", said("tuesday", "Never run terraform apply."))
	_, _ = queue.Add(ctx, "/shop", "", said("tuesday", "Never run terraform apply."))
	_, _ = queue.Add(ctx, "/shop", "", said("friday", "Always run terraform apply."))
	items, _ := queue.Items("/shop")
	for _, item := range items {
		fmt.Println(item.Seen, item.Content)
	}
	// Output:
	// 2 Never run terraform apply; I do that myself.
	// 1 Always run terraform apply.
}

func TestQueueLosesNothingToFiftyWriters(t *testing.T) {
	const writers = 50
	dir := filepath.Join(t.TempDir(), "queue")
	var group sync.WaitGroup
	for i := range writers {
		group.Go(func() {
			session := fmt.Sprint("session", i)
			proposals := append(said(session, "Use tabs everywhere."), said(session, fmt.Sprintf("Never touch port%d.", i))...)
			if _, err := NewQueue(dir).Add(t.Context(), "/p", "", proposals); err != nil {
				t.Error(err)
			}
		})
	}
	group.Wait()
	items, err := NewQueue(dir).All()
	must(t, err)
	if len(items) != writers+1 || items[0].Seen != writers {
		t.Errorf("got %d items, the shared one seen %d times", len(items), items[0].Seen)
	}
	for _, path := range []string{dir, NewQueue(dir).path("/p")} {
		if info, err := os.Stat(path); err != nil || runtime.GOOS != "windows" && info.Mode()&0o077 != 0 {
			t.Errorf("%s is not private (error %v)", path, err)
		}
	}
}

// sampleQueue returns a queue whose one file is the version 1 sample, changed by edit.
func sampleQueue(t *testing.T, edit func(string) string) (queue *Queue, content string) {
	t.Helper()
	sample, err := os.ReadFile("testdata/queue-v1.json")
	must(t, err)
	queue, content = NewQueue(t.TempDir()), edit(string(sample))
	// The name of the file is part of the format.
	must(t, os.WriteFile(filepath.Join(queue.dir, "26315ce1e9356d67.json"), []byte(content), 0o600))
	return queue, content
}

func TestQueueReadsVersion1(t *testing.T) {
	queue, content := sampleQueue(t, strings.Clone)
	queued, err := queue.Add(t.Context(), "/shop", "/logs/monday.jsonl.zst", said("monday", "pls always use pnpm here"))
	must(t, err)
	if item := queued[0]; item.IsNew || item.Status != learn.Accepted || item.Content != "Install with pnpm." || item.Seen != 1 {
		t.Errorf("the place that an edited item came from gave %+v", item)
	}
	wantContent(t, queue.path("/shop"), content)
}

func TestQueueNeverOverwritesWhatItCannotRead(t *testing.T) {
	for want, edit := range map[string]func(string) string{
		"damaged (line 4":     func(s string) string { return s[:30] },
		"damaged (line 1":     func(string) string { return "" },
		`"items" is missing`:  func(string) string { return "{}" },
		`item 1: status "ok"`: strings.NewReplacer(`"accepted"`, `"ok"`).Replace,
		"has version 2":       func(string) string { return `{"items": 7, "version": 2}` },
	} {
		queue, content := sampleQueue(t, edit)
		_, err := queue.Add(t.Context(), "/shop", "", said("s", "Use tabs."))
		if err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), queue.path("/shop")) {
			t.Errorf("got error %v, want the path and %q", err, want)
		}
		wantContent(t, queue.path("/shop"), content)

		_, err = queue.Add(t.Context(), "/other", "", said("s", "Use tabs."))
		must(t, err)
		if items, err := queue.All(); len(items) != 1 || err == nil {
			t.Errorf("All gave %d items and error %v", len(items), err)
		}
	}
}

func TestQueueSurvivesFailureAtEveryStep(t *testing.T) {
	queue, content := sampleQueue(t, strings.Clone)
	for n := 1; ; n++ {
		failFileOp(t, n)
		_, err := queue.Add(t.Context(), "/shop", "", said("s", "Use tabs."))
		if err == nil && n > 1 {
			return
		}
		if !errors.Is(err, errInjected) {
			t.Fatalf("operation %d: got error %v", n, err)
		}
		wantContent(t, queue.path("/shop"), content)
	}
}
