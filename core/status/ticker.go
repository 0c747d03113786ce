package status

import (
	"strings"
	"time"
)

const (
	// bufferSize holds several sentences, so that few of them cost an allocation.
	bufferSize = 4 * maxSegment
	// settleTime is how long a line without a stop waits to see if it was only wrapped.
	settleTime = 500 * time.Millisecond
)

// Ticker turns the deltas of a stream into throttled changes of status. It takes
// linear time and constant memory, and how the text is cut into deltas changes
// nothing. It reads no clock and is not safe for concurrent use.
type Ticker struct {
	config Config
	show   func(status string)
	state  State
	latest string // differs from state.Text while the throttle holds it back

	split  splitter
	buffer strings.Builder
	start  int       // of the unfinished segment in buffer
	fed    time.Time // when text last came

	narrating bool // the text is the agent's reply, not its reasoning
	reasoned  bool // reasoning has made a status in this step of the agent's work
}

// NewTicker returns a ticker that begins at [Thinking] and calls show for each change.
func NewTicker(c Config, show func(status string)) *Ticker {
	t := &Ticker{config: c, show: show, state: NewState(), latest: Thinking, split: splitter{config: c}}
	t.buffer.Grow(bufferSize)
	return t
}

// Latest returns the newest status, even if the throttle still holds it back.
func (t *Ticker) Latest() string { return t.latest }

// Feed adds reasoning that arrived at the time now. A delta that ends no sentence
// allocates nothing.
func (t *Ticker) Feed(delta string, now time.Time) { t.feed(delta, false, now) }

func (t *Ticker) feed(delta string, narrating bool, now time.Time) {
	if narrating != t.narrating {
		t.EndBlock(now)
		t.narrating = narrating
	}
	t.fed = now
	t.release(now)
	for delta != "" {
		n := min(len(delta), t.buffer.Cap()-t.buffer.Len())
		t.buffer.WriteString(delta[:n])
		delta = delta[n:]
		t.drain(false, now)
	}
}

// EndBlock says that the text so far is complete, so that its last sentence counts
// and the next delta begins a new text.
func (t *Ticker) EndBlock(now time.Time) {
	t.release(now)
	t.drain(true, now)
	t.split = splitter{config: t.config}
}

// Flush shows the newest status at once, whatever the throttle. It is for the end
// of a stream, after [Ticker.EndBlock].
func (t *Ticker) Flush(now time.Time) {
	t.state.Updated = time.Time{}
	t.release(now)
	t.state.Updated = now
}

// Deadline returns when [Ticker.Tick] should be called if no delta comes first.
// It reports false if nothing is waiting.
func (t *Ticker) Deadline() (due time.Time, ok bool) {
	if t.latest != t.state.Text {
		return t.state.Updated.Add(t.config.throttle()), true
	}
	return t.fed.Add(settleTime), t.awaitsWrap()
}

// Tick shows what has become due while the stream was quiet.
func (t *Ticker) Tick(now time.Time) {
	if t.awaitsWrap() && now.Sub(t.fed) >= settleTime {
		t.drain(true, now)
	}
	t.release(now)
}

func (t *Ticker) unfinished() string { return t.buffer.String()[t.start:] }

func (t *Ticker) awaitsWrap() bool { return strings.HasSuffix(t.unfinished(), "\n") }

// drain judges every finished segment, and leaves room for the longest next one.
func (t *Ticker) drain(atEnd bool, now time.Time) {
	for {
		s, n := t.split.next(t.unfinished(), atEnd)
		if n == 0 {
			break
		}
		t.start += n
		s.narrated = t.narrating
		if status := s.judge(t.config).Status; status != "" {
			t.reasoned = !t.narrating
			t.offer(status, now)
		}
	}
	if t.buffer.Cap()-t.start < maxSegment {
		rest := t.unfinished()
		t.buffer, t.start = strings.Builder{}, 0
		t.buffer.Grow(bufferSize)
		t.buffer.WriteString(rest)
	}
}

func (t *Ticker) offer(status string, now time.Time) {
	t.latest = status
	t.release(now)
}

func (t *Ticker) release(now time.Time) {
	if t.latest != t.state.Text && !t.state.throttled(now, t.config) {
		t.state = State{t.latest, now}
		t.show(t.latest)
	}
}
