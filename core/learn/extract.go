package learn

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/thresh/thresh/core/text"
	"github.com/thresh/thresh/core/transcript"
)

// Extractor finds learnings in the prose of a transcript. One Extractor serves any
// number of concurrent calls of [Extract]. [Semantic] makes one from a function.
type Extractor interface {
	// Name returns the name by which the command line knows the extractor.
	Name() string
	// Method returns the class of the extractor.
	Method() Method
	start(Options, *docket) extraction
}

// extraction is an extractor's work on one transcript.
type extraction interface {
	read(*message)
	finish(context.Context) error
}

// Options are the settings of [Extract]. Start from [DefaultOptions].
type Options struct {
	Extractor Extractor
	// Fallback decides when Extractor fails, and only then: success with nothing
	// found is silence. Without one, a failure is an error.
	Fallback  Extractor
	Threshold float64 // the least confidence of a proposal
	Explain   bool    // keep every decision in Result.Candidates

	Source string    // names the session in proposals; by default its id, or else the file
	Now    time.Time // when the proposals were extracted

	JSONThreshold int           // the length in characters past which JSON is stripped
	MaxChars      int           // how much of the end of the prose a program is sent
	Timeout       time.Duration // for each run of a program or request to a model
	Recordings    *Recordings   // where semantic replies are saved or replayed, or nil

	// Strip and AnySpeaker weaken the pipeline, to measure what its steps buy. Strip
	// replaces the scanner; AnySpeaker takes each text for what its role claims, and
	// reads tool results too.
	Strip      func(message string) string
	AnySpeaker bool
}

// DefaultOptions returns the default settings, with [Cues] and the present time.
func DefaultOptions() Options {
	return Options{
		Extractor:     Cues(nil),
		Threshold:     0.7,
		Now:           time.Now(),
		JSONThreshold: text.DefaultJSONThreshold,
		MaxChars:      50_000,
		Timeout:       30 * time.Second,
	}
}

// Result is what [Extract] found.
type Result struct {
	Proposals     []Proposal  // in the transcript's order
	Candidates    []Candidate // in the transcript's order: the proposed, or with Explain all
	FallbackCause error       // why the fallback extractor decided, or nil
	Warnings      []string    // unreadable lines, prose that was not sent and faulty learnings, each with its file
}

// Extract reads the rest of r and proposes its learnings.
func Extract(ctx context.Context, r *transcript.Reader, opts Options) (Result, error) {
	if opts.Extractor == nil {
		return Result{}, errors.New("learn: no extractor; start from DefaultOptions")
	}
	source := messageSource{opts: opts}
	attempts := []attempt{newAttempt(opts.Extractor, opts, &source.echoes)}
	if opts.Fallback != nil && opts.Extractor.Method() == MethodSemantic {
		// The input may be a pipe, so the fallback reads along in case it is needed.
		attempts = append(attempts, newAttempt(opts.Fallback, opts, &source.echoes))
	}
	err := source.read(ctx, r, func(m *message) {
		for _, a := range attempts {
			a.read(m)
		}
	})
	result := Result{Warnings: source.warnings}
	if err != nil {
		return result, err
	}
	chosen := attempts[0]
	err = chosen.finish(ctx)
	if err != nil && len(attempts) > 1 && ctx.Err() == nil && !errors.Is(err, errRecordings) {
		result.FallbackCause, chosen = err, attempts[1]
		err = chosen.finish(ctx)
	}
	if err != nil {
		return result, fmt.Errorf("%s: %w", r.Name(), err)
	}
	for _, warning := range chosen.docket.warnings {
		result.Warnings = append(result.Warnings, fmt.Sprintf("%s: extractor %s %s", r.Name(), chosen.extractor.Name(), warning))
	}
	result.Candidates = slices.Concat(chosen.docket.decided, source.skipped.decided)
	slices.SortStableFunc(result.Candidates, func(a, b Candidate) int { return cmp.Compare(a.Line, b.Line) })
	session := cmp.Or(opts.Source, r.Session(), fileStem(r.Name()), "unknown-session")
	for _, c := range result.Candidates {
		if c.Reason == Proposed {
			result.Proposals = append(result.Proposals, propose(c, session, chosen.extractor.Method(), opts.Now))
		}
	}
	return result, nil
}

// attempt is one extractor's try at a transcript.
type attempt struct {
	extraction
	extractor Extractor
	docket    *docket
}

func newAttempt(extractor Extractor, opts Options, shown *echoes) attempt {
	d := &docket{threshold: opts.Threshold, explain: opts.Explain, echoes: shown}
	return attempt{extractor.start(opts, d), extractor, d}
}

func (a attempt) finish(ctx context.Context) error {
	if err := a.extraction.finish(ctx); err != nil {
		return fmt.Errorf("extractor %s: %w", a.extractor.Name(), err)
	}
	a.docket.merge()
	return nil
}

func fileStem(name string) string {
	if name == "" || name == "-" || name == "stdin" {
		return ""
	}
	base := strings.TrimSuffix(strings.TrimSuffix(filepath.Base(name), ".gz"), ".zst")
	return strings.TrimSuffix(base, filepath.Ext(base))
}

// propose derives the id from the session and the content, so that runs repeat exactly.
func propose(c Candidate, session string, method Method, now time.Time) Proposal {
	sum := sha256.Sum256([]byte(session + "\x00" + c.Text))
	return Proposal{
		ID: hex.EncodeToString(sum[:6]), Type: c.Type, Content: c.Text, Source: session,
		ExtractedAt: now.UTC().Truncate(time.Millisecond), Status: Pending, Method: method,
		Confidence: c.Confidence, Line: c.Line,
	}
}
