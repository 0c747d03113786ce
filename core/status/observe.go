package status

import (
	"time"

	"github.com/thresh/thresh/core/transcript"
)

// Observe takes one event of a [transcript.Stream]. In a step of the agent's work
// whose reasoning is empty or makes no status, its narration and its tool calls do.
func (t *Ticker) Observe(e transcript.Event, now time.Time) {
	switch e.Kind {
	case transcript.ReasoningEvent:
		t.Feed(e.Text, now)
	case transcript.NarrationEvent:
		if !t.narrating {
			t.EndBlock(now)
		}
		if !t.reasoned {
			t.feed(e.Text, true, now)
		}
	case transcript.CallEvent:
		if t.EndBlock(now); !t.reasoned {
			t.offer(Truncate(describeCall(e.Tool, e.Text), t.config.MaxLength), now)
		}
	case transcript.PromptEvent:
		t.EndBlock(now)
		t.reasoned = false
		t.offer(Thinking, now)
	case transcript.ResultEvent, transcript.TurnEndEvent:
		t.EndBlock(now)
		t.reasoned = false
	case transcript.AnswerEvent, transcript.BlockEndEvent:
		t.EndBlock(now)
	}
}
