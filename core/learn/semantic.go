package learn

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/thresh/thresh/core/text"
	"github.com/thresh/thresh/core/transcript"
)

// Semantic returns an extractor that speaks ACR's contract through a function. call
// gets the end of the transcript's stripped prose, with secrets masked, and returns
//
//	{"ok": true, "learnings": [{"type": "insight", "content": "…", "confidence": 0.9}]}
//
// An error, a malformed reply and {"ok": false, "error": "…"} are failures; an
// empty list is silence.
func Semantic(name string, call func(ctx context.Context, prose string, threshold float64) (reply []byte, err error)) Extractor {
	return &semantic{name, call}
}

type semantic struct {
	name string
	call func(context.Context, string, float64) ([]byte, error)
}

func (s *semantic) Name() string { return s.name }
func (*semantic) Method() Method { return MethodSemantic }

func (s *semantic) start(opts Options, d *docket) extraction {
	return &semanticRun{semantic: s, opts: opts, docket: d}
}

type semanticRun struct {
	*semantic
	opts   Options
	docket *docket
	tail   []*message // the last messages, no more than it takes to fill MaxChars
	bytes  int
}

func (r *semanticRun) read(m *message) {
	r.tail, r.bytes = append(r.tail, m), r.bytes+len(m.prose)
	for len(r.tail) > 1 && r.bytes-len(r.tail[0].prose) >= r.opts.MaxChars*utf8.UTFMax {
		r.bytes -= len(r.tail[0].prose)
		r.tail[0], r.tail = nil, r.tail[1:]
	}
}

func (r *semanticRun) prose() string {
	var all strings.Builder
	for _, m := range r.tail {
		switch {
		case m.speaker == transcript.Agent:
			all.WriteString("Assistant: ")
		case m.origin != transcript.Unmarked:
			all.WriteString("User: ")
		}
		prose := m.prose
		if r.opts.Strip == nil {
			prose = text.Strip(prose, r.opts.JSONThreshold)
		}
		all.WriteString(maskSecrets(strings.TrimSpace(prose)) + "\n\n")
	}
	prose := strings.TrimSuffix(all.String(), "\n\n")
	start := len(prose)
	for n := 0; n < r.opts.MaxChars && start > 0; n++ {
		_, size := utf8.DecodeLastRuneInString(prose[:start])
		start -= size
	}
	return prose[start:]
}

// learning is one item of a semantic extractor's reply.
type learning struct {
	Type       Type     `json:"type"`
	Content    string   `json:"content"`
	Confidence *float64 `json:"confidence"`
}

// into completes c with the learning, or with the reason that it is not one.
func (l learning) into(c Candidate) Candidate {
	c.Text, c.Type = l.Content, l.Type
	if strings.TrimSpace(l.Content) == "" || !l.Type.Valid() || l.Confidence == nil || *l.Confidence < 0 || *l.Confidence > 1 {
		c.Reason = Invalid
	} else {
		c.Confidence = *l.Confidence
	}
	return c
}

func (r *semanticRun) finish(ctx context.Context) error {
	prose := r.prose()
	if prose == "" {
		return nil
	}
	var learnings []learning
	err := exchange(ctx, r.opts, request{
		extractor: r.name,
		input:     strconv.FormatFloat(r.opts.Threshold, 'g', -1, 64) + "\n" + prose,
		send:      func(ctx context.Context) ([]byte, error) { return r.call(ctx, prose, r.opts.Threshold) },
		parse: func(reply []byte) (err error) {
			learnings, err = parseACR(reply)
			return err
		},
	})
	if err != nil {
		return err
	}
	sources := r.sources()
	for _, l := range learnings {
		r.docket.judge(l.into(likeliestSource(sources, l.Content)))
	}
	return nil
}

// maxLearnings bounds one reply; each learning is compared with every sentence sent.
const maxLearnings = 4 * maxProposals

func parseACR(reply []byte) ([]learning, error) {
	var parsed struct {
		OK        *bool      `json:"ok"`
		Error     string     `json:"error"`
		Learnings []learning `json:"learnings"`
	}
	switch err := json.Unmarshal(reply, &parsed); {
	case err != nil:
		return nil, fmt.Errorf("malformed reply %q: %w", excerpt(string(reply)), err)
	case parsed.OK == nil:
		return nil, errors.New(`malformed reply: it has no "ok"`)
	case !*parsed.OK:
		return nil, fmt.Errorf("it reported a failure: %s", excerpt(parsed.Error))
	case parsed.Learnings == nil:
		return nil, errors.New(`malformed reply: it has no list of "learnings"`)
	case len(parsed.Learnings) > maxLearnings:
		return nil, fmt.Errorf("the reply has more than the limit of %d learnings", maxLearnings)
	}
	return parsed.Learnings, nil
}

// excerpt makes another program's words fit for an error message.
func excerpt(s string) string {
	return text.Printable(text.Truncate(maskSecrets(strings.TrimSpace(s)), 200))
}

// source is a sentence that a learning may have come from.
type source struct {
	claim Claim
	place Candidate
}

func (r *semanticRun) sources() []source {
	var sources []source
	for _, m := range r.tail {
		for _, s := range m.sentences {
			sources = append(sources, source{ClaimOf(s.text), m.candidate(s, "")})
		}
	}
	return sources
}

// likeliestSource returns the place of the sentence that has most of content's
// words, since the contract returns none. With under half of them it is unknown.
func likeliestSource(sources []source, content string) Candidate {
	said := ClaimOf(text.Truncate(content, MaxContent))
	var best Candidate
	bestShare := 0.49
	for _, s := range sources {
		if share := said.overlap(s.claim); share > bestShare {
			best, bestShare = s.place, share
		}
	}
	return best
}
