package transcript_test

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/google/go-cmp/cmp"
	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"
	"github.com/rogpeppe/go-internal/txtar"
	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"

	"github.com/thresh/thresh/core/transcript"
)

// describe lists the format, then each problem and each block that is not a copy.
func describe(src io.Reader, name string) (string, error) {
	r, err := transcript.NewReader(src, name)
	if err != nil {
		return "", err
	}
	var out strings.Builder
	for r.Next() {
		e := r.Entry()
		if e.Problem != nil {
			fmt.Fprintf(&out, "%d problem: %v\n", e.Line, e.Problem)
		}
		for _, b := range e.Blocks {
			tags := fmt.Sprint(b.Speaker, " ", b.Origin, " ", b.Kind, " ", b.Tool, map[bool]string{true: " failed"}[b.Failed], map[bool]string{true: " signed"}[b.Signed])
			if !b.Copy {
				fmt.Fprintf(&out, "%d %s %q\n", b.Line, strings.Join(strings.Fields(tags), " "), strings.ReplaceAll(b.Text(), "\r", ""))
			}
		}
	}
	return strings.TrimSpace(fmt.Sprintf("%s %s %s", r.Format(), r.Session(), r.Dir())) + "\n" + out.String(), r.Err()
}

// samples returns the cases of testdata/dialects.txtar: each input, then what is read from it.
func samples(t testing.TB) (inputs []txtar.File, want []string) {
	archive, err := txtar.ParseFile("testdata/dialects.txtar")
	if err != nil {
		t.Fatal(err)
	}
	for i := 0; i < len(archive.Files); i += 2 {
		inputs, want = append(inputs, archive.Files[i]), append(want, string(archive.Files[i+1].Data))
	}
	return inputs, want
}

func TestDialectsInEveryForm(t *testing.T) {
	utf16 := func(order unicode.Endianness, mark unicode.BOMPolicy) func([]byte) io.Reader {
		return func(b []byte) io.Reader {
			encoded, _ := unicode.UTF16(order, mark).NewEncoder().Bytes(b)
			return bytes.NewReader(encoded)
		}
	}
	packed := func(open func(io.Writer) io.WriteCloser) func([]byte) io.Reader {
		return func(b []byte) io.Reader {
			var out bytes.Buffer
			w := open(&out)
			if _, err := w.Write(b); err != nil || w.Close() != nil {
				t.Fatal("cannot compress", err)
			}
			return bytes.NewReader(out.Bytes())
		}
	}
	forms := map[string]func([]byte) io.Reader{
		"clean":            func(b []byte) io.Reader { return bytes.NewReader(b) },
		"byte by byte":     func(b []byte) io.Reader { return iotest.OneByteReader(bytes.NewReader(b)) },
		"BOM":              func(b []byte) io.Reader { return strings.NewReader("\uFEFF" + string(b)) },
		"CRLF":             func(b []byte) io.Reader { return strings.NewReader(strings.ReplaceAll(string(b), "\n", "\r\n")) },
		"no final newline": func(b []byte) io.Reader { return bytes.NewReader(bytes.TrimSpace(b)) },
		"blank lines":      func(b []byte) io.Reader { return strings.NewReader(string(b) + "\n \n") },
		"UTF-16LE":         utf16(unicode.LittleEndian, unicode.UseBOM),
		"UTF-16BE bare":    utf16(unicode.BigEndian, unicode.IgnoreBOM),
		"gzip":             packed(func(w io.Writer) io.WriteCloser { return gzip.NewWriter(w) }),
		"zstd":             packed(func(w io.Writer) io.WriteCloser { z, _ := zstd.NewWriter(w); return z }),
	}
	inputs, want := samples(t)
	for i, input := range inputs {
		for name, form := range forms {
			got, err := describe(form(input.Data), "stdin")
			if diff := cmp.Diff(want[i], got); err != nil || diff != "" {
				t.Fatalf("%s, %s: %v (-want +got):\n%s", input.Name, name, err, diff)
			}
		}
	}
}

func TestDamagedLinesAreReportedAndPassed(t *testing.T) {
	got, err := describe(strings.NewReader(`// exported by hand
null
{"role":"user","content":"one"} junk
{"role":"user","content":"two"}
{"role":"user","cont`), "stdin")
	want := `chat
1 problem: not JSON: unexpected "/" at byte 1
2 problem: not a JSON object
3 problem: ignored text after the JSON, from byte 33
3 person typed message "one"
4 person typed message "two"
5 problem: JSON is cut off after 20 bytes
`
	if diff := cmp.Diff(want, got); err != nil || diff != "" {
		t.Errorf("%v (-want +got):\n%s", err, diff)
	}
}

func TestTooManyBlocksIsAProblem(t *testing.T) {
	got, err := describe(strings.NewReader(`{"role":"ai","content":[`+strings.Repeat(`"a",`, 200_000)+`"a"]}`), "stdin")
	if err != nil || !strings.HasPrefix(got, "chat\n1 problem: ignored all after the limit of 100000 blocks") {
		t.Errorf("got %.80q, %v", got, err)
	}
}

func TestNoTurnsIsAnError(t *testing.T) {
	for _, c := range []struct{ name, data string }{
		{"stdin", `{"level":"info"}` + "\n" + `{"level":"warn"}`},
		{"stdin", `{"type":"summary","leafUuid":"a"}`},
		{"stdin", `[{"name":"x"}]`},
		{"stdin", "\x7fELF\x00\x00\x01"},
		{"a.jsonl", `{"role":"user","cont`},
		{"a.jsonl", "null\n"},
	} {
		_, err := describe(strings.NewReader(c.data), c.name)
		if !errors.Is(err, transcript.ErrNoTurns) || !strings.HasPrefix(err.Error(), c.name) {
			t.Errorf("%q: got %v", c.data, err)
		}
	}
	if _, err := describe(strings.NewReader("\n"), "empty.jsonl"); err != nil {
		t.Errorf("an empty file: %v", err)
	}
}

type repeated byte

func (c repeated) Read(p []byte) (int, error) {
	for i := range p {
		p[i] = byte(c)
	}
	return len(p), nil
}

func TestLongLines(t *testing.T) {
	read := func(size int64) (last string, err error) {
		r, err := transcript.NewReader(io.MultiReader(
			strings.NewReader(`{"role":"user","content":"first"}`+"\n"+`{"role":"tool","content":"`), io.LimitReader(repeated('x'), size),
			strings.NewReader(`"}`+"\n"+`{"role":"user","content":"last"}`)), "big")
		if err != nil {
			return "", err
		}
		for r.Next() {
			if b := r.Entry().Blocks[0]; b.Speaker == transcript.Person {
				last = b.Text()
			}
		}
		return last, r.Err()
	}
	if last, err := read(70 << 20); err != nil || last != "last" {
		t.Errorf("after 70 MB: %q, %v", last, err)
	}
	if _, err := read(1 << 40); err == nil || !strings.Contains(err.Error(), "big:2: an entry is longer than the limit") {
		t.Errorf("an endless line: %v", err)
	}
}

func TestTruncatedGzipNamesTheCause(t *testing.T) {
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	fmt.Fprint(w, strings.Repeat(`{"role":"user","content":"hello"}`+"\n", 5000))
	w.Close()
	_, err := describe(bytes.NewReader(packed.Bytes()[:packed.Len()-20]), "a.gz")
	if err == nil || !strings.Contains(err.Error(), "damaged gzip data") {
		t.Errorf("got %v", err)
	}
}

// accountsForEveryByte holds for any input: entries tile it, and every span lies in its entry.
func accountsForEveryByte(t rapid.TB, data []byte) {
	r, err := transcript.NewReader(bytes.NewReader(data), "input")
	if err != nil {
		return
	}
	var seen []byte
	for r.Next() {
		e := r.Entry()
		if e.Offset != int64(len(seen)) || e.Line != bytes.Count(seen, []byte("\n"))+1 {
			t.Fatalf("entry at line %d, offset %d, after %q", e.Line, e.Offset, seen)
		}
		seen = append(seen, e.Raw...)
		for _, b := range e.Blocks {
			_, _ = e.Raw[b.Span.Start:b.Span.End], b.Text()
			for v := range b.Values() {
				if raw := e.Raw[v.Start:v.End]; raw[0] != '"' || raw[len(raw)-1] != '"' {
					t.Fatalf("value %q is not a string", raw)
				}
			}
		}
	}
	if r.Encoding() == "" && !bytes.Equal(seen, data) {
		t.Fatalf("read %q of %q: %v", seen, data, r.Err())
	}
}

func TestDamagedSamplesAreAccountedFor(t *testing.T) {
	inputs, _ := samples(t)
	rapid.Check(t, func(t *rapid.T) {
		data := rapid.SampledFrom(inputs).Draw(t, "sample").Data
		from := rapid.IntRange(0, len(data)).Draw(t, "from")
		to := rapid.IntRange(from, len(data)).Draw(t, "to")
		accountsForEveryByte(t, []byte(string(data[:from])+rapid.StringOfN(rapid.RuneFrom([]rune("{}[]\",:\\\n<>a")), 0, 4, -1).Draw(t, "junk")+string(data[to:])))
	})
}

func FuzzReader(f *testing.F) {
	inputs, _ := samples(f)
	for _, input := range inputs {
		f.Add(input.Data)
	}
	f.Fuzz(func(t *testing.T, data []byte) { accountsForEveryByte(t, data) })
}

func TestRealTranscriptsRead(t *testing.T) {
	paths, _ := filepath.Glob("../../../shared/corpus/[lo]*/*.jsonl")
	if len(paths) == 0 {
		t.Skip("no corpus of real transcripts beside the repository")
	}
	for _, path := range paths {
		data, err := os.ReadFile(path)
		if err == nil {
			_, err = describe(bytes.NewReader(data), path)
		}
		if err != nil {
			t.Error(err)
		}
	}
}
