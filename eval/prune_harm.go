package eval

import (
	"bytes"
	"iter"
	"math"
	"unicode"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/thresh/thresh/core/prune"
	"github.com/thresh/thresh/core/transcript"
)

// A call quotes earlier text where both have the same quoteWords words in a row within
// one line. Words, unlike whole lines, survive line numbers, diff marks and indentation.
const quoteWords = 6

const neverPruned = math.MaxInt

// replay follows a session as though it were pruned before each of the person's turns.
// One plan of the whole file serves for all turns, since it says when each value got old.
type replay struct {
	counts   *PruneCounts
	lastTurn int // the line of the person's latest turn
	// oldSince has each run of words that the model has seen, and the line from which on
	// a prune takes the last value that holds it.
	oldSince map[uint64]int
}

// countHarm fills in the counts of calls.
func countHarm(counts *PruneCounts, data []byte, decisions []prune.Decision) error {
	pruned := map[int][]prune.Decision{}
	for _, d := range decisions {
		if d.Reason == prune.Pruned {
			pruned[d.Line] = append(pruned[d.Line], d)
		}
	}
	reader, err := transcript.NewReader(bytes.NewReader(data), "replay.jsonl")
	if err != nil {
		return err
	}
	r := replay{counts: counts, oldSince: map[uint64]int{}}
	for reader.Next() {
		e := reader.Entry()
		for i := range e.Blocks {
			r.read(e, &e.Blocks[i], pruned[e.Line])
		}
	}
	return reader.Err()
}

func (r *replay) read(e *transcript.Entry, b *transcript.Block, pruned []prune.Decision) {
	switch {
	case b.Origin == transcript.Subagent, b.Kind == transcript.Image:
		return
	case b.Origin == transcript.Summary:
		clear(r.oldSince) // the client has dropped all earlier text itself
	case b.Speaker == transcript.Person && b.Origin == transcript.Typed && !b.Copy:
		r.lastTurn = e.Line
	case b.Kind == transcript.ToolUse:
		r.judge(e, b)
	}
	for v := range b.Values() {
		if !v.Visible {
			continue
		}
		kept, since := afterPruning(e.Raw, v.Span, pruned)
		for run := range wordRuns(kept) {
			r.oldSince[run] = neverPruned
		}
		if since != neverPruned {
			for run := range wordRuns(e.Raw[v.Start:v.End]) {
				r.oldSince[run] = max(r.oldSince[run], since)
			}
		}
	}
}

func (r *replay) judge(e *transcript.Entry, call *transcript.Block) {
	var quoting, harmed int
	for v := range call.Values() {
		for run := range wordRuns(e.Raw[v.Start:v.End]) {
			if since, seen := r.oldSince[run]; seen {
				quoting = 1
				if since < r.lastTurn {
					harmed = 1
				}
			}
		}
	}
	r.counts.Calls++
	r.counts.Quoting += quoting
	r.counts.Harmed += harmed
}

// afterPruning returns what stays of the JSON string at value, and when the rest goes.
func afterPruning(line []byte, value transcript.Span, pruned []prune.Decision) (kept []byte, since int) {
	from, since := value.Start, neverPruned
	for _, d := range pruned {
		for _, cut := range d.Cuts {
			if from <= cut.Start && cut.End < value.End {
				kept = append(kept, line[from:cut.Start]...)
				from, since = cut.End, d.OldSince
			}
		}
	}
	return append(kept, line[from:value.End]...), since
}

// wordRuns yields a hash of each run of words in a JSON string.
func wordRuns(quoted []byte) iter.Seq[uint64] {
	const prime = 1099511628211 // FNV's
	return func(yield func(uint64) bool) {
		var words [quoteWords]uint64
		var word uint64
		count := 0
		for _, c := range string(append(decodedLines(quoted), '\n')) {
			if unicode.IsLetter(c) || unicode.IsDigit(c) {
				word = (word ^ uint64(c)) * prime
				continue
			}
			if word != 0 {
				words[count%quoteWords], word = word, 0
				var run uint64
				for i := range quoteWords {
					run = run*prime + words[(count+1+i)%quoteWords]
				}
				count++
				if count >= quoteWords && !yield(run) {
					return
				}
			}
			if c == '\n' {
				count = 0
			}
		}
	}
}

// decodedLines decodes a JSON string. Where that holds a JSON object, as Codex's tool
// inputs do, it gives the object's strings, each on lines of its own.
func decodedLines(quoted []byte) []byte {
	text, _ := jsontext.AppendUnquote(nil, quoted) // damaged text still has words
	if !bytes.HasPrefix(text, []byte("{")) || !jsontext.Value(text).IsValid() {
		return text
	}
	var lines []byte
	decoder := jsontext.NewDecoder(bytes.NewBuffer(text))
	for token, err := decoder.ReadToken(); err == nil; token, err = decoder.ReadToken() {
		if token.Kind() == '"' {
			lines = append(append(lines, token.String()...), '\n')
		}
	}
	return lines
}
