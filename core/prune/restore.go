package prune

import (
	"fmt"
	"maps"
)

// Restore plans to put back the values of the entries with those ids, or of all.
func (s *Session) Restore(opts Options, ids ...string) (*Plan, error) {
	if s.side.source == nil {
		if _, err := s.openReader(); err != nil {
			return nil, err
		}
	}
	if len(s.strays) > 0 && len(ids) == 0 && !opts.AllowLost {
		return nil, s.lostError(s.strays[0])
	}
	lines, err := s.linesOf(ids)
	if err != nil {
		return nil, err
	}
	p := s.newPlan()
	p.restoring, p.Entries = lines, len(lines)
	for _, stray := range s.strays {
		p.accepted[stray.line] = opts.AllowLost && !stray.isHeld
	}
	maps.Copy(p.restored, s.side.Restored)
	for line := range lines {
		p.restored[s.records[line].Entry] = opts.Now.UTC()
	}
	err = s.eachLine(func(number int, line, _ []byte) error {
		if !lines[number] {
			return nil
		}
		original, err := s.original(number, line)
		p.Bytes.After += int64(len(original) - len(line))
		return err
	})
	if err != nil {
		return nil, err
	}
	return p, nil
}

// linesOf returns the pruned lines of the entries with those ids, or of all.
func (s *Session) linesOf(ids []string) (map[int]bool, error) {
	found := map[string]bool{}
	for _, id := range ids {
		found[id] = false
	}
	lines := map[int]bool{}
	for line, r := range s.records {
		if _, wanted := found[r.Entry]; r.isPruned() && (wanted || len(ids) == 0) {
			lines[line], found[r.Entry] = true, true
		}
	}
	for _, id := range ids {
		switch {
		case found[id]:
		case len(s.strays) > 0 && s.side.source == nil:
			return nil, s.lostError(s.strays[0])
		default:
			return nil, fmt.Errorf("%s: no pruned entry has the id %q", s.name, id)
		}
	}
	return lines, nil
}

// Value is one value that was pruned.
type Value struct {
	Line    int    `json:"line"`
	Pointer string `json:"pointer"` // its place in the line, as a JSON Pointer
	Text    string `json:"text"`    // the whole string, or the JSON of an image block
}

// Values returns the pruned values of the entries with that id, in order.
func (s *Session) Values(id string) ([]Value, error) {
	lines, err := s.linesOf([]string{id})
	if err != nil {
		return nil, err
	}
	var values []Value
	err = s.eachLine(func(number int, line, _ []byte) error {
		if !lines[number] {
			return nil
		}
		original, err := s.original(number, line)
		for _, swap := range swaps(line, original, id) {
			text := swap.original.Text()
			if !swap.original.IsString() {
				text = string(swap.original.Raw())
			}
			values = append(values, Value{number, swap.pointer, text})
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	return values, nil
}
