package learn

import (
	"strings"
	"sync"

	"github.com/thresh/thresh/core/transcript"
)

// analysis is a message with the features of each sentence.
type analysis struct {
	*message
	each   []sentenceFeatures
	shared featureSet // of the message as a whole
	any    featureSet // of at least one sentence
}

type sentenceFeatures struct {
	own        featureSet
	isSentence bool
}

type analyser struct{ tokenizer tokenizer }

var named = sync.OnceValue(func() map[string]feature {
	m := map[string]feature{}
	for i, name := range lexicon().features {
		m[name] = feature(i)
	}
	return m
})

func ft(name string) feature {
	f, ok := named()[name]
	if !ok {
		panic(name)
	}
	return f
}

func (an *analyser) analyse(m *message, _ *analysis) *analysis {
	book := lexicon()
	an.tokenizer.book = book
	a := &analysis{message: m, each: make([]sentenceFeatures, len(m.sentences))}
	listed, headings := false, 0
	for i, s := range m.sentences {
		text := withoutMarkup(s.text)
		if s.startsLine {
			marker, _, _ := strings.Cut(s.text, " ")
			listed = isListMarker(marker)
		}
		heading := s.startsLine && strings.HasPrefix(s.text, "##") || strings.HasPrefix(s.text, "# ")
		if heading {
			headings++
		}
		tokens := an.tokenizer.split(text)
		words := an.tokenizer.words
		own := book.match(tokens)
		own.addIf(listed, ft("list_item"))
		own.addIf(s.text[0] == '>', ft("quoted"))
		own.addIf(words <= 4, ft("very_short"))
		own.addIf(words <= 8, ft("short"))
		own.addIf(words > 32, ft("long"))
		own.addIf(i == 0, ft("first"))
		own.addIf(strings.HasSuffix(text, ":"), ft("ends_in_colon"))
		own.addIf(text != "" && isWordRune(rune(text[len(text)-1])), ft("unpunctuated"))
		a.each[i] = sentenceFeatures{own, words >= 3 && !heading && s.text[0] != '|'}
		a.any.addAll(own)
	}
	a.shared.add(ft("base"))
	a.shared.addIf(headings > 0, ft("document"))
	a.shared.addIf(len(m.prose) > 1200, ft("long_message"))
	a.shared.addIf(len(m.prose) > 2500, ft("very_long_message"))
	a.shared.addIf(len(m.sentences) <= 3, ft("brief_message"))
	a.shared.addIf(m.before.failures > 0, ft("after_failure"))
	a.shared.addIf(m.before.interrupted || m.origin == transcript.Rejection || m.origin == transcript.Queued, ft("interrupts"))
	return a
}

func (a *analysis) answeredBy(reply *analysis, _ bool) {
	a.shared.addIf(reply.before.savedRule, ft("rule_saved"))
	a.shared.addIf(reply.any.has(ft("acknowledges")), ft("acknowledged"))
}

func (a *analysis) featuresOf(i int) featureSet {
	set := a.each[i].own
	set.addAll(a.shared)
	return lexicon().combined(set)
}

func typeOf(speaker transcript.Speaker, _ featureSet) Type {
	if speaker == transcript.Agent {
		return Insight
	}
	return Pattern
}
