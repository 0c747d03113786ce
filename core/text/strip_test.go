package text_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/thresh/thresh/core/text"
)

// strip reads ´ as a backtick, which a raw string cannot hold.
func strip(s string) string {
	return text.Strip(strings.ReplaceAll(s, "´", "`"), text.DefaultJSONThreshold)
}

func TestStripRemoves(t *testing.T) {
	long := strings.Repeat("x", 220)
	for name, c := range map[string]struct{ in, want string }{
		"fence":                   {"a\n´´´go\ncode\n´´´\nb", "a\n [...] \nb"},
		"fence in a list":         {"1. a\n   ´´´\n   code\n   ´´´\nb", "1. a\n    [...] \nb"},
		"fence after a marker":    {"- ´´´\n  code\n  ´´´\nb", "-  [...] \nb"},
		"quoted fence":            {"> ´´´\n> code\n> ´´´\nb", ">  [...] \nb"},
		"tildes":                  {"~~~\n´´´\n~~~\nb", " [...] \nb"},
		"four around three":       {"´´´´\n´´´\ncode\n´´´\n´´´´\nb", " [...] \nb"},
		"unclosed fence":          {"a\n´´´\ncode\n\nmore", "a\n [...] "},
		"typed on after a fence":  {"´´´\ncode\n´´´ and then we ship", " [...]  and then we ship"},
		"fence opened after text": {"it says: ´´´\nboom\n´´´\nKeep this.", "it says:  [...] \nKeep this."},
		"inline triple backticks": {"´´´x´´´ is inline.\nKeep this.\n´´´\ncode\n´´´", "```x``` is inline.\nKeep this.\n [...] "},
		"fence with CRLF":         {"a\r\n´´´\r\ncode\r\n´´´\r\nb", "a\r\n [...] \r\nb"},
		"arrow listing":           {"a\n  12→code\n  13→more\nb", "a\n\nb"},
		"bare arrow":              {"12→\nKeep this.", "\nKeep this."},
		"tab listing":             {"a\n     1\tcode\nb", "a\n\nb"},
		"box listing":             {"a\n12 │ code\nb", "a\n\nb"},
		"pipe listing":            {"a\n12 | code\n13|more\nb", "a\n\nb"},
		"deep JSON":               {`a {"k":{"k":{"k":"` + long + `"}}} b`, "a  [...]  b"},
		"braces in strings":       {`a {"k":"}\"{","v":"` + long + `"} b`, "a  [...]  b"},
		"array":                   {"a [" + strings.Repeat("1234,\n", 40) + "5] b", "a  [...]  b"},
		"object literal":          {"a { key: '" + long + "', ... } b", "a  [...]  b"},
		"JSON in prose braces":    {`{see this {"k":"` + long + `"} here}`, "{see this  [...]  here}"},
		"tool tags":               {"a <tool_result>x</tool_result> b", "a  [...]  b"},
		"namespace":               {`a <ns:invoke name="x">y</ns:invoke> b`, "a  [...]  b"},
		"nested tags":             {"<tool_result><tool_result>x</tool_result>y</tool_result>b", " [...] b"},
		"mixed tags":              {"<function_results><invoke>x</invoke>y</function_results>b", " [...] b"},
		"unclosed tag":            {"a\n<tool_result>\nx", "a\n [...] "},
		"blank lines":             {"a\n\n\n\n\nb", "a\n\nb"},
		"blank lines with CRLF":   {"a\r\n\r\n \r\n\t\r\nb", "a\r\n\r\nb"},
		"blanks around a listing": {"a\n\n1→x\n\nb", "a\n\nb"},
	} {
		if got := strip(c.in); got != c.want {
			t.Errorf("%s:\n got %q\nwant %q", name, got, c.want)
		}
	}
}

func TestStripKeeps(t *testing.T) {
	for _, in := range []string{
		"Id|Name\n--|--\n1|Alice\nx|Bob\n3|Carol",
		"1|2\n-|-\n3|4",
		"id|name\n1|Alice\n2|Bob",
		"Type { to open. We use tabs. " + strings.Repeat("More words follow. ", 20) + "Type } to close.",
		"[" + strings.Repeat("a long aside, in brackets ", 12) + "]",
		`It answers {"ok": true} at once.` + strings.Repeat(" Fine.", 50),
		`{"k":"` + strings.Repeat("é", 150) + `"}`,
		"The `<tool_result>` tag ends at `</tool_result>`.",
		"A bare <invoke> starts a call.",
		"<invoker>x</invoker> <tool_result_id>y</tool_result_id>",
		"2024→2025 was the migration.",
		"error here\n    ~~~~~~~~\nKeep this.",
		"a\n \nb",
	} {
		if got := strip(in); got != in {
			t.Errorf("changed:\n  in %q\n got %q", in, got)
		}
	}
}

// Were the work quadratic, each of these would outlast the test's time limit.
func TestStripHostileSizes(t *testing.T) {
	for _, unit := range []string{"\n", " \r\n", "{", "[", `["`, `[",`, "[1,", "x <invoke> ", "`<invoke>` ", "```\n", "``` `\n", "1|a\n", "a|b\n1|a\n", "> ", "x: ```\n"} {
		once := strip(strings.Repeat(unit, 2<<20/len(unit)))
		if strip(once) != once {
			t.Errorf("%q repeated: a second strip changed the text", unit)
		}
	}
}

var prose = rapid.Custom(func(t *rapid.T) string {
	words := rapid.SampledFrom([]string{"we", "use", "tabs", "e.g.", "v1.2", "`code`", "{", "}", "[a]", "a<b", "é", "x|y", "12", `"so"`, "it's"})
	return "So " + strings.Join(rapid.SliceOfN(words, 1, 12).Draw(t, "words"), " and ") + " then."
})

// leak stands in every generated region, and in no prose.
const leak = "LEAK"

var structured = rapid.Custom(func(t *rapid.T) string {
	lines := rapid.SliceOfN(rapid.SampledFrom([]string{leak, leak + " {", "} " + leak, `"` + leak, "<b>" + leak, "// I noticed " + leak}), 1, 5).Draw(t, "lines")
	switch rapid.IntRange(0, 3).Draw(t, "kind") {
	case 0:
		marks := rapid.SampledFrom([]string{"```", "````", "~~~"}).Draw(t, "marks")
		prefix := rapid.SampledFrom([]string{"", "  ", "> "}).Draw(t, "prefix")
		return prefix + marks + "go\n" + prefix + strings.Join(lines, "\n"+prefix) + "\n" + prefix + marks
	case 1:
		gutter := rapid.SampledFrom([]string{"→", "\t", " │ ", " | "}).Draw(t, "gutter")
		for i := range lines {
			lines[i] = fmt.Sprintf("%4d%s%s", i+1, gutter, lines[i])
		}
		return strings.Join(lines, "\n")
	case 2:
		name := rapid.SampledFrom([]string{"invoke", "x:invoke", "tool_result", "function_results"}).Draw(t, "name")
		return "<" + name + ">" + strings.Join(lines, "\n") + "</" + name + ">"
	}
	data, err := json.MarshalIndent(map[string][][]string{strings.Repeat(leak, 50): {lines}}, "", rapid.SampledFrom([]string{"", "  "}).Draw(t, "indent"))
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
})

func separatesProseFromRegions(t *rapid.T) {
	sentences := rapid.SliceOfN(prose, 1, 6).Draw(t, "prose")
	if plain := strings.Join(sentences, "\n"); strip(plain) != plain {
		t.Fatalf("plain prose became %q", strip(plain))
	}
	var message strings.Builder
	for _, sentence := range sentences {
		message.WriteString(structured.Draw(t, "region") + "\n" + sentence + "\n")
	}
	got := strip(message.String())
	if strings.Contains(got, leak) {
		t.Fatalf("a region leaked into %q", got)
	}
	for _, sentence := range sentences {
		if !strings.Contains(got, sentence) {
			t.Fatalf("%q is missing from %q", sentence, got)
		}
	}
}

func stripsOnce(t *rapid.T) {
	pieces := rapid.SampledFrom([]string{
		"\n", "\n", "\r\n", " ", "```", "~~~", "`", "> ", "- ", "1", "→", "|", "-|-", "\t", "{", "}", "[", "]", `"`, ",", ":", "a",
		"<invoke>", "</invoke>", "<invoke a=1>", "<tool_use/>",
	})
	message, threshold := strings.Join(rapid.SliceOfN(pieces, 0, 60).Draw(t, "pieces"), ""), rapid.IntRange(0, 20).Draw(t, "threshold")
	end := 0
	for _, r := range text.Regions(message, threshold) {
		if r.Start < end || r.End <= r.Start || r.End > len(message) {
			t.Fatalf("region %+v after offset %d", r, end)
		}
		end = r.End
	}
	once := text.Strip(message, threshold)
	if twice := text.Strip(once, threshold); twice != once {
		t.Fatalf("once %q, twice %q", once, twice)
	}
}

func TestStripSeparates(t *testing.T)  { rapid.Check(t, separatesProseFromRegions) }
func TestStripIdempotent(t *testing.T) { rapid.Check(t, stripsOnce) }
func FuzzStripSeparates(f *testing.F)  { f.Fuzz(rapid.MakeFuzz(separatesProseFromRegions)) }
func FuzzStripIdempotent(f *testing.F) { f.Fuzz(rapid.MakeFuzz(stripsOnce)) }
