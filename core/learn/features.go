package learn

import (
	"strings"
	"unicode/utf8"

	"github.com/thresh/thresh/core/transcript"
)

// This file computes the features that cues.txt declares without cues: those of a
// statement's form, of its message, and of the talk around it.

// contextFeatures are their numbers, and those of the cued features that they build on.
type contextFeatures struct {
	base, listItem, quoted, veryShort, short, fullLength, long, endsInColon, unpunctuated, enumerates, closing feature
	document, longMessage, veryLongMessage, briefMessage, interfaceMessage, manySentences                      feature
	afterDiagnosis, afterRule, afterFailure, interrupts, answers, ruleSaved, acknowledged, impersonalMessage   feature

	diagnosis, gotcha, directive, question, featureTalk, acknowledges, ownFault, statesRule, statesFact, leans, firstPerson feature
}

func numberContextFeatures(b *cueBook) contextFeatures {
	f := b.feature
	return contextFeatures{
		base: f("base"), listItem: f("list_item"), quoted: f("quoted"), veryShort: f("very_short"), short: f("short"), long: f("long"),
		fullLength: f("full_length"), endsInColon: f("ends_in_colon"), unpunctuated: f("unpunctuated"), enumerates: f("enumerates"), closing: f("closing"),
		document: f("document"), longMessage: f("long_message"), veryLongMessage: f("very_long_message"), briefMessage: f("brief_message"),
		interfaceMessage: f("interface_message"), manySentences: f("many_sentences"),
		afterDiagnosis: f("after_diagnosis"), afterRule: f("after_rule"), afterFailure: f("after_failure"), interrupts: f("interrupts"),
		answers: f("answers"), ruleSaved: f("rule_saved"), acknowledged: f("acknowledged"),
		diagnosis: f("diagnosis"), gotcha: f("gotcha"), directive: f("directive"), question: f("question"), featureTalk: f("feature_talk"),
		acknowledges: f("acknowledges"), ownFault: f("own_fault"), statesRule: f("states_rule"), statesFact: f("states_fact"), leans: f("leans"),
		impersonalMessage: f("impersonal_message"), firstPerson: f("first_person"),
	}
}

// analysis is a message with the features of its statements.
type analysis struct {
	*message
	statements []statement
	shared     featureSet // of the message as a whole
	any        featureSet // of at least one statement
}

type statement struct {
	sentence
	features   featureSet
	isSentence bool // and not a heading, a table row or a fragment
}

// analyser remembers what the last message means for the next.
type analyser struct {
	tokenizer  tokenizer
	agentAsked bool
}

func (an *analyser) analyse(m *message) *analysis {
	book := an.tokenizer.book
	is := &book.context
	a := &analysis{message: m, statements: make([]statement, 0, len(m.sentences))}
	var previous featureSet
	listed, inQuote, headings, aboutInterface := false, false, 0, 0
	for _, s := range m.sentences {
		if s.startsLine {
			marker, _, _ := strings.Cut(s.text, " ")
			listed, inQuote = isListMarker(marker), false
		}
		isHeading := strings.HasPrefix(s.text, "##") || strings.HasPrefix(s.text, "# ")
		if isHeading {
			headings++
		}
		if s.text[0] == '|' { // a table row says nothing about the sentences around it
			a.statements = append(a.statements, statement{sentence: s})
			continue
		}
		own := an.formOf(withoutMarkup(s.text))
		own.addIf(listed, is.listItem)
		quotes := strings.Count(s.text, `"`)
		own.addIf(s.text[0] == '>' || s.text[0] == '"' && quotes < 3 || inQuote || quotes%2 == 1, is.quoted)
		inQuote = inQuote != (quotes%2 == 1)
		own.addIf(previous.has(is.diagnosis) || previous.has(is.gotcha), is.afterDiagnosis)
		own.addIf(previous.has(is.directive), is.afterRule)
		a.statements = append(a.statements, statement{s, own, an.tokenizer.words >= 3 && !isHeading})
		a.any.addAll(own)
		if previous = own; own.has(is.featureTalk) {
			aboutInterface++
		}
	}
	if n := len(a.statements); n > 1 {
		a.statements[n-1].features.add(is.closing)
	}
	a.shared.add(is.base)
	a.shared.addIf(headings > 0, is.document)
	a.shared.addIf(len(m.prose) > 1200, is.longMessage)
	a.shared.addIf(len(m.prose) > 2500, is.veryLongMessage)
	a.shared.addIf(len(m.sentences) <= 3, is.briefMessage)
	a.shared.addIf(len(m.sentences) > 8, is.manySentences)
	a.shared.addIf(len(m.sentences) > 3 && !a.any.has(is.firstPerson), is.impersonalMessage) // pasted, more often than typed
	a.shared.addIf(aboutInterface > 1 && 4*aboutInterface >= len(a.statements), is.interfaceMessage)
	a.shared.addIf(m.before.failures > 0, is.afterFailure)
	a.shared.addIf(m.before.interrupted || m.origin == transcript.Rejection || m.origin == transcript.Queued, is.interrupts)
	a.shared.addIf(an.agentAsked, is.answers)
	an.agentAsked = m.speaker == transcript.Agent && a.any.has(is.question)
	return a
}

// formOf returns the features of a statement's own words.
func (an *analyser) formOf(words string) featureSet {
	is := &an.tokenizer.book.context
	own := an.tokenizer.book.match(an.tokenizer.split(words))
	last, _ := utf8.DecodeLastRuneInString(words)
	own.addIf(an.tokenizer.words <= 4, is.veryShort)
	own.addIf(an.tokenizer.words <= 8, is.short)
	own.addIf(an.tokenizer.words > 14, is.fullLength)
	own.addIf(an.tokenizer.words > 32, is.long)
	own.addIf(last == ':', is.endsInColon)
	own.addIf(isWordRune(last), is.unpunctuated)
	own.addIf(strings.Count(words, ",") >= 2 && strings.Count(words, ", ")-strings.Count(words, "e.g., ") >= 2, is.enumerates)
	return an.tokenizer.book.combined(own)
}

// answeredBy notes how the agent took the person's message.
func (a *analysis) answeredBy(reply *analysis) {
	is := &lexicon().context
	a.shared.addIf(reply.before.savedRule, is.ruleSaved)
	a.shared.addIf(reply.any.has(is.acknowledges), is.acknowledged)
}

// typeOf names the kind of learning that a statement would be.
func typeOf(byAgent bool, features featureSet) Type {
	is := &lexicon().context
	switch {
	case features.has(is.ownFault):
		return SelfKnowledge
	case byAgent && features.has(is.statesRule), !byAgent && !features.has(is.statesFact):
		return Pattern
	}
	return Insight
}
