package prune

import (
	"bytes"
	"fmt"
	"io"
	"slices"
	"time"

	"github.com/cespare/xxhash/v2"

	"github.com/thresh/thresh/core/internal/jsonscan"
	"github.com/thresh/thresh/core/transcript"
)

// Plan is a change to a session that has not been made yet. Where [Report.Entries] is
// zero there is nothing to write.
type Plan struct {
	Report

	session   *Session
	cuts      []cut                // in order, for a prune
	restoring map[int]bool         // by line, for a restore
	accepted  map[int]bool         // strays that count as ordinary text from now on
	restored  map[string]time.Time // the entries that the new side file protects
	buffer    []byte
	index     jsonscan.Index
}

func (s *Session) newPlan() *Plan {
	size := s.transcript.Size()
	return &Plan{
		Report: Report{Bytes: Size{size, size}, Warnings: slices.Clone(s.warnings)}, session: s,
		accepted: map[int]bool{}, restored: map[string]time.Time{},
	}
}

// idOf returns the id that the placeholders of a line carry.
func (p *Plan) idOf(number int, line []byte) string {
	if r := p.session.records[number]; r.isPruned() {
		return r.Entry
	}
	return entryID(parseLine(&p.index, line), number)
}

// pruned returns a line with its cuts made, and its id. The bytes last until the next call.
func (p *Plan) pruned(line []byte, cuts []cut) (_ []byte, id string, err error) {
	number := cuts[0].line
	if cuts[len(cuts)-1].span().End > len(line) {
		return nil, "", fmt.Errorf("%s:%d: the line changed while it was being pruned", p.session.name, number)
	}
	id = p.idOf(number, line)
	edits := make([]edit, len(cuts))
	for i, c := range cuts {
		edits[i] = edit{Span: c.span(), insert: c.form.insert(markerFor(id), p.Format)}
	}
	p.buffer = splice(p.buffer[:0], line, edits)
	// Codex and its forks keep byte offsets into a rollout, so no line may move.
	for p.Format == transcript.Codex && len(p.buffer) < len(line) {
		p.buffer = append(p.buffer, ' ')
	}
	return p.buffer, id, nil
}

// WriteTranscript writes the new transcript, in many small pieces.
func (p *Plan) WriteTranscript(w io.Writer) error {
	return p.session.eachLine(func(number int, line, ending []byte) (err error) {
		if cuts := p.cutsOf(number); len(cuts) > 0 {
			line, _, err = p.pruned(line, cuts)
		} else if p.restoring[number] {
			line, err = p.session.original(number, line)
		}
		if err != nil {
			return err
		}
		return writeAll(w, line, ending)
	})
}

// WriteSide writes the new side file. After a prune it serves the old transcript as
// well as the new, so it is to be put in place first; after a restore, last.
func (p *Plan) WriteSide(w io.Writer) error {
	side, err := newSideWriter(w)
	if err != nil {
		return err
	}
	if err := p.session.eachLine(func(number int, line, _ []byte) error { return p.record(side, number, line) }); err != nil {
		return err
	}
	for _, held := range p.session.held {
		original, err := p.session.side.original(held)
		if err == nil {
			err = side.add(record{Line: held.Line, Entry: held.Entry, Sums: held.Sums}, original)
		}
		if err != nil {
			return err
		}
	}
	return side.finish(p.restored)
}

// record adds to the side file what it needs to know about a line, if anything.
func (p *Plan) record(side *sideWriter, number int, line []byte) error {
	old := p.session.records[number]
	cuts := p.cutsOf(number)
	if old == nil && len(cuts) == 0 && !p.accepted[number] {
		return nil
	}
	original, err := p.session.original(number, line)
	if err != nil {
		return err
	}
	r := record{Line: number}
	if old.isPruned() && !p.restoring[number] {
		r.Entry, r.Sums = old.Entry, []uint64{xxhash.Sum64(line)}
	}
	if len(cuts) > 0 {
		if line, r.Entry, err = p.pruned(line, cuts); err != nil {
			return err
		}
		r.Sums = append(r.Sums, xxhash.Sum64(line))
	}
	switch {
	case r.Sums != nil:
		return side.add(r, original)
	case bytes.Contains(original, []byte(markerOpen)):
		r.Sums = []uint64{xxhash.Sum64(original)}
		return side.add(r, nil)
	}
	return nil
}

// Verify proves, on what was really written, that restoring the new transcript from the
// new side file gives the bytes of the old one with nothing pruned.
func (p *Plan) Verify(transcript, side Source) error {
	want, err := p.session.restoredSum()
	if err != nil {
		return err
	}
	p.session.side.release()
	p.buffer, p.index = nil, jsonscan.Index{} // they too may hold the longest line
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
