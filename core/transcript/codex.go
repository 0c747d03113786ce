package transcript

import (
	"bytes"
	"hash/maphash"
	"slices"
	"strings"

	"github.com/thresh/thresh/core/internal/jsonscan"
)

// Codex writes most text twice, as an item for the model and as an event for the
// display, in either order; old and partial files have only one of the two.

// codexText is a text whose twin has not come yet.
type codexText struct {
	hash    uint64
	isEvent bool
}

// maxUnpaired bounds how far apart twins may stand.
const maxUnpaired = 32

var codexSeed = maphash.MakeSeed()

func (r *Reader) readCodex(line jsonscan.Value) {
	payload := line.Get("payload")
	switch string(line.Get("type").Spelling()) {
	case "session_meta":
		r.noteSession(payload.Get("id"), payload.Get("cwd"))
	case "response_item":
		r.readCodexItem(payload)
		r.pairCodexTexts(false)
	case "event_msg":
		r.readCodexEvent(payload)
		r.pairCodexTexts(true)
	case "compacted":
		r.addContent(bySummary.in(payload), payload.Get("message"))
	}
}

func (r *Reader) readCodexItem(item jsonscan.Value) {
	b := byAgent.in(item)
	switch string(item.Get("type").Spelling()) {
	case "message":
		r.readCodexMessage(item)
	case "reasoning":
		b.Signed = item.Get("encrypted_content").IsString()
		for _, parts := range [...]string{"summary", "content"} {
			for b.node = range item.Get(parts).Items() {
				r.addThinking(b, b.node.Get("text"))
			}
		}
	case "function_call", "custom_tool_call":
		r.addCall(b, item.Get("call_id"), item.Get("name"), item.Get("arguments").Or(item.Get("input")))
	case "function_call_output", "custom_tool_call_output":
		output := item.Get("output")
		b.Failed = reportsFailure(output.Spelling())
		r.addResult(b, item.Get("call_id"), output)
	}
}

func (r *Reader) readCodexMessage(item jsonscan.Value) {
	who, content := roleVoice(item.Get("role").Text()), item.Get("content")
	kinds := slices.Collect(item.Get("internal_chat_message_metadata_passthrough").Get("content_item_kinds").Items())
	if who.speaker != Person || len(kinds) == 0 {
		r.addContent(who.in(item), content)
		return
	}
	for i, part := range slices.Collect(content.Items()) {
		if i < len(kinds) && kinds[i].IsString() && !bytes.HasPrefix(kinds[i].Spelling(), []byte("user.")) {
			r.addPart(byClient.in(item), part)
		} else {
			r.addPart(who.in(item), part)
		}
	}
}

// reportsFailure looks for a non-zero exit code in the header of a command's output.
func reportsFailure(output []byte) bool {
	header := output[:min(len(output), 160)]
	for _, label := range [...]string{"Exit code: ", "exited with code "} {
		if _, code, ok := bytes.Cut(header, []byte(label)); ok {
			return !bytes.HasPrefix(code, []byte("0"))
		}
	}
	return false
}

func (r *Reader) readCodexEvent(event jsonscan.Value) {
	if event.Get("type").Is("item_completed") {
		event = event.Get("item")
	}
	b := byAgent.in(event)
	b.unsent = true
	switch string(event.Get("type").Spelling()) {
	case "user_message", "UserMessage":
		b.Speaker, b.Origin = Person, Typed
		fallthrough
	case "agent_message", "AgentMessage":
		r.addContent(b, event.Get("message").Or(event.Get("content")).Or(event.Get("text")))
	case "agent_reasoning", "Reasoning":
		for text := range event.Get("text").Or(event.Get("summary_text")).Strings() {
			r.addThinking(b, text)
		}
	case "exec_command_end", "patch_apply_end", "mcp_tool_call_end", "CommandExecution":
		b.Copy = true
		r.addResult(b, event.Get("call_id").Or(event.Get("id")), event)
	}
}

// pairCodexTexts marks each text of the entry whose twin came first as a copy.
func (r *Reader) pairCodexTexts(isEvent bool) {
	for i := range r.entry.Blocks {
		b := &r.entry.Blocks[i]
		if b.Kind != Message && b.Kind != Thinking {
			continue
		}
		b.text = b.Text()
		hash := maphash.String(codexSeed, strings.TrimSpace(b.text))
		if twin := slices.Index(r.codexSeen, codexText{hash, !isEvent}); twin >= 0 {
			b.Copy = true
			r.codexSeen = slices.Delete(r.codexSeen, twin, twin+1)
			continue
		}
		if len(r.codexSeen) == maxUnpaired {
			r.codexSeen = slices.Delete(r.codexSeen, 0, 1)
		}
		r.codexSeen = append(r.codexSeen, codexText{hash, isEvent})
	}
}
