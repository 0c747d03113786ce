package eval

import (
	"context"
	"encoding/json"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/thresh/thresh/core/learn"
	"github.com/thresh/thresh/core/text"
	"github.com/thresh/thresh/corpus"
)

// Variant is the score of one extractor in one form of the pipeline.
type Variant struct {
	Extractor string `json:"extractor"`
	Pipeline  string `json:"pipeline"`
	Score
}

var (
	fencePattern      = regexp.MustCompile("(?ms)^```.*?^```")
	listingPattern    = regexp.MustCompile(`(?m)^\s*\d+[→│|]\s*.*$`)
	toolPattern       = regexp.MustCompile(`(?s)<` + toolTags + `.*?</` + toolTags + `>`)
	jsonPattern       = regexp.MustCompile(`\{[^{}]*(?:\{[^{}]*\}[^{}]*)*\}`)
	blankLinesPattern = regexp.MustCompile(`\n{3,}`)
)

const toolTags = `(?:antml:invoke|tool_result|function_results)`

// RegexpStrip strips a message with five regular expressions. It is the baseline that
// [text.Strip] is measured against, and too slow and too inexact for any other use.
func RegexpStrip(message string) string {
	const placeholder = " [...] "
	message = fencePattern.ReplaceAllLiteralString(message, placeholder)
	message = listingPattern.ReplaceAllLiteralString(message, "")
	message = toolPattern.ReplaceAllLiteralString(message, placeholder)
	message = jsonPattern.ReplaceAllStringFunc(message, func(object string) string {
		if utf8.RuneCountInString(object) > text.DefaultJSONThreshold {
			return placeholder
		}
		return object
	})
	return blankLinesPattern.ReplaceAllLiteralString(message, "\n\n")
}

// pipelines adds the defences against garbage one at a time.
var pipelines = []struct {
	name       string
	strip      func(string) string
	anySpeaker bool
}{
	{"no strip", func(message string) string { return message }, true},
	{"regular expressions", RegexpStrip, true},
	{"scanner", nil, true},
	{"scanner and speakers", nil, false},
}

// ablate measures phrases, and the chosen extractor too unless running it four more
// times would cost the user a model's time.
func ablate(ctx context.Context, transcripts []corpus.Transcript, opts Options) []Variant {
	opts = opts.withLearn(func(o *learn.Options) { o.Explain, o.Recordings = false, nil })
	using := func(extractor learn.Extractor) Options {
		plain := opts.withLearn(func(o *learn.Options) { o.Extractor, o.MaxChars = extractor, wholeTranscript })
		plain.Folds = nil
		return plain
	}
	phrases := using(learn.Phrases())
	subjects := []Options{phrases}
	if chosen := opts.Learn.Extractor; chosen.Method() == learn.MethodBuiltIn && chosen.Name() != learn.Phrases().Name() {
		subjects = append(subjects, opts)
	}
	var variants []Variant
	for _, subject := range subjects {
		for _, p := range pipelines {
			weakened := subject.withLearn(func(o *learn.Options) { o.Strip, o.AnySpeaker = p.strip, p.anySpeaker })
			variants = append(variants, Variant{subject.Learn.Extractor.Name(), p.name, scoreOf(learnCases(ctx, transcripts, weakened))})
		}
	}

	const scripted = "scripted"
	silent := learnCases(ctx, transcripts, using(learn.Semantic(scripted, scriptedReply)))
	fallingBack := learnCases(ctx, transcripts, phrases)
	for i, c := range silent {
		if len(c.Outputs) > 0 {
			fallingBack[i] = c
		}
	}
	return append(variants,
		Variant{scripted, "phrases when it is silent", scoreOf(fallingBack)},
		Variant{scripted, "silence accepted", scoreOf(silent)},
	)
}

// scriptedReply stands in for a semantic extractor that is careful and often silent.
// It sees no labels: it returns the person's sentences that open like a rule.
func scriptedReply(_ context.Context, prose string, _ float64) ([]byte, error) {
	type learning struct {
		Type       learn.Type `json:"type"`
		Content    string     `json:"content"`
		Confidence float64    `json:"confidence"`
	}
	reply := struct {
		OK        bool       `json:"ok"`
		Learnings []learning `json:"learnings"`
	}{true, []learning{}}
	openings := []string{"always ", "never ", "from now on", "going forward", "i prefer "}
	for paragraph := range strings.SplitSeq(prose, "\n\n") {
		said, byPerson := strings.CutPrefix(paragraph, "User: ")
		if !byPerson {
			continue
		}
		for _, sentence := range text.Sentences(said) {
			if slices.ContainsFunc(openings, func(o string) bool { return strings.HasPrefix(strings.ToLower(sentence), o) }) {
				reply.Learnings = append(reply.Learnings, learning{learn.Pattern, sentence, 1})
			}
		}
	}
	return json.Marshal(reply)
}
