package learn

import (
	"cmp"
	"context"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/thresh/thresh/core/text"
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
	run := newScoring(c.scorer, d)
	run.use = func(s scored) {
		if d.wants(s.confidence) {
			d.judge(run.candidate(s))
		}
	}
	return run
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

func newScoring(weights *scorer, d *docket) *scoring {
	return &scoring{scorer: weights, docket: d, analyser: analyser{tokenizer: tokenizer{book: lexicon()}}}
}

// maxReplies is how many of the agent's messages count as its answer to the person.
const maxReplies = 3

func (s *scoring) read(m *message) {
	a := s.analyser.analyse(m)
	if m.speaker != transcript.Agent {
		s.flush()
		s.waiting, s.replies = a, 0
		return
	}
	if s.waiting != nil {
		s.waiting.answeredBy(a)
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
	for i, statement := range a.statements {
		if !statement.isSentence {
			c := a.candidate(statement.sentence, statement.text)
			c.Reason = NotSentence
			s.docket.judge(c)
			continue
		}
		result := scored{message: a.message, sentence: statement.sentence, features: statement.features}
		result.features.addAll(a.shared)
		if i > 0 {
			result.before = a.statements[i-1].text
		}
		result.weights = s.scorer.weightsFor(a.message, result.features)
		// Rounding keeps results the same on processors that fuse arithmetic differently.
		result.confidence = math.Round(1e4/(1+math.Exp(-result.weights.logOdds(result.features)))) / 1e4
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

// leansOnBefore reports a sentence whose "it" or "that" means nothing without the one before it.
func (s scored) leansOnBefore() bool {
	return !s.sentence.startsLine && strings.HasSuffix(s.before, ".") && s.features.has(lexicon().context.leans)
}

func (s *scoring) candidate(result scored) Candidate {
	c := result.message.candidate(result.sentence, reword(result.sentence.text))
	c.Type, c.Confidence = typeOf(result.weights == &s.scorer.agent, result.features), result.confidence
	switch length := utf8.RuneCountInString(c.Text); {
	case length > MaxContent && !HasSecret(c.Text):
		c.Text = reword(s.fromThePoint(c.Text, result.weights))
	case result.leansOnBefore() && length+len(result.before) < MaxContent && !HasSecret(result.before):
		c.Text = reword(result.before) + " " + withoutMarkup(result.sentence.text)
	}
	if !s.docket.explain {
		return c
	}
	for f := range result.features.all() {
		if result.weights.applies.has(f) {
			c.Features = append(c.Features, Feature{lexicon().features[f], result.weights.of[f]})
		}
	}
	slices.SortStableFunc(c.Features, func(a, b Feature) int { return cmp.Compare(math.Abs(b.Weight), math.Abs(a.Weight)) })
	return c
}

// fromThePoint drops the opening clauses of a long sentence where truncation would
// keep them and cut off the evidence.
func (s *scoring) fromThePoint(sentence string, weights *speakerWeights) string {
	const worthMoving = 1.0 // in log-odds
	evidenceFrom := func(start int) (sum float64) {
		for f := range s.analyser.formOf(text.Truncate(sentence[start:], MaxContent)).all() {
			sum += max(0, weights.of[f])
		}
		return sum
	}
	best, bar := 0, evidenceFrom(0)+worthMoving
	for _, start := range clauseStarts(sentence) {
		if evidence := evidenceFrom(start); evidence > bar {
			best, bar = start, evidence
		}
	}
	return sentence[best:]
}
