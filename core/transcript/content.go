package transcript

import (
	"fmt"

	"github.com/thresh/thresh/core/internal/jsonscan"
)

// The dialects differ in their envelopes and agree closely on what a message
// holds. This file reads the shared part. Each add method takes a block that has
// its speaker and message set, and completes it.

// voice is who speaks, and how their words arrived.
type voice struct {
	speaker Speaker
	origin  Origin
}

func (v voice) in(message jsonscan.Value) Block {
	return Block{Speaker: v.speaker, Origin: v.origin, message: message, node: message}
}

var (
	typedByPerson = voice{Person, Typed}
	byAgent       = voice{Agent, ""}
	byTool        = voice{Tool, ""}
	byClient      = voice{Client, Injected}
	bySummary     = voice{Client, Summary}
)

// maxBlocks bounds an entry's memory: a block is far larger than the least JSON that makes one.
const maxBlocks = 100_000

var errTooManyBlocks = fmt.Errorf("ignored all after the limit of %d blocks in one entry", maxBlocks)

func (r *Reader) add(b Block) {
	if len(r.entry.Blocks) == maxBlocks {
		r.entry.Problem = errTooManyBlocks
		return
	}
	b.entry = &r.entry
	r.entry.Blocks = append(r.entry.Blocks, b)
	r.sawTurn = true
}

// addContent reads a message's content: a string, a part, or a list of them.
func (r *Reader) addContent(b Block, content jsonscan.Value) {
	if !content.IsArray() {
		r.addPart(b, content)
	}
	for part := range content.Items() {
		r.addPart(b, part)
	}
}

func (r *Reader) addPart(b Block, part jsonscan.Value) {
	b.node = part
	if part.IsString() {
		r.addText(b, part)
		return
	}
	switch string(part.Get("type").Spelling()) {
	case "thinking", "redacted_thinking", "reasoning":
		signature := part.Get("signature").Or(part.Get("thinkingSignature")).Or(part.Get("data"))
		b.Signed = len(signature.Spelling()) > 0
		r.addThinking(b, part.Get("thinking").Or(part.Get("text")))
	case "tool_use", "server_tool_use", "mcp_tool_use", "toolCall":
		r.addCall(b, part.Get("id"), part.Get("name"), part.Get("input").Or(part.Get("arguments")))
	case "tool_result", "mcp_tool_result":
		b.Failed = part.Get("is_error").IsTrue()
		r.addResult(b, part.Get("tool_use_id"), part.Get("content"))
	default:
		if !r.addImage(b, part) {
			r.addText(b, part.Get("text"))
		}
	}
}

func (r *Reader) addText(b Block, text jsonscan.Value) {
	if len(text.Spelling()) == 0 {
		return
	}
	b.Kind, b.content = Message, text
	if b.Speaker != Person {
		r.add(b)
		return
	}
	r.addTyped(b, text.Text())
}

// addTyped separates the person's words from what the client put among them.
func (r *Reader) addTyped(b Block, text string) {
	for _, piece := range splitInjected(text) {
		part := b
		if part.text = piece.text; piece.origin != Typed {
			part.Speaker, part.Origin = Client, piece.origin
		}
		r.add(part)
	}
}

func (r *Reader) addThinking(b Block, text jsonscan.Value) {
	b.Kind, b.content = Thinking, text
	r.add(b)
}

func (r *Reader) addCall(b Block, id, name, input jsonscan.Value) {
	b.Kind, b.CallID, b.Tool, b.content = ToolUse, id.Text(), name.Text(), input
	if b.CallID != "" {
		r.tools.note(b.CallID, b.Tool)
	}
	r.add(b)
}

func (r *Reader) addResult(b Block, callID, content jsonscan.Value) {
	b.Kind, b.Speaker, b.CallID, b.content = ToolResult, Tool, callID.Text(), content
	if b.Origin != Subagent {
		b.Origin = ""
	}
	if b.Tool == "" {
		b.Tool = r.tools.of(b.CallID)
	}
	r.add(b)
	b.beside = jsonscan.Value{}
	for part := range content.Items() {
		b.node = part
		r.addImage(b, part)
	}
}

// addImage adds part if it is an image or an attached document.
func (r *Reader) addImage(b Block, part jsonscan.Value) bool {
	switch url := part.Get("image_url"); string(part.Get("type").Spelling()) {
	case "image", "document":
		b.content = part.Get("source").Get("data").Or(part.Get("data"))
	case "image_url", "input_image":
		b.content = url.Get("url").Or(url)
	default:
		if b.content = part.Get("inlineData").Get("data"); !b.content.Exists() {
			return false
		}
	}
	b.Kind = Image
	r.add(b)
	return true
}
