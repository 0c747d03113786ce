package text_test

import (
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"
	"github.com/rivo/uniseg"
	"pgregory.net/rapid"

	"github.com/thresh/thresh/core/text"
)

func TestSentences(t *testing.T) {
	for _, want := range [][]string{
		{"Use a formatter, e.g. Prettier, on save.", "Then commit."},
		{"Pin v1.2.3 in package.json.", "it broke on 1.3.", "Why?"},
		{"Run `make a. b` first.", "**Always.**", "Thanks!"},
		{"1. Read main.go (twice!) and wait... then go."},
		{"Logs, traces etc. stay local.", "Logs etc.", "Done."},
		{"A line that an editor has wrapped because it grew rather too\nlong for the page."},
		{"请先运行测试。", "再提交。"},
	} {
		var got []string
		for _, sentence := range text.Sentences(strings.Join(want, " ")) {
			got = append(got, sentence)
		}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("(-want +got):\n%s", diff)
		}
	}
}

func FuzzSentencesLoseNothing(f *testing.F) {
	f.Add("no emoji\nuse tabs. e.g. `a. b` 1. \"x.\" \xe3")
	f.Fuzz(func(t *testing.T, prose string) {
		end := 0
		for offset, sentence := range text.Sentences(prose) {
			if sentence == "" || !strings.HasPrefix(prose[offset:], sentence) || strings.TrimSpace(prose[end:offset]) != "" {
				t.Fatalf("sentence %q at %d, after %d", sentence, offset, end)
			}
			end = offset + len(sentence)
		}
		if strings.TrimSpace(prose[end:]) != "" {
			t.Fatalf("lost %q", prose[end:])
		}
	})
}

func TestTruncateBetweenGraphemes(t *testing.T) {
	head := strings.Repeat("a", 199)
	for _, grapheme := range []string{"e\u0301", "👩‍👩‍👧", "🇳🇴"} {
		if got := text.Truncate(head+grapheme+"z", 200); got != head+"..." {
			t.Errorf("%q at the cut: got ...%q", grapheme, got[195:])
		}
	}
	if fits := head + "🚀"; text.Truncate(fits, 200) != fits {
		t.Error("200 code points were cut")
	}
}

func truncatesCleanly(t *rapid.T) {
	s := strings.Join(rapid.SliceOf(rapid.SampledFrom([]string{"a", "\u0301", "\u200d", "👩", "🇳", "\r", "\n", "한", "\xff"})).Draw(t, "s"), "")
	limit := rapid.IntRange(0, 12).Draw(t, "limit")
	valid := strings.ToValidUTF8(s, "\uFFFD")
	kept, cut := strings.CutSuffix(text.Truncate(s, limit), "...")
	if cut != (utf8.RuneCountInString(valid) > limit) || utf8.RuneCountInString(kept) > limit || !utf8.ValidString(kept) || !strings.HasPrefix(valid, kept) {
		t.Fatalf("kept %q, cut %v", kept, cut)
	}
	for graphemes := uniseg.NewGraphemes(valid); graphemes.Next(); {
		if from, to := graphemes.Positions(); from < len(kept) && len(kept) < to {
			t.Fatalf("kept %q, which splits a grapheme", kept)
		}
	}
}

func TestTruncate(t *testing.T) { rapid.Check(t, truncatesCleanly) }
func FuzzTruncate(f *testing.F) { f.Fuzz(rapid.MakeFuzz(truncatesCleanly)) }

func TestPrintable(t *testing.T) {
	const hostile = "a\x1b[2Jb\u009b\u202ec\r\n\td\xff"
	if got := text.Printable(hostile); strings.ContainsFunc(got, unicode.IsControl) || got != "a�[2Jb��c   d�" {
		t.Errorf("Printable: %q", got)
	}
	if got := text.PrintableLines(hostile); got != "a�[2Jb��c\n\td�" {
		t.Errorf("PrintableLines: %q", got)
	}
}
