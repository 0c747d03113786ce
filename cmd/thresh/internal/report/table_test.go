package report_test

import (
	"encoding/xml"
	"fmt"
	"strings"
	"testing"

	"github.com/thresh/thresh/cmd/thresh/internal/report"
	"github.com/thresh/thresh/eval"
)

func ExampleTable_Markdown() {
	job := eval.Job{Cases: []eval.Case{{Labels: []eval.Label{{Reason: "secret"}, {Reason: "echo"}, {Reason: "secret"}}}}}
	fmt.Print(report.MissesByReason("learn", job).Markdown())
	// Output:
	// **learn misses by reason**
	//
	// | Reason | Count |
	// | --- | --: |
	// | secret | 2 |
	// | echo | 1 |
}

func TestTextStaysText(t *testing.T) {
	const hostile = "a|b\n# <img src=x> [c](https://d.example) `e` ]]> \x1b[2J\u202e\x00"
	table := report.Table{Title: hostile, Header: []string{hostile}, Rows: [][]string{{hostile}}, Note: hostile}
	judgement := eval.Judgement{
		Checks: []eval.Check{{Job: "learn", Name: hostile, Outcome: eval.Failed, Detail: hostile}},
		Flips:  []eval.Flip{{Job: "learn", Kind: eval.Lost, Case: hostile, Text: hostile}},
	}
	markdown := table.Markdown() + report.GateSummary(judgement, &eval.Run{Corpus: hostile})
	for _, live := range []string{"a|b", "\n# ", "<img", "[c]", "https://", "`e`"} {
		if strings.Contains(markdown, live) {
			t.Errorf("the Markdown has %q", live)
		}
	}
	junit := report.JUnit(judgement)
	if all := table.Text() + markdown + junit; strings.ContainsAny(all, "\x1b\u202e\x00") {
		t.Errorf("a control character came through: %q", all)
	}
	var parsed struct {
		Failure string `xml:"testsuite>testcase>failure"`
	}
	if err := xml.Unmarshal([]byte(junit), &parsed); err != nil || !strings.Contains(parsed.Failure, "lost: a|b # <img src=x>") {
		t.Errorf("the JUnit file gives %q, %v", parsed.Failure, err)
	}
}
