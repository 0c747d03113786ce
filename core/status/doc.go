// Package status turns streaming reasoning into one calm line that says what the
// agent is doing: "Okay, let me also run the linter to be safe." gives "Running the
// linter". It uses rules for English, no model, and no clock of its own.
//
//  1. Take [DefaultConfig], or change it and call [Config.Validate].
//  2. Make a [Ticker]. Give it deltas with [Ticker.Feed], or the events of a
//     transcript.Stream with [Ticker.Observe].
//  3. While the stream is quiet, call [Ticker.Tick] at [Ticker.Deadline].
//  4. At its end, call [Ticker.EndBlock] and [Ticker.Flush].
//
// [Extract] is the same as a pure function of the whole text so far. [Final] gives
// the status that a complete text ends on, and [Explain] says why.
package status

// The two statuses that are not in the reasoning's own words.
const (
	Thinking    = "Thinking..." // no action has been found yet
	WritingCode = "Writing code..."
)
