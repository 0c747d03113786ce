package status

import (
	"cmp"
	"iter"
	"slices"
	"strings"
	"time"
)

// State is what one call of [Extract] hands to the next. The zero State shows [Thinking].
type State struct {
	Text    string    // the status on show
	Updated time.Time // when it last changed; zero if it never has
}

// NewState returns the state in which a stream begins.
func NewState() State { return State{Text: Thinking} }

// throttled reports whether the status changed too recently to change again.
// A clock that was set back holds nothing up.
func (s State) throttled(now time.Time, c Config) bool {
	since := now.Sub(s.Updated)
	return !s.Updated.IsZero() && since >= 0 && since < c.throttle()
}

// Extract returns the state to show at the time now, given all of the reasoning so
// far, and whether its text changed. A last sentence that is unfinished is left for
// a later call. Each call reads all of reasoning, so a long stream is better fed to
// a [Ticker].
func Extract(reasoning string, state State, now time.Time, c Config) (next State, changed bool) {
	state.Text = cmp.Or(state.Text, Thinking)
	if state.throttled(now, c) {
		return state, false
	}
	tail := strings.TrimRight(reasoning, ` )"'”’`)
	finished := hasSuffix(tail, ".", "!", "?", ":", "\n", "**")
	if status := latest(reasoning, finished, c); status != "" && status != state.Text {
		return State{status, now}, true
	}
	return state, false
}

// Final returns the status that a complete text ends on, without a throttle.
func Final(reasoning string, c Config) string { return cmp.Or(latest(reasoning, true, c), Thinking) }

// latest works back from the end of the text, and mostly needs only its last paragraphs.
func latest(reasoning string, finished bool, c Config) string {
	judged := len(reasoning) // the segments from here on make no status
	for reach := 2 * headingHold; judged > 0; reach *= 4 {
		start := restartPoint(reasoning, min(judged-headingHold, len(reasoning)-reach))
		settled := start
		if start > 0 {
			settled += headingHold // until then, a heading before start may still speak
		}
		tail := make([]segment, 0, 48)
		for offset, s := range segments(reasoning[start:], finished, c) {
			if start+offset >= judged {
				break
			}
			if start+offset >= settled {
				tail = append(tail, s)
			}
		}
		for _, s := range slices.Backward(tail) {
			if d := s.judge(c); d.Status != "" {
				return d.Status
			}
		}
		judged = settled
	}
	return ""
}

// restartPoint returns the start of a paragraph before limit that is in no list or fence, or 0.
func restartPoint(text string, limit int) int {
	for _, marks := range [...]string{"```", "~~~"} {
		if fence := strings.Index(text[:max(0, limit)], marks); fence >= 0 {
			limit = fence
		}
	}
	for limit > 0 {
		limit = strings.LastIndex(text[:limit], "\n\n")
		if start := limit + 2; limit > 0 && (isUpper(text[start]) || strings.HasPrefix(text[start:], "**")) {
			return start
		}
	}
	return 0
}

// Explain returns the decision on each sentence, heading and line of a complete
// text. The last that has a status is the result of [Final].
func Explain(reasoning string, c Config) []Decision {
	var decisions []Decision
	for _, s := range segments(reasoning, true, c) {
		decisions = append(decisions, s.judge(c))
	}
	return decisions
}

// segments yields all but the blank ones, with their offsets. If text is not finished,
// its last words count only if they are code, which needs no stop to be recognised.
func segments(text string, finished bool, c Config) iter.Seq2[int, segment] {
	return func(yield func(int, segment) bool) {
		split := splitter{config: c}
		for offset := 0; offset < len(text); {
			s, n := split.next(text[offset:], true)
			if s.kind != blank && (finished || offset+n < len(text) || s.kind == codeLine) && !yield(offset, s) {
				return
			}
			offset += n
		}
	}
}
