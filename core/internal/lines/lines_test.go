package lines_test

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/thresh/thresh/core/internal/lines"
)

func Example() {
	for s := lines.NewScanner(strings.NewReader("one\r\ntwo"), nil); s.Scan(); {
		fmt.Printf("%q ", s.Bytes())
	}
	// Output: "one\r\n" "two"
}

func readAll(src io.Reader, again io.ReaderAt) (all []string, err error) {
	s := lines.NewScanner(src, again)
	for s.Scan() {
		all = append(all, string(s.Bytes()))
	}
	return all, s.Err()
}

// Each byte of shape stands for a line feed, or for a run of up to a buffer and a half.
func FuzzAgreesWithStringsLines(f *testing.F) {
	f.Add([]byte{1, 0, 0, 255, 255, 0, 128, 0, 128})
	f.Add([]byte{128, 128, 0, 2, 0})
	f.Fuzz(func(t *testing.T, shape []byte) {
		var text []byte
		for i, c := range shape[:min(len(shape), 12)] {
			if c%4 == 0 && c != 128 {
				text = append(text, '\n')
			} else {
				text = append(text, bytes.Repeat([]byte{'a' + byte(i)}, int(c)*int(c)*16)...)
			}
		}
		want := slices.Collect(strings.Lines(string(text)))
		for _, again := range []io.ReaderAt{nil, bytes.NewReader(text)} {
			if got, err := readAll(iotest.HalfReader(bytes.NewReader(text)), again); err != nil || !slices.Equal(got, want) {
				t.Fatalf("got %d lines and %v, want %d", len(got), err, len(want))
			}
		}
	})
}

type zeros struct{}

func (zeros) Read(p []byte) (int, error) { return len(p), nil }

func TestFailures(t *testing.T) {
	cutOff := io.MultiReader(strings.NewReader("a\nb"), iotest.ErrReader(io.ErrUnexpectedEOF))
	if got, err := readAll(cutOff, nil); len(got) != 2 || !errors.Is(err, io.ErrUnexpectedEOF) {
		t.Errorf("a failed read gives %q, %v", got, err)
	}
	if _, err := readAll(zeros{}, strings.NewReader("")); !errors.Is(err, bufio.ErrTooLong) {
		t.Errorf("an endless line gives %v", err)
	}
	if _, err := readAll(io.LimitReader(zeros{}, 1<<20), strings.NewReader("")); !errors.Is(err, lines.ErrShrank) {
		t.Errorf("a file that shrank gives %v", err)
	}
}

func TestPassesShareOneLongLine(t *testing.T) {
	defer debug.SetGCPercent(debug.SetGCPercent(-1))
	text := make([]byte, 16<<20)
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	for range 3 {
		src := bytes.NewReader(text)
		s := lines.NewScanner(src, src)
		s.Scan()
		s.Close()
	}
	runtime.ReadMemStats(&after)
	if got := after.TotalAlloc - before.TotalAlloc; got > 20<<20 {
		t.Errorf("three passes over a line of 16 MiB allocate %d bytes", got)
	}
}
