package jsonscan_test

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/thresh/thresh/core/internal/jsonscan"
)

func Example() {
	var index jsonscan.Index
	line, _, _ := index.Parse([]byte(`{"message": {"content": "caf\u00e9"}}`), 0)
	content := line.Get("message").Get("content")
	start, end := content.Span()
	fmt.Println(content.Text(), start, end, line.Get("absent").Get("too").Exists())
	// Output: café 24 35 false
}

func TestParseLocatesFaults(t *testing.T) {
	for src, want := range map[string]string{
		`{"a":"b`:                       "cut off after 7 bytes",
		`{"a" 1}`:                       `unexpected "1" at byte 6`,
		`[1,]`:                          `unexpected "]" at byte 4`,
		`{"a":1]`:                       `unexpected "]" at byte 7`,
		"[" + strings.Repeat("0,", 5e6): "more than 4000000 names and values",
		`nul`:                           `unexpected "n" at byte 1`,
		strings.Repeat("[", 5000):       "nested more than 1000 deep",
	} {
		if _, _, err := new(jsonscan.Index).Parse([]byte(src), 0); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.20s: got %v, want %s", src, err, want)
		}
	}
}

type located struct {
	end  int
	text string
}

// reference returns the string values of the first value in src, and its end, as jsontext reads them.
func reference(src []byte) (values []located, end int, err error) {
	decoder := jsontext.NewDecoder(bytes.NewReader(src), jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(true))
	for {
		token, err := decoder.ReadToken()
		if err != nil {
			return nil, 0, err
		}
		end = int(decoder.InputOffset())
		if kind, count := decoder.StackIndex(decoder.StackDepth()); token.Kind() == '"' && (kind != '{' || count%2 == 0) {
			values = append(values, located{end, token.String()})
		}
		if decoder.StackDepth() == 0 {
			return values, end, nil
		}
	}
}

func FuzzAgreesWithJSONText(f *testing.F) {
	f.Add([]byte(` {"a":["x\\","\"y\"",{"b":-1.5e3,"":null}],"long enough for both words":"\ud83d\ude80\ud83d","c":true} junk`))
	f.Add([]byte(`{"a":"b",}`))
	f.Add([]byte("[" + strings.Repeat(`{"":"\\\"","b":[""]},`, 70) + `"more quotes than one batch holds"]`))
	f.Add([]byte("\"\xff\""))
	f.Fuzz(func(t *testing.T, src []byte) {
		want, wantEnd, wantErr := reference(src)
		root, _, err := new(jsonscan.Index).Parse(src, 0)
		if wantErr != nil {
			// What only we accept must be one of the stated leniencies.
			if err == nil && !bytes.ContainsFunc(root.Raw(), func(r rune) bool { return r < ' ' || strings.ContainsRune(`\-0123456789`, r) }) {
				t.Fatalf("accepted what jsontext refuses: %v", wantErr)
			}
			return
		}
		if err != nil {
			if !strings.Contains(err.Error(), "nested") {
				t.Fatalf("refused valid JSON: %v", err)
			}
			return
		}
		var got []located
		for v := range root.Strings() {
			_, end := v.Span()
			got = append(got, located{end, v.Text()})
		}
		isNumber := bytes.ContainsAny(root.Raw()[:1], "-0123456789")
		if _, end := root.Span(); !slices.Equal(got, want) || end != wantEnd && !isNumber {
			t.Fatalf("got %v to %d, want %v to %d", got, end, want, wantEnd)
		}
	})
}
