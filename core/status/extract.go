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

// latest judges from the end, since splitting costs much less than judging.
func latest(reasoning string, finished bool, c Config) string {
	all := slices.AppendSeq(make([]segment, 0, 128), segments(reasoning, finished, c))
	for _, s := range slices.Backward(all) {
		if d := s.judge(c); d.Status != "" {
			return d.Status
		}
	}
	return ""
}

// Explain returns the decision on each sentence, heading and line of a complete
// text. The last that has a status is the result of [Final].
func Explain(reasoning string, c Config) []Decision {
	var decisions []Decision
	for s := range segments(reasoning, true, c) {
		decisions = append(decisions, s.judge(c))
	}
	return decisions
}

// segments yields all but the blank ones. If text is not finished, its last words
// count only if they are code, which needs no full stop to be recognised.
func segments(text string, finished bool, c Config) iter.Seq[segment] {
	return func(yield func(segment) bool) {
		split := splitter{config: c}
		for text != "" {
			s, n := split.next(text, true)
			text = text[n:]
			if s.kind != blank && (finished || text != "" || s.kind == codeLine) && !yield(s) {
				return
			}
		}
	}
}
