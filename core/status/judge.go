package status

import (
	"cmp"
	"strings"
	"unicode"
)

// Reason is a stable code for why a sentence did or did not make a status.
type Reason string

// The ways in which text makes a status.
const (
	Heading    Reason = "heading"    // "**Reading the lockfile**"
	Invitation Reason = "let_me"     // "Let me read the lockfile."
	Intention  Reason = "intention"  // "I'll read the lockfile."
	Progress   Reason = "gerund"     // "Reading the lockfile."
	Imperative Reason = "imperative" // "Read the lockfile."
)

// The reasons for making none.
const (
	TooShort            Reason = "too_short"
	TooFewWords         Reason = "too_few_words"
	NoCapital           Reason = "no_capital"
	NumberedList        Reason = "numbered_list"
	Quoted              Reason = "quoted"
	StartsWithFiller    Reason = "starts_with_filler"
	EndsWithColon       Reason = "ends_with_colon"
	NegativeInstruction Reason = "negative_instruction"
	Code                Reason = "looks_like_code" // in a text, this shows [WritingCode]
	StateSentence       Reason = "state_sentence"
	ShortBullet         Reason = "short_bullet"
	ListedStep          Reason = "listed_step"   // an item of a plan or a request
	Hypothetical        Reason = "hypothetical"  // tentative, conditional, dismissed or a question
	UnknownVerb         Reason = "unknown_verb"  // no word that is safe to conjugate
	UnderHeading        Reason = "under_heading" // the section's heading stands for it
	NoAction            Reason = "no_action"
)

// Decision is the verdict on one sentence, heading or line.
type Decision struct {
	Text   string `json:"text"`
	Status string `json:"status,omitempty"` // empty if Text makes none
	Reason Reason `json:"reason"`
}

// minBullet is the length below which a bullet is a label rather than an action.
const minBullet = 40

func (s segment) judge(c Config) Decision {
	d := Decision{Text: s.text}
	marker := listMarker(s.text)
	switch {
	case s.kind == blank:
	case s.kind == codeLine:
		if d.Reason = Code; !s.narrated {
			d.Status = WritingCode
		}
	case s.kind == quotation:
		d.Reason = Quoted
	case s.kind != heading && marker > 0 && isDigit(s.text[0]):
		d.Reason = NumberedList
	case s.kind != heading && marker > 0 && len(s.text) < minBullet:
		d.Reason = ShortBullet
	case s.kind != heading && s.underHeading && !strings.Contains(s.text, "Let me ") && !strings.Contains(s.text, "let me "):
		d.Reason = UnderHeading
	default:
		d.Status, d.Reason = s.read(strings.TrimLeft(s.text[marker:], "# "), c)
	}
	return d
}

// read finds the first action in a sentence that makes a status.
func (s segment) read(sentence string, c Config) (status string, reason Reason) {
	var buffer [maxWords]word
	ws := appendWords(buffer[:0], printable(sentence))
	conditional := false
	for i := range ws {
		if (ws[i].class|ws[i].begins)&(invitation|subject|modal|condition|hedge) == 0 {
			continue
		}
		if ws.match(i, invitation|subject|modal) > 0 {
			a := ws.commitment(i)
			switch {
			case a.verb < 0:
			case conditional && a.reason != Invitation, ws.isRetracted(a), i > 0 && ws[i-1].is(hedge):
				a = none(Hypothetical)
			case !ws.startsClause(i):
				a = none("")
			}
			if status, a.reason = ws.accept(a, c); status != "" {
				return status, a.reason
			}
			reason = cmp.Or(reason, a.reason)
		}
		conditional = conditional || ws.match(i, condition) > 0 || ws.match(i, hedge) > 0 && i == ws.skipLeadIns(0)
	}
	if reason != "" {
		return "", reason
	}
	if status, reason = ws.accept(s.bareAction(ws), c); reason == "" {
		reason = ws.whyNot(sentence, c)
	}
	return status, reason
}

// bareAction admits an action without a subject only where it must be the agent's own, and current.
func (s segment) bareAction(ws words) action {
	a := ws.bareAction(s.kind == heading)
	switch {
	case a.verb < 0:
	case isLower(ws[0].text[0]):
		return none(NoCapital)
	case s.announced && (s.kind != heading || listMarker(s.text) > 0):
		return none(ListedStep)
	case s.narrated && a.reason != Progress:
		return none(NoAction)
	case ws.isRetracted(a):
		return none(Hypothetical)
	}
	return a
}

func (ws words) accept(a action, c Config) (string, Reason) {
	if a.verb < 0 {
		return "", a.reason
	}
	status, lack := ws.phrase(a, c)
	return status, cmp.Or(lack, a.reason)
}

// whyNot gives the most specific reason that a sentence without an action has none.
func (ws words) whyNot(sentence string, c Config) Reason {
	first := ws.skipLeadIns(0)
	switch {
	case first >= len(ws):
		return TooShort
	case strings.IndexAny(ws[0].text, `"'“‘`) == 0:
		return Quoted
	case ws.match(first, negation) > 0:
		return NegativeInstruction
	case ws.match(first, hedge|condition) > 0, ws[len(ws)-1].stop == '?':
		return Hypothetical
	case ws[len(ws)-1].stop == ':':
		return EndsWithColon
	case ws.hasSubject(first):
		return StateSentence
	case !strings.ContainsFunc(sentence, unicode.IsUpper):
		return NoCapital
	}
	return cmp.Or(ws.lacks(c), NoAction)
}
