package config_test

import (
	"fmt"
	"log"

	"github.com/thresh/thresh/core/config"
)

func Example() {
	settings, _, err := config.Load(config.File{Path: "testdata/v1.json", Trusted: true})
	if err != nil {
		log.Fatal(err)
	}
	for _, rule := range settings.Prune.Rules {
		fmt.Println(rule.Type, rule.MinLength, rule.KeepRecent, rule.Match)
	}
	// Output:
	// tool_result 800 2 map[toolName:exec|curl]
	// message 1200 4 map[]
}

func ExampleSet() {
	text := []byte(`{
  "keep_recent": 5 // long sessions
}`)
	text, err := config.Set(config.File{Path: "thresh.json"}, text, "learn.threshold", 0.62)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%s", text)
	// Output:
	// {
	//   "keep_recent": 5, // long sessions
	//   "learn": {
	//     "threshold": 0.62
	//   }
	// }
}
