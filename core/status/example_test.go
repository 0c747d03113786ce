package status_test

import (
	"fmt"
	"time"

	"github.com/thresh/thresh/core/status"
)

func Example() {
	ticker := status.NewTicker(status.DefaultConfig(), func(line string) { fmt.Println(line) })
	now := time.Date(2030, 1, 1, 9, 0, 0, 0, time.UTC)
	for _, delta := range []string{"Okay, let me open the lock", "file. It is stale, so I'll pin", " the driver version. "} {
		ticker.Feed(delta, now)
	}
	// The second status came too soon after the first, and waits for the throttle.
	if due, ok := ticker.Deadline(); ok {
		fmt.Println(due.Sub(now), "later")
		ticker.Tick(due)
	}
	// Output:
	// Opening the lockfile
	// 1.5s later
	// Pinning the driver version
}

func ExampleExplain() {
	for _, d := range status.Explain("The cache is cold. I could warm it. Let me time the first request.", status.DefaultConfig()) {
		fmt.Printf("%s %q\n", d.Reason, d.Status)
	}
	// Output:
	// state_sentence ""
	// hypothetical ""
	// let_me "Timing the first request"
}
