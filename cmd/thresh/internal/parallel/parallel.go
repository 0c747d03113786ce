// Package parallel works on many inputs at once and keeps the results in order.
package parallel

import (
	"context"
	"iter"
)

// Map yields work's result for each input, in the inputs' order. It runs only so
// far ahead of the loop, which bounds memory. Once ctx or the loop ends it starts
// nothing more, and it returns only when all that it started has ended.
func Map[In, Out any](ctx context.Context, workers int, inputs []In, work func(In) Out) iter.Seq[Out] {
	return func(yield func(Out) bool) {
		ctx, stop := context.WithCancel(ctx)
		defer stop()
		ordered, busy := make(chan chan Out, 16*workers), make(chan struct{}, workers)
		go func() {
			defer close(ordered)
			for _, input := range inputs {
				if busy <- struct{}{}; ctx.Err() != nil {
					return
				}
				done := make(chan Out, 1)
				ordered <- done
				go func() {
					done <- work(input)
					<-busy
				}()
			}
		}()
		wanted := true
		for done := range ordered {
			if result := <-done; wanted && !yield(result) {
				wanted = false
				stop()
			}
		}
	}
}
