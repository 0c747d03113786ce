package transcript

import "strings"

// Clients file much under the user's role that nobody typed. This file tells the
// two apart in the text of one message.

// piece is a trimmed, non-empty part of a message.
type piece struct {
	text   string
	origin Origin
}

// generatedMessages are the openings of messages that a program wrote whole.
var generatedMessages = []piece{
	{"# AGENTS.md instructions", Injected},
	{"Stop hook feedback", Injected},
	{"Caveat: The messages below", Command},
	{"Base directory for this skill:", Injected},
	{"Another Claude session sent", Injected},
	{"This session is being continued from a previous conversation", Summary},
	{"Another language model started to solve this problem", Summary},
	{"Implement the following plan:", Pasted},
	{"PLEASE IMPLEMENT THIS PLAN:", Pasted},
	{"[cron:", Injected},
	{"[OpenClaw heartbeat poll]", Injected},
	{"Read HEARTBEAT.md", Injected},
	{"Pre-compaction memory flush", Injected},
	{"A new session was started via", Injected},
	{"[Inter-session message]", Injected},
	{"You are an AI agent that brings the power of Gemini", Injected},
}

// knownTags wrap text of a known origin. Any other tag whose name has a hyphen or
// an underscore, and that opens a line and is closed, counts as injected: HTML has
// few such names, and clients keep inventing them.
var knownTags = map[string]Origin{
	"system-reminder": Injected, "task-notification": Injected, "teammate-message": Injected,
	"ide_selection": Injected, "ide_opened_file": Injected, "skill": Injected, "file": Injected,
	"environment_context": Injected, "user_instructions": Injected, "turn_aborted": Injected,
	"subagent_notification": Injected, "session_context": Injected, "hook_context": Injected,
	"active_memory_plugin": Injected, "INSTRUCTIONS": Injected,
	"command-name": Command, "command-message": Command, "user_shell_command": Command,
	"local-command-stdout": Command, "local-command-stderr": Command, "local-command-caveat": Command,
	"bash-input": Command, "bash-stdout": Command, "bash-stderr": Command,
	"pasted_content": Pasted,
	"command-args":   Typed, "user_query": Typed,
}

// maxUnclosedTags bounds the searches for closing tags that fail, each of which
// reads the rest of the message.
const maxUnclosedTags = 8

type pieces []piece

func (p *pieces) add(text string, origin Origin) {
	if text = strings.TrimSpace(text); text != "" {
		*p = append(*p, piece{text, origin})
	}
}

// splitInjected cuts a user-role message into typed and other pieces, in order.
func splitInjected(text string) []piece {
	var found pieces
	typedFrom, unclosed := 0, 0
	for i := 0; unclosed < maxUnclosedTags; i++ {
		n := strings.IndexByte(text[i:], '<')
		if n < 0 {
			break
		}
		i += n
		closer, origin := taggedSpan(text[typedFrom:i], text[i:])
		if closer == "" {
			continue
		}
		inside, _, closed := strings.Cut(text[i:], closer)
		end := i + len(inside)
		switch {
		case closed:
			end += len(closer)
		case origin == "" || !opensLine(text[typedFrom:i]):
			unclosed++
			continue
		}
		found.addUntagged(text[typedFrom:i])
		switch origin {
		case Typed:
			_, words, _ := strings.Cut(inside, ">")
			found.add(words, Typed)
		case "":
			found.add(text[i:end], Injected)
		default:
			found.add(text[i:end], origin)
		}
		typedFrom, i = end, end-1
	}
	found.addUntagged(text[typedFrom:])
	return found.withGeneratedTail()
}

// taggedSpan returns the closer for the tag that text begins with, or "" if it is
// the person's own. The origin is empty for a tag that is not a known one.
func taggedSpan(before, text string) (closer string, origin Origin) {
	if strings.HasPrefix(text, "<<<BEGIN_OPENCLAW_INTERNAL_CONTEXT>>>") {
		return "<<<END_OPENCLAW_INTERNAL_CONTEXT>>>", Injected
	}
	after := strings.TrimLeftFunc(text[1:], func(r rune) bool { return r == '-' || r == '_' || r|0x20 >= 'a' && r|0x20 <= 'z' })
	name := text[1 : len(text)-len(after)]
	if after == "" || after[0] != '>' && after[0] != ' ' || strings.HasSuffix(before, "`") {
		return "", ""
	}
	origin, known := knownTags[name]
	compound := strings.ContainsAny(name, "-_")
	if known && compound || (known || compound) && opensLine(before) {
		return "</" + name + ">", origin
	}
	return "", ""
}

func opensLine(before string) bool {
	before = strings.TrimRight(before, " \t")
	return before == "" || before[len(before)-1] == '\n'
}

// withGeneratedTail takes everything from the opening of a generated message on
// away from the person.
func (p pieces) withGeneratedTail() pieces {
	origin := Typed
	for i := range p {
		if p[i].origin != Typed {
			continue
		}
		for _, generated := range generatedMessages {
			if origin == Typed && strings.HasPrefix(p[i].text, generated.text) {
				origin = generated.origin
			}
		}
		p[i].origin = origin
	}
	return p
}
