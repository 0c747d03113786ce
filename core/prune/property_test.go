package prune_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"

	"github.com/thresh/thresh/core/prune"
	"github.com/thresh/thresh/core/transcript"
)

// dialects has the lines of each format, with ID and each TEXT to be filled in.
var dialects = [][]string{{
	user("ID", `"TEXT"`), user("ID", `"<system-reminder>TEXT</system-reminder>"`), agent("ID", said("TEXT")+","+said("TEXT")),
	agent("ID", `{"type":"thinking","thinking":"TEXT"}`), agent("ID", `{"type":"thinking","thinking":"TEXT","signature":"s"}`),
	agent("ID", `{"type":"tool_use","id":"ID","name":"Bash","input":{"a":"TEXT","b":["TEXT"]}}`),
	result("ID", "TEXT"), with(result("ID", "TEXT"), `"toolUseResult":{"stdout":"TEXT"}`), with(result("ID", "TEXT"), `"_extractable":true`),
	with(result("ID", "TEXT"), `"_extractable":2`), user("ID", `[{"type":"image","source":{"data":"TEXT"}}]`),
	`{"type":"progress","uuid":"ID","parentToolUseID":"ID","data":{"output":"TEXT"}}`,
}, {
	`{"type":"message","id":"ID","message":{"role":"user","content":"TEXT"}}`,
	`{"type":"message","id":"ID","message":{"role":"toolResult","toolName":"bash","content":[` + said("TEXT") + `,{"type":"image","data":"TEXT"}],"details":"TEXT"}}`,
	`{"type":"message","message":{"role":"assistant","content":[{"type":"toolCall","arguments":{"a":"TEXT"}}]}}`,
}, {
	`{"type":"event_msg","payload":{"type":"agent_message","message":"TEXT"}}`,
	`{"type":"event_msg","payload":{"type":"exec_command_end","call_id":"ID","stdout":"TEXT"}}`,
	`{"type":"response_item","payload":{"type":"function_call_output","call_id":"ID","output":"TEXT"}}`,
	`{"type":"response_item","payload":{"type":"function_call","call_id":"ID","name":"bash","arguments":ARGUMENTS}}`,
	`{"type":"response_item","payload":{"type":"message","role":"user","content":[{"type":"input_image","image_url":"TEXT"}]}}`,
}, {
	`{"role":"user","content":"TEXT"}`, `{"role":"tool","id":"ID","content":"TEXT"}`,
	`{"role":"assistant","reasoning":"TEXT","tool_calls":[{"function":{"arguments":ARGUMENTS}}]}`,
}}

var spellings = rapid.Custom(func(t *rapid.T) string {
	pieces := rapid.SampledFrom([]string{"word ", long[:60], "é", "🚀", `\ud83d\ude80`, `\u00e9`, `\n`, `\\`, `\"`, `\\u0041`, "[[extracted-a]] ", "... "})
	return "x" + strings.Join(rapid.SliceOfN(pieces, 0, 12).Draw(t, "pieces"), "")
})

func drawLines(t *rapid.T, templates []string) string {
	var lines strings.Builder
	for range rapid.IntRange(1, 8).Draw(t, "lines") {
		line := strings.TrimSpace(rapid.SampledFrom(templates).Draw(t, "line"))
		arguments, _ := json.Marshal(`{"cmd":"` + spellings.Draw(t, "argument") + `"}`)
		line = strings.NewReplacer("ARGUMENTS", string(arguments), `"ID"`, rapid.SampledFrom([]string{`"a"`, `"b"`, `"../\"c"`, "7"}).Draw(t, "id")).Replace(line)
		for strings.Contains(line, "TEXT") {
			line = strings.Replace(line, "TEXT", spellings.Draw(t, "text"), 1)
		}
		lines.WriteString(line + rapid.SampledFrom([]string{"\n", "\n", "\r\n", " \n\n", "\nnull\n", "\n" + line[:20] + "\n"}).Draw(t, "ending"))
	}
	return lines.String()
}

var ruleLists = rapid.SliceOfN(rapid.Custom(func(t *rapid.T) prune.Rule {
	return prune.Rule{
		Type:      rapid.SampledFrom([]string{"*", "tool_result", "tool_use|image", "message", "thinking", "system"}).Draw(t, "type"),
		Role:      rapid.SampledFrom([]string{"", "", "", "user", "agent"}).Draw(t, "role"),
		Match:     rapid.SampledFrom([]map[string]string{nil, nil, nil, {"toolName": "bash"}}).Draw(t, "match"),
		MinLength: rapid.IntRange(0, 80).Draw(t, "min_length"), KeepChars: rapid.IntRange(0, 20).Draw(t, "keep_chars"),
		KeepRecent: rapid.IntRange(0, 2).Draw(t, "keep_recent"),
	}
}), 1, 4)

// roundTrip lets a session grow, prunes it with changing rules, and restores it.
func roundTrip(t *rapid.T) {
	templates := rapid.SampledFrom(dialects).Draw(t, "dialect")
	var f files
	var original string
	for range rapid.IntRange(1, 3).Draw(t, "rounds") {
		added, rules := drawLines(t, templates), ruleLists.Draw(t, "rules")
		original += added
		before := files{f.transcript + added, f.side}
		var report prune.Report
		f, report = before.prune(t, rules...)
		checkPruned(t, before.transcript, f.transcript, report)

		again, second := f.prune(t, rules...)
		wantText(t, again.transcript, f.transcript)
		if second.Chars.Before != report.Chars.After {
			t.Fatalf("reported %d characters, and left %d", report.Chars.After, second.Chars.Before)
		}
		crashed := files{before.transcript, f.side} // between the two swaps
		wantText(t, crashed.restore(t).transcript, original)

		for _, d := range report.Decisions {
			if d.Reason == prune.Pruned && rapid.Bool().Draw(t, "restore one") {
				f = f.restore(t, d.Entry)
				break
			}
		}
	}
	wantText(t, f.restore(t).transcript, original)
}

func checkPruned(t *rapid.T, before, after string, report prune.Report) {
	if int64(len(after)) != report.Bytes.After || !utf8.ValidString(after) {
		t.Fatalf("reported %d bytes, and wrote %d:\n%s", report.Bytes.After, len(after), after)
	}
	afterLines := strings.Split(after, "\n")
	for i, was := range strings.Split(before, "\n") {
		switch now := afterLines[i]; {
		case now == was:
		case !json.Valid([]byte(was)) || !json.Valid([]byte(now)) || strings.Contains(now, `\ud83d...`):
			t.Fatalf("changed\n%s\ninto\n%s", was, now)
		case len(now) > len(was) || len(now) < len(was) && report.Format == transcript.Codex:
			t.Fatalf("line %d went from %d to %d bytes", i+1, len(was), len(now))
		}
	}
}

func TestRoundTrip(t *testing.T) { rapid.Check(t, roundTrip) }

func FuzzRoundTrip(f *testing.F) { f.Fuzz(rapid.MakeFuzz(roundTrip)) }

// FuzzAnyBytes prunes whatever can be read at all.
func FuzzAnyBytes(f *testing.F) {
	for _, templates := range dialects {
		for _, line := range templates {
			f.Add(strings.NewReplacer("TEXT", long[:40], "ARGUMENTS", fmt.Sprintf("%q", `["`+long[:40]+`"]`)).Replace(line))
		}
	}
	settings := prune.Settings{Rules: []prune.Rule{{Type: "*|tool_use|image", KeepChars: 2}}}
	f.Fuzz(func(t *testing.T, original string) {
		pruned, report, err := files{transcript: original}.tryPrune(settings, prune.Options{AllowLost: true})
		if report.Entries == 0 {
			return
		}
		must(t, err)
		wantText(t, pruned.restore(t).transcript, original)
	})
}
