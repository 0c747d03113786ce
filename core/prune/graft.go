package prune

import (
	"bytes"
	"iter"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/thresh/thresh/core/internal/jsonscan"
)

// A side file holds whole lines. This file finds the single values, by walking a
// pruned line and its original side by side.

// placeholders yields the entry id and the length of each string that has the form of
// a placeholder, also inside strings that hold JSON.
func placeholders(root jsonscan.Value) iter.Seq2[string, int] {
	return func(yield func(string, int) bool) {
		for v := range root.Strings() {
			if !bytes.Contains(v.Spelling(), []byte(markerOpen)) {
				continue
			}
			text := v.Text()
			texts := []string{text}
			if inner, _, err := new(jsonscan.Index).Parse([]byte(text), 0); err == nil {
				for v := range inner.Strings() {
					texts = append(texts, v.Text())
				}
			}
			for _, text := range texts {
				if id, ok := placeholderID(text); ok && !yield(id, len(text)) {
					return
				}
			}
		}
	}
}

func placeholderID(text string) (id string, ok bool) {
	at := strings.LastIndex(text, markerOpen)
	if at < 0 || at > 0 && !strings.HasSuffix(text[:at], ellipsis) {
		return "", false
	}
	return strings.CutSuffix(text[at+len(markerOpen):], markerClose)
}

// swap is a value of a pruned line, and what stood in its place.
type swap struct {
	pointer          string
	pruned, original jsonscan.Value // the original is absent if the lines do not correspond
}

// swaps returns the values that were pruned from a line, in order, or none if original is
// another entry's.
func swaps(line, original []byte, entryID string) []swap {
	w := walker{marker: markerFor(entryID)}
	w.walk(parseLine(new(jsonscan.Index), line), parseLine(new(jsonscan.Index), original))
	if w.isForeign {
		return nil
	}
	return w.found
}

type walker struct {
	marker    string
	path      []string
	found     []swap
	isForeign bool
}

// identities are members that no rewriting changes. An entry's id does not tell enough,
// since every transcript has a line 7.
var identities = []string{"id", "call_id", "tool_call_id", "tool_use_id", "toolCallId", "encrypted_content"}

var pointerEscapes = strings.NewReplacer("~", "~0", "/", "~1")

func (w *walker) walk(pruned, original jsonscan.Value) {
	isStandIn := pruned.Get("text").Text() == w.marker && original.IsObject() && !original.Get("text").Exists()
	if isStandIn || pruned.IsString() && strings.Contains(pruned.Text(), w.marker) && pruned.Text() != original.Text() {
		w.found = append(w.found, swap{strings.Join(w.path, ""), pruned, original})
		return
	}
	for _, name := range identities {
		if now, then := pruned.Get(name), original.Get(name); now.IsString() && then.IsString() && now.Text() != then.Text() {
			// A tool's input may have a member of such a name, and have had it pruned.
			w.isForeign = w.isForeign || !strings.Contains(now.Text(), w.marker)
		}
	}
	descend := func(step string, pruned, original jsonscan.Value) {
		if bytes.Contains(pruned.Raw(), []byte(markerOpen)) {
			w.path = append(w.path, "/"+pointerEscapes.Replace(step))
			w.walk(pruned, original)
			w.path = w.path[:len(w.path)-1]
		}
	}
	members := maps.Collect(original.Members())
	for name, member := range pruned.Members() {
		descend(name, member, members[name])
	}
	items := slices.Collect(original.Items())
	for i, item := range slices.Collect(pruned.Items()) {
		if i >= len(items) {
			items = append(items, jsonscan.Value{})
		}
		descend(strconv.Itoa(i), item, items[i])
	}
}

// graft puts the values of original back into a line that was rewritten after it was
// pruned, and keeps the other changes. It fails unless every placeholder finds its value.
func graft(line, original []byte, entryID string) (restored []byte, ok bool) {
	var edits []edit
	growth := 0
	for _, s := range swaps(line, original, entryID) {
		preview, _, _ := strings.Cut(s.pruned.Text(), markerOpen)
		if s.pruned.IsString() && (!s.original.IsString() || !strings.HasPrefix(s.original.Text(), strings.TrimSuffix(preview, ellipsis))) {
			return nil, false
		}
		e := edit{insert: string(s.original.Raw())}
		e.Start, e.End = s.pruned.Span()
		edits, growth = append(edits, e), growth-e.bytesSaved()
	}
	// Spaces that padded the line give way to the values again.
	var padding edit
	_, padding.Start = parseLine(new(jsonscan.Index), line).Span()
	spaces := len(line[padding.Start:]) - len(bytes.TrimLeft(line[padding.Start:], " "))
	padding.End = padding.Start + max(0, min(spaces, growth))
	return splice(nil, line, append(edits, padding)), len(edits) > 0
}
