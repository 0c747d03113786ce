package simd

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

func ExampleQuotes() {
	var found Offsets
	n := Quotes(&found, []byte(`"a\"b\\"`), 0)
	fmt.Println(found[:n])
	// Output: [0 7]
}

func ExampleFinder() {
	fmt.Println(NewFinder(Pattern{"<", "/"}, Pattern{"0123456789", "%"}).Next("a <b> is 5% of </b>", 0))
	// Output: 9
}

func allQuotes(find func(*Offsets, []byte, int) int, src []byte, from int) (all []uint32) {
	var found Offsets
	for n := find(&found, src, from); n > 0; n = find(&found, src, int(found[n-1])+1) {
		all = append(all, found[:n]...)
	}
	return all
}

func FuzzQuotes(f *testing.F) {
	for _, unit := range []string{`"`, `\`, `\"`, `\\"`, `a\\\"b""`, strings.Repeat(`\`, 65) + `"`} {
		for from := range uint8(70) {
			f.Add([]byte(strings.Repeat(unit, 300)+`"`), from)
		}
	}
	f.Fuzz(func(t *testing.T, src []byte, from uint8) {
		var want []uint32
		for i, escaped := int(from), false; i < len(src); i++ {
			if src[i] == '"' && !escaped {
				want = append(want, uint32(i))
			}
			escaped = src[i] == '\\' && !escaped
		}
		fast, portable := allQuotes(Quotes, src, int(from)), allQuotes(quotesGo, src, int(from))
		if !slices.Equal(fast, want) || !slices.Equal(portable, want) {
			t.Fatalf("got %v, and in Go %v; want %v", fast, portable, want)
		}
	})
}

func FuzzFinder(f *testing.F) {
	for n := range 70 {
		f.Add(strings.Repeat(".", n)+"a\xffc..xyz", "ab", "\xff", "")
	}
	f.Fuzz(func(t *testing.T, text, first, second, third string) {
		finder := NewFinder(Pattern{first, second, third}, Pattern{"x", "y", "z"})
		fits := func(set string, i int) bool { return set == "" || strings.IndexByte(set, text[i]) >= 0 }
		for from := range len(text) + 2 {
			got := finder.Next(text, from)
			if want := finder.nextGo(text, from); got != want {
				t.Fatalf("from %d: got %d, and in Go %d", from, got, want)
			}
			if from+2 < len(text) && fits(first, from) && fits(second, from+1) && fits(third, from+2) && got != from {
				t.Fatalf("missed the pattern at %d", from)
			}
		}
	})
}
