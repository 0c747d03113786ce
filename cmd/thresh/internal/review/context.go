package review

import (
	"slices"
	"strings"

	"github.com/thresh/thresh/core/store"
	"github.com/thresh/thresh/core/text"
	"github.com/thresh/thresh/core/transcript"
)

// How many words of each turn are shown.
const sourceWords, neighbourWords = 70, 30

// turn is a message of the person's or the agent's.
type turn struct {
	speaker  transcript.Speaker
	words    string
	isSource bool
}

// surroundings returns the message that an item came from, between its neighbours.
// They are read from the transcript and not kept in the queue, since they may hold
// secrets. A transcript that is gone gives none.
func surroundings(item store.Item) []turn {
	if item.Line == 0 {
		return nil
	}
	r, err := transcript.Open(item.Transcript)
	if err != nil {
		return nil
	}
	defer r.Close()
	// The turns up to the item's line, and one more. Only one before that line matters.
	var turns []turn
	first, passed := 0, false
	for line := 0; !passed && r.Next(); {
		for _, b := range r.Entry().Blocks {
			if passed || b.Kind != transcript.Message || b.Copy || b.Speaker != transcript.Person && b.Speaker != transcript.Agent {
				continue
			}
			passed = b.Line > item.Line
			if !passed && b.Line > line {
				turns = turns[max(0, len(turns)-1):]
				first, line = len(turns), b.Line
			}
			turns = append(turns, turn{speaker: b.Speaker, words: b.Text()})
		}
	}
	last := len(turns)
	if passed {
		last--
	}
	return excerpts(turns, first, last, item)
}

// excerpts picks the item's source from turns[first:last], since one line can hold
// several messages, and cuts it and its neighbours down to what is near the item.
func excerpts(turns []turn, first, last int, item store.Item) []turn {
	wanted := text.Words(item.Content + " " + item.Original)
	source, at, best := 0, 0, 0
	for i := first; i < last; i++ {
		if position, hits := locate(turns[i].fields(), wanted); hits > best {
			source, at, best = i, position, hits
		}
	}
	if best == 0 {
		return nil
	}
	var shown []turn
	if source > 0 {
		before := turns[source-1]
		shown = append(shown, before.window(len(before.fields()), neighbourWords))
	}
	turns[source].isSource = true
	shown = append(shown, turns[source].window(at, sourceWords))
	if source+1 < len(turns) {
		shown = append(shown, turns[source+1].window(0, neighbourWords))
	}
	return shown
}

func (t turn) fields() []string {
	return strings.Fields(text.Strip(t.words, text.DefaultJSONThreshold))
}

// locate returns the middle of the short stretch of fields with the most wanted words.
func locate(fields, wanted []string) (position, best int) {
	const stretch = 12
	totals := make([]int, len(fields)+1) // of wanted fields before each
	for i, field := range fields {
		totals[i+1] = totals[i]
		if words := text.Words(field); len(words) > 0 && slices.Contains(wanted, words[0]) {
			totals[i+1]++
		}
		if hits := totals[i+1] - totals[max(0, i+1-stretch)]; hits > best {
			position, best = i-stretch/2, hits
		}
	}
	return position, best
}

// window keeps size words of the turn, as near as may be to its word at middle.
func (t turn) window(middle, size int) turn {
	const longestWord = 60
	fields := t.fields()
	start := max(0, min(middle-size/2, len(fields)-size))
	end := min(start+size, len(fields))
	var kept []string
	if start > 0 {
		kept = append(kept, "…")
	}
	for _, field := range fields[start:end] {
		kept = append(kept, text.Truncate(field, longestWord))
	}
	if end < len(fields) {
		kept = append(kept, "…")
	}
	t.words = strings.Join(kept, " ")
	return t
}
