package main

import (
	"context"
	"errors"
	"io"
	"os"
	"sync"
	"time"

	"github.com/thresh/thresh/core/transcript"
)

// arrival is what the reading goroutine sends: an event, an error or a change of phase.
type arrival struct {
	event transcript.Event
	err   error
	phase followPhase
}

type followPhase int

const (
	backlog  followPhase = iota + 1 // what comes next was written before we looked
	caughtUp                        // what comes next is live
)

func sendArrival(ctx context.Context, arrivals chan<- arrival, next arrival) bool {
	select {
	case arrivals <- next:
		return true
	case <-ctx.Done():
		return false
	}
}

// sendEvents decodes src, and reports whether it ended because its file was replaced.
func sendEvents(ctx context.Context, src io.Reader, name string, arrivals chan<- arrival) (replaced bool) {
	for event, err := range transcript.Stream(src, name) {
		if errors.Is(err, errReplaced) {
			return true
		}
		if ctx.Err() != nil || !sendArrival(ctx, arrivals, arrival{event: event, err: err}) {
			break
		}
	}
	return false
}

// followFile reads the file at path for ever, and from its start whenever it is replaced.
func followFile(ctx context.Context, path string, arrivals chan<- arrival) {
	for again := true; again && sendArrival(ctx, arrivals, arrival{phase: backlog}); {
		file, err := os.Open(path)
		if err != nil {
			sendArrival(ctx, arrivals, arrival{err: err})
			return
		}
		atEnd := sync.OnceFunc(func() { sendArrival(ctx, arrivals, arrival{phase: caughtUp}) })
		again = sendEvents(ctx, &growingFile{ctx: ctx, file: file, atEnd: atEnd}, path, arrivals)
		file.Close()
	}
}

const followPoll = 100 * time.Millisecond

var errReplaced = errors.New("the file was replaced")

// growingFile is a reader that waits at the end of its file for more.
type growingFile struct {
	ctx    context.Context
	file   *os.File
	offset int64
	atEnd  func()
}

func (g *growingFile) Read(p []byte) (int, error) {
	for {
		n, err := g.file.Read(p)
		g.offset += int64(n)
		if !errors.Is(err, io.EOF) {
			return n, err
		}
		g.atEnd()
		select {
		case <-g.ctx.Done():
			return 0, g.ctx.Err()
		case <-time.After(followPoll):
		}
		opened, _ := g.file.Stat()
		current, err := os.Stat(g.file.Name())
		if err == nil && current.Mode().IsRegular() && (!os.SameFile(opened, current) || current.Size() < g.offset) {
			return 0, errReplaced
		}
	}
}
