package transcript

import (
	"fmt"

	"github.com/thresh/thresh/core/internal/jsonscan"
)

// readSessionLine reads a line of a session file. Unlike a [Reader], it never waits
// for later lines, so it does not see a Gemini CLI chat's retractions.
func (d *streamDecoder) readSessionLine(root jsonscan.Value) {
	if d.session == nil {
		format := dialectOf(root)
		if format == "" {
			return
		}
		d.session, d.recognised = &Reader{format: format, tools: toolNames{}}, true
	}
	r := d.session
	clear(r.tools) // results need no name here, and a followed file has no end
	r.entry = Entry{Line: d.line, Raw: root.Raw(), Blocks: r.entry.Blocks[:0]}
	r.readJSON(0)
	if r.format == Gemini && root.Get("id").Exists() {
		// A message is written again each time it grows.
		id, blocks := root.Get("id").Text(), len(r.entry.Blocks)
		if id == d.lastID {
			r.entry.Blocks = r.entry.Blocks[min(d.lastBlocks, blocks):]
		}
		d.lastID, d.lastBlocks = id, blocks
	}
	d.emitEntry(&r.entry)
	if endsTurn(root) {
		d.endTurn()
	}
}

func endsTurn(line jsonscan.Value) bool {
	message := line.Get("message")
	claude := message.Get("stop_reason").Is("end_turn") || line.Get("subtype").Is("turn_duration")
	return claude && !isSidechain(line) || message.Get("stopReason").Is("stop") || line.Get("payload").Get("type").Is("task_complete")
}

func (d *streamDecoder) emitEntry(e *Entry) {
	if e.Problem != nil {
		d.emitText(ProblemEvent, fmt.Sprintf("%s:%d: %v", d.name, e.Line, e.Problem))
	}
	for i := range e.Blocks {
		switch b := &e.Blocks[i]; {
		case b.Copy, b.Origin == Subagent:
		case b.Kind == ToolResult:
			d.emit(Event{Kind: ResultEvent})
		case b.Speaker == Person:
			d.emit(Event{Kind: PromptEvent})
		case b.Speaker != Agent:
		case b.Kind == ToolUse:
			d.emit(Event{Kind: CallEvent, Text: b.Text(), Tool: b.Tool})
		case d.partial:
		case b.Kind == Thinking:
			d.emitText(ReasoningEvent, b.Text())
			d.endBlock()
		case b.Kind == Message:
			d.emitText(NarrationEvent, b.Text())
			d.endBlock()
		}
	}
}
