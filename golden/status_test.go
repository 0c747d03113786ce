package golden

import (
	"fmt"
	"strings"
	"testing"

	"github.com/sebdah/goldie/v2"

	"github.com/thresh/thresh/core/status"
)

// statusExamples covers each strategy, each reason for rejection and each pattern of verb.
var statusExamples = []string{
	"Let me think about this carefully. I need to analyze the database schema\n" +
		"to understand the relationships between tables. The user wants...",
	"const a = 1;\n", "import React from 'react'", "{ key: 'value' }",
	"First step. Analyzing the database now.", "Checking configuration\nValidating schema\n",

	"OK", "Checking now", "analyzing data", "1. First step", `"Hello world"`, "Let me think...", "Requirements:",
	"Don't use deprecated APIs", "const x = 1;", "The code is valid", "- Check this",

	"I will analyze the schema", "We are checking the data", "I am building the component", "I should create a test",
	"We need to optimize this", "Let me check the database", "Let's review the code",
	"Analyze the input data", "Create a new component", "Review this code",
	"Let me think about this", "I need to see the logs", "Let me understand this",
}

func TestStatusExamples(t *testing.T) {
	lenient := status.DefaultConfig()
	lenient.MinWords = 2
	var out strings.Builder
	for _, example := range statusExamples {
		final := status.Final(example, status.DefaultConfig())
		fmt.Fprintf(&out, "%q\n\tends on: %s\n", example, final)
		if other := status.Final(example, lenient); other != final {
			fmt.Fprintf(&out, "\twith min_words 2: %s\n", other)
		}
		for _, d := range status.Explain(example, status.DefaultConfig()) {
			fmt.Fprintf(&out, "\t%s: %q\n", d.Reason, d.Text)
		}
	}
	goldie.New(t).Assert(t, "status_examples", []byte(out.String()))
}
