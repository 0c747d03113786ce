package prune

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"
)

// Settings say what to prune.
type Settings struct {
	Rules []Rule `json:"trigger_rules"` // in order of priority

	// KeepAfterRestoreSeconds is how long a restored entry is safe from the next prune.
	KeepAfterRestoreSeconds int `json:"keep_after_restore_seconds"`

	// SignedThinking allows pruning thinking that its provider verifies, which may
	// make the provider refuse the session.
	SignedThinking bool `json:"prune_signed_thinking"`
}

// Rule picks blocks to prune. The first rule whose Type, Role and Match fit a block
// decides about it. Each of those takes alternatives separated by "|".
type Rule struct {
	// Type is message, thinking, tool_result, tool_use or image. "*" is the first
	// three; assistant, user and system are messages with that role.
	Type string `json:"type"`
	// Role is user, agent or system (text that the client injected). "" and "*" fit all.
	Role       string `json:"role,omitempty"`
	MinLength  int    `json:"min_length"`  // shorter values stay, in code points
	KeepChars  int    `json:"keep_chars"`  // code points kept as a preview
	KeepRecent int    `json:"keep_recent"` // this many of the rule's last matches stay
	// Match holds the values, in any case, that fields of the block, its message or
	// its entry must have. "toolName" is the tool of a call or a result.
	Match map[string]string `json:"-"`
}

// MarshalJSON writes the rule as a settings file does, with Match among its keys.
func (r Rule) MarshalJSON() ([]byte, error) {
	type plain Rule
	keys, err := json.Marshal(plain(r))
	if err != nil || len(r.Match) == 0 {
		return keys, err
	}
	matchers, err := json.Marshal(r.Match)
	return fmt.Appendf(nil, "%s,%s", keys[:len(keys)-1], matchers[1:]), err
}

// UnmarshalJSON reads what [Rule.MarshalJSON] writes. Package config reads people's files.
func (r *Rule) UnmarshalJSON(data []byte) error {
	type plain Rule
	var members map[string]json.RawMessage
	if err := errors.Join(json.Unmarshal(data, (*plain)(r)), json.Unmarshal(data, &members)); err != nil {
		return err
	}
	r.Match = nil
	for name, member := range members {
		var value string
		if name == "type" || name == "role" || json.Unmarshal(member, &value) != nil {
			continue
		}
		if r.Match == nil {
			r.Match = map[string]string{}
		}
		r.Match[name] = value
	}
	return nil
}

// Presets returns the names that [Preset] knows.
func Presets() []string { return []string{"default", "aggressive"} }

// Preset returns built-in settings. None of them touches the person's words.
func Preset(name string) (Settings, error) {
	s := Settings{KeepAfterRestoreSeconds: 600, Rules: []Rule{
		{Type: "tool_result", MinLength: 500, KeepChars: 100, KeepRecent: 3},
		{Type: "thinking", MinLength: 500, KeepChars: 100, KeepRecent: 3},
	}}
	switch name {
	case "default":
	case "aggressive":
		s.Rules = append(s.Rules,
			Rule{Type: "tool_use", MinLength: 500, KeepChars: 100, KeepRecent: 3},
			Rule{Type: "image", MinLength: 500},
		)
	default:
		return Settings{}, fmt.Errorf("no preset is named %q; there are %s", name, strings.Join(Presets(), " and "))
	}
	return s, nil
}
