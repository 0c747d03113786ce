package eval

import (
	"slices"
	"time"

	"github.com/thresh/thresh/core/status"
	"github.com/thresh/thresh/corpus"
)

// The fake stream sends about fifty tokens a second.
const (
	deltaChars = 4
	deltaTime  = 20 * time.Millisecond
)

// StatusReplay is how the status line behaves over time, on a fake clock.
type StatusReplay struct {
	CharsPerSecond int `json:"chars_per_second"`
	// Each block is first streamed alone. The times run from its start to its first
	// status, over the blocks that show one, and are zero if none does.
	Blocks        int   `json:"blocks"`
	BlocksShown   int   `json:"blocks_shown"`
	FirstMedianMS int64 `json:"first_status_median_ms"`
	FirstP90MS    int64 `json:"first_status_p90_ms"`
	// Then all are streamed without a pause, with the throttle and without it.
	ChangesPerMinute            float64 `json:"changes_per_minute"`
	UnthrottledChangesPerMinute float64 `json:"unthrottled_changes_per_minute"`
}

// replayStatus returns nil if there are no blocks.
func replayStatus(blocks []corpus.StatusBlock, config status.Config) *StatusReplay {
	if len(blocks) == 0 {
		return nil
	}
	var firsts []time.Duration
	for i := range blocks {
		if changes, _ := streamBlocks(blocks[i:i+1], config); len(changes) > 0 {
			firsts = append(firsts, changes[0])
		}
	}
	r := &StatusReplay{CharsPerSecond: int(deltaChars * time.Second / deltaTime), Blocks: len(blocks), BlocksShown: len(firsts)}
	if len(firsts) > 0 {
		slices.Sort(firsts)
		r.FirstMedianMS, r.FirstP90MS = firsts[len(firsts)/2].Milliseconds(), firsts[len(firsts)*9/10].Milliseconds()
	}
	perMinute := func(config status.Config) float64 {
		changes, length := streamBlocks(blocks, config)
		return float64(len(changes)) / max(length, deltaTime).Minutes()
	}
	r.ChangesPerMinute = perMinute(config)
	config.ThrottleMS = 0
	r.UnthrottledChangesPerMinute = perMinute(config)
	return r
}

// streamBlocks returns when the status changed, and how long the stream took.
func streamBlocks(blocks []corpus.StatusBlock, config status.Config) (changes []time.Duration, length time.Duration) {
	start := time.Unix(0, 0)
	ticker := status.NewTicker(config, func(string) { changes = append(changes, length) })
	for _, b := range blocks {
		for delta := range slices.Chunk([]rune(b.Text), deltaChars) {
			length += deltaTime
			ticker.Feed(string(delta), start.Add(length))
		}
		ticker.EndBlock(start.Add(length))
	}
	return changes, length
}
