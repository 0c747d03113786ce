package claudecode

import (
	"bytes"
	"encoding/json"
	"errors"
	"slices"
	"strings"

	"github.com/tailscale/hujson"
)

// document is a JSON file that new values join in the file's own layout.
type document struct {
	root            hujson.Value
	mark            []byte // the byte order mark, if there was one
	newline, indent string
}

func parse(content []byte) (*document, error) {
	body := bytes.TrimPrefix(content, []byte("\uFEFF"))
	doc := &document{mark: content[:len(content)-len(body)], newline: "\n", indent: "  "}
	if bytes.IndexByte(body, 0) >= 0 {
		return nil, errors.New("not UTF-8 text (was it saved as UTF-16?)")
	}
	if len(bytes.TrimSpace(body)) == 0 {
		body = []byte("{}\n")
	}
	if bytes.Contains(body, []byte("\r\n")) {
		doc.newline = "\r\n"
	}
	var err error
	if doc.root, err = hujson.Parse(body); err != nil {
		return nil, errors.New("not valid JSON: " + strings.TrimPrefix(err.Error(), "hujson: "))
	}
	object, ok := doc.root.Value.(*hujson.Object)
	if !ok {
		return nil, errors.New("not a JSON object")
	}
	if len(object.Members) > 0 {
		before := object.Members[0].Name.BeforeExtra
		if i := bytes.LastIndexByte(before, '\n'); i >= 0 && len(bytes.TrimSpace(before[i:])) == 0 {
			doc.indent = string(before[i+1:])
		}
	}
	return doc, nil
}

func (d *document) bytes() []byte { return slices.Concat(d.mark, d.root.Pack()) }

// ensure returns the member of an object, first adding it if it is absent. Members
// of the root are at depth 1.
func (d *document) ensure(parent *hujson.Value, depth int, name string, initial any) *hujson.Value {
	if value := parent.Find("/" + name); value != nil {
		return value
	}
	object := parent.Value.(*hujson.Object)
	if len(object.Members) == 0 && len(object.AfterExtra) == 0 {
		object.AfterExtra = d.lineStart(depth - 1)
	}
	object.Members = append(object.Members, hujson.ObjectMember{
		Name:  hujson.Value{BeforeExtra: d.lineStart(depth), Value: hujson.String(name)},
		Value: hujson.Value{BeforeExtra: hujson.Extra(" "), Value: d.encode(depth, initial)},
	})
	return &object.Members[len(object.Members)-1].Value
}

// push adds an element to the end of a list.
func (d *document) push(list *hujson.Array, depth int, element any) {
	if len(list.Elements) == 0 && len(list.AfterExtra) == 0 {
		list.AfterExtra = d.lineStart(depth - 1)
	}
	list.Elements = append(list.Elements, hujson.Value{BeforeExtra: d.lineStart(depth), Value: d.encode(depth, element)})
}

func (d *document) lineStart(depth int) hujson.Extra {
	return hujson.Extra(d.newline + strings.Repeat(d.indent, depth))
}

// encode cannot fail: it is given only this package's own types.
func (d *document) encode(depth int, value any) hujson.ValueTrimmed {
	encoded, _ := json.MarshalIndent(value, "", d.indent)
	parsed, _ := hujson.Parse(bytes.ReplaceAll(encoded, []byte("\n"), d.lineStart(depth)))
	return parsed.Value
}

// deleteMembers deletes the unwanted members of an object, and reports whether that emptied it.
func deleteMembers(parent *hujson.Value, unwanted func(name string, value hujson.Value) bool) bool {
	object, ok := parent.Value.(*hujson.Object)
	return ok && deleteItems(&object.Members, &object.AfterExtra, func(m hujson.ObjectMember) bool {
		return unwanted(m.Name.Value.(hujson.Literal).String(), m.Value)
	})
}

// deleteElements is deleteMembers for a list.
func deleteElements(list *hujson.Array, unwanted func(hujson.Value) bool) bool {
	return deleteItems(&list.Elements, &list.AfterExtra, unwanted)
}

func deleteItems[T any](items *[]T, padding *hujson.Extra, unwanted func(T) bool) (emptied bool) {
	had := len(*items)
	*items = slices.DeleteFunc(*items, unwanted)
	emptied = had > 0 && len(*items) == 0 && padding.IsStandard()
	if emptied {
		*padding = nil
	}
	return emptied
}
