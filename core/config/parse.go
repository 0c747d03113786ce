package config

import (
	"bytes"
	"fmt"
	"regexp"
	"strings"

	"github.com/tailscale/hujson"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Limits on a settings file. The parser recurses, so brackets bound its stack.
const (
	maxFileBytes = 1 << 20
	maxBrackets  = 10_000
)

// source is a settings file that is being read.
type source struct {
	File
	text []byte // as UTF-8, with no byte order mark
}

// node is a value of a source, and the way to it.
type node struct {
	*hujson.Value
	source *source
	path   string // as in "learn.llm.url" or "trigger_rules rule 2: role"
	key    string // the last member name on the way
}

var syntaxPlace = regexp.MustCompile(`^hujson: line (\d+), column (\d+): `)

func parse(file File, data []byte) (node, error) {
	if len(data) > maxFileBytes {
		return node{}, fmt.Errorf("%s: larger than the limit of %d MiB for settings", file.Path, maxFileBytes>>20)
	}
	text, _, err := transform.Bytes(unicode.BOMOverride(encoding.Nop.NewDecoder()), data)
	if err != nil {
		return node{}, fmt.Errorf("%s: %w", file.Path, err)
	}
	if bytes.Count(text, []byte("["))+bytes.Count(text, []byte("{")) > maxBrackets {
		return node{}, fmt.Errorf("%s: more than the limit of %d lists and objects for settings", file.Path, maxBrackets)
	}
	if len(bytes.TrimSpace(text)) == 0 {
		text = []byte("{\n}\n")
	}
	if !bytes.HasSuffix(text, []byte("\n")) {
		text = append(text, '\n') // the parser wants a last comment to end
	}
	root, err := hujson.Parse(text)
	if err != nil {
		return node{}, fmt.Errorf("%s:%s", file.Path, syntaxPlace.ReplaceAllString(err.Error(), "$1:$2: not JSON: "))
	}
	return node{Value: &root, source: &source{file, text}}, nil
}

// errorf returns an error that begins with the node's file, line and key.
func (n node) errorf(format string, args ...any) error {
	line := 1 + bytes.Count(n.source.text[:n.StartOffset], []byte("\n"))
	place := fmt.Sprintf("%s:%d", n.source.Path, line)
	if n.path != "" {
		place += ": " + strings.TrimSuffix(n.path, ":")
	}
	return fmt.Errorf("%s: %s", place, fmt.Sprintf(format, args...))
}

// mismatch returns the error for a value that is not what its key takes.
func (n node) mismatch(want string) error {
	switch v := n.Value.Value.(type) {
	case hujson.Literal:
		return n.errorf("want %s, not %.60s", want, string(v))
	case *hujson.Array:
		return n.errorf("want %s, not a list", want)
	}
	return n.errorf("want %s, not an object", want)
}

// literal returns the node if it is a scalar of one of those kinds, as hujson names them.
func (n node) literal(kinds string) (hujson.Literal, bool) {
	literal, ok := n.Value.Value.(hujson.Literal)
	return literal, ok && strings.ContainsRune(kinds, rune(literal.Kind()))
}

// members returns the values of an object, each with its key.
func (n node) members() ([]node, error) {
	object, ok := n.Value.Value.(*hujson.Object)
	if !ok {
		return nil, n.mismatch("an object")
	}
	prefix := n.path
	if strings.HasSuffix(prefix, ":") {
		prefix += " "
	} else if prefix != "" {
		prefix += "."
	}
	var members []node
	seen := map[string]bool{}
	for i := range object.Members {
		key := memberKey(object.Members[i])
		member := node{&object.Members[i].Value, n.source, prefix + key, key}
		if seen[key] {
			return nil, member.errorf("the key appears twice")
		}
		seen[key] = true
		members = append(members, member)
	}
	return members, nil
}

func memberKey(member hujson.ObjectMember) string { return member.Name.Value.(hujson.Literal).String() }

// items returns the elements of a list, each called noun and counted from 1.
func (n node) items(noun string) ([]node, error) {
	array, ok := n.Value.Value.(*hujson.Array)
	if !ok {
		return nil, n.mismatch("a list")
	}
	items := make([]node, len(array.Elements))
	for i := range items {
		items[i] = node{&array.Elements[i], n.source, fmt.Sprintf("%s: %s %d:", n.path, noun, i+1), n.key}
	}
	return items, nil
}
