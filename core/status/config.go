package status

import (
	"fmt"
	"time"
)

// Config holds the four settings. Start from [DefaultConfig]: a zero means zero.
type Config struct {
	ThrottleMS int `json:"throttle_ms"` // least time between two changes of status
	MaxLength  int `json:"max_length"`  // most characters in a status, any "..." included
	MinLength  int `json:"min_length"`  // fewest characters in a status
	MinWords   int `json:"min_words"`   // fewest words in a status
}

// DefaultConfig returns the settings that apply when the user has chosen none.
func DefaultConfig() Config {
	return Config{ThrottleMS: 1500, MaxLength: 70, MinLength: 15, MinWords: 3}
}

// Validate reports the first setting that is out of range, by its JSON name.
func (c Config) Validate() error {
	const hourMS, longest = 3_600_000, 500
	for _, s := range []struct {
		name            string
		value, from, to int
	}{
		{"throttle_ms", c.ThrottleMS, 0, hourMS},
		{"max_length", c.MaxLength, len(WritingCode), longest},
		{"min_length", c.MinLength, 0, c.MaxLength},
		{"min_words", c.MinWords, 0, (c.MaxLength + 1) / 2},
	} {
		if s.value < s.from || s.value > s.to {
			return fmt.Errorf("%s is %d, but must be from %d to %d", s.name, s.value, s.from, s.to)
		}
	}
	return nil
}

func (c Config) throttle() time.Duration { return time.Duration(c.ThrottleMS) * time.Millisecond }
