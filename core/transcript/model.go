package transcript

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
