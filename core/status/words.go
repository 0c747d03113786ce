package status

import (
	"regexp"
	"strings"
	"unicode"

	"github.com/thresh/thresh/core/text"
)

const escape = 0x1b

// word is a run of characters between spaces, without its emphasis marks.
type word struct {
	*entry
	text    string // may still hold backticks
	stop    byte   // the punctuation that followed it, or 0; '-' for any dash
	literal bool   // in code, quotes or brackets, where words are not the agent's grammar
}

type words []word

// maxWords bounds how much of a run-on sentence is read.
const maxWords = 80

// special marks the bytes that keep a word from being taken as it stands.
var special = [256]bool{
	'`': true, '"': true, '(': true, ')': true, '*': true, '_': true, '[': true, ']': true, '-': true, 0xe2: true,
	'.': true, ',': true, ';': true, ':': true, '!': true, '?': true,
}

// appendWords cuts a sentence into words.
func appendWords(ws words, sentence string) words {
	var open enclosure
	for start, end := 0, 0; start < len(sentence) && len(ws) < maxWords; start = end + 1 {
		plain := true
		for end = start; end < len(sentence) && sentence[end] > ' '; end++ {
			plain = plain && !special[sentence[end]]
		}
		switch w := (word{entry: unknown, text: sentence[start:end], literal: open.any()}); {
		case end == start, plain && open.aside:
		case !plain:
			ws = open.appendMarked(ws, w.text)
		default:
			if !w.literal {
				w.entry = lookUp(w.text)
			}
			ws = append(ws, w)
		}
	}
	return ws
}

// enclosure is what has been opened and not yet closed.
type enclosure struct {
	code, quote bool
	brackets    int
	aside       bool // the brackets hold a remark, which a status leaves out
}

func (e *enclosure) any() bool { return e.code || e.quote || e.brackets > 0 }

// appendMarked appends a word that has punctuation or markup in it.
func (e *enclosure) appendMarked(ws words, raw string) words {
	wasOpen := e.any()
	if !wasOpen {
		before, after, hasDash := strings.Cut(raw, "—")
		if raw == "-" || raw == "--" || raw == "–" {
			before, hasDash = "", true
		}
		if hasDash {
			if ws = e.appendMarked(ws, before); len(ws) > 0 {
				ws[len(ws)-1].stop = '-'
			}
			return e.appendMarked(ws, after)
		}
	}
	w := word{entry: unknown, text: raw}
	if !e.code {
		w.text = trimOpeningMarks(raw)
	}
	if !wasOpen && strings.HasPrefix(raw, "(") {
		e.aside = len(ws) == 0 || strings.ContainsFunc(ws[len(ws)-1].text, unicode.IsLetter) // not "2 * (3 + 4)"
	}
	e.pass(raw)
	if !e.code {
		w.text, w.stop = trimClosingMarks(w.text, !e.any())
	}
	if e.aside {
		if e.aside = e.brackets > 0; w.stop != 0 && len(ws) > 0 {
			ws[len(ws)-1].stop = w.stop
		}
		return ws
	}
	if w.text == "" {
		return ws
	}
	if w.literal = wasOpen || e.any() || w.text[0] == '`'; !w.literal {
		w.entry = lookUp(w.text)
	}
	return append(ws, w)
}

// pass notes what raw opens and closes.
func (e *enclosure) pass(raw string) {
	for i, r := range raw {
		switch {
		case r == '`':
			e.code = e.code != (i == 0 || raw[i-1] != '`')
		case e.code:
		case r == '"':
			e.quote = !e.quote && (i == 0 || !isDigit(raw[i-1]))
		case r == '“', r == '”':
			e.quote = r == '“'
		case r == '(':
			e.brackets++
		case r == ')':
			e.brackets = max(0, e.brackets-1)
		}
	}
}

// trimOpeningMarks drops emphasis, and spares "*.go", "**/x" and "__init__".
func trimOpeningMarks(w string) string {
	if rest := strings.TrimLeft(w, "*"); rest != "" && strings.IndexByte("./_-", rest[0]) < 0 {
		w = rest
	}
	if !strings.HasPrefix(w, "_") {
		return w
	}
	if body := strings.TrimRight(w, ".,;:!?"); len(body) > 2 && strings.IndexByte(body[1:], '_') == len(body)-2 {
		return body[1:len(body)-1] + w[len(body):]
	}
	return w
}

// trimClosingMarks drops emphasis and, if asked, punctuation, which it returns.
func trimClosingMarks(w string, punctuation bool) (rest string, stop byte) {
	for w != "" {
		last := len(w) - 1
		switch c := w[last]; {
		case c == '*' && last > 0 && strings.IndexByte("/_-", w[last-1]) < 0:
		case !punctuation:
			return w, 0
		case strings.HasSuffix(w, "…"):
			last, stop = len(w)-len("…"), '.'
		case strings.IndexByte(".,;:!?", c) >= 0 && w != "e.g." && w != "i.e." && w != "vs.":
			stop = c
		default:
			return w, stop
		}
		w = w[:last]
	}
	return w, stop
}

// match returns the length of the longest word or phrase of class c at i, or 0.
func (ws words) match(i int, c class) int {
	if e := ws.find(i, c); e != nil {
		return 1 + len(e.rest)
	}
	return 0
}

func (ws words) find(i int, c class) *entry {
	if i >= len(ws) || (ws[i].class|ws[i].begins)&c == 0 {
		return nil
	}
phrases:
	for _, phrase := range ws[i].phrases {
		if !phrase.is(c) || i+len(phrase.rest) >= len(ws) {
			continue
		}
		for j, e := range phrase.rest {
			if ws[i+j].stop != 0 || ws[i+j+1].entry != e {
				continue phrases
			}
		}
		return phrase
	}
	if ws[i].is(c) {
		return ws[i].entry
	}
	return nil
}

// skipLeadIns returns the first word from i on that is no lead-in or adverb.
func (ws words) skipLeadIns(i int) int {
	for i < len(ws) {
		n := ws.match(i, leadIn)
		if n == 0 && ws[i].class == 0 && !ws[i].literal && isAdverb(ws[i].text) {
			n = 1
		}
		if n == 0 || ws[i].is(verb) && ws[i].stop == 0 && i+1 < len(ws) && ws[i+1].is(preposition|subordinator) { // "wait for"
			break
		}
		i += n
	}
	return i
}

func isAdverb(w string) bool {
	return strings.HasSuffix(w, "ly") && (!strings.HasSuffix(w, "ply") || strings.HasSuffix(w, "imply") || strings.HasSuffix(w, "eeply"))
}

// printable drops terminal escape sequences and link targets, and makes the rest safe to show.
func printable(s string) string {
	if strings.Contains(s, "](") {
		s = markdownLink.ReplaceAllString(s, "$1$2")
	}
	for _, r := range s {
		if ' ' <= r && r <= '~' || r == '\n' || '‐' <= r && r <= '‧' { // ASCII, dashes and quotes
			continue
		}
		if strings.IndexByte(s, escape) >= 0 {
			s = escapeSequence.ReplaceAllString(s, "")
		}
		return strings.ReplaceAll(text.Printable(s), "\uFFFD", "")
	}
	return s
}

// Both are rare in reasoning, so regular expressions are fast enough.
var (
	escapeSequence = regexp.MustCompile(`\x1b(\[[0-?]*[ -/]*[@-~]|[\]P^_][^\a\x1b]*(\a|\x1b\\)?|[ -/]*[0-~])`)
	markdownLink   = regexp.MustCompile(`(^|\s)\[([^\]]+)\]\([^)\s]*\)`)
)
