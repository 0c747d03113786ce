package prune_test

import (
	"encoding/json"
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/thresh/thresh/core/prune"
)

func TestWhatIsWritten(t *testing.T) {
	const image = `{"type":"image","source":{"type":"base64","media_type":"image/png","data":"LONG"}}`
	codex := func(payload string) string { return `{"type":"response_item","payload":` + payload + "}" }
	tests := map[string]struct {
		rule     prune.Rule
		from, to string
	}{
		"preview":    {results, result("a", "LONG"), result("a", "0123... [[extracted-a]]")},
		"no preview": {prune.Rule{Type: "tool_result"}, result("a", "LONG"), result("a", "[[extracted-a]]")},
		"escaped pair at the cut": {
			results, result("a", `\u00e9\né\ud83d\ude80LONG`), result("a", `\u00e9\né\ud83d\ude80... [[extracted-a]]`),
		},
		"escaped pair after the cut": {results, result("a", `abc\\\ud83d\ude80LONG`), result("a", `abc\\... [[extracted-a]]`)},
		"text with a marker":         {results, result("abc", "LONG... [[extracted-abc]]"), result("abc", "0123... [[extracted-abc]]")},
		"one id twice": {
			results, result("a", "LONGx") + result("a", "LONGy"), strings.Repeat(result("a", "0123... [[extracted-a]]"), 2),
		},
		"id like a path": {results, result(`../../\"x`, "LONG"), result(`../../\"x`, `0123... [[extracted-../../\"x]]`)},
		"no id": {
			results, "\uFEFF\r\n" + `{"role":"tool","content":"LONG"}` + "\r\n", "\uFEFF\r\n" + `{"role":"tool","content":"0123... [[extracted-L2]]"}` + "\r\n",
		},
		"other bytes stay": {
			results,
			`{ "z":1.0, "n":12345678901234567890123,"id":7,"e":"\u00e9\/", "role":"tool","content" : "LONG" }`,
			`{ "z":1.0, "n":12345678901234567890123,"id":7,"e":"\u00e9\/", "role":"tool","content" : "0123... [[extracted-7]]" }`,
		},
		"stored copy, but not what holds it together": {
			results,
			with(result("a", "LONG"), `"toolUseResult":{"stdout":"LONG","signature":"LONG","agentId":"LONG"}`),
			with(result("a", "0123... [[extracted-a]]"), `"toolUseResult":{"stdout":"0123... [[extracted-a]]","signature":"LONG","agentId":"LONG"}`),
		},
		"image": {prune.Rule{Type: "image"}, user("a", "["+image+"]"), user("a", "["+said("[[extracted-a]]")+"]")},
		"pi": {
			results,
			`{"type":"message","id":"a","message":{"role":"toolResult","content":[` + said("LONG") + `],"details":{"diff":"LONG"}}}`,
			`{"type":"message","id":"a","message":{"role":"toolResult","content":[` + said("0123... [[extracted-a]]") + `],"details":{"diff":"0123... [[extracted-a]]"}}}`,
		},
		"Codex is padded": {
			results,
			codex(`{"type":"function_call_output","output":"LONG"}`) + "\r\n",
			codex(`{"type":"function_call_output","output":"0123... [[extracted-L1]]"}`) + strings.Repeat(" ", 576) + "\r\n",
		},
		"encoded arguments stay JSON": {
			prune.Rule{Type: "tool_use", MinLength: 100, KeepChars: 2},
			`{"role":"assistant","tool_calls":[{"function":{"arguments":"{\"é\":\"\\n\\\"LONG\",\"n\":1,\"b\":[\"LONG\"]}"}}]}`,
			`{"role":"assistant","tool_calls":[{"function":{"arguments":"{\"é\":\"\\n\\\"... [[extracted-L1]]\",\"n\":1,\"b\":[\"01... [[extracted-L1]]\"]}"}}]}`,
		},
	}
	for name, test := range tests {
		t.Run(name, func(t *testing.T) {
			from := strings.ReplaceAll(test.from, "LONG", long)
			pruned, _ := files{transcript: from}.prune(t, test.rule)
			wantText(t, pruned.transcript, strings.ReplaceAll(test.to, "LONG", long))
			wantText(t, pruned.restore(t).transcript, from)
		})
	}
}

func TestDecisions(t *testing.T) {
	recent := func(n int) prune.Rule { return prune.Rule{Type: "tool_result", MinLength: 100, KeepRecent: n} }
	messages := func(role string) prune.Rule { return prune.Rule{Type: "message", Role: role, MinLength: 100} }
	matching := func(name, values string) prune.Rule {
		return prune.Rule{Type: "tool_result", Match: map[string]string{name: values}}
	}
	progress := func(id string) string {
		return `{"type":"progress","uuid":"p","parentToolUseID":"` + id + `","data":{"output":"` + long + `"}}` + "\n"
	}
	chat := agent("m", said("ok"))
	voices := user("u", `"`+long+`"`) + agent("a", said(long)) + with(user("s", `"`+long+`"`), `"isMeta":true`) + result("r", long)
	tests := map[string]struct {
		transcript string
		rules      []prune.Rule
		want       string
	}{
		"only the rule's own matches count": {result("a", long) + chat + chat + chat, []prune.Rule{recent(3)}, "recent no_rule no_rule no_rule"},
		"short matches count too":           {result("a", long) + result("b", long) + result("c", "ok"), []prune.Rule{recent(2)}, "pruned recent too_short"},
		"copies go with their result": {
			progress("a") + result("a", long) + progress("b") + progress("b") + result("b", long), []prune.Rule{recent(1)},
			"pruned pruned recent recent recent",
		},
		"the first rule decides": {result("a", long), []prune.Rule{recent(1), recent(0)}, "recent"},
		"length is in characters": {
			result("a", strings.Repeat(`\u00e9`, 99)) + result("b", strings.Repeat("é", 100)), []prune.Rule{recent(0)}, "too_short pruned",
		},
		"role user":     {voices, []prune.Rule{{Type: "*", Role: "user"}}, "pruned no_rule no_rule no_rule"},
		"role agent":    {voices, []prune.Rule{messages("agent")}, "no_rule pruned no_rule no_rule"},
		"several roles": {voices, []prune.Rule{messages("user | system")}, "pruned no_rule pruned no_rule"},
		"legacy types":  {voices, []prune.Rule{{Type: "assistant|system"}}, "no_rule pruned pruned no_rule"},
		"typed words beside a reminder": {
			user("u", `"<system-reminder>`+long+`</system-reminder>Use pnpm."`), []prune.Rule{messages("system")}, "no_rule",
		},
		"tool name through the call": {
			call("a", "Exec") + result("a", long) + call("b", "read") + result("b", long), []prune.Rule{matching("toolName", "curl|exec")},
			"no_rule pruned no_rule no_rule",
		},
		"a field of the entry": {with(result("a", long), `"gitBranch":"Main"`) + result("b", long), []prune.Rule{matching("gitBranch", "main")}, "pruned no_rule"},
		"signed thinking": {
			agent("a", `{"type":"thinking","thinking":"`+long+`","signature":"x"}`) + agent("b", `{"type":"thinking","thinking":"`+long+`"}`),
			[]prune.Rule{{Type: "thinking"}}, "signed pruned",
		},
		"the person's reply in a result": {
			result("a", `The user doesn't want to proceed with this tool use. To tell you how, the user said:\n`+long) + call("b", "AskUserQuestion") + result("b", long),
			[]prune.Rule{results}, "persons_words no_rule persons_words",
		},
		"_extractable": {
			with(result("a", long), `"_extractable":false`) + with(result("b", long), `"_extractable":4`) + with(result("c", long), `"_extractable":4`) +
				with(agent("d", said(long)), `"_extractable":true`) + chat + with(result("e", long[:90]), `"_extractable":true`),
			[]prune.Rule{recent(1)}, "not_extractable pruned not_extractable pruned no_rule pruned",
		},
		"nothing to gain": {result("a", long), []prune.Rule{{Type: "tool_result", KeepChars: 590}}, "no_saving"},
		"malformed lines": {
			result("a", long+`\x`) + strings.Replace(result("b", long), "\n", "junk\n", 1) + "null\n" + result("c", long) + result("d", long)[:300],
			[]prune.Rule{results}, "malformed malformed pruned",
		},
	}
	for name, test := range tests {
		t.Run(name, func(t *testing.T) {
			pruned, report := files{transcript: test.transcript}.prune(t, test.rules...)
			var reasons []string
			for _, d := range report.Decisions {
				reasons = append(reasons, string(d.Reason))
			}
			wantText(t, strings.Join(reasons, " "), test.want)
			if got, want := strings.Count(pruned.transcript, "[[extracted-"), strings.Count(test.want, "pruned"); got != want {
				t.Errorf("wrote %d placeholders, want %d", got, want)
			}
			wantText(t, pruned.restore(t).transcript, test.transcript)
		})
	}
}

func TestReportCountsBytesAndCharactersApart(t *testing.T) {
	signed := agent("t", `{"type":"thinking","thinking":"","signature":"x"}`)
	transcript := signed + with(result("a", strings.Repeat(`\u00e9`, 200)), `"toolUseResult":"`+long+`"`) + signed + signed
	_, report := files{transcript: transcript}.prune(t, results)
	const placeholder = len("0123... [[extracted-a]]")
	saved := int64(196*6 + 596 - 2*(placeholder-4))
	want := prune.Report{
		Format: "claude-code", Entries: 1, SignedAfter: 2, Decisions: report.Decisions,
		Bytes: prune.Size{Before: int64(len(transcript)), After: int64(len(transcript)) - saved},
		Chars: prune.Size{Before: 200, After: int64(placeholder)},
		Rules: []prune.RuleReport{{Rule: results, Blocks: map[prune.Reason]int{prune.Pruned: 1}, Bytes: saved, Chars: int64(200 - placeholder)}},
	}
	if diff := cmp.Diff(want, report); diff != "" {
		t.Error(diff)
	}
}

func TestSignedThinkingOnRequest(t *testing.T) {
	settings := prune.Settings{Rules: []prune.Rule{{Type: "thinking"}}, SignedThinking: true}
	pruned, _, err := files{transcript: agent("a", `{"type":"thinking","thinking":"`+long+`","signature":"`+long+`"}`)}.tryPrune(settings, prune.Options{})
	must(t, err)
	wantText(t, pruned.transcript, agent("a", `{"type":"thinking","thinking":"[[extracted-a]]","signature":"`+long+`"}`))
}

func TestRestoredEntryIsSafeForAWhile(t *testing.T) {
	then := time.Date(2026, 1, 2, 3, 4, 5, 0, time.UTC)
	pruned, _ := files{transcript: result("a", long) + result("b", long)}.prune(t, results)
	restored, _, err := pruned.tryRestore(prune.Options{Now: then}, "b")
	must(t, err)
	wantText(t, restored.transcript, result("a", "0123... [[extracted-a]]")+result("b", long))
	for seconds, want := range map[time.Duration]files{599: restored, 600: pruned} {
		settings := prune.Settings{Rules: []prune.Rule{results}, KeepAfterRestoreSeconds: 600}
		got, _, err := restored.tryPrune(settings, prune.Options{Now: then.Add(seconds * time.Second)})
		must(t, err)
		wantText(t, got.transcript, want.transcript)
	}
}

func TestOtherFormatsAreRefusedByName(t *testing.T) {
	for name, transcript := range map[string]string{
		"Gemini CLI":    `{"sessionId":"s","projectHash":"p"}` + "\n" + `{"id":"1","type":"user","content":"hi"}`,
		"JSON document": `[{"role":"user","content":"hi"}]`,
		"UTF-16":        "\xff\xfe" + strings.Join(strings.Split(`{"role":"user","content":"hi"}`, ""), "\x00") + "\x00",
	} {
		_, _, err := files{transcript: transcript}.tryPrune(prune.Settings{}, prune.Options{})
		if !errors.Is(err, prune.ErrUnsupported) || !strings.Contains(err.Error(), name) {
			t.Errorf("%s: got error %v", name, err)
		}
	}
}

func TestRuleSurvivesJSON(t *testing.T) {
	want := prune.Rule{Type: "image", Role: "user", MinLength: 1, KeepChars: 2, KeepRecent: 3, Match: map[string]string{"toolName": "a|b"}}
	data, err := json.Marshal(want)
	must(t, err)
	var got prune.Rule
	must(t, json.Unmarshal(data, &got))
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

// The harness replays a session from one plan, on the strength of OldSince.
func TestOldSinceIsWhenAPruneFirstTakesABlock(t *testing.T) {
	lines := []string{result("a", long), call("x", "t"), with(result("b", long), `"_extractable":4`), result("c", long), call("y", "t"), result("d", "ok"), result("e", long)}
	rule := prune.Rule{Type: "tool_result", MinLength: 100, KeepRecent: 2}
	_, whole := files{transcript: strings.Join(lines, "")}.prune(t, rule)
	for end := range lines {
		_, part := files{transcript: strings.Join(lines[:end+1], "")}.prune(t, rule)
		for i, d := range part.Decisions {
			if w := whole.Decisions[i]; (d.Reason == prune.Pruned) != (w.Reason == prune.Pruned && w.OldSince <= end+1) {
				t.Errorf("after %d lines, line %d is %s, but old since line %d", end+1, d.Line, d.Reason, w.OldSince)
			}
		}
	}
}

func TestBadRulesAreRefused(t *testing.T) {
	for want, rule := range map[string]prune.Rule{
		"rule 2: type": {Type: "result"}, "rule 2: role": {Type: "message", Role: "bogus"}, "negative": {Type: "message", KeepChars: -1},
	} {
		_, _, err := files{transcript: result("a", long)}.tryPrune(prune.Settings{Rules: []prune.Rule{results, rule}}, prune.Options{})
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got error %v, want %q", err, want)
		}
	}
}
