package parallel

import (
	"context"
	"fmt"
	"sync/atomic"
	"testing"
	"time"
)

func ExampleMap() {
	nap := func(d time.Duration) time.Duration {
		time.Sleep(d)
		return d
	}
	for d := range Map(context.Background(), 2, []time.Duration{9 * time.Millisecond, time.Millisecond}, nap) {
		fmt.Println(d)
	}
	// Output:
	// 9ms
	// 1ms
}

func TestLeavingTheLoopStopsAndAwaitsTheWork(t *testing.T) {
	var started, ended atomic.Int32
	for range Map(t.Context(), 4, make([]int, 1000), func(int) int32 {
		started.Add(1)
		time.Sleep(time.Millisecond)
		return ended.Add(1)
	}) {
		break
	}
	if started.Load() != ended.Load() || started.Load() == 1000 {
		t.Errorf("%d started and %d ended", started.Load(), ended.Load())
	}
}
