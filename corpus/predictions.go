package corpus

import (
	"errors"
	"fmt"
	"io"
	"path"
	"path/filepath"

	"github.com/thresh/thresh/core/learn"
)

// Prediction is one output of another program: a proposal for the transcript that
// Case names, or the status that the block Block ends on.
type Prediction struct {
	Case       string     `json:"case,omitempty"`
	Block      string     `json:"block,omitempty"`
	Content    string     `json:"content"`
	Type       learn.Type `json:"type,omitempty"`
	Confidence *float64   `json:"confidence,omitempty"` // nil counts as 1
	Line       int        `json:"line,omitempty"`
}

// ReadPredictions reads one [Prediction] a line, each for a case of c. In the file a
// case may also go by its transcript's path. Errors begin with name.
func ReadPredictions(r io.Reader, name string, c *Corpus) ([]Prediction, error) {
	cases, answered := map[string]bool{}, map[string]bool{}
	for _, t := range c.Learn {
		cases[t.Name] = true
	}
	for _, b := range c.Status {
		answered[b.ID] = false
	}
	caseOf := func(p Prediction) string {
		if stem, ok := transcriptName(path.Base(filepath.ToSlash(p.Case))); ok && !cases[p.Case] {
			return stem
		}
		return p.Case
	}
	predictions, err := readLines(r, name, func(p Prediction) error {
		repeated, isBlock := answered[p.Block]
		switch {
		case (p.Case == "") == (p.Block == ""):
			return errors.New(`a prediction needs either "case", a transcript's name, or "block", a status block's id`)
		case p.Case != "" && !cases[caseOf(p)]:
			return fmt.Errorf("%s has no transcript %q", c.Name, p.Case)
		case p.Block != "" && !isBlock:
			return fmt.Errorf("%s has no status block %q", c.Name, p.Block)
		case repeated:
			return fmt.Errorf("block %q has a status already", p.Block)
		case p.Content == "":
			return errors.New(`a prediction needs "content"`)
		case p.Type != "" && !p.Type.Valid():
			return badType(p.Type)
		case p.Confidence != nil && (*p.Confidence < 0 || *p.Confidence > 1):
			return errConfidence
		}
		if isBlock {
			answered[p.Block] = true
		}
		return nil
	})
	for i, p := range predictions {
		predictions[i].Case = caseOf(p)
	}
	return predictions, err
}
