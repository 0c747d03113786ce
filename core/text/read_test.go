package text_test

import (
	"io"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/thresh/thresh/core/text"
)

func TestReadAll(t *testing.T) {
	full := strings.Repeat("0123456789abcde\n", 1<<16) // one MiB
	for input, want := range map[string]string{"": "", "\uFEFFé": "é", "\xff\xfe\xe9\x00": "é", "\xe9": "\xe9", full: full} {
		if got, err := text.ReadAll(strings.NewReader(input), "in", 1); err != nil || string(got) != want {
			t.Errorf("%.20q gives %.20q (%d bytes), %v", input, got, len(got), err)
		}
	}
	for want, r := range map[string]io.Reader{
		"in: larger than the limit of 1 MiB": strings.NewReader(full + "x"),
		"in: unexpected EOF":                 io.MultiReader(strings.NewReader("half"), iotest.ErrReader(io.ErrUnexpectedEOF)),
	} {
		if _, err := text.ReadAll(r, "in", 1); err == nil || err.Error() != want {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
