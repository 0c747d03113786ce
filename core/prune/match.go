package prune

import (
	"fmt"
	"slices"
	"strings"

	"github.com/thresh/thresh/core/transcript"
)

// The roles of a rule. A tool's result has none.
const (
	roleUser   = "user"
	roleAgent  = "agent"
	roleSystem = "system"
)

// target is a kind of block, in one role or in any ("").
type target struct {
	kind transcript.Kind
	role string
}

// targets says what each type of rule is aimed at.
var targets = map[string][]target{
	"message":     {{kind: transcript.Message}},
	"thinking":    {{kind: transcript.Thinking}},
	"tool_result": {{kind: transcript.ToolResult}},
	"tool_use":    {{kind: transcript.ToolUse}},
	"image":       {{kind: transcript.Image}},
	"assistant":   {{transcript.Message, roleAgent}},
	"user":        {{transcript.Message, roleUser}},
	"system":      {{transcript.Message, roleSystem}},
	"*":           {{kind: transcript.Message}, {kind: transcript.Thinking}, {kind: transcript.ToolResult}},
}

// matcher is a rule, ready to try on blocks.
type matcher struct {
	Rule
	targets []target
	roles   []string // nil fits all
	fields  map[string][]string
}

func compile(rules []Rule) ([]matcher, error) {
	matchers := make([]matcher, len(rules))
	for i, rule := range rules {
		m := matcher{Rule: rule, fields: map[string][]string{}}
		for _, name := range alternatives(rule.Type) {
			if targets[name] == nil {
				return nil, fmt.Errorf("rule %d: type: %q is unknown", i+1, name)
			}
			m.targets = append(m.targets, targets[name]...)
		}
		if roles := alternatives(rule.Role); rule.Role != "" && !slices.Contains(roles, "*") {
			m.roles = roles
		}
		for _, role := range m.roles {
			if role != roleUser && role != roleAgent && role != roleSystem {
				return nil, fmt.Errorf("rule %d: role: %q is unknown", i+1, role)
			}
		}
		if min(rule.MinLength, rule.KeepChars, rule.KeepRecent) < 0 {
			return nil, fmt.Errorf("rule %d: min_length, keep_chars and keep_recent cannot be negative", i+1)
		}
		for name, values := range rule.Match {
			m.fields[name] = alternatives(values)
		}
		matchers[i] = m
	}
	return matchers, nil
}

func alternatives(s string) []string {
	parts := strings.Split(s, "|")
	for i := range parts {
		parts[i] = strings.TrimSpace(parts[i])
	}
	return parts
}

func (m *matcher) fits(b *transcript.Block, role string) bool {
	if !slices.Contains(m.targets, target{kind: b.Kind}) && !slices.Contains(m.targets, target{b.Kind, role}) ||
		m.roles != nil && !slices.Contains(m.roles, role) {
		return false
	}
	for name, wanted := range m.fields {
		value, ok := b.Tool, true
		if name != "toolName" || value == "" {
			value, ok = b.Field(name)
		}
		if !ok || !slices.ContainsFunc(wanted, func(w string) bool { return w == "*" || strings.EqualFold(w, value) }) {
			return false
		}
	}
	return true
}

func roleOf(b *transcript.Block) string {
	switch {
	case isPersons(b):
		return roleUser
	case b.Speaker == transcript.Agent:
		return roleAgent
	case b.Speaker == transcript.Client:
		return roleSystem
	}
	return ""
}

func isPersons(b *transcript.Block) bool {
	return b.Speaker == transcript.Person || b.Origin == transcript.Pasted
}
