package config

import "strings"

var separators = strings.NewReplacer("_", "", "-", "", " ", "")

// misspelt returns the one of keys that key is a slip for, or "". Short keys allow
// one slip only, since a rule may match on a field such as "mode", two from "role".
func misspelt(key string, keys []string) string {
	typed := separators.Replace(strings.ToLower(key))
	for _, known := range keys {
		slips := 1
		if len(known) > 6 {
			slips = 2
		}
		if within(typed, separators.Replace(known), slips) {
			return known
		}
	}
	return ""
}

// within reports whether so many insertions, deletions, changes or swaps turn a into b.
func within(a, b string, slips int) bool {
	for a != "" && b != "" && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	if a == "" || b == "" {
		return len(a)+len(b) <= slips
	}
	if slips--; slips < 0 {
		return false
	}
	swapped := len(a) > 1 && len(b) > 1 && a[0] == b[1] && a[1] == b[0]
	return within(a[1:], b, slips) || within(a, b[1:], slips) || within(a[1:], b[1:], slips) ||
		swapped && within(a[2:], b[2:], slips)
}
