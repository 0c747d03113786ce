package report

import (
	"encoding/xml"
	"fmt"
	"slices"
	"strings"

	"github.com/thresh/thresh/core/text"
	"github.com/thresh/thresh/eval"
)

// checks lists what a gate demanded, and how each demand ended.
func checks(j eval.Judgement) Table {
	t := Table{Header: []string{"Result", "Job", "Check", "Detail"}}
	for _, c := range j.Checks {
		t.Rows = append(t.Rows, []string{strings.ToUpper(string(c.Outcome)), c.Job, c.Name, c.Detail})
	}
	return t
}

// conclusion is a gate's outcome in one sentence.
func conclusion(j eval.Judgement) string {
	switch j.Outcome {
	case eval.Passed:
		return "The gate passed."
	case eval.Failed:
		return fmt.Sprintf("The gate failed %d of its %d checks.", countChecks(j, eval.Failed), len(j.Checks))
	}
	return "The gate could not be judged."
}

func countChecks(j eval.Judgement, outcome eval.Outcome) int {
	return len(slices.DeleteFunc(slices.Clone(j.Checks), func(c eval.Check) bool { return c.Outcome != outcome }))
}

// GateSummary is a gate's result as Markdown, for a CI system's summary page. run is
// nil for a gate that could not be run.
func GateSummary(j eval.Judgement, run *eval.Run) string {
	summary := "### thresh gate\n\n" + conclusion(j) + "\n\n" + checks(j).Markdown()
	if run == nil || run.Err() != nil {
		return summary
	}
	const listed = 50 // GitHub drops a summary that is over 1 MiB
	summary += Headline(run).Markdown() + flipTable(j.Flips, listed).Markdown()
	if run.InSample {
		summary += "The weights were fitted on this corpus, so its figures for learn are optimistic.\n\n"
	}
	return summary + escapeMarkdown(fmt.Sprintf("Corpus: %s. Signature: %s", run.Corpus, run.Signature)) + "\n"
}

type junitSuite struct {
	Name     string      `xml:"name,attr"`
	Tests    int         `xml:"tests,attr"`
	Failures int         `xml:"failures,attr"`
	Errors   int         `xml:"errors,attr"`
	Cases    []junitCase `xml:"testcase"`
}

type junitCase struct {
	Class   string        `xml:"classname,attr"`
	Name    string        `xml:"name,attr"`
	Failure *junitProblem `xml:"failure"`
	Error   *junitProblem `xml:"error"`
	Output  string        `xml:"system-out,omitempty"`
}

type junitProblem struct {
	Message string `xml:"message,attr"`
	Body    string `xml:",chardata"`
}

// JUnit is a gate's result as JUnit XML, with one test for each check.
func JUnit(j eval.Judgement) string {
	suite := junitSuite{Name: "thresh gate", Tests: len(j.Checks), Failures: countChecks(j, eval.Failed), Errors: countChecks(j, eval.Unjudged)}
	for _, check := range j.Checks {
		c := junitCase{Class: "thresh." + check.Job, Name: text.Printable(check.Name)}
		problem := &junitProblem{text.Printable(check.Detail), text.PrintableLines(check.Detail) + setbacks(j.Flips, check.Job)}
		switch check.Outcome {
		case eval.Passed:
			c.Output = problem.Message
		case eval.Failed:
			c.Failure = problem
		case eval.Unjudged:
			c.Error = problem
		}
		suite.Cases = append(suite.Cases, c)
	}
	document, _ := xml.MarshalIndent(struct { // strings and integers always encode
		XMLName xml.Name   `xml:"testsuites"`
		Suite   junitSuite `xml:"testsuite"`
	}{Suite: suite}, "", "  ")
	return xml.Header + string(document) + "\n"
}

func setbacks(flips []eval.Flip, job string) string {
	var lines strings.Builder
	for _, f := range flips {
		if f.Job == job && (f.Kind == eval.Lost || f.Kind == eval.NewGarbage) {
			lines.WriteString("\n" + text.Printable(fmt.Sprintf("%s: %s: %s", f.Kind, place(f.Case, f.Line), f.Text)))
		}
	}
	return lines.String()
}
