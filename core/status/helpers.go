package status

import (
	"cmp"
	"slices"
	"strings"
)

// The single steps of the pipeline, for callers that build their own.

// Validate judges one sentence by itself. Code makes no status here.
func Validate(sentence string, c Config) Decision {
	s := (&splitter{config: c}).classify(strings.TrimSpace(sentence))
	s.narrated = s.kind == codeLine
	d := s.judge(c)
	d.Reason = cmp.Or(d.Reason, TooShort)
	return d
}

// unlimited accepts an action of any length.
var unlimited = Config{MaxLength: maxSegment}

// ToGerund rewrites a sentence that announces an action as a status of any length:
// "We need to optimize this" gives "Optimizing this". It returns other text unchanged.
func ToGerund(sentence string) string { return cmp.Or(Validate(sentence, unlimited).Status, sentence) }

// IsFiller reports whether a sentence announces only thought, or nothing in particular.
func IsFiller(sentence string) bool { return Validate(sentence, unlimited).Reason == StartsWithFiller }

// IsNegativeInstruction reports whether a sentence says what not to do.
func IsNegativeInstruction(sentence string) bool {
	return Validate(sentence, unlimited).Reason == NegativeInstruction
}

// IsStateSentence reports whether a sentence describes rather than acts.
func IsStateSentence(sentence string) bool {
	return Validate(sentence, unlimited).Reason == StateSentence
}

// StripPrefix drops a sentence's list or heading marker and its lead-ins ("Okay, now").
func StripPrefix(sentence string) string {
	sentence = strings.TrimSpace(sentence)
	sentence = strings.TrimLeft(sentence[listMarker(sentence):], "# ")
	ws := appendWords(nil, sentence)
	for _, w := range ws[:ws.skipLeadIns(0)] {
		_, sentence, _ = strings.Cut(sentence, w.text)
		sentence = strings.TrimLeft(sentence, "*_,.:;!?—–- \t\r\n")
	}
	return sentence
}

// Conjugations returns the gerund of each listed verb that can make a status.
func Conjugations() map[string]string {
	gerunds := map[string]string{}
	for base, e := range lexicon {
		if isLower(base[0]) && e.is(verb) && !e.is(thinking|stative) {
			gerunds[base] = e.gerund
		}
	}
	return gerunds
}

// FillerPhrases returns the verbs and phrases that make no status after "let me" or "I'll".
func FillerPhrases() []string {
	return slices.Concat(strings.Fields(verbClasses[thinking]), splitList(fillers))
}
