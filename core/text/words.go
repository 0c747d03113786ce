package text

import (
	"strings"
	"unicode"
)

// Words returns the lower-cased runs of letters and digits in s.
func Words(s string) []string {
	return strings.FieldsFunc(strings.ToLower(s), func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r)
	})
}
