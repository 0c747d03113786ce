// Package claudecode adds thresh to a Claude Code settings file and takes it out
// again. Every byte that is not thresh's stays as it is.
package claudecode

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/tailscale/hujson"
)

// The hook events that thresh answers.
const (
	SessionStart = "SessionStart"
	PreCompact   = "PreCompact"
	SessionEnd   = "SessionEnd"
)

var events = []string{SessionStart, PreCompact, SessionEnd}

// The arguments that follow the program in the commands that we install.
const (
	hookArgs       = " hook"
	statusLineArgs = " status --statusline"
)

// ErrStatusLineTaken reports that the settings have a status line of another program's.
var ErrStatusLineTaken = errors.New("there is a status line already; remove it first, or leave out --statusline")

// command is an entry that runs a program.
type command struct {
	Type            string `json:"type"`
	Command         string `json:"command"`
	Timeout         int    `json:"timeout,omitempty"`
	RefreshInterval int    `json:"refreshInterval,omitempty"`
}

type hookGroup struct {
	Hooks []command `json:"hooks"`
}

// Install returns settings with the hooks, and the status line if it is wanted.
// program holds the path of thresh and any flags that go before its command.
func Install(settings []byte, program []string, statusLine bool) ([]byte, error) {
	doc, err := parse(settings)
	if err != nil {
		return nil, err
	}
	run := shellWords(program)
	hooks := doc.ensure(&doc.root, 1, "hooks", struct{}{})
	if hooks.Value.Kind() != '{' {
		return nil, errors.New(`"hooks" is not an object`)
	}
	for _, event := range events {
		groups, ok := doc.ensure(hooks, 2, event, []hookGroup{}).Value.(*hujson.Array)
		if !ok {
			return nil, fmt.Errorf(`"hooks.%s" is not a list`, event)
		}
		if !updateHooks(groups, run) {
			doc.push(groups, 3, hookGroup{[]command{{Type: "command", Command: run + hookArgs, Timeout: 10}}})
		}
	}
	if statusLine {
		wanted := command{Type: "command", Command: run + statusLineArgs, RefreshInterval: 2}
		if !update(doc.ensure(&doc.root, 1, "statusLine", wanted), run, statusLineArgs) {
			return nil, ErrStatusLineTaken
		}
	}
	return doc.bytes(), nil
}

// updateHooks reports whether one of an event's hooks runs thresh already.
func updateHooks(groups *hujson.Array, run string) (found bool) {
	for _, group := range groups.Elements {
		for _, hook := range hooksOf(group).Elements {
			found = update(&hook, run, hookArgs) || found
		}
	}
	return found
}

// update points an entry of ours at the program, which may have moved, and reports
// whether the entry runs thresh. One that a person has adapted is left as it is.
func update(entry *hujson.Value, run, args string) bool {
	current := commandOf(*entry)
	if current != run+args && isOurs(current, args) {
		entry.Find("/command").Value = hujson.String(run + args)
	}
	return current == run+args || isOurs(current, args) || strings.Contains(current, "thresh"+args)
}

// Remove returns settings without what [Install] added.
func Remove(settings []byte) ([]byte, error) {
	doc, err := parse(settings)
	if err != nil {
		return nil, err
	}
	deleteMembers(&doc.root, func(name string, value hujson.Value) bool {
		return name == "statusLine" && isOurs(commandOf(value), statusLineArgs) ||
			name == "hooks" && deleteMembers(&value, removeFromEvent)
	})
	return doc.bytes(), nil
}

// removeFromEvent deletes our hooks, and reports whether that emptied the event.
func removeFromEvent(event string, value hujson.Value) bool {
	groups, ok := value.Value.(*hujson.Array)
	return ok && slices.Contains(events, event) && deleteElements(groups, func(group hujson.Value) bool {
		return deleteElements(hooksOf(group), func(hook hujson.Value) bool { return isOurs(commandOf(hook), hookArgs) })
	})
}

func hooksOf(group hujson.Value) *hujson.Array {
	if hooks := group.Find("/hooks"); hooks != nil {
		if list, ok := hooks.Value.(*hujson.Array); ok {
			return list
		}
	}
	return new(hujson.Array)
}

func commandOf(entry hujson.Value) string {
	if value := entry.Find("/command"); value != nil {
		literal, _ := value.Value.(hujson.Literal)
		return literal.String()
	}
	return ""
}

const (
	bareWord   = `[\w./:+@-]+`
	quotedWord = `'(?:[^']|'\\'')*'`
	shellWord  = `(?:` + bareWord + `|` + quotedWord + `)`
)

var (
	needsNoQuotes = regexp.MustCompile(`^` + bareWord + `$`)
	programWords  = regexp.MustCompile(`^(` + shellWord + `)(?: --config ` + shellWord + `)?$`)
	threshName    = regexp.MustCompile(`(?:^|/)thresh(?:[._-][^/]*)?'?$`)
)

// isOurs reports whether [Install] could have written the command line.
func isOurs(line, args string) bool {
	run, ok := strings.CutSuffix(line, args)
	words := programWords.FindStringSubmatch(run)
	return ok && words != nil && threshName.MatchString(words[1])
}

// shellWords quotes words for the POSIX shell that the client runs commands with.
func shellWords(words []string) string {
	quoted := slices.Clone(words)
	for i, word := range words {
		if !needsNoQuotes.MatchString(word) {
			quoted[i] = "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
		}
	}
	return strings.Join(quoted, " ")
}
