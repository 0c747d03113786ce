package eval

import (
	"fmt"
	"maps"
	"slices"

	"github.com/thresh/thresh/core/learn"
)

// Dimension is a way to cut a job into parts.
type Dimension string

// The dimensions. Status blocks have only an author.
const (
	ByType   Dimension = "type" // a label counts under its type, and garbage under the type it was given
	ByFormat Dimension = "format"
	ByAuthor Dimension = "author"
)

// ParseDimension reads the name of a dimension. Label files call the author "group".
func ParseDimension(name string) (Dimension, error) {
	switch by := Dimension(name); by {
	case ByType, ByFormat, ByAuthor:
		return by, nil
	case "group":
		return ByAuthor, nil
	}
	return "", fmt.Errorf("a corpus is cut by type, format or author, not by %q", name)
}

// Slice is the score of one part of a job.
type Slice struct {
	Name string `json:"name"`
	Score
}

// Slices scores each part of the job, in order of name. What has no value in the
// dimension is in no part.
func (j Job) Slices(by Dimension) []Slice {
	parts := map[string][]Case{}
	for _, c := range j.Cases {
		for name, counts := range c.countsBy(by) {
			parts[name] = append(parts[name], Case{Group: c.Group, Counts: counts})
		}
	}
	delete(parts, "")
	var all []Slice
	for _, name := range slices.Sorted(maps.Keys(parts)) {
		all = append(all, Slice{name, scoreOf(parts[name])})
	}
	return all
}

func (c Case) countsBy(by Dimension) map[string]Counts {
	switch by {
	case ByAuthor:
		return map[string]Counts{c.Group: c.Counts}
	case ByFormat:
		return map[string]Counts{string(c.Format): c.Counts}
	}
	parts := map[string]Counts{}
	add := func(t learn.Type, counts Counts) { parts[string(t)] = parts[string(t)].plus(counts) }
	for _, label := range c.Labels {
		add(label.Type, Counts{Wanted: 1})
		if label.Found {
			add(label.Type, Counts{Found: 1})
		}
	}
	for _, o := range c.Outputs {
		if o.Verdict == Garbage {
			add(o.Type, Counts{Garbage: 1})
		} else if o.Verdict != Found {
			add(o.Type, Counts{Neutral: 1})
		}
	}
	return parts
}
