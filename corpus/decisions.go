package corpus

import (
	"errors"
	"fmt"
	"io"

	"github.com/thresh/thresh/core/learn"
)

// Decision is a person's verdict on one proposal, without its text. Decisions cover
// only what was proposed, so they measure precision and not recall.
type Decision struct {
	Version    int          `json:"version"`
	Type       learn.Type   `json:"type"`
	Method     learn.Method `json:"method"`
	Confidence float64      `json:"confidence"`
	Status     learn.Status `json:"status"` // accepted or rejected
}

var errConfidence = errors.New("confidence must be between 0 and 1")

// ReadDecisions reads one [Decision] a line. Errors begin with name.
func ReadDecisions(r io.Reader, name string) ([]Decision, error) {
	return readLines(r, name, func(d Decision) error {
		switch {
		case d.Version < 1:
			return errNoVersion
		case d.Status != learn.Accepted && d.Status != learn.Rejected:
			return fmt.Errorf("status %q is not accepted or rejected", d.Status)
		case d.Confidence < 0 || d.Confidence > 1:
			return errConfidence
		}
		return nil
	})
}
