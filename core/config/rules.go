package config

import (
	"slices"
	"strings"

	"github.com/thresh/thresh/core/prune"
)

// unset marks a rule's number that no file has given.
const unset = -1

func unsetLimits() prune.Rule {
	return prune.Rule{MinLength: unset, KeepChars: unset, KeepRecent: unset}
}

// fallback has the numbers of a rule that neither it nor a top-level key gives.
var fallback = prune.Rule{MinLength: 500, KeepChars: 0, KeepRecent: 3}

var ruleTypes = []string{"message", "thinking", "tool_result", "tool_use", "image", "assistant", "user", "system", "*"}

// legacyRoles are the types that mean a message with a role.
var legacyRoles = map[string]string{"assistant": "agent", "user": "user", "system": "system"}

// ruleDraft is what the files have said about prune's rules.
type ruleDraft struct {
	preset    string       // "" once a file lists rules
	rules     []prune.Rule // as listed, with unset numbers
	global    prune.Rule   // the top-level numbers
	rulesFrom string       // the key that gave the rules in the file being read
}

func (d *draft) ruleKeys() []field {
	flat := list(&d.rules, "type", flatRule).then(d.chooseRules)
	flat.schema.Deprecated = true
	return []field{
		{"preset", "Built-in prune rules.", oneOf(&d.preset, prune.Presets()...).then(d.chooseRules)},
		{"trigger_rules", "Prune rules, in order of priority.", list(&d.rules, "rule", d.rule).then(d.chooseRules)},
		{"trigger_types", "The older form of trigger_rules: one rule for each type.", flat},
		{"min_value_length", "min_length for the preset, and for rules that give none.", integer(&d.global.MinLength, 0, maxLength)},
		{"keep_chars", "keep_chars for the preset, and for rules that give none.", integer(&d.global.KeepChars, 0, maxPreview)},
		{"keep_recent", "keep_recent for the preset, and for rules that give none.", integer(&d.global.KeepRecent, 0, maxRecent)},
	}
}

// chooseRules notes which of the three ways to give rules a file took.
func (d *ruleDraft) chooseRules(n node) error {
	if d.rulesFrom != "" {
		return n.errorf("%s gives the rules already; keep one of the two", d.rulesFrom)
	}
	d.rulesFrom = n.key
	if n.key != "preset" {
		d.preset = ""
	}
	return nil
}

func (d *draft) rule(r *prune.Rule) kind {
	*r = unsetLimits()
	return openObject(new(matcher(r)),
		field{"type", "The kind of block.", alternatives(&r.Type, ruleTypes...)},
		field{"role", "Who wrote the block.", alternatives(&r.Role, "user", "agent", "system", "*")},
		field{"min_length", "Shorter values stay.", integer(&r.MinLength, 0, maxLength)},
		field{"keep_chars", "How many characters stay as a preview.", integer(&r.KeepChars, 0, maxPreview)},
		field{"keep_recent", "How many of the rule's last matches stay.", integer(&r.KeepRecent, 0, maxRecent)},
	).requiring("type").then(func(n node) error {
		if r.Type == "tool_result" && r.Role != "" && !strings.Contains(r.Role, "*") {
			d.warnings = append(d.warnings, n.errorf("it never matches, since a tool result has no role").Error())
		}
		return nil
	})
}

// matcher takes any other key of a rule as a field to match.
func matcher(r *prune.Rule) kind {
	s := schema{
		Description: "The value that this field must have, in any case; | separates alternatives.",
		AnyOf:       []schema{{Type: "string"}, {Type: "number"}, {Type: "boolean"}},
	}
	return kind{s, func(n node) error {
		if n.key == "min_value_length" {
			return n.errorf("inside a rule this key is called \"min_length\"")
		}
		literal, ok := n.literal(`"0tf`)
		if !ok {
			return n.mismatch("a string, number or boolean to match")
		}
		if r.Match == nil {
			r.Match = map[string]string{}
		}
		r.Match[n.key] = literal.String()
		return nil
	}}
}

// flatRule takes an element of trigger_types.
func flatRule(r *prune.Rule) kind {
	*r = unsetLimits()
	return oneOf(&r.Type, ruleTypes...).then(func(node) error {
		if role, ok := legacyRoles[r.Type]; ok {
			r.Type, r.Role = "message", role
		}
		return nil
	})
}

// completeRules returns the rules with every number set.
func (d *ruleDraft) completeRules() []prune.Rule {
	rules := slices.Clone(d.rules)
	if preset, err := prune.Preset(d.preset); err == nil {
		rules = preset.Rules
		for i := range rules {
			setLimits(&rules[i], d.global, rules[i])
		}
	}
	for i := range rules {
		setLimits(&rules[i], rules[i], d.global)
		setLimits(&rules[i], rules[i], fallback)
	}
	return rules
}

// setLimits gives r the numbers of first, and those of second where first has none.
func setLimits(r *prune.Rule, first, second prune.Rule) {
	or := func(a, b int) int {
		if a == unset {
			return b
		}
		return a
	}
	r.MinLength = or(first.MinLength, second.MinLength)
	r.KeepChars = or(first.KeepChars, second.KeepChars)
	r.KeepRecent = or(first.KeepRecent, second.KeepRecent)
}
