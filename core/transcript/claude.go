package transcript

import (
	"bytes"
	"strings"

	"github.com/thresh/thresh/core/internal/jsonscan"
)

func (r *Reader) readClaude(line jsonscan.Value) {
	if r.session == "" || r.dir == "" {
		r.noteSession(line.Get("sessionId").Or(line.Get("session_id")), line.Get("cwd"))
	}
	message := line.Get("message")
	switch string(line.Get("type").Spelling()) {
	case "user":
		r.addContent(claudeUser(line, line, Typed).in(message), message.Get("content"))
		r.finishClaudeResults(line)
	case "assistant":
		r.addContent(claudeAssistant(line, message).in(message), message.Get("content"))
	case "attachment":
		r.readClaudeAttachment(line, line.Get("attachment"))
	case "system":
		r.addContent(byClient.in(line), line.Get("content"))
	case "progress":
		b := byTool.in(line.Get("data"))
		b.Copy, b.unsent = true, true
		r.addResult(b, line.Get("parentToolUseID"), line.Get("data"))
	}
}

// claudeUser says who wrote a prompt, whose flags stand on line or on prompt.
func claudeUser(line, prompt jsonscan.Value, origin Origin) voice {
	from := prompt.Get("origin").Or(line.Get("origin")).Get("kind")
	switch {
	case isSidechain(line):
		return voice{Client, Subagent}
	case line.Get("isCompactSummary").IsTrue():
		return bySummary
	case line.Get("isMeta").IsTrue(), prompt.Get("isMeta").IsTrue(), from.Exists() && !from.Is("human"):
		return byClient
	}
	return voice{Person, origin}
}

func claudeAssistant(line, message jsonscan.Value) voice {
	switch {
	case line.Get("isApiErrorMessage").IsTrue(), bytes.Contains(message.Get("model").Spelling(), []byte("synthetic")):
		return byClient
	case isSidechain(line):
		return voice{Agent, Subagent}
	}
	return byAgent
}

func isSidechain(line jsonscan.Value) bool {
	return line.Get("isSidechain").IsTrue() || line.Get("parent_tool_use_id").IsString()
}

func (r *Reader) readClaudeAttachment(line, attachment jsonscan.Value) {
	if attachment.Get("type").Is("queued_command") {
		who := byClient
		if mode := attachment.Get("commandMode"); mode.Is("prompt") || !mode.Exists() {
			who = claudeUser(line, attachment, Queued)
		}
		r.addContent(who.in(attachment), attachment.Get("prompt"))
		return
	}
	b := byClient.in(attachment)
	r.addContent(b, attachment.Get("content"))
	if len(r.entry.Blocks) == 0 {
		for rendered := range line.Get("rendered").Or(attachment.Get("rendered")).Items() {
			r.addContent(b, rendered.Get("content"))
		}
	}
}

// finishClaudeResults attaches the stored copy to the line's result, and finds the
// person's words in a refused tool call.
func (r *Reader) finishClaudeResults(line jsonscan.Value) {
	stored := line.Get("toolUseResult")
	for i := range len(r.entry.Blocks) {
		b := &r.entry.Blocks[i]
		if b.Kind != ToolResult {
			continue
		}
		b.beside, stored = stored, jsonscan.Value{}
		if reason := refusalReason(b); reason != "" && !isSidechain(line) {
			said := voice{Person, Rejection}.in(b.message)
			said.Kind, said.node = Message, b.node
			r.addTyped(said, reason)
		}
	}
}

func refusalReason(result *Block) string {
	for first := range result.contentStrings {
		if !bytes.HasPrefix(first.Spelling(), []byte("The user doesn")) {
			break
		}
		_, reason, _ := strings.Cut(result.Text(), "the user said:\n")
		// The client may append a note of its own on saving the preference.
		reason, _, _ = strings.Cut(reason, "\n\nNote: The user's next message")
		return reason
	}
	return ""
}
