package config

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/tailscale/hujson"
)

// Set returns the text of a settings file with one key, such as "learn.threshold",
// set to value. Comments and layout stay. Data may be empty, for a new file; the
// result is checked as [Load] would check it.
func Set[T bool | int | float64 | string](file File, data []byte, key string, value T) ([]byte, error) {
	root, err := newDraft().read(file, data)
	if err != nil {
		return nil, err
	}
	literal, err := json.Marshal(value)
	if err != nil {
		return nil, fmt.Errorf("%s: %s: %w", file.Path, key, err)
	}
	at := root.Value
	for depth, name := range strings.Split(key, ".") {
		object, ok := at.Value.(*hujson.Object)
		if !ok {
			return nil, fmt.Errorf("%s: %s: unknown key", file.Path, key)
		}
		at = memberOf(object, name, depth)
	}
	at.Value = hujson.Literal(literal)
	edited := root.Pack()
	if _, err := newDraft().read(file, edited); err != nil {
		return nil, err
	}
	return edited, nil
}

// memberOf returns the value of that key, which it adds as an empty object if need be.
func memberOf(object *hujson.Object, key string, depth int) *hujson.Value {
	if i := slices.IndexFunc(object.Members, func(m hujson.ObjectMember) bool { return memberKey(m) == key }); i >= 0 {
		return &object.Members[i].Value
	}
	indent := "\n" + strings.Repeat("  ", depth+1)
	if len(object.Members) > 0 {
		indent = spaceBefore(object.Members[len(object.Members)-1])
	} else if len(object.AfterExtra) == 0 {
		object.AfterExtra = hujson.Extra(strings.TrimSuffix(indent, "  "))
	}
	// A comment after the last member belongs to that member, so it goes before the new one.
	comment := bytes.TrimRight(object.AfterExtra, " \t\r\n")
	object.AfterExtra = object.AfterExtra[len(comment):]
	object.Members = append(object.Members, hujson.ObjectMember{
		Name:  hujson.Value{BeforeExtra: joinExtra(comment, []byte(indent)), Value: hujson.String(key)},
		Value: hujson.Value{BeforeExtra: hujson.Extra(" "), Value: &hujson.Object{}},
	})
	return &object.Members[len(object.Members)-1].Value
}

// spaceBefore returns the line break and indent before a member, or a space where it
// shares its line.
func spaceBefore(member hujson.ObjectMember) string {
	before := string(member.Name.BeforeExtra)
	i := strings.LastIndexByte(before, '\n')
	if i < 0 {
		return " "
	}
	indent := before[i : len(before)-len(strings.TrimLeft(before[i+1:], " \t"))]
	if strings.HasSuffix(before[:i], "\r") {
		return "\r" + indent
	}
	return indent
}

// Migrate returns the text of a settings file with trigger_types rewritten as
// trigger_rules, and without the keys that have no effect. The settings and the
// comments stay the same; a file that needs no change comes back as it is.
func Migrate(file File, data []byte) ([]byte, error) {
	d := newDraft()
	root, err := d.read(file, data)
	if err != nil {
		return nil, err
	}
	if d.rulesFrom != "trigger_types" && len(d.warnings) == 0 {
		return data, nil
	}
	object := root.Value.Value.(*hujson.Object)
	var kept []hujson.ObjectMember
	var comments []byte // of members that were removed
	for _, member := range object.Members {
		member.Name.BeforeExtra, comments = joinExtra(comments, member.Name.BeforeExtra), nil
		switch key := memberKey(member); {
		case slices.Contains(serviceKeys, key):
			comments = bytes.TrimRight(member.Name.BeforeExtra, " \t\r\n")
			continue
		case key == "trigger_types":
			member.Name.Value = hujson.String("trigger_rules")
			for i, rule := range d.rules {
				written := fmt.Sprintf(`{"type": %q}`, rule.Type)
				if rule.Role != "" {
					written = fmt.Sprintf(`{"type": %q, "role": %q}`, rule.Type, rule.Role)
				}
				member.Value.Value.(*hujson.Array).Elements[i].Value = hujson.Literal(written)
			}
		}
		kept = append(kept, member)
	}
	object.Members, object.AfterExtra = kept, joinExtra(comments, object.AfterExtra)
	return root.Pack(), nil
}

// joinExtra puts comments before extra, and sees that a line comment among them ends.
func joinExtra(comments, extra []byte) []byte {
	if len(comments) > 0 && !bytes.HasPrefix(bytes.TrimLeft(extra, " \t\r"), []byte("\n")) {
		return slices.Concat(comments, []byte("\n"), extra)
	}
	return slices.Concat(comments, extra)
}
