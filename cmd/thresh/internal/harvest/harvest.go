// Package harvest learns from many transcripts at once and queues what they hold,
// with the same outcome on any number of cores.
package harvest

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"runtime"
	"slices"
	"time"

	"github.com/thresh/thresh/cmd/thresh/internal/parallel"
	"github.com/thresh/thresh/core/learn"
	"github.com/thresh/thresh/core/store"
	"github.com/thresh/thresh/core/transcript"
)

// Job says how to learn and where to put the results.
type Job struct {
	Options learn.Options
	Stdin   io.Reader // the file "-"
	// Project names the project of a transcript, given its absolute path and the
	// working folder that it records. Either may be empty.
	Project func(path, recordedDir string) string
	// Named are the files that the user asked for by name. They are never skipped, and
	// it is an error for one to hold no turn.
	Named []string

	Queue    *store.Queue // nil for a dry run
	SeenPath string       // the list of the transcripts already read, or "" to keep none
	Settings string       // whatever decides the result and cannot be read from Options
}

// Outcome is what became of one file.
type Outcome struct {
	learn.Result
	File  string
	Items []store.Queued // for each proposal, the item that stands for it
	Empty bool           // a known client wrote the file, for a session in which nothing was said
	Err   error

	path, project string
	stamp         stamp // zero where the file is to be read again next time
}

// Unseen returns the files that have not been read as they are now, and the named ones.
func (j Job) Unseen(files []string) ([]string, error) {
	index, err := loadSeen(j.SeenPath)
	return slices.DeleteFunc(slices.Clone(files), func(file string) bool {
		now, ok := stampOf(file, j.digest())
		return ok && index[absolute(file)] == now && !slices.Contains(j.Named, file)
	}), err
}

// digest differs between jobs that may find different things in one transcript.
func (j Job) digest() string {
	o := j.Options
	sum := sha256.Sum256(fmt.Appendln(nil, o.Extractor.Name(), o.Threshold, o.JSONThreshold, o.MaxChars, j.Settings))
	return hex.EncodeToString(sum[:8])
}

// checkpoint bounds the work that is repeated after a run is killed.
const checkpoint = 10 * time.Second

// Run reports on each file, in order. A file that fails does not stop the rest. The
// error is ctx's, or says why the files read could not be noted as seen.
func (j Job) Run(ctx context.Context, files []string, report func(Outcome)) error {
	stamps, saved := seenIndex{}, time.Now()
	save := func() error {
		saved = time.Now()
		if len(stamps) == 0 || j.SeenPath == "" {
			return nil
		}
		return saveSeen(context.WithoutCancel(ctx), j.SeenPath, stamps)
	}
	for o := range parallel.Map(ctx, j.workers(), files, func(file string) Outcome { return j.extract(ctx, file) }) {
		if o.Err == nil && ctx.Err() == nil {
			j.enqueue(ctx, &o)
		}
		if ctx.Err() != nil {
			break
		}
		if o.Err == nil && o.stamp != (stamp{}) {
			stamps[o.path] = o.stamp
		}
		if report(o); time.Since(saved) > checkpoint {
			_ = save() // the last one reports
		}
	}
	return errors.Join(ctx.Err(), save())
}

func (j Job) workers() int {
	const maxSemantic = 4 // a large machine must not flood a model's server
	if j.Options.Extractor.Method() == learn.MethodSemantic {
		return min(runtime.GOMAXPROCS(0), maxSemantic)
	}
	return runtime.GOMAXPROCS(0)
}

func (j Job) extract(ctx context.Context, file string) Outcome {
	o := Outcome{File: file}
	var r *transcript.Reader
	if file == "-" {
		o.File = "stdin"
		r, o.Err = transcript.NewReader(j.Stdin, o.File)
	} else {
		// A pipe has no stamp, and no path by which to read it again.
		if stamp, ok := stampOf(file, j.digest()); ok {
			o.path, o.stamp = absolute(file), stamp
		}
		r, o.Err = transcript.Open(file)
	}
	if o.Err != nil {
		return o
	}
	defer r.Close()
	o.Result, o.Err = learn.Extract(ctx, r, j.Options)
	if o.FallbackCause != nil {
		o.stamp = stamp{} // the extractor that was asked for is owed another try
	}
	if errors.Is(o.Err, transcript.ErrNoTurns) && !slices.Contains(j.Named, file) {
		o.Empty, o.Err = true, nil
	}
	o.project = j.Project(o.path, r.Dir())
	return o
}

func (j Job) enqueue(ctx context.Context, o *Outcome) {
	if j.Queue != nil {
		o.Items, o.Err = j.Queue.Add(ctx, o.project, o.path, o.Proposals)
		return
	}
	for _, p := range o.Proposals {
		item := store.Item{Proposal: p, Project: o.project, Transcript: o.path}
		o.Items = append(o.Items, store.Queued{Item: item, IsNew: true})
	}
}

func absolute(path string) string {
	if abs, err := filepath.Abs(path); err == nil {
		return abs
	}
	return path
}
