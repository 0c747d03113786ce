package prune_test

import (
	"bytes"
	"fmt"
	"strings"

	"github.com/thresh/thresh/core/prune"
)

// fataler is what testing.T and rapid.T share.
type fataler interface {
	Helper()
	Fatalf(format string, args ...any)
}

// files is a transcript and its side file, in memory.
type files struct {
	transcript string
	side       []byte
}

func (f files) open() (*prune.Session, error) {
	if f.side == nil {
		return prune.Open("s.jsonl", strings.NewReader(f.transcript), nil)
	}
	return prune.Open("s.jsonl", strings.NewReader(f.transcript), bytes.NewReader(f.side))
}

func (f files) apply(plan func(*prune.Session) (*prune.Plan, error)) (files, prune.Report, error) {
	session, err := f.open()
	if err != nil {
		return f, prune.Report{}, err
	}
	p, err := plan(session)
	if err != nil {
		return f, prune.Report{}, err
	}
	if p.Entries == 0 {
		return f, p.Report, nil
	}
	var transcript, side bytes.Buffer
	if err := p.WriteTranscript(&transcript); err != nil {
		return f, p.Report, err
	}
	if err := p.WriteSide(&side); err != nil {
		return f, p.Report, err
	}
	return files{transcript.String(), side.Bytes()}, p.Report, p.Verify(bytes.NewReader(transcript.Bytes()), bytes.NewReader(side.Bytes()))
}

func (f files) tryPrune(settings prune.Settings, opts prune.Options) (files, prune.Report, error) {
	return f.apply(func(s *prune.Session) (*prune.Plan, error) { return s.Prune(settings, opts) })
}

func (f files) tryRestore(opts prune.Options, ids ...string) (files, prune.Report, error) {
	return f.apply(func(s *prune.Session) (*prune.Plan, error) { return s.Restore(opts, ids...) })
}

func (f files) prune(t fataler, rules ...prune.Rule) (files, prune.Report) {
	t.Helper()
	pruned, report, err := f.tryPrune(prune.Settings{Rules: rules}, prune.Options{Explain: true})
	must(t, err)
	return pruned, report
}

func (f files) restore(t fataler, ids ...string) files {
	t.Helper()
	restored, _, err := f.tryRestore(prune.Options{}, ids...)
	must(t, err)
	return restored
}

func must(t fataler, err error) {
	t.Helper()
	if err != nil {
		t.Fatalf("%v", err)
	}
}

func wantText(t fataler, got, want string) {
	t.Helper()
	if got != want {
		t.Fatalf("got\n%s\nwant\n%s", got, want)
	}
}

// The builders of Claude Code lines take the spelling of a JSON string, or JSON.

var long = strings.Repeat("0123456789", 60)

func user(id, content string) string {
	return fmt.Sprintf(`{"type":"user","uuid":"%s","message":{"role":"user","content":%s}}`+"\n", id, content)
}

func agent(id, block string) string {
	return fmt.Sprintf(`{"type":"assistant","uuid":"%s","message":{"role":"assistant","content":[%s]}}`+"\n", id, block)
}

func said(text string) string { return `{"type":"text","text":"` + text + `"}` }

func call(id, tool string) string {
	return agent("call-"+id, `{"type":"tool_use","id":"`+id+`","name":"`+tool+`","input":{}}`)
}

func result(id, text string) string {
	return user(id, `[{"type":"tool_result","tool_use_id":"`+id+`","content":"`+text+`"}]`)
}

// with adds a member to a line.
func with(line, member string) string { return strings.TrimSuffix(line, "}\n") + "," + member + "}\n" }

var results = prune.Rule{Type: "tool_result", MinLength: 100, KeepChars: 4}
