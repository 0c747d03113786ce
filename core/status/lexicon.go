package status

import (
	"maps"
	"slices"
	"strings"
)

// class is a set of the parts that a word or phrase can play.
type class uint32

const (
	verb      class = 1 << iota // the base form of a listed verb
	gerund                      // its -ing form
	nounLike                    // a verb that is as often a noun: "test", "build"
	thinking                    // a verb of thought, which makes no status
	stative                     // a verb that names no work: "be", "need"
	inquiring                   // a verb after which "if" means "whether"
	finite                      // shows that a clause has a subject of its own: "is", "fails"
	notGerund                   // ends in -ing, and tells of no action: "during", "getting" (an error)

	article
	determiner
	pronoun
	preposition
	conjunction
	subordinator // begins a clause that a status can do without
	questionWord
	takesTo // a "to" after it completes it, and states no purpose

	leadIn    // says nothing, before an action or inside its opening
	trailer   // says nothing, after an action
	hedge     // makes an action tentative
	condition // makes the rest of the sentence hypothetical
	negation
	filler // sounds like an action, and is none

	invitation // "let me"
	subject    // "I"
	modal      // commits the subject to the verb that follows: "will", "need to"
	being      // "am", before a gerund
	bridge     // passes the action on to the verb that follows: "go ahead and"
	aspect     // passes it on to a gerund: "start by"

	functionWord = article | determiner | pronoun | preposition | conjunction | subordinator | questionWord
)

// fillers are the phrases that [FillerPhrases] lists beside the verbs of thought.
const fillers = `get started, get going, get to work, get on with, get this, get it, get that, move forward, move on,
	move ahead, take my time, take the time, take a step back, step back, pay attention, keep in mind, bear in mind, keep it,
	keep things, keep that, keep this, keep an eye, do it, do that, do this, do so, do my best, dive in, give it a, make sure it,
	make sure i, make sure i'm, make sure everything, go for it`

var closedClasses = map[class]string{
	notGerund: `during, interesting, remaining, according, regarding, pending, outstanding, upcoming, ongoing, morning,
		evening, willing, amazing, surprising, confusing, promising, underlying, corresponding, struggling,
		waiting, getting, hitting, facing, encountering, spotting`,
	article: `a, an, the, my, our, your, its, their, every`,
	determiner: `this, that, these, those, each, all, both, some, any, another, other, several, more, one, two, three,
		his, her, such, few, many, most, either`,
	pronoun: `it, them, me, us, him, you, he, she, they, there, here, everything, something, anything, myself, itself`,
	preposition: `about, above, across, against, along, among, around, as, at, behind, below, between, by, for, from, in,
		inside, into, like, of, on, onto, over, per, than, through, to, toward, towards, under, using, via, with, within, without`,
	conjunction: `and, or, but, so, then, plus, &`,
	subordinator: `because, since, so, but, then, before, after, while, though, although, whereas, unless, until, once,
		instead of, rather than, in order to, in case, as well as, based on, due to, according to, such as, given, just to, especially`,
	questionWord: `what, what's, how, why, where, when, which, who, whether, if`,
	takesTo: `need, needs, needed, want, wants, have, has, had, able, how, what, where, when, whether, way, ways, supposed,
		going, trying, try, used, seems, fails, expected, enough, back, due, according, related`,
	finite: `is, are, was, were, isn't, aren't, wasn't, weren't, has, had, hasn't, does, doesn't, did, didn't, will, won't,
		would, wouldn't, can, can't, cannot, could, couldn't, should, shouldn't, may, might, must, seems, seemed, looks,
		appears, means, needs, wants, requires, shows, gives, makes, takes, works, worked, fails, helps, causes, breaks,
		lets, gets, keeps, avoids, allows, reveals, confirms, ensures, sounds, feels, becomes, exists, contains, depends,
		showed, gave, made, took, caused, broke, helped, revealed, it's, that's, there's, they're, i've, we've`,
	leadIn: `ok, okay, alright, all right, right, well, so, now, next, then, first, second, third, finally, lastly, also, and,
		but, plus, just, actually, wait, hmm, hm, oh, ah, aha, yes, yeah, good, great, perfect, excellent, sure, anyway, anyways,
		still, again, though, instead, therefore, thus, however, meanwhile, afterward, afterwards, already, even, further, rather,
		nonetheless, nevertheless, anyhow, somehow, besides, furthermore, moreover, hence, likewise, please, quick, once more,
		always, indeed, soon, later, better, very, too, first of all, for now, right now, after that, of course, at least,
		real quick, in fact, in the meantime, to start, to begin, as well, currently`,
	trailer: `first, next, too, also, as well, though, anyway, real quick, for now, accordingly`,
	hedge: `maybe, perhaps, probably, possibly, likely, might, may, could, would, can, i'd, we'd, ideally, potentially,
		presumably, hopefully, eventually, usually, normally, typically, sometimes, i think, i guess, i suppose, i wonder`,
	condition: `if, unless, whether, otherwise, alternatively, suppose, assuming, in case, either`,
	negation: `not, never, no, don't, do not, won't, can't, cannot, shouldn't, mustn't, needn't, didn't, avoid, no longer,
		hardly, neither`,
	filler:     fillers,
	invitation: `let me, let's, let us, lets, lemme, time to, it's time to, allow me to`,
	subject:    `i want to, i'd better, we'd better, i, we, i'll, we'll, i'm, we're, next step is to, the next step is to, my next step is to`,
	modal: `i want to, i'd better, we'd better, i'll, we'll, will, shall, should, must, need to, have to, going to, gonna, about to, plan to, intend to,
		next step is to, the next step is to, my next step is to`,
	being: `i'm, we're, am, are, be`,
	bridge: `go ahead and, go and, try to, try and, proceed to, continue to, start to, begin to, make sure to, be sure to,
		remember to, aim to, take a moment to, take a moment and, take the time to, take my time to, step back and,
		take a step back and`,
	aspect: `start, start by, start with, begin, begin by, begin with, continue, continue by, continue with, keep, try,
		proceed by, proceed with, move on to, work on, working on, focus on, focusing on`,
}

// entry is what is known about a word, or about a phrase that begins with it.
type entry struct {
	class   class
	begins  class    // of a word: the classes of its phrases
	gerund  string   // of a verb
	rest    []*entry // of a phrase: its words after the first
	phrases []*entry // of a word: those that begin with it, longest first
}

func (e *entry) is(c class) bool { return e.class&c != 0 }

var (
	lexicon = buildLexicon()
	unknown = new(entry)

	// Words that a rule names singly.
	wordAnd   = lexicon["and"]
	wordBut   = lexicon["but"]
	wordIf    = lexicon["if"]
	wordLet   = lexicon["let"]
	wordOf    = lexicon["of"]
	wordOr    = lexicon["or"]
	wordSure  = lexicon["sure"]
	wordThat  = lexicon["that"]
	wordTo    = lexicon["to"]
	wordWhich = lexicon["which"]
)

func buildLexicon() map[string]*entry {
	words := make(map[string]*entry, 4096)
	get := func(word string) *entry {
		if words[word] == nil {
			words[word] = new(entry)
		}
		return words[word]
	}
	for c, list := range verbClasses {
		for base := range strings.FieldsSeq(list) {
			e := get(base)
			e.class, e.gerund = e.class|c|verb, spell(base)
			get(e.gerund).class |= c&^nounLike | gerund
		}
	}
	phrases := map[string]*entry{}
	for c, list := range closedClasses {
		for _, phrase := range splitList(list) {
			first, rest, isPhrase := strings.Cut(phrase, " ")
			e := get(first)
			if isPhrase && phrases[phrase] == nil {
				phrases[phrase] = new(entry)
				for word := range strings.FieldsSeq(rest) {
					phrases[phrase].rest = append(phrases[phrase].rest, get(word))
				}
				e.phrases = append(e.phrases, phrases[phrase])
				slices.SortFunc(e.phrases, func(a, b *entry) int { return len(b.rest) - len(a.rest) })
			}
			if isPhrase {
				e.begins |= c
				e = phrases[phrase]
			}
			e.class |= c
		}
	}
	// Other spellings are listed too, which makes a look-up one step.
	for _, word := range slices.Collect(maps.Keys(words)) {
		for _, spelling := range [...]string{word, strings.ReplaceAll(word, "'", "’")} {
			words[spelling], words[strings.ToUpper(spelling[:1])+spelling[1:]] = words[word], words[word]
		}
	}
	words["OK"] = words["ok"]
	return words
}

func splitList(list string) []string {
	return strings.Split(strings.Join(strings.Fields(list), " "), ", ")
}

// lookUp finds a word in lower case or with a first capital. Other capitals mark a
// name ("README", "GET").
func lookUp(word string) *entry {
	if e := lexicon[word]; e != nil {
		return e
	}
	return unknown
}
