package status

import (
	"strings"
	"unicode"
)

// action is a place in a sentence where the agent says what it does.
type action struct {
	verb   int    // index of the verb; -1 where there is no action
	gerund string // the verb's -ing form
	reason Reason // how the action was announced, or why there is none
}

func none(reason Reason) action { return action{verb: -1, reason: reason} }

// commitment reads an opening in the first person at i: "let me also", "I'll need
// to", "we are". Its reason is empty if there is no such opening.
func (ws words) commitment(i int) action {
	opener := ws.find(i, invitation|subject)
	reason := Intention
	switch {
	case opener != nil:
		i += 1 + len(opener.rest)
	case ws.match(i, modal) > 1 && i == ws.skipLeadIns(0): // "Need to run the tests."
		opener = unknown
	default:
		return none("")
	}
	if opener.is(invitation) {
		reason = Invitation
	}
	wantBase, wantGerund := opener.is(invitation|modal), opener.is(being)
	for {
		if i = ws.skipLeadIns(i); i >= len(ws) {
			return none("")
		}
		switch modalWords, bridgeWords := ws.match(i, modal), ws.match(i, bridge); {
		case ws.match(i, negation) > 0:
			return none(NegativeInstruction)
		case ws[i].is(hedge):
			return none(Hypothetical)
		case modalWords > 0:
			i, wantBase, wantGerund = i+modalWords, true, false
		case bridgeWords > 0 && wantBase && ws.verbFollows(i+bridgeWords):
			i += bridgeWords
		case ws[i].is(being):
			i, wantBase, wantGerund = i+1, false, true
		case !wantBase && !wantGerund:
			return none("")
		default:
			return ws.mainVerb(i, wantBase, reason)
		}
	}
}

// verbFollows reports whether a verb comes at i, after any lead-ins.
func (ws words) verbFollows(i int) bool {
	i = ws.skipLeadIns(i)
	return i < len(ws) && ws.conjugate(i) != ""
}

// mainVerb reads the verb at i, which is a base form or else a gerund.
func (ws words) mainVerb(i int, isBase bool, reason Reason) action {
	if n := ws.match(i, aspect); n > 0 && ws[i+n-1].stop == 0 {
		if next := ws.skipLeadIns(i + n); next < len(ws) && ws.isGerund(next) {
			i, isBase = next, false
		}
	}
	a := action{verb: i, reason: reason}
	switch {
	case ws.match(i, filler) > 0, ws[i].is(thinking):
		return ws.nextAction(i, reason)
	case ws[i].is(stative | notGerund):
		return none(StateSentence)
	case isBase:
		if a.gerund = ws.conjugate(i); a.gerund == "" {
			return none(UnknownVerb)
		}
	case ws.isGerund(i):
		a.gerund = ws[i].text
	default:
		return none(StateSentence)
	}
	return a
}

// nextAction looks past a verb that makes no status: "look at it and then fix the test".
func (ws words) nextAction(i int, reason Reason) action {
	for ; i < len(ws) && !ws[i].is(finite) && (ws[i].stop == 0 || ws[i].stop == ','); i++ {
		if next := ws.joinedVerb(i); next > 0 && ws.takesObject(next) && ws[i].entry != wordOr {
			return ws.mainVerb(next, true, reason)
		}
	}
	return none(StartsWithFiller)
}

// joinedVerb returns the index of the verb after an "and", "or" or "then" at i, or 0.
func (ws words) joinedVerb(i int) int {
	if !ws[i].is(conjunction) {
		return 0
	}
	next := ws.skipLeadIns(i + 1)
	if next < len(ws) && (ws[next].is(verb) || ws[next].entry == unknown && derivedGerund(ws[next].text) != "") {
		return next
	}
	return 0
}

// takesObject reports whether the listed word at i is surely a verb, and not the noun spelt like it.
func (ws words) takesObject(i int) bool {
	return !ws[i].is(nounLike) || ws[i].stop == 0 && i+1 < len(ws) && ws[i+1].is(article|determiner|pronoun|questionWord)
}

// conjugate returns the gerund of the word at i, which stands where a verb should, or "".
func (ws words) conjugate(i int) string {
	w := ws[i]
	if w.is(verb) || w.class != 0 || w.literal {
		return w.gerund
	}
	if derived := derivedGerund(w.text); derived != "" {
		return derived
	}
	// An adverb would have a verb after it. A verb has the start of its object.
	if w.stop == 0 && i+1 < len(ws) && (!ws[i+1].is(verb) || ws[i+1].is(preposition)) && !ws[i+1].is(conjunction|finite|being) {
		return guessGerund(w.text)
	}
	return ""
}

// isGerund reports whether the word at i is a listed gerund, or looks like one and has an object.
func (ws words) isGerund(i int) bool {
	w := ws[i]
	if w.class != 0 || w.literal {
		return w.is(gerund)
	}
	stem, ok := strings.CutSuffix(w.text, "ing")
	if !ok || len(stem) < 3 || !isPlainWord(stem[1:]+"ing") || syllables(stem) == 0 || strings.HasSuffix(stem, "th") {
		return false
	}
	if _, last, isCompound := strings.Cut(w.text, "-"); isCompound {
		return lookUp(last).is(gerund)
	}
	return w.stop == 0 && i+1 < len(ws)
}

// bareAction reads a sentence or heading that begins with its verb.
func (ws words) bareAction(isHeading bool) action {
	i := ws.skipLeadIns(0)
	switch {
	case i >= len(ws):
		return none("")
	case ws.isGerund(i) && isHeading:
		return action{i, ws[i].text, Heading}
	case ws.hasSubject(i):
		return none("")
	case ws.isGerund(i) && (ws[i].is(gerund) || ws[i+1].is(article)):
		return ws.mainVerb(i, false, Progress)
	case ws[i].is(verb) && ws.takesObject(i):
		return ws.mainVerb(i, true, Imperative)
	}
	return none("")
}

// hasSubject reports whether the words from i on are a statement rather than an
// action: "Running it twice is slow", "Reading the log, I see why".
func (ws words) hasSubject(i int) bool {
	embedded := false // in a clause that may have a verb of its own
	for ; i < len(ws); i++ {
		w := ws[i]
		switch {
		case !embedded && (w.is(finite|subject) || ws.isThirdPerson(i)):
			return true
		case w.stop == ',' && i+1 < len(ws) && ws[i+1].is(article|determiner|pronoun|subject|finite):
			return true
		case w.stop == '-', w.stop == ';':
			return false
		}
		embedded = embedded || w.is(questionWord|subordinator) || w.entry == wordThat ||
			w.entry == wordSure && ws.match(i+1, preposition) == 0
	}
	return false
}

// isThirdPerson recognises a listed verb with an -s and an object: "turns it".
func (ws words) isThirdPerson(i int) bool {
	stem, ok := strings.CutSuffix(ws[i].text, "s")
	if !ok || ws[i].class != 0 || ws[i].stop != 0 || i+1 == len(ws) || !ws[i+1].is(article|pronoun) {
		return false
	}
	return lookUp(stem).is(verb) || lookUp(strings.TrimSuffix(stem, "e")).is(verb)
}

// startsClause reports whether a clause of the agent's own can begin at i. After
// other words ("says I should", "what I need to") the clause is someone's object.
func (ws words) startsClause(i int) bool {
	if i == ws.skipLeadIns(0) || i == 0 || ws[i].entry == wordLet {
		return true
	}
	before := ws[i-1]
	return before.stop != 0 || before.is(leadIn) || before.literal || !strings.ContainsFunc(before.text, unicode.IsLetter)
}

// isRetracted reports whether the rest of the sentence takes back the action at i,
// or makes it depend on something.
func (ws words) isRetracted(a action) bool {
	asks := false
	for i := a.verb; i < len(ws); i++ {
		w := ws[i]
		switch asks = asks || w.is(inquiring); {
		case w.entry == wordBut && i+2 == len(ws) && ws[i+1].is(negation):
			return true
		case a.reason == Invitation:
		case w.entry == wordIf && !asks, w.stop == '?':
			return true
		}
	}
	return false
}
