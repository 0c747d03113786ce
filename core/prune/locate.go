package prune

import (
	"bytes"
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"

	"github.com/cespare/xxhash/v2"

	"github.com/thresh/thresh/core/internal/jsonscan"
)

// locate pairs lines with records. It goes by content, since clients add lines and
// sometimes remove them; a line's number only tells identical lines apart.
func (s *Session) locate() error {
	known := make([]summed, 0, len(s.side.Records))
	for i, r := range s.side.Records {
		for _, sum := range r.Sums {
			known = append(known, summed{sum, i})
		}
	}
	marked := make([]summed, 0, len(s.side.Records))
	err := s.eachLine(func(number int, line, _ []byte) error {
		if bytes.Contains(line, []byte(markerOpen)) {
			marked = append(marked, summed{xxhash.Sum64(line), number})
		}
		return nil
	})
	if err != nil {
		return err
	}
	slices.SortFunc(known, summed.compare)
	slices.SortFunc(marked, summed.compare)
	unknown := map[int]bool{}
	for len(marked) > 0 {
		lines := withSum(marked, marked[0].sum)
		if records := withSum(known, marked[0].sum); len(records) > 0 {
			s.pair(lines, records)
		} else {
			for _, line := range lines {
				unknown[line.at] = true
			}
		}
		marked = marked[len(lines):]
	}
	if err := s.locateChanged(unknown); err != nil {
		return err
	}
	return s.holdAbsent()
}

// summed is the checksum of a line, with the line's number or the index of its record.
type summed struct {
	sum uint64
	at  int
}

func (a summed) compare(b summed) int {
	if a.sum != b.sum {
		return cmp.Compare(a.sum, b.sum)
	}
	return cmp.Compare(a.at, b.at)
}

func withSum(sorted []summed, sum uint64) []summed {
	from, _ := slices.BinarySearchFunc(sorted, summed{sum, 0}, summed.compare)
	to := from
	for to < len(sorted) && sorted[to].sum == sum {
		to++
	}
	return sorted[from:to]
}

// pair gives identical lines their records: in order where there are as many of each,
// and otherwise by line number. A line that is left over is a copy that a client made.
func (s *Session) pair(lines, records []summed) {
	byLine := map[int]*record{}
	if len(lines) != len(records) {
		for _, r := range slices.Backward(records) { // held records stand last, and give way
			byLine[s.side.Records[r.at].Line] = s.side.Records[r.at]
		}
	}
	for i, line := range lines {
		r := cmp.Or(byLine[line.at], s.side.Records[records[min(i, len(records)-1)].at])
		s.records[line.at], r.isClaimed = r, true
	}
}

// unclaimed returns the records that hold values and have not been found a use.
func (s *Session) unclaimed() (records []*record) {
	for _, r := range s.side.Records {
		if r.isPruned() && !r.isClaimed {
			records = append(records, r)
		}
	}
	return records
}

// holdAbsent keeps the values of lines that the transcript has neither pruned nor whole.
// They may be the only copy for a session that was renamed, forked or rolled back.
func (s *Session) holdAbsent() error {
	records := s.unclaimed()
	if len(records) == 0 {
		return nil
	}
	whole := map[uint64]bool{}
	err := s.eachLine(func(_ int, line, _ []byte) error {
		whole[xxhash.Sum64(line)] = true
		return nil
	})
	if err != nil {
		return err
	}
	absent := 0
	for _, r := range records {
		original, err := s.side.original(r)
		if err != nil {
			return fmt.Errorf("%s: %w", s.name, err)
		}
		if !whole[xxhash.Sum64(original)] {
			s.held, absent = append(s.held, r), absent+1
		}
	}
	if absent > 0 {
		s.warnings = append(s.warnings, fmt.Sprintf("%s: the side file keeps lines that this transcript does not have (%d); "+
			"if no other copy of the session needs them, restore it and delete the side file", s.name, absent))
	}
	return nil
}

// locateChanged looks into lines that mention a marker and match no record. Either a
// client rewrote them, or they quote a placeholder, or their values are lost.
func (s *Session) locateChanged(unknown map[int]bool) error {
	if len(unknown) == 0 {
		return nil
	}
	unplaced := map[string][]*record{}
	for _, r := range s.unclaimed() {
		unplaced[r.Entry] = append(unplaced[r.Entry], r)
	}
	return s.eachLine(func(number int, line, _ []byte) error {
		if !unknown[number] {
			return nil
		}
		return s.locateLine(number, line, unplaced)
	})
}

const heldCause = `the line was changed after it was pruned, or the side file is another session's; "zstd -dc" on the side file prints what it holds`

func (s *Session) locateLine(number int, line []byte, unplaced map[string][]*record) error {
	root := parseLine(new(jsonscan.Index), line)
	own, found := entryID(root, number), stray{}
	tried := map[string]bool{}
	for id, length := range placeholders(root) {
		// An id that came from a line number is not in the entry, and may have moved.
		if waiting := unplaced[id]; len(waiting) > 0 && !tried[id] && (id == own || lineIDs.MatchString(id)) {
			tried[id] = true
			original, err := s.side.original(waiting[0])
			if err != nil {
				return fmt.Errorf("%s: %w", s.name, err)
			}
			if _, ok := graft(line, original, id); ok {
				s.records[number], s.changed[number], unplaced[id] = waiting[0], true, waiting[1:]
				waiting[0].isClaimed = true
				return nil
			}
		}
		if id == own {
			found = stray{line: number, isShort: found.isShort || length < shortPlaceholder}
		}
	}
	// Values stay for as long as their marker does, even in a line that is no longer JSON.
	_, marked, _ := bytes.Cut(line, []byte(markerOpen))
	for rest := range bytes.SplitSeq(marked, []byte(markerOpen)) {
		id, _, _ := bytes.Cut(rest, []byte(markerClose))
		if held := unplaced[string(id)]; len(held) > 0 && (found.line > 0 || !root.Exists() || lineIDs.Match(id)) {
			s.held, found.isHeld = append(s.held, held...), true
			for _, r := range held {
				r.isClaimed = true
			}
			s.warnings = append(s.warnings, fmt.Sprintf("%s:%d: %s", s.name, number, heldCause))
			delete(unplaced, string(id))
		}
	}
	if found.line > 0 {
		s.strays = append(s.strays, found)
	}
	return nil
}

var lineIDs = regexp.MustCompile(`^L\d+$`)

// shortPlaceholder is a length, in bytes, that usual previews stay under.
const shortPlaceholder = 500

// parseLine returns the JSON of a line, or an absent value.
func parseLine(index *jsonscan.Index, line []byte) jsonscan.Value {
	root, _, _ := index.Parse(line, len(line)-len(bytes.TrimPrefix(line, byteOrderMark)))
	return root
}

// entryID is [transcript.Entry.ID] for a line that was parsed here.
func entryID(root jsonscan.Value, line int) string {
	for _, name := range [...]string{"__id", "id", "uuid"} {
		switch v := root.Get(name).Or(jsonscan.Value{}); {
		case v.Text() != "":
			return v.Text()
		case v.Exists() && !v.IsString() && !v.IsObject() && !v.IsArray():
			return string(v.Raw())
		}
	}
	return "L" + strconv.Itoa(line)
}
