package main

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

const (
	memoryBudget = 38 << 20 // what is left of 64 MB beside the program's own pages
	runtimeBytes = 10 << 20 // what a memory limit counts beside the heap, and a little more
)

// limitGarbage has the collector keep within the budget. Left alone it lets the heap double,
// so that one long line would cost its length twice. Under a fixed limit it would never pause
// once more than that is in use, so the limit is set again after each collection.
func limitGarbage() {
	if os.Getenv("GOMEMLIMIT") != "" {
		return
	}
	sample := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(sample)
	live := int64(sample[0].Value.Uint64())
	room := live * (live >> 20) / 256 // an eighth at 32 MiB, and the usual doubling from 256
	debug.SetMemoryLimit(max(memoryBudget, live+room+runtimeBytes))
	runtime.AddCleanup(new(*int), func(struct{}) { limitGarbage() }, struct{}{})
}
