package prune

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"slices"
	"time"

	"github.com/cespare/xxhash/v2"

	"github.com/thresh/thresh/core/transcript"
)

// Plan is a change to a session that has not been made yet. Where [Report.Entries] is
// zero there is nothing to write.
type Plan struct {
	Report

	session   *Session
	edits     map[int]*lineEdits   // by line, for a prune
	restoring map[int]bool         // by line, for a restore
	restored  map[string]time.Time // the entries that the new side file protects
	buffer    []byte
}

// lineEdits is what a prune does to one line.
type lineEdits struct {
	entry string
	edits []edit
}

// order sorts the edits. Where two overlap, as in a part that claims to be both an
// image and a text, the outer one stands.
func (l *lineEdits) order() {
	slices.SortFunc(l.edits, func(a, b edit) int { return cmp.Compare(a.Start, b.Start) })
	end := 0
	l.edits = slices.DeleteFunc(l.edits, func(e edit) bool {
		overlaps := e.Start < end
		end = max(end, e.End)
		return overlaps
	})
}

func (s *Session) newPlan() *Plan {
	size := s.transcript.Size()
	return &Plan{Report: Report{Bytes: Size{size, size}}, session: s, edits: map[int]*lineEdits{}, restored: map[string]time.Time{}}
}

// newLine returns what the plan makes of a line. The bytes last until the next call.
func (p *Plan) newLine(number int, line []byte) ([]byte, error) {
	change := p.edits[number]
	switch {
	case p.restoring[number]:
		return p.session.original(number, line)
	case change == nil:
		return line, nil
	case change.edits[len(change.edits)-1].End > len(line):
		return nil, fmt.Errorf("%s:%d: the line changed while it was being pruned", p.session.name, number)
	}
	p.buffer = splice(p.buffer[:0], line, change.edits)
	// Codex and its forks keep byte offsets into a rollout, so no line may move.
	for p.Format == transcript.Codex && len(p.buffer) < len(line) {
		p.buffer = append(p.buffer, ' ')
	}
	return p.buffer, nil
}

// WriteTranscript writes the new transcript, in many small pieces.
func (p *Plan) WriteTranscript(w io.Writer) error {
	return p.session.eachLine(func(number int, line, ending []byte) error {
		line, err := p.newLine(number, line)
		if err == nil {
			_, err = w.Write(line)
		}
		if err == nil {
			_, err = w.Write(ending)
		}
		return err
	})
}

// WriteSide writes the new side file. After a prune it serves the old transcript as
// well as the new, so it is to be put in place first; after a restore, last.
func (p *Plan) WriteSide(w io.Writer) error {
	s := p.session
	side := newSideWriter(w)
	strays := map[int]bool{}
	for _, stray := range s.strays {
		strays[stray.line] = true
	}
	err := s.eachLine(func(number int, line, _ []byte) error {
		old, change := s.records[number], p.edits[number]
		if old == nil && change == nil && !strays[number] {
			return nil
		}
		original, err := s.original(number, line)
		if err != nil {
			return err
		}
		r := &record{Line: number}
		switch {
		case p.restoring[number] && !bytes.Contains(original, []byte(markerOpen)):
			return nil
		case change == nil && (old == nil || !old.isPruned() || p.restoring[number]):
			r.Sums = []uint64{xxhash.Sum64(original)}
			return side.add(r, nil)
		case old != nil && old.isPruned():
			r.Entry, r.Sums = old.Entry, []uint64{xxhash.Sum64(line)}
		}
		if change != nil {
			if line, err = p.newLine(number, line); err != nil {
				return err
			}
			r.Entry, r.Sums = change.entry, append(r.Sums, xxhash.Sum64(line))
		}
		return side.add(r, original)
	})
	if err != nil {
		return err
	}
	return side.finish(p.restored)
}

// Verify proves, on what was really written, that restoring the new transcript from the
// new side file gives the bytes of the old one with nothing pruned.
func (p *Plan) Verify(transcript, side Source) error {
	want, err := p.session.restoredSum()
	if err != nil {
		return err
	}
	written, err := Open(p.session.name, transcript, side)
	if err != nil {
		return err
	}
	got, err := written.restoredSum()
	if err == nil && got != want {
		err = fmt.Errorf("%s: the new file would not restore to the old bytes", p.session.name)
	}
	return err
}

func (s *Session) restoredSum() (uint64, error) {
	sum := xxhash.New()
	err := s.eachLine(func(number int, line, ending []byte) error {
		original, err := s.original(number, line)
		_, _ = sum.Write(original) // a hash takes every write
		_, _ = sum.Write(ending)
		return err
	})
	return sum.Sum64(), err
}

// Restores reports whether the plan came from [Session.Restore].
func (p *Plan) Restores() bool { return p.restoring != nil }
