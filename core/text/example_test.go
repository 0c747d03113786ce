package text_test

import (
	"fmt"

	"github.com/thresh/thresh/core/text"
)

func Example() {
	message := "We pin tools, e.g. Go 1.26. See go.mod:\n```\ngo 1.26.0\n```"
	for _, sentence := range text.Sentences(text.Strip(message, text.DefaultJSONThreshold)) {
		fmt.Println(text.Truncate(sentence, 20))
	}
	// Output:
	// We pin tools, e.g. G...
	// See go.mod:
	// [...]
}
