package prune

import (
	"bytes"
	"strconv"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"
)

// A spelling is the bytes of a JSON string between its quotes. This file measures and
// cuts spellings without decoding them. A character is a code point, however spelt.

// A placeholder is the preview, the ellipsis and the marker, or the marker alone.
const (
	markerOpen  = "[[extracted-"
	markerClose = "]]"
	ellipsis    = "... "
)

func markerFor(entryID string) string { return markerOpen + entryID + markerClose }

// spell returns the spelling of s.
func spell(s string) string {
	quoted, _ := jsontext.AppendQuote(nil, s) // invalid UTF-8 comes out as U+FFFD
	return string(quoted[1 : len(quoted)-1])
}

// countChars returns the number of characters that a spelling stands for.
func countChars(spelling []byte) int {
	count := countRunes(spelling)
	for {
		i := bytes.IndexByte(spelling, '\\')
		if i < 0 {
			return count
		}
		size := escapeSize(spelling[i:])
		count, spelling = count-size+1, spelling[i+size:]
	}
}

// countRunes passes over ASCII, which most of a transcript is, a word at a time.
func countRunes(b []byte) (count int) {
	for len(b) > 0 {
		if len(b) >= 8 && (b[0]|b[1]|b[2]|b[3]|b[4]|b[5]|b[6]|b[7]) < utf8.RuneSelf {
			count, b = count+8, b[8:]
			continue
		}
		_, size := utf8.DecodeRune(b)
		count, b = count+1, b[size:]
	}
	return count
}

// skipChars returns the offset in a spelling after its first n characters.
func skipChars(spelling []byte, n int) (offset int) {
	for ; n > 0 && offset < len(spelling); n-- {
		_, size := utf8.DecodeRune(spelling[offset:])
		if spelling[offset] == '\\' {
			size = escapeSize(spelling[offset:])
		}
		offset += size
	}
	return offset
}

// escapeSize returns the length of the escape that b begins with. A surrogate pair is one.
func escapeSize(b []byte) int {
	first, ok := unicodeEscape(b)
	if !ok {
		return min(2, len(b))
	}
	if second, ok := unicodeEscape(b[6:]); ok && utf16.DecodeRune(first, second) != utf8.RuneError {
		return 12
	}
	return 6
}

func unicodeEscape(b []byte) (rune, bool) {
	if len(b) < 6 || b[0] != '\\' || b[1] != 'u' {
		return 0, false
	}
	code, err := strconv.ParseUint(string(b[2:6]), 16, 16)
	return rune(code), err == nil
}

// nameBefore returns the name of the member whose value begins at src[at], or nil for
// an element of a list.
func nameBefore(src []byte, at int) []byte {
	const space = " \t\r\n"
	head, isMember := bytes.CutSuffix(bytes.TrimRight(src[:at], space), []byte(":"))
	if !isMember {
		return nil
	}
	head = bytes.TrimSuffix(bytes.TrimRight(head, space), []byte(`"`))
	return head[bytes.LastIndexByte(head, '"')+1:]
}

// isValidJSON is as lenient as the clients are.
func isValidJSON(b []byte) bool {
	return jsontext.Value(b).IsValid(jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(true))
}
