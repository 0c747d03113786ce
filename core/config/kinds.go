package config

import (
	"fmt"
	"math"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// kind is what a key takes: how to check and store a value, and how the JSON Schema
// says the same. Keeping the two together keeps them in step.
type kind struct {
	schema schema
	read   func(node) error
}

// field is one key of an object.
type field struct {
	key, help string
	kind
}

func integer(into *int, low, high int) kind {
	return kind{schema{Type: "integer", Minimum: &low, Maximum: &high}, func(n node) error {
		literal, ok := n.literal("0")
		if v := literal.Float(); !ok || v != math.Trunc(v) || v < float64(low) || v > float64(high) {
			if low == high {
				return n.mismatch(fmt.Sprint(low))
			}
			return n.mismatch(fmt.Sprintf("a whole number from %d to %d", low, high))
		}
		*into = int(literal.Float())
		return nil
	}}
}

func fraction(into **float64) kind {
	return kind{schema{Type: "number", Minimum: new(0), Maximum: new(1)}, func(n node) error {
		literal, ok := n.literal("0")
		if v := literal.Float(); !ok || v < 0 || v > 1 {
			return n.mismatch("a number from 0 to 1")
		}
		*into = new(literal.Float())
		return nil
	}}
}

func boolean(into *bool) kind {
	return kind{schema{Type: "boolean"}, func(n node) error {
		literal, ok := n.literal("tf")
		if !ok {
			return n.mismatch("true or false")
		}
		*into = literal.Bool()
		return nil
	}}
}

// matching takes a string that fits pattern; want says so in words.
func matching(into *string, pattern, want string) kind {
	return kind{schema{Type: "string", Pattern: pattern}, func(n node) error {
		literal, ok := n.literal(`"`)
		if !ok || !regexp.MustCompile(pattern).MatchString(literal.String()) {
			return n.mismatch(want)
		}
		*into = literal.String()
		return nil
	}}
}

func text(into *string) kind { return matching(into, "", "a string") }

func oneOf(into *string, names ...string) kind {
	k := matching(into, "^"+anyName(names)+"$", "one of "+strings.Join(names, ", "))
	k.schema = schema{Enum: names}
	return k
}

// alternatives takes one or more of the names, joined by "|".
func alternatives(into *string, names ...string) kind {
	name := anyName(names)
	return matching(into, "^"+name+`( *\| *`+name+")*$", "one of "+strings.Join(names, ", ")+" (or several, joined by |)")
}

func anyName(names []string) string {
	return "(" + strings.ReplaceAll(strings.Join(names, "|"), "*", `\*`) + ")"
}

// inputPath takes the path of a file to read, relative to the settings file.
func inputPath(into *string) kind {
	return matching(into, ".", "a path").then(func(n node) error {
		if !n.source.Trusted && !filepath.IsLocal(*into) {
			return untrusted(n, "a path outside its folder")
		}
		if !filepath.IsAbs(*into) {
			*into = filepath.Join(filepath.Dir(n.source.Path), *into)
		}
		return nil
	})
}

func untrusted(n node, what string) error {
	return n.errorf("a project's file may come with a cloned repository, so it cannot name %s; "+
		"move the key to your own settings, or pass the file with --config", what)
}

// then adds a step that runs once the value has been read.
func (k kind) then(step func(node) error) kind {
	return kind{k.schema, func(n node) error {
		if err := k.read(n); err != nil {
			return err
		}
		return step(n)
	}}
}

// list takes a list whose elements, each called noun, replace those of into.
func list[T any](into *[]T, noun string, element func(*T) kind) kind {
	return kind{schema{Type: "array", Items: new(element(new(T)).schema)}, func(n node) error {
		items, err := n.items(noun)
		if err != nil {
			return err
		}
		*into = make([]T, len(items))
		for i, item := range items {
			if err := element(&(*into)[i]).read(item); err != nil {
				return err
			}
		}
		return nil
	}}
}

// object takes those fields and no others.
func object(fields ...field) kind { return openObject(nil, fields...) }

// openObject hands other keys to rest, unless they look like a field misspelt.
func openObject(rest *kind, fields ...field) kind {
	s := schema{Type: "object", Properties: map[string]schema{}, Others: &schema{Not: &schema{}}}
	if rest != nil {
		s.Others = &rest.schema
	}
	var keys []string
	for _, f := range fields {
		f.schema.Description = f.help
		s.Properties[f.key], keys = f.schema, append(keys, f.key)
	}
	readMember := func(member node) error {
		if i := slices.Index(keys, member.key); i >= 0 {
			return fields[i].read(member)
		}
		if meant := misspelt(member.key, keys); meant != "" {
			return member.errorf("unknown key; did you mean %q?", meant)
		}
		if rest == nil {
			return member.errorf("unknown key; \"thresh config schema\" lists the keys")
		}
		return rest.read(member)
	}
	return kind{s, func(n node) error {
		members, err := n.members()
		for i := 0; err == nil && i < len(members); i++ {
			err = readMember(members[i])
		}
		return err
	}}
}

// requiring makes key a must for an object.
func (k kind) requiring(key string) kind {
	k.schema.Required = []string{key}
	return k.then(func(n node) error {
		if n.Find("/"+key) == nil {
			return n.errorf("the key %q is missing", key)
		}
		return nil
	})
}
