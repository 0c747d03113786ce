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
	tail   []passage // the last messages, no more than it takes to fill MaxChars
	chars  int
	wasCut bool
}

// passage is a message as it is sent.
type passage struct {
	*message
	text  string
	chars int
}

func (r *semanticRun) read(m *message) {
	prose := m.prose
	if r.opts.Strip == nil {
		prose = text.Strip(prose, r.opts.JSONThreshold)
	}
	switch prose = maskSecrets(strings.TrimSpace(prose)) + "\n\n"; {
	case m.speaker == transcript.Agent:
		prose = "Assistant: " + prose
	case m.origin != transcript.Unmarked:
		prose = "User: " + prose
	}
	chars := utf8.RuneCountInString(prose)
	r.tail, r.chars = append(r.tail, passage{m, prose, chars}), r.chars+chars
	for r.chars-r.tail[0].chars >= r.opts.MaxChars+len("\n\n") && len(r.tail) > 1 {
		for _, s := range r.tail[0].sentences {
			c := r.tail[0].candidate(s, s.text)
			c.Reason = NotSent
			r.docket.judge(c)
		}
		r.chars, r.wasCut = r.chars-r.tail[0].chars, true
		r.tail[0], r.tail = passage{}, r.tail[1:]
	}
}

// prose returns the last MaxChars characters, and warns if there were more.
func (r *semanticRun) prose() string {
	var all strings.Builder
	for _, p := range r.tail {
		all.WriteString(p.text)
	}
	prose := strings.TrimSuffix(all.String(), "\n\n")
	start := len(prose)
	for n := 0; n < r.opts.MaxChars && start > 0; n++ {
		_, size := utf8.DecodeLastRuneInString(prose[:start])
		start -= size
	}
	if r.wasCut || start > 0 {
		r.docket.warnings = append(r.docket.warnings, fmt.Sprintf("was sent only the last %d characters of the prose (learn.max_chars)", r.opts.MaxChars))
	}
	return prose[start:]
}

// learning is one item of a semantic extractor's reply.
type learning struct {
	Type       Type     `json:"type"`
	Content    string   `json:"content"`
	Confidence *float64 `json:"confidence"`
}

// judge decides on the learning, as a candidate from the place of c.
func (l learning) judge(d *docket, c Candidate) {
	c.Text, c.Type = l.Content, l.Type
	switch {
	case strings.TrimSpace(l.Content) == "":
		d.refuse(c, `it has no "content"`)
	case !l.Type.Valid():
		d.refuse(c, fmt.Sprintf(`its "type" is %q, not pattern, insight or self_knowledge`, excerpt(string(l.Type))))
	case l.Confidence == nil || *l.Confidence < 0 || *l.Confidence > 1:
		d.refuse(c, `it has no "confidence" between 0 and 1`)
	default:
		c.Confidence = *l.Confidence
		d.judge(c)
	}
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
		l.judge(r.docket, likeliestSource(sources, l.Content))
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
