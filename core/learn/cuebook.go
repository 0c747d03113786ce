package learn

import (
	_ "embed"
	"fmt"
	"iter"
	"math/bits"
	"slices"
	"strconv"
	"strings"
	"sync"
)

//go:embed cues.txt
var cueText string

// lexicon is the compiled form of cues.txt, whose head explains its notation.
var lexicon = sync.OnceValue(func() *cueBook { return compileCues(cueText) })

// feature numbers one named feature.
type feature uint8

// featureSet holds the features that a sentence has.
type featureSet [4]uint64

func (s *featureSet) add(f feature)      { s[f/64] |= 1 << (f % 64) }
func (s *featureSet) has(f feature) bool { return s[f/64]&(1<<(f%64)) != 0 }

func (s *featureSet) addIf(holds bool, f feature) {
	if holds {
		s.add(f)
	}
}

func (s *featureSet) addAll(other featureSet) {
	s[0], s[1], s[2], s[3] = s[0]|other[0], s[1]|other[1], s[2]|other[2], s[3]|other[3]
}

func (s featureSet) all() iter.Seq[feature] { return members[feature](s[:]) }

// members yields the number of each bit that is set.
func members[T feature | symbol](set []uint64) iter.Seq[T] {
	return func(yield func(T) bool) {
		for i, word := range set {
			for ; word != 0; word &= word - 1 {
				if !yield(T(i*64 + bits.TrailingZeros64(word))) {
					return
				}
			}
		}
	}
}

type symbolSet [48]uint64

func (s *symbolSet) has(id symbol) bool { return s[id/64]&(1<<(id%64)) != 0 }

// step is one word of a cue.
type step struct {
	accepts symbolSet
	negated bool
	skip    int // how many tokens may come before it
}

func (s *step) matches(t token) bool {
	return (s.accepts.has(t.word) || s.accepts.has(t.shape)) != s.negated
}

// cue is a phrase that gives a sentence a feature.
type cue struct {
	feature                    feature
	opensClause, opensSentence bool
	steps                      []step
}

type cueBook struct {
	ids          map[string]symbol
	common       wordTable   // the short words of ids
	marks        [128]symbol // and its marks
	classes      map[string]symbolSet
	features     []string
	prior        Weights
	combinations []combination

	// The cues that each symbol can begin, inside a clause and at its opening.
	anywhere, atClause [][]cueStart
	alone              []featureSet // what each symbol gives by itself, wherever it stands

	joiners, conjunctions, products symbolSet
	context                         contextFeatures
}

// maxGap is how many tokens ".." passes over.
const maxGap = 4

// compileCues panics on a faulty book, which is part of the program.
func compileCues(text string) *cueBook {
	b := &cueBook{ids: map[string]symbol{}, classes: map[string]symbolSet{}, prior: Weights{Person: map[string]float64{}, Agent: map[string]float64{}}}
	for _, name := range shapeNames {
		b.symbols(name)
	}
	var cues []*cue
	var class string
	for line := range strings.Lines(text) {
		switch fields := strings.Fields(line); {
		case len(fields) == 0 || fields[0] == "#":
		case line[0] == '@':
			class = fields[0]
			b.classes[class] = b.symbols(fields[1:]...)
		case line[0] != ' ':
			class = ""
			b.declare(fields)
		case class != "":
			b.classes[class] = b.symbols(append(fields, class)...)
		case fields[0] == "=":
			b.combine(fields[1:])
		default:
			for phrase := range strings.SplitSeq(line, " | ") {
				cues = append(cues, b.compileCue(phrase))
			}
		}
	}
	b.joiners, b.conjunctions, b.products = b.symbols("@joiner"), b.symbols("@conjunction"), b.symbols("@product")
	for word, id := range b.ids {
		if b.common.add(word, id); len(word) == 1 {
			b.marks[word[0]] = id
		}
	}
	for word := range spelledOut {
		b.common.add(word, spelledOutSymbol)
	}
	b.context = numberContextFeatures(b)
	b.index(cues)
	return b
}

// index files each cue under the symbols that can begin it.
func (b *cueBook) index(cues []*cue) {
	b.alone = make([]featureSet, len(b.ids)+1)
	b.anywhere, b.atClause = make([][]cueStart, len(b.ids)+1), make([][]cueStart, len(b.ids)+1)
	for _, c := range cues {
		start := c.start()
		for id := range members[symbol](c.steps[0].accepts[:]) {
			switch {
			case c.opensClause || c.opensSentence:
				b.atClause[id] = append(b.atClause[id], start)
			case len(c.steps) == 1:
				b.alone[id].add(c.feature)
			default:
				b.atClause[id], b.anywhere[id] = append(b.atClause[id], start), append(b.anywhere[id], start)
			}
		}
	}
}

// declare reads "name person agent", where "-" says that the feature does not apply.
func (b *cueBook) declare(fields []string) {
	b.features = append(b.features, fields[0])
	for i, weights := range []map[string]float64{b.prior.Person, b.prior.Agent} {
		if fields[i+1] == "-" {
			continue
		}
		weight, err := strconv.ParseFloat(fields[i+1], 64)
		if err != nil {
			panic(fmt.Sprintf("cues.txt: %s: %v", fields[0], err))
		}
		weights[fields[0]] = weight
	}
}

// combination gives a feature to a sentence that has one from each of some sets, and none from another.
type combination struct {
	feature feature
	needs   []featureSet
	forbids featureSet
}

func (b *cueBook) combine(terms []string) {
	c := combination{feature: feature(len(b.features) - 1)}
	for _, term := range terms {
		names, forbidden := strings.CutPrefix(term, "~")
		var set featureSet
		for name := range strings.SplitSeq(names, "/") {
			set.add(b.feature(name))
		}
		if forbidden {
			c.forbids.addAll(set)
		} else {
			c.needs = append(c.needs, set)
		}
	}
	b.combinations = append(b.combinations, c)
}

// combined adds the features that follow from others.
func (b *cueBook) combined(set featureSet) featureSet {
	for i := range b.combinations {
		c := &b.combinations[i]
		holds := !set.meets(&c.forbids)
		for n := 0; holds && n < len(c.needs); n++ {
			holds = set.meets(&c.needs[n])
		}
		set.addIf(holds, c.feature)
	}
	return set
}

func (s *featureSet) meets(other *featureSet) bool {
	return s[0]&other[0]|s[1]&other[1]|s[2]&other[2]|s[3]&other[3] != 0
}

// feature returns the number of a declared feature.
func (b *cueBook) feature(name string) feature {
	i := slices.Index(b.features, name)
	if i < 0 {
		panic("cues.txt: no feature " + name)
	}
	return feature(i)
}

// symbols returns the set of the given words and classes, numbering new words.
func (b *cueBook) symbols(names ...string) (set symbolSet) {
	for _, name := range names {
		if class, ok := b.classes[name]; ok {
			for i := range set {
				set[i] |= class[i]
			}
			continue
		} else if name[0] == '@' {
			panic("cues.txt: no class " + name)
		}
		if b.ids[name] == 0 {
			b.ids[name] = symbol(len(b.ids) + 1)
		}
		set[b.ids[name]/64] |= 1 << (b.ids[name] % 64)
	}
	return set
}

func (b *cueBook) compileCue(phrase string) *cue {
	c := &cue{feature: feature(len(b.features) - 1)}
	skip := 0
	for word := range strings.FieldsSeq(phrase) {
		switch word {
		case "^":
			c.opensClause = true
		case "^^":
			c.opensSentence = true
		case "_":
			skip++
		case "..":
			skip += maxGap
		default:
			alternatives, negated := strings.CutPrefix(word, "~")
			c.steps = append(c.steps, step{b.symbols(strings.Split(alternatives, "/")...), negated, skip})
			skip = 0
		}
	}
	return c
}

// cueStart is a cue under a symbol that can begin it.
type cueStart struct {
	*cue
	// next has a bit for each symbol, modulo 64, that can stand second. Nearly every
	// cue that begins fails there, and this finds out without following the pointer.
	next uint64
}

func (c *cue) start() cueStart {
	if len(c.steps) == 1 || c.steps[1].negated || c.steps[1].skip > 0 {
		return cueStart{c, ^uint64(0)}
	}
	start := cueStart{cue: c}
	for _, word := range c.steps[1].accepts {
		start.next |= word
	}
	return start
}

// match returns the features whose cues occur in a sentence.
func (b *cueBook) match(tokens []token) (found featureSet) {
	opening := true // only lead-in words and marks have come so far
	for i, t := range tokens[:len(tokens)-1] {
		next := uint64(1)<<(tokens[i+1].word%64) | uint64(1)<<(tokens[i+1].shape%64)
		byFirst := b.anywhere
		if t.opensClause {
			byFirst = b.atClause
		}
		for _, id := range [...]symbol{t.word, t.shape} {
			if id == 0 {
				continue
			}
			found.addAll(b.alone[id])
			for _, c := range byFirst[id] {
				if c.next&next != 0 && (opening || !c.opensSentence) && !found.has(c.feature) && follow(c.steps[1:], tokens[i+1:]) {
					found.add(c.feature)
				}
			}
		}
		opening = opening && (!t.opensClause || b.joiners.has(t.word))
	}
	return found
}

func follow(steps []step, tokens []token) bool {
	if len(steps) == 0 {
		return true
	}
	s := &steps[0]
	for i, t := range tokens[:min(len(tokens), s.skip+1)] {
		if s.matches(t) && follow(steps[1:], tokens[i+1:]) {
			return true
		}
	}
	return false
}
