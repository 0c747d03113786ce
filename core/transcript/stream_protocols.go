package transcript

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/thresh/thresh/core/internal/jsonscan"
)

// readObject hands one JSON object to its protocol.
func (d *streamDecoder) readObject(root jsonscan.Value) error {
	kind := string(root.Get("type").Spelling())
	if cause := reportedError(kind, root); cause != "" {
		d.tags.flush(d)
		return fmt.Errorf("%s:%d: the stream reports an error: %s", d.name, d.line, cause)
	}
	switch {
	case kind == "stream_event":
		if d.agent, d.partial = true, true; !isSidechain(root) {
			return d.readObject(root.Get("event"))
		}
	case kind == "result":
		d.endTurn()
	case strings.HasPrefix(kind, "content_block_"), strings.HasPrefix(kind, "message_"), kind == "ping":
		d.readAnthropic(kind, root)
	case kind == "message" && root.Get("content").IsArray(): // a reply that was not streamed
		for block := range root.Get("content").Items() {
			d.readAnthropicPart(block)
			d.endBlock()
		}
	case strings.HasPrefix(kind, "response."):
		d.readResponses(kind, root)
	case root.Get("choices").IsArray():
		d.readChoices(root.Get("choices"))
	case root.Get("done").Exists(), root.Get("model").Exists() && root.Get("created_at").Exists():
		d.readOllama(root)
	default:
		d.readSessionLine(root)
		return nil
	}
	d.recognised = true
	return nil
}

// reportedError returns the cause if the object says that the request failed.
func reportedError(kind string, root jsonscan.Value) string {
	detail := root.Get("error").Or(jsonscan.Value{})
	switch {
	case kind == "result" && root.Get("is_error").IsTrue():
		return cmp.Or(root.Get("result").Text(), root.Get("subtype").Text(), "no cause given")
	case kind == "response.failed":
		detail = root.Get("response").Get("error")
	case kind == "error" && !root.Get("id").Exists(), root.Get("object").Is("error"):
		detail = detail.Or(root)
	case kind != "" || !detail.IsObject() && !detail.IsString():
		return "" // a session file records errors that the agent went on from
	}
	cause := cmp.Or(detail.Text(), detail.Get("message").Text(), "no cause given")
	if code := cmp.Or(detail.Get("code").Text(), detail.Get("type").Text()); code != "" && code != "error" {
		cause += " (" + code + ")"
	}
	return cause
}

func (d *streamDecoder) readAnthropic(kind string, event jsonscan.Value) {
	switch kind {
	case "content_block_start":
		d.readAnthropicPart(event.Get("content_block"))
	case "content_block_delta":
		d.readAnthropicPart(event.Get("delta"))
	case "content_block_stop":
		d.endBlock()
	case "message_stop":
		if !d.agent {
			d.endTurn()
		}
	}
}

// readAnthropicPart reads a block or a delta, which name their text alike.
func (d *streamDecoder) readAnthropicPart(part jsonscan.Value) {
	d.emitText(ReasoningEvent, part.Get("thinking").Text())
	if d.agent {
		// The tool's call comes whole, with its input, on a later line.
		d.emitText(NarrationEvent, part.Get("text").Text())
		return
	}
	d.tags.write(d, part.Get("text").Text())
	d.emitCall(part.Get("name"), jsonscan.Value{})
}

func (d *streamDecoder) emitCall(name, input jsonscan.Value) {
	if name.Text() == "" {
		return
	}
	call := Event{Kind: CallEvent, Tool: name.Text(), Text: input.Text()}
	if input.IsObject() {
		call.Text = string(input.Raw())
	}
	d.tags.flush(d)
	d.emit(call)
}

func (d *streamDecoder) readResponses(kind string, event jsonscan.Value) {
	switch strings.TrimPrefix(kind, "response.") {
	case "reasoning_summary_text.delta", "reasoning_text.delta":
		d.emitText(ReasoningEvent, event.Get("delta").Text())
	case "output_text.delta", "refusal.delta":
		d.tags.write(d, event.Get("delta").Text())
	case "reasoning_summary_part.added", "reasoning_summary_text.done", "reasoning_text.done", "output_text.done":
		d.endBlock()
	case "output_item.done":
		item := event.Get("item")
		d.emitCall(item.Get("name"), item.Get("arguments").Or(item.Get("input")))
	case "incomplete":
		cause := cmp.Or(event.Get("response").Get("incomplete_details").Get("reason").Text(), "no cause given")
		d.emitText(ProblemEvent, fmt.Sprintf("%s:%d: the response is incomplete: %s", d.name, d.line, cause))
		d.endTurn()
	case "completed":
		d.endTurn()
	}
}

// readChoices reads an OpenAI chat chunk. Of several choices only the first counts.
func (d *streamDecoder) readChoices(choices jsonscan.Value) {
	for choice := range choices.Items() {
		if index := choice.Get("index"); index.Exists() && string(index.Raw()) != "0" {
			continue
		}
		d.readChatDelta(choice.Get("delta").Or(choice.Get("message")))
		if choice.Get("finish_reason").Text() != "" {
			d.endTurn()
		}
		return
	}
}

func (d *streamDecoder) readChatDelta(delta jsonscan.Value) {
	// Some servers send the same text under two names.
	d.emitText(ReasoningEvent, cmp.Or(delta.Get("reasoning_content").Text(), delta.Get("reasoning").Text(),
		delta.Get("reasoning_text").Text(), delta.Get("thinking").Text()))
	d.tags.write(d, delta.Get("content").Or(delta.Get("response")).Text())
	for call := range delta.Get("tool_calls").Items() {
		d.emitCall(call.Get("function").Get("name"), call.Get("function").Get("arguments"))
	}
}

func (d *streamDecoder) readOllama(line jsonscan.Value) {
	d.readChatDelta(line.Get("message").Or(line))
	if line.Get("done").IsTrue() {
		d.endTurn()
	}
}
