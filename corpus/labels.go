package corpus

import (
	"errors"
	"fmt"
	"io"

	"github.com/thresh/thresh/core/learn"
	"github.com/thresh/thresh/core/text"
)

// Labels is the content of one label file.
type Labels struct {
	Version   int        `json:"version"`
	Group     string     `json:"group"` // the author: the unit of splits and intervals
	Labeller  string     `json:"labeller,omitempty"`
	Source    Source     `json:"source,omitzero"`
	Learnings []Learning `json:"learnings"` // empty, and not nil, for a transcript with none
}

// Source credits the place that a transcript came from.
type Source struct {
	Repo    string `json:"repo,omitempty"`
	Commit  string `json:"commit,omitempty"`
	Licence string `json:"licence,omitempty"`
}

// Grade says whether an extractor owes a learning.
type Grade string

// The grades.
const (
	Keep Grade = "keep" // it should be found
	Fine Grade = "fine" // proposing it is neither credited nor penalised
)

// Learning is one thing that a transcript teaches, with each place that says it.
type Learning struct {
	ID     string     `json:"id"`
	Type   learn.Type `json:"type"`
	Grade  Grade      `json:"grade"`
	Gist   string     `json:"gist"`
	Quotes []Quote    `json:"quotes"`
}

// Quote is a learning in the transcript's own words.
type Quote struct {
	Line int    `json:"line"` // from 1
	Text string `json:"text"`
}

// ReadLabels reads and validates a label file. Errors begin with name.
func ReadLabels(r io.Reader, name string) (Labels, error) {
	data, err := text.ReadAll(r, name, maxLabelsMiB)
	if err != nil {
		return Labels{}, err
	}
	var labels Labels
	if err := decode(data, name, 1, &labels); err != nil {
		return Labels{}, err
	}
	if err := labels.validate(); err != nil {
		return Labels{}, fmt.Errorf("%s: %w", name, err)
	}
	return labels, nil
}

var errNoVersion = fmt.Errorf(`it needs "version": %d`, Version)

func (l Labels) validate() error {
	switch {
	case l.Version < 1:
		return errNoVersion
	case l.Group == "":
		return errors.New(`it needs a "group", such as its author's name`)
	case l.Learnings == nil:
		return errors.New(`it needs "learnings", which is [] for a transcript with none`)
	}
	seen := map[string]bool{}
	for i, learning := range l.Learnings {
		err := learning.validate()
		if err == nil && seen[learning.ID] {
			err = errors.New("its id is taken; a restatement is one more quote of the same learning")
		}
		if err != nil {
			return fmt.Errorf("learning %d (%q): %w", i+1, learning.ID, err)
		}
		seen[learning.ID] = true
	}
	return nil
}

func (l Learning) validate() error {
	switch {
	case l.ID == "":
		return errors.New(`it needs an "id"`)
	case !l.Type.Valid():
		return badType(l.Type)
	case l.Grade != Keep && l.Grade != Fine:
		return fmt.Errorf("grade %q is not keep or fine", l.Grade)
	case !hasWords(l.Gist):
		return errors.New(`it needs a "gist" with words in it`)
	}
	for i, quote := range l.Quotes {
		if quote.Line < 1 || !hasWords(quote.Text) {
			return fmt.Errorf(`quote %d needs a "line", counted from 1, and a "text" with words in it`, i+1)
		}
	}
	return nil
}

func badType(t learn.Type) error {
	return fmt.Errorf("type %q is not pattern, insight or self_knowledge", t)
}

func hasWords(s string) bool { return len(text.Words(s)) > 0 }
