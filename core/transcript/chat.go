package transcript

import (
	"strings"

	"github.com/thresh/thresh/core/internal/jsonscan"
)

// readChat reads a message, a wrapper around one, or a whole conversation on one line.
func (r *Reader) readChat(line jsonscan.Value) {
	for message := range line.Get("messages").Items() {
		r.readChatMessage(message, message)
	}
	if inner := line.Get("message"); inner.IsObject() {
		r.readChatMessage(line, inner)
	} else {
		r.readChatMessage(line, line)
	}
}

func (r *Reader) readChatMessage(outer, message jsonscan.Value) {
	role := message.Get("role").Or(outer.Get("role"))
	if !role.IsString() {
		return
	}
	b := roleVoice(role.Text()).in(message)
	content := message.Get("content").Or(message.Get("parts"))
	if b.Speaker == Tool {
		b.Tool = message.Get("name").Text()
		r.addResult(b, message.Get("tool_call_id"), content)
		return
	}
	if thinking := message.Get("reasoning_content").Or(message.Get("reasoning")).Or(message.Get("thinking")); thinking.IsString() {
		r.addThinking(b, thinking)
	}
	r.addContent(b, content)
	for call := range message.Get("tool_calls").Items() {
		b.node = call
		function := call.Get("function")
		r.addCall(b, call.Get("id"), function.Get("name"), function.Get("arguments"))
	}
}

func roleVoice(role string) voice {
	switch strings.ToLower(role) {
	case "user", "human":
		return typedByPerson
	case "assistant", "agent", "model", "ai":
		return byAgent
	case "tool", "function":
		return byTool
	}
	return byClient
}
