package prune

import (
	"bytes"
	"fmt"
	"regexp"
	"strconv"

	"github.com/cespare/xxhash/v2"

	"github.com/thresh/thresh/core/internal/jsonscan"
)

// locate pairs lines with records. It goes by content, since clients add lines and
// sometimes remove them; a line's number only tells identical lines apart.
func (s *Session) locate() error {
	type alike struct {
		records []*record
		lines   []int
	}
	bySum := make(map[uint64]alike, len(s.side.Records))
	for _, r := range s.side.Records {
		for _, sum := range r.Sums {
			bySum[sum] = alike{records: append(bySum[sum].records, r)}
		}
	}
	unknown := map[int]bool{}
	err := s.eachLine(func(number int, line, _ []byte) error {
		if !bytes.Contains(line, []byte(markerOpen)) {
			return nil
		}
		sum := xxhash.Sum64(line)
		if group, ok := bySum[sum]; ok {
			bySum[sum] = alike{group.records, append(group.lines, number)}
		} else {
			unknown[number] = true
		}
		return nil
	})
	for _, group := range bySum {
		s.pair(group.lines, group.records)
	}
	if err != nil || len(unknown) == 0 {
		return err
	}
	return s.locateChanged(unknown)
}

// pair gives identical lines their records: in order where there are as many of each,
// and otherwise by line number. A line that is left over is a copy that a client made.
func (s *Session) pair(lines []int, records []*record) {
	byLine := map[int]*record{}
	if len(lines) != len(records) {
		for _, r := range records {
			byLine[r.Line] = r
		}
	}
	for i, line := range lines {
		if s.records[line] = byLine[line]; s.records[line] == nil {
			s.records[line] = records[min(i, len(records)-1)]
		}
	}
}

// locateChanged looks into lines that mention a marker and match no record. Either a
// client rewrote them, or they quote a placeholder, or their values are lost.
func (s *Session) locateChanged(unknown map[int]bool) error {
	placed := map[*record]bool{}
	for _, r := range s.records {
		placed[r] = true
	}
	unplaced := map[string][]*record{}
	for _, r := range s.side.Records {
		if !placed[r] && r.isPruned() {
			unplaced[r.Entry] = append(unplaced[r.Entry], r)
		}
	}
	return s.eachLine(func(number int, line, _ []byte) error {
		if !unknown[number] {
			return nil
		}
		return s.locateLine(number, line, unplaced)
	})
}

const heldCause = `the line was changed after it was pruned; "zstd -dc" on the side file prints the original`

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
