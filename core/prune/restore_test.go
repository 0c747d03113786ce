package prune_test

import (
	"bytes"
	"encoding/binary"
	"errors"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/cespare/xxhash/v2"
	"github.com/google/go-cmp/cmp"
	"github.com/klauspost/compress/zstd"

	"github.com/thresh/thresh/core/prune"
)

func TestRestoreAfterTheClientChangedTheFile(t *testing.T) {
	noID := `{"type":"user","message":{"role":"user","content":[{"type":"tool_result","content":"` + long + `z"}]}}` + "\n"
	transcript := user("u", `"go"`) + result("a", long+"x") + result("a", long+"y") + noID
	for name, change := range map[string]func(string) string{
		"appends":                 func(s string) string { return s + agent("n", said("I saw 0123... [[extracted-a]]")) },
		"removes a line":          func(s string) string { return s[strings.Index(s, "\n")+1:] },
		"repeats a line":          func(s string) string { return s + s[strings.LastIndex(s[:len(s)-1], "\n")+1:] },
		"converts line endings":   strings.NewReplacer("\n", "\r\n").Replace,
		"adds a field":            strings.NewReplacer(`{"type":"user",`, `{"v":3,"type":"user",`).Replace,
		"encodes it another way":  strings.NewReplacer(`":`, `": `).Replace,
		"appends without a break": func(s string) string { return strings.TrimSuffix(s, "\n") + user("n", `"more"`) },
	} {
		t.Run(name, func(t *testing.T) {
			f, _ := files{transcript: transcript}.prune(t, results)
			f.transcript = change(f.transcript)
			wantText(t, f.restore(t).transcript, change(transcript))

			f.transcript += result("late", long)
			f, _ = f.prune(t, results)
			wantText(t, f.restore(t).transcript, change(transcript)+result("late", long))
		})
	}
}

func TestRewrittenCodexLineLosesItsPadding(t *testing.T) {
	line := `{"type":"response_item","payload":{"type":"function_call","arguments":"{\"cmd\":\"` + long + `\"}"}}` + "\n"
	f, _ := files{transcript: line}.prune(t, prune.Rule{Type: "tool_use", KeepChars: 3})
	f.transcript = `{"n":1,` + f.transcript[1:]
	wantText(t, f.restore(t).transcript, `{"n":1,`+line[1:])
}

func TestValuesOutliveADamagedLine(t *testing.T) {
	f, _ := files{transcript: result("a", long) + result("b", long)}.prune(t, results)
	f.transcript = "\x00" + f.transcript + result("c", long)
	f, report := f.prune(t, results)
	if !strings.Contains(report.Warnings[0], "s.jsonl:1: the line was changed") {
		t.Errorf("got warnings %q", report.Warnings)
	}
	f.transcript = f.transcript[1:]
	wantText(t, f.restore(t).transcript, result("a", long)+result("b", long)+result("c", long))
}

func TestLostValuesAreAnError(t *testing.T) {
	first, _ := files{transcript: result("a", long)}.prune(t, results)
	second, _ := files{first.transcript + result("b", long), first.side}.prune(t, results)
	for want, f := range map[string]files{
		"s.jsonl:1: a placeholder's value cannot be found: the side file is missing": {second.transcript, nil},
		"s.jsonl:2: a placeholder's value cannot be found: the side file does not":   {second.transcript, first.side},
		"the line was changed": {strings.Replace(second.transcript, "0123", "edit", 1), second.side},
	} {
		_, _, pruneErr := f.tryPrune(prune.Settings{}, prune.Options{})
		_, _, restoreErr := f.tryRestore(prune.Options{})
		for _, err := range []error{pruneErr, restoreErr} {
			if !errors.Is(err, prune.ErrLost) || !strings.Contains(err.Error(), want) {
				t.Errorf("got error %v, want %q", err, want)
			}
		}
	}
	rest, _, err := files{second.transcript, first.side}.tryRestore(prune.Options{AllowLost: true})
	must(t, err)
	wantText(t, rest.restore(t).transcript, result("a", long)+result("b", "0123... [[extracted-b]]"))
}

func TestEveryDamageToTheSideFileIsNoticed(t *testing.T) {
	f, _ := files{transcript: result("a", long)}.prune(t, results)
	for i := range f.side {
		flipped := slices.Clone(f.side)
		flipped[i] ^= 1
		for _, side := range [][]byte{flipped, f.side[:i]} {
			if _, err := (files{f.transcript, side}).open(); err == nil || !strings.Contains(err.Error(), "the side file") {
				t.Fatalf("damage at byte %d: got error %v", i, err)
			}
		}
	}
}

func TestVerifyCanFail(t *testing.T) {
	session, err := files{transcript: result("a", long)}.open()
	must(t, err)
	plan, err := session.Prune(prune.Settings{Rules: []prune.Rule{results}}, prune.Options{})
	must(t, err)
	other, _ := files{transcript: result("a", long+"!")}.prune(t, results)
	if err := plan.Verify(strings.NewReader(other.transcript), bytes.NewReader(other.side)); err == nil {
		t.Error("verified files that restore to other bytes")
	}
}

func version1(t fataler) files {
	transcript, err := os.ReadFile("testdata/v1.jsonl")
	must(t, err)
	side, err := os.ReadFile("testdata/v1.jsonl.thresh")
	must(t, err)
	return files{string(transcript), side}
}

func TestSideFileVersions(t *testing.T) {
	f := version1(t)
	original := result("a", long)
	wantText(t, f.restore(t).transcript, original)

	decoder, err := zstd.NewReader(nil)
	must(t, err)
	if plain, err := decoder.DecodeAll(f.side, nil); err != nil || !strings.HasPrefix(string(plain), original) {
		t.Errorf("as plain Zstandard it holds %q (error %v)", plain, err)
	}
	f.side[14] = 2
	if _, err := f.open(); err == nil || !strings.Contains(err.Error(), "version 2, newer") {
		t.Errorf("got error %v", err)
	}
}

func TestValues(t *testing.T) {
	image := `{"type":"image","data":"` + long + `"}`
	f, _ := files{transcript: with(user("a", `[{"type":"tool_result","content":[`+said(`\u00e9`+long)+","+image+"]}]"), `"toolUseResult":{"a/b":"`+long+`"}`)}.
		prune(t, results, prune.Rule{Type: "image"})
	session, err := f.open()
	must(t, err)
	got, err := session.Values("a")
	must(t, err)
	want := []prune.Value{
		{Line: 1, Pointer: "/message/content/0/content/0/text", Text: "é" + long},
		{Line: 1, Pointer: "/message/content/0/content/1", Text: image},
		{Line: 1, Pointer: "/toolUseResult/a~1b", Text: long},
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
	if _, err := session.Values("b"); err == nil {
		t.Error("found values for an unknown id")
	}
}

// FuzzSideIndex gives a side file any index under a right checksum, which must not panic.
func FuzzSideIndex(f *testing.F) {
	sample := version1(f)
	end := len(sample.side) - 24
	offset := binary.LittleEndian.Uint64(sample.side[end+8:])
	decoder, _ := zstd.NewReader(nil)
	encoder, _ := zstd.NewWriter(nil)
	index, err := decoder.DecodeAll(sample.side[offset:end], nil)
	must(f, err)
	f.Add(index)
	f.Add([]byte(`{"records":[null]}`))
	f.Fuzz(func(t *testing.T, index []byte) {
		side := append(encoder.EncodeAll(index, slices.Clone(sample.side[:offset])), sample.side[end:end+16]...)
		restored, _, err := files{sample.transcript, binary.LittleEndian.AppendUint64(side, xxhash.Sum64(side))}.tryRestore(prune.Options{})
		if err == nil && restored.transcript == sample.transcript {
			t.Error("neither restored nor refused")
		}
	})
}

func TestValuesOutliveTheirTranscript(t *testing.T) {
	renamed, _ := files{transcript: result("a", long)}.prune(t, results)
	successor, report := files{result("b", long), renamed.side}.prune(t, results)
	if len(report.Warnings) != 1 || !strings.Contains(report.Warnings[0], "keeps lines that this transcript does not have (1)") {
		t.Errorf("got warnings %q", report.Warnings)
	}
	successor = successor.restore(t)
	wantText(t, successor.transcript, result("b", long))
	wantText(t, files{renamed.transcript, successor.side}.restore(t).transcript, result("a", long))
}

func TestValuesThatAreBackInTheTranscriptAreNotKeptTwice(t *testing.T) {
	pruned, _ := files{transcript: result("a", long)}.prune(t, results)
	again, report := files{result("a", long), pruned.side}.prune(t, results)
	if len(report.Warnings) > 0 || !bytes.Equal(again.side, pruned.side) {
		t.Errorf("got warnings %q, and a side file of %d bytes for %d", report.Warnings, len(again.side), len(pruned.side))
	}
}

func TestAnotherSessionsValuesAreNotGraftedIn(t *testing.T) {
	rollout := func(callID string) files {
		line := `{"type":"response_item","payload":{"type":"function_call_output","call_id":"` + callID + `","output":"` + long + callID + `"}}` + "\n"
		f, _ := files{transcript: line}.prune(t, results)
		return f
	}
	swapped := files{rollout("a").transcript, rollout("b").side}
	if _, _, err := swapped.tryRestore(prune.Options{}); !errors.Is(err, prune.ErrLost) {
		t.Errorf("got error %v", err)
	}
}

func TestLinesLongerThanAnyBuffer(t *testing.T) {
	huge := strings.Repeat(long, 2000)
	original := result("a", huge) + user("u", `"`+huge+`"`) + result("b", long) + strings.TrimSuffix(result("c", huge+huge), "\n")
	f, report := files{transcript: original}.prune(t, results)
	if report.Entries != 3 || f.restore(t).transcript != original {
		t.Errorf("pruned %d entries, or restored other bytes", report.Entries)
	}
}

func TestLostValueWithALongPreviewGetsAWarning(t *testing.T) {
	pruned, _ := files{transcript: result("a", long+long)}.prune(t, prune.Rule{Type: "tool_result", KeepChars: 600})
	_, report := files{transcript: pruned.transcript}.prune(t, results)
	if len(report.Warnings) != 1 || !strings.Contains(report.Warnings[0], "s.jsonl:1: a value ends like a placeholder") {
		t.Errorf("got warnings %q", report.Warnings)
	}
}
