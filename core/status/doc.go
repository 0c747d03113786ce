// Package status turns streaming reasoning into one calm line that says what the
// agent is doing.
package status

// The two statuses that are not in the reasoning's own words.
const (
	Thinking    = "Thinking..." // no action has been found yet
	WritingCode = "Writing code..."
)
