package harvest

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/thresh/thresh/core/learn"
	"github.com/thresh/thresh/core/store"
)

func oneProject(string, string) string { return "/shop" }

func ExampleJob_Run() {
	job := Job{Options: learn.DefaultOptions(), Stdin: strings.NewReader("I prefer tabs; never use spaces in this repo."), Project: oneProject}
	_ = job.Run(context.Background(), []string{"-"}, func(o Outcome) { fmt.Println(o.File, o.Items[0].Content) })
	// Output: stdin I prefer tabs; never use spaces in this repo.
}

// history returns a job and transcripts that repeat one another, the first the slowest to read.
func history(t *testing.T) (Job, []string) {
	t.Helper()
	dir := t.TempDir()
	var files []string
	for i := range 12 {
		files = append(files, filepath.Join(dir, fmt.Sprintf("%02d.txt", i)))
		content := fmt.Sprintf("You prefer the tool%d here.\n", i%3) + strings.Repeat("The build ran.\n", 4096>>i)
		if err := os.WriteFile(files[i], []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	options := learn.DefaultOptions()
	options.Extractor = learn.Phrases()
	return Job{Options: options, Project: oneProject, Queue: store.NewQueue(dir), SeenPath: filepath.Join(dir, "seen")}, files
}

func TestRunIsTheSameOnAnyNumberOfCores(t *testing.T) {
	runOn := func(cores int) (lines []string) {
		defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(cores))
		job, files := history(t)
		err := job.Run(t.Context(), files, func(o Outcome) {
			lines = append(lines, fmt.Sprint(filepath.Base(o.File), o.Items[0].IsNew, o.Items[0].ID, o.Items[0].Seen))
		})
		if err != nil || len(lines) != len(files) {
			t.Fatalf("got %d outcomes and error %v", len(lines), err)
		}
		return lines
	}
	if diff := cmp.Diff(runOn(1), runOn(8)); diff != "" {
		t.Error(diff)
	}
}

func TestAnInterruptedRunGoesOnWhereItStopped(t *testing.T) {
	job, files := history(t)
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	err := job.Run(ctx, files, func(o Outcome) {
		if o.File == files[2] {
			interrupt()
		}
	})
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got error %v", err)
	}
	left, err := job.Unseen(files)
	if diff := cmp.Diff(files[3:], left); diff != "" || err != nil {
		t.Error(diff, err)
	}
}

func TestSeenVersions(t *testing.T) {
	index, err := loadSeen("testdata/seen-v1.json")
	if want := (stamp{2048, 1767605400000000000, "5d1c0b7e9a3f2468"}); err != nil || index["/logs/monday.jsonl"] != want {
		t.Errorf("got %v and error %v", index, err)
	}
	newer := filepath.Join(t.TempDir(), "seen.json")
	if err := os.WriteFile(newer, []byte(`{"version": 2}`), 0o600); err != nil {
		t.Fatal(err)
	}
	if err := saveSeen(t.Context(), newer, index); err == nil || !strings.Contains(err.Error(), "version 2") {
		t.Errorf("got error %v", err)
	}
}
