package learn

import (
	"bytes"
	_ "embed"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"slices"

	"github.com/thresh/thresh/core/text"
	"github.com/thresh/thresh/core/transcript"
)

// Weights are what [Cues] has been fitted to: for each speaker, the log-odds that
// each named feature adds. They hold no text from any transcript.
type Weights struct {
	Version  int    `json:"version"`
	FittedOn string `json:"fitted_on,omitempty"` // the hash of the corpus
	// Shortlist is the confidence from which [LLM] shows a sentence to the model.
	Shortlist float64            `json:"shortlist"`
	Person    map[string]float64 `json:"person"`
	Agent     map[string]float64 `json:"agent"`
}

const (
	weightsVersion = 1
	maxWeightsMiB  = 1
)

//go:embed weights.json
var embeddedWeights []byte

// DefaultWeights returns the weights that thresh comes with.
func DefaultWeights() *Weights {
	weights, err := ReadWeights(bytes.NewReader(embeddedWeights), "weights.json")
	if err != nil {
		panic(err)
	}
	return weights
}

// PriorWeights returns what each feature is presumed to weigh before any fitting.
// Fitting starts there, and stays near where the labels say little.
func PriorWeights() *Weights {
	prior := lexicon().prior
	return &Weights{Version: weightsVersion, Person: maps.Clone(prior.Person), Agent: maps.Clone(prior.Agent)}
}

// ReadWeights reads weights from JSON. A feature that they lack weighs nothing,
// and one that this thresh lacks is ignored, so a file outlives changes to the cues.
// Errors begin with name.
func ReadWeights(r io.Reader, name string) (*Weights, error) {
	data, err := text.ReadAll(r, name, maxWeightsMiB)
	if err != nil {
		return nil, err
	}
	var weights Weights
	switch err := json.Unmarshal(data, &weights); {
	case err != nil:
		return nil, fmt.Errorf("%s: not a weights file: %w", name, err)
	case weights.Version != weightsVersion:
		return nil, fmt.Errorf("%s: weights of version %d, but this thresh reads version %d", name, weights.Version, weightsVersion)
	case len(weights.Person) == 0 || len(weights.Agent) == 0:
		return nil, fmt.Errorf(`%s: weights need both "person" and "agent"`, name)
	}
	return &weights, nil
}

// scorer is [Weights] by feature number.
type scorer struct {
	person, agent speakerWeights
	shortlist     float64
}

type speakerWeights struct {
	applies featureSet
	of      [256]float64
}

func newScorer(weights *Weights) *scorer {
	if weights == nil {
		weights = DefaultWeights()
	}
	book := lexicon()
	number := func(weights, prior map[string]float64) (numbered speakerWeights) {
		for name := range prior {
			f := feature(slices.Index(book.features, name))
			numbered.applies.add(f)
			numbered.of[f] = weights[name]
		}
		return numbered
	}
	return &scorer{number(weights.Person, book.prior.Person), number(weights.Agent, book.prior.Agent), weights.Shortlist}
}

// weightsFor returns the weights of the message's speaker. Text that names none is
// read as whichever it fits better.
func (s *scorer) weightsFor(m *message, features featureSet) *speakerWeights {
	if m.speaker == transcript.Agent || m.origin == transcript.Unmarked && s.agent.logOdds(features) > s.person.logOdds(features) {
		return &s.agent
	}
	return &s.person
}

func (w *speakerWeights) logOdds(features featureSet) (sum float64) {
	for f := range features.all() {
		sum += w.of[f]
	}
	return sum
}
