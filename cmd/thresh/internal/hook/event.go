// Package hook holds the parts of "thresh hook": the event that Claude Code sends,
// the briefing that a new session gets, work that outlives the hook, and the log.
package hook

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
)

// maxEventBytes leaves room for events that carry a whole message.
const maxEventBytes = 16 << 20

// Event is what the client tells a hook.
type Event struct {
	Name       string `json:"hook_event_name"`
	Transcript string `json:"transcript_path"`
	Dir        string `json:"cwd"`
}

// ReadEvent reads one event, without waiting for the end of the input.
func ReadEvent(r io.Reader) (Event, error) {
	var event Event
	if err := json.NewDecoder(io.LimitReader(r, maxEventBytes)).Decode(&event); err != nil {
		return Event{}, fmt.Errorf("stdin is not a hook's JSON: %w", err)
	}
	if event.Name == "" {
		return Event{}, errors.New(`the JSON on stdin has no "hook_event_name"`)
	}
	return event, nil
}
