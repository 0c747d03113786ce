package transcript

import (
	"strconv"
	"strings"

	"github.com/thresh/thresh/core/internal/jsonscan"
)

// Format names a client's way of storing a session.
type Format string

// The formats that a [Reader] detects.
const (
	ClaudeCode Format = "claude-code"
	Pi         Format = "pi" // also OpenClaw
	Codex      Format = "codex"
	Gemini     Format = "gemini"
	Chat       Format = "chat" // messages of role and content
	PlainText  Format = "text" // also Markdown
)

// Speaker says who really wrote a block, whatever role the client filed it under.
type Speaker string

// The speakers.
const (
	Person Speaker = "person"
	Agent  Speaker = "agent"
	Tool   Speaker = "tool"
	Client Speaker = "client" // text that the client, a hook or another agent injected
)

// Kind says what a block holds.
type Kind string

// The kinds of block.
const (
	Message    Kind = "message"
	Thinking   Kind = "thinking"
	ToolUse    Kind = "tool_use"
	ToolResult Kind = "tool_result"
	Image      Kind = "image"
)

// Origin says how a message got into the transcript. It is empty for the agent's
// own replies and for tool traffic.
type Origin string

// Origins of the person's words.
const (
	Typed     Origin = "typed"
	Queued    Origin = "queued"    // typed while the agent was working
	Rejection Origin = "rejection" // the reason given for refusing a tool call
	Unmarked  Origin = "unmarked"  // plain text that names no speaker
)

// Origins of other text.
const (
	Injected Origin = "injected" // reminders, instructions, envelopes, hook output
	Command  Origin = "command"  // a slash command, a shell escape or their output
	Pasted   Origin = "pasted"
	Summary  Origin = "summary"  // written by a model when the context was compacted
	Subagent Origin = "subagent" // a prompt to a sub-agent, or its reply
)

// Span is a half-open range of bytes in [Entry.Raw].
type Span struct{ Start, End int }

// Entry is one record of a transcript: a line of JSONL, an element of a JSON
// array, or a turn of plain text.
type Entry struct {
	Line    int    // where Raw begins, counted from 1
	Offset  int64  // of Raw in the file, after decompression and conversion to UTF-8
	Raw     []byte // exact bytes, line ending and separators included
	Problem error  // why some or all of Raw could not be read, or nil
	Blocks  []Block

	root jsonscan.Value
}

// ID returns the entry's "__id", "id" or "uuid", or else "L" and its line number.
// It comes from the file, so it need be neither unique nor safe in a path.
func (e *Entry) ID() string {
	for _, name := range [...]string{"__id", "id", "uuid"} {
		if id, _ := e.Field(name); id != "" {
			return id
		}
	}
	return "L" + strconv.Itoa(e.Line)
}

// Field returns the entry's top-level string, number or boolean of that name, as text.
func (e *Entry) Field(name string) (value string, ok bool) { return scalarField(e.root, name) }

func scalarField(object jsonscan.Value, name string) (string, bool) {
	switch v := object.Get(name).Or(jsonscan.Value{}); {
	case v.IsString():
		return v.Text(), true
	case !v.Exists() || v.IsObject() || v.IsArray():
		return "", false
	default:
		return string(v.Raw()), true
	}
}

// Block is a piece of an entry with one kind and one speaker. A message that mixes
// typed and injected text gives several blocks with the same Span.
type Block struct {
	Kind    Kind
	Speaker Speaker
	Origin  Origin
	Line    int    // where the block's content begins
	Span    Span   // the JSON value, or plain text, that holds the block
	Tool    string // the tool's name, on its call and on its result
	CallID  string // shared by a tool call and its results
	Failed  bool   // a tool result that reports an error
	Signed  bool   // thinking that its provider verifies
	Copy    bool   // repeats another block, or was replaced by a later one

	entry         *Entry
	node, message jsonscan.Value // the block's JSON, and the message around it
	content       jsonscan.Value // what the block says
	beside        jsonscan.Value // what the client stores with it and never sends
	unsent        bool           // content is for display only
	text          string         // content, where it is already decoded
}

// Text decodes what the block says. For a tool call that is its input, as JSON
// unless the input is a string; for an image it is empty.
func (b *Block) Text() string {
	switch {
	case b.text != "" || b.Kind == Image:
		return b.text
	case b.content.IsString():
		return b.content.Text()
	case b.Kind == ToolUse:
		return string(b.content.Raw())
	}
	var parts []string
	for v := range b.contentStrings {
		parts = append(parts, v.Text())
	}
	return strings.Join(parts, "\n")
}

// contentStrings yields the strings of the block's content. Of a list of typed
// parts only the text counts, since the rest is structure.
func (b *Block) contentStrings(yield func(jsonscan.Value) bool) {
	if !b.content.IsArray() || b.Kind == ToolUse {
		b.content.Strings()(yield)
		return
	}
	for part := range b.content.Items() {
		if part.IsObject() {
			part = part.Get("text").Or(part.Get("content")).Or(part.Get("functionResponse").Get("response"))
		}
		for v := range part.Strings() {
			if !yield(v) {
				return
			}
		}
	}
}

func spanOf(v jsonscan.Value) Span {
	start, end := v.Span()
	return Span{start, end}
}
