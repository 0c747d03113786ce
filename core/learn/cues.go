package learn

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/thresh/thresh/core/transcript"
)

// Cues returns the default extractor: a logistic model over named features of each
// sentence and its surroundings. It needs no network and is deterministic. Its
// confidence estimates the chance that a sentence is a learning. Nil weights mean
// [DefaultWeights].
func Cues(weights *Weights) Extractor { return cues{newScorer(weights)} }

type cues struct{ scorer *scorer }

func (cues) Name() string   { return "cues" }
func (cues) Method() Method { return MethodBuiltIn }

func (c cues) start(_ Options, d *docket) extraction {
	return &scoring{scorer: c.scorer, docket: d, use: func(s scored) {
		if d.wants(s.confidence) {
			d.judge(s.candidate(d.explain))
		}
	}}
}

// scoring scores each message once enough of what follows it is known.
type scoring struct {
	scorer *scorer
	docket *docket
	use    func(scored)

	analyser analyser
	waiting  *analysis // the person's last message, while the agent answers it
	replies  int
}

// maxReplies is how many of the agent's messages count as its answer to the person.
const maxReplies = 3

func (s *scoring) read(m *message) {
	a := s.analyser.analyse(m, s.waiting)
	if m.speaker != transcript.Agent {
		s.flush()
		s.waiting, s.replies = a, 0
		return
	}
	if s.waiting != nil {
		s.waiting.answeredBy(a, s.replies == 0)
		if s.replies++; s.replies == maxReplies {
			s.flush()
		}
	}
	s.score(a)
}

func (s *scoring) flush() {
	if s.waiting != nil {
		s.score(s.waiting)
		s.waiting = nil
	}
}

func (s *scoring) finish(context.Context) error {
	s.flush()
	return nil
}

func (s *scoring) score(a *analysis) {
	weights := &s.scorer.person
	if a.speaker == transcript.Agent {
		weights = &s.scorer.agent
	}
	for i, sentence := range a.sentences {
		if !a.each[i].isSentence {
			if s.docket.explain {
				c := a.candidate(sentence, sentence.text)
				c.Reason = NotSentence
				s.docket.judge(c)
			}
			continue
		}
		result := scored{message: a.message, sentence: sentence, weights: weights, features: a.featuresOf(i)}
		if i > 0 {
			result.before = a.sentences[i-1].text
		}
		logOdds := 0.0
		for f := range result.features.all() {
			logOdds += weights.of[f]
		}
		// Rounding keeps results the same on processors that fuse arithmetic differently.
		result.confidence = math.Round(1e4/(1+math.Exp(-logOdds))) / 1e4
		s.use(result)
	}
}

// scored is a sentence with its confidence.
type scored struct {
	message    *message
	sentence   sentence
	before     string
	features   featureSet
	weights    *speakerWeights
	confidence float64
}

func (s scored) candidate(explain bool) Candidate {
	c := s.message.candidate(s.sentence, reword(s.sentence.text))
	c.Type, c.Confidence = typeOf(s.message.speaker, s.features), s.confidence
	if !explain {
		return c
	}
	for f := range s.features.all() {
		if s.weights.applies.has(f) {
			c.Features = append(c.Features, Feature{lexicon().features[f], 1, s.weights.of[f]})
		}
	}
	slices.SortStableFunc(c.Features, func(a, b Feature) int { return cmp.Compare(math.Abs(b.Weight), math.Abs(a.Weight)) })
	return c
}
