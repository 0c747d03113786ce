package text

import (
	"iter"
	"strings"
	"unicode/utf8"
)

// Sentences yields each sentence of prose with its byte offset, without the white
// space around it. A line break ends a sentence unless it is a soft wrap. The stops
// in abbreviations, list numbers, versions, file names and inline code end none.
func Sentences(prose string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		for start := 0; start < len(prose); {
			if isSpace(prose[start]) {
				start++
				continue
			}
			end := sentenceEnd(prose, start)
			if !yield(start, strings.TrimRight(prose[start:end], " \t\r\n")) {
				return
			}
			start = end
		}
	}
}

// mayEnd marks the bytes that sentenceEnd must look at. The last two begin the
// full-width stops.
var mayEnd = [256]bool{'\n': true, '`': true, '.': true, '!': true, '?': true, 0xe3: true, 0xef: true}

func sentenceEnd(text string, start int) int {
	for i := start; i < len(text); i++ {
		if !mayEnd[text[i]] {
			continue
		}
		switch text[i] {
		case '\n':
			if !isSoftWrap(text, i) {
				return i
			}
		case '`':
			code := text[i+1 : min(len(text), i+maxTagBytes)]
			if n := strings.IndexByte(code, '`'); n >= 0 && !strings.Contains(code[:n], "\n") {
				i += n + 1
			}
		case '.', '!', '?':
			end := i + 1
			if end < len(text) && !isSpace(text[end]) && !isLetter(text[end]) {
				end = len(text) - len(strings.TrimLeft(text[end:], ".!?*_)]\"'”’"))
			}
			if (end == len(text) || isSpace(text[end])) && isStop(text[start:i], text[i:end], text[skipBlanks(text, end):]) {
				return end
			}
			i = end - 1
		default:
			if r, size := utf8.DecodeRuneInString(text[i:]); r == '。' || r == '！' || r == '？' {
				return i + size
			}
		}
	}
	return len(text)
}

// isStop judges a run of marks that has white space after it.
func isStop(before, marks, after string) bool {
	goesOn := after != "" && after[0] >= 'a' && after[0] <= 'z'
	if goesOn && (strings.Contains(marks, "..") || strings.ContainsAny(marks, ")]\"”")) {
		return false
	}
	if marks[0] != '.' {
		return true
	}
	word := before[max(0, len(before)-len(" approx")):]
	if word = word[strings.LastIndexAny(word, " \n(*")+1:]; len(word) > len("approx") {
		return true
	}
	switch strings.ToLower(word) {
	case "e.g", "i.e", "eg", "ie", "vs", "cf", "approx", "incl", "esp", "mr", "mrs", "dr", "a.k.a", "aka", "w.r.t":
		return false
	case "etc", "al":
		return !goesOn
	}
	isListNumber := word != "" && skipDigits(word, 0) == len(word) && strings.Trim(before[:len(before)-len(word)], "#*> ") == ""
	return !isListNumber
}

// Lines that an editor wrapped are about this long.
const minWrapped, maxWrapped = 50, 125

// isSoftWrap reports whether the sentence goes on past the line feed at i.
func isSoftWrap(text string, i int) bool {
	next := skipBlanks(text, i+1)
	if next == len(text) || !isLetter(text[next]) && text[next] != '`' && text[next] != '(' {
		return false
	}
	line := text[max(0, i-maxWrapped-1):i]
	line = strings.TrimRight(line[strings.LastIndexByte(line, '\n')+1:], " \r")
	if line == "" || line[0] == '#' || line[0] == '|' || line[len(line)-1] == ':' {
		return false
	}
	switch line[strings.LastIndexByte(line, ' ')+1:] {
	case "the", "a", "an", "and", "or", "of", "to", "with", "for", "from", "because", "but", "than":
		return true
	}
	startsLower := text[next] >= 'a' && text[next] <= 'z'
	return startsLower && (line[len(line)-1] == ',' || len(line) >= minWrapped && len(line) <= maxWrapped)
}
