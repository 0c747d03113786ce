package keys_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/thresh/thresh/cmd/thresh/internal/keys"
)

func Example() {
	ctx := context.Background()
	answers := keys.NewReader(strings.NewReader("e\nUse tabs.\n"), io.Discard)
	if key, _ := answers.Key(ctx); key == 'e' {
		line, _ := answers.Edit(ctx, "> ", "use tabs pls")
		fmt.Println(line)
	}
	// Output: Use tabs.
}

func TestKey(t *testing.T) {
	for input, want := range map[string][]rune{
		"aé":                       {'a', 'é'},
		"a\r\nr\n\n":               {'a', 'r', keys.Enter},
		"\x1b[A\x1bOB\x1b[1;5Cx":   {keys.Up, keys.Down, keys.Right, 'x'},
		"\x1b[15~\x1ba\x1b[D\x1b":  {keys.Unknown, keys.Unknown, keys.Left, keys.Escape},
		"a\x03ignored after ctrlC": {'a'},
	} {
		r := keys.NewReader(strings.NewReader(input), io.Discard)
		var got []rune
		for key, err := r.Key(t.Context()); err == nil; key, err = r.Key(t.Context()) {
			got = append(got, key)
		}
		if !slices.Equal(got, want) {
			t.Errorf("%q: got keys %v, want %v", input, got, want)
		}
	}
}

func TestKeyGivesUpWithItsContext(t *testing.T) {
	silent, w := io.Pipe()
	defer w.Close()
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := keys.NewReader(silent, io.Discard).Key(ctx); !errors.Is(err, io.EOF) {
		t.Errorf("got error %v", err)
	}
}
