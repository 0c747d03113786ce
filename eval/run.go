package eval

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/thresh/thresh/core/prune"
	"github.com/thresh/thresh/core/status"
	"github.com/thresh/thresh/core/text"
)

const (
	runVersion = 1
	maxRunMiB  = 128
)

// Run is one evaluation, whole: tables, gates and comparisons read nothing else.
type Run struct {
	Version   int       `json:"version"`
	Corpus    string    `json:"corpus"` // its name
	Signature Signature `json:"signature"`
	Settings  Settings  `json:"settings"`
	// InSample says that the weights were fitted on this corpus, so that the figures
	// for learn are better than new transcripts will give.
	InSample bool      `json:"in_sample"`
	Learn    Job       `json:"learn"`
	Status   Job       `json:"status"`
	Prune    *Prune    `json:"prune,omitempty"`
	Ablation []Variant `json:"ablation,omitempty"`

	StatusReplay *StatusReplay `json:"status_replay,omitempty"`
}

// Signature tells whether two figures were measured in the same way.
type Signature struct {
	Thresh   string `json:"thresh,omitempty"` // its version
	Corpus   string `json:"corpus"`           // a hash
	Settings string `json:"settings"`         // a hash
	Seed     int    `json:"seed"`
}

func (s Signature) String() string {
	hashes := fmt.Sprintf("corpus:%s|settings:%s|seed:%d", s.Corpus, s.Settings, s.Seed)
	if s.Thresh == "" {
		return hashes
	}
	return "thresh:" + s.Thresh + "|" + hashes
}

// Settings is what a run was made with. Those of a job that did not run are zero.
type Settings struct {
	Extractor     string  `json:"extractor,omitempty"`
	Threshold     float64 `json:"threshold"`
	JSONThreshold int     `json:"json_threshold,omitempty"`
	MaxChars      int     `json:"max_chars,omitempty"`
	Weights       string  `json:"weights,omitempty"` // a hash
	// CrossValidated says that each author was scored with weights fitted on the others.
	CrossValidated bool            `json:"cross_validated"`
	Status         *status.Config  `json:"status,omitempty"`
	Prune          *prune.Settings `json:"prune,omitempty"`
}

func hashOf[T any](value T) string {
	sum := sha256.New()
	_ = json.NewEncoder(sum).Encode(value) // settings and weights came from JSON, or are valid as it
	return hex.EncodeToString(sum.Sum(nil)[:6])
}

// namedJob is a job with the name that settings and messages know it by.
type namedJob struct {
	name string
	Job
}

func (r *Run) jobs() []namedJob { return []namedJob{{"learn", r.Learn}, {"status", r.Status}} }

// Err lists the cases that could not be run, or is nil. The figures of such a run
// describe its failures as much as its extractor.
func (r *Run) Err() error { return caseErrors(slices.Concat(r.Learn.Cases, r.Status.Cases)) }

func caseErrors(cases []Case) error {
	const shown = 5
	var failures []error
	for _, c := range cases {
		if c.Error != "" {
			failures = append(failures, errors.New(c.Error))
		}
	}
	if more := len(failures) - shown; more > 0 {
		failures = append(failures[:shown], fmt.Errorf("and %d more cases could not be run", more))
	}
	return errors.Join(failures...)
}

// ReadRun reads a run that was saved as JSON. Errors begin with name. The rates are
// derived again from the cases, so that the two cannot disagree.
func ReadRun(r io.Reader, name string) (*Run, error) {
	data, err := text.ReadAll(r, name, maxRunMiB)
	if err != nil {
		return nil, err
	}
	var run Run
	err = json.Unmarshal(data, &run) // a field of another type still leaves the version
	switch {
	case run.Version > runVersion:
		return nil, fmt.Errorf("%s: a run of version %d needs a newer thresh; this one reads version %d", name, run.Version, runVersion)
	case err != nil:
		return nil, fmt.Errorf("%s: not a run from thresh eval --json: %w", name, err)
	case run.Version < 1 || run.Signature.Corpus == "":
		return nil, fmt.Errorf("%s: not a run from thresh eval --json: it has no version or no signature", name)
	}
	for _, job := range []*Job{&run.Learn, &run.Status} {
		for i, c := range job.Cases {
			job.Cases[i] = c.counted()
		}
		*job = jobOf(job.Cases)
	}
	return &run, nil
}
