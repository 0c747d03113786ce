package transcript

import (
	"bufio"
	"bytes"
	"errors"
	"io"

	"github.com/thresh/thresh/core/internal/jsonscan"
	"github.com/thresh/thresh/core/internal/lines"
)

// ErrNoTurns is the cause of the error for input that is not empty and holds no
// turn in a known format.
var ErrNoTurns = errors.New("no turn in a known format " +
	"(Claude Code, pi, OpenClaw, Codex, Gemini CLI, chat messages of role and content, plain text)")

// layout is how a file is cut into entries.
type layout int

const (
	jsonLines layout = iota
	jsonDocument
	textTurns
)

// Detection gives up on plain text or JSON lines after this many lines that say
// nothing, and reads a first line that opens a JSON document no further than this.
const (
	maxProseLines   = 4
	maxUnknownLines = 1000
	documentPeek    = 64
)

var byteOrderMark = []byte("\uFEFF")

// detect looks for the first line of a known dialect. Damaged lines may come before
// it, so only the name tells a ruined JSONL file from a plain text.
func detect(src *bufio.Reader, again io.ReaderAt, namedJSONL bool) (Format, layout, error) {
	if opensList(src) {
		return Chat, jsonDocument, nil
	}
	var index jsonscan.Index
	var objects, others, filler int
	head := lines.NewScanner(src, again)
	defer head.Close()
	for objects+others+filler < maxUnknownLines && (others < maxProseLines || objects > others || namedJSONL) && head.Scan() {
		line := bytes.TrimSpace(bytes.TrimPrefix(head.Bytes(), byteOrderMark))
		root, _, _ := index.Parse(line, 0)
		switch {
		case len(line) == 0:
		case root.IsObject():
			if format := dialectOf(root); format != "" {
				return format, jsonLines, nil
			}
			objects++
		case bytes.IndexByte(line, 0) >= 0 && objects == 0 && !namedJSONL:
			return "", 0, errors.Join(errors.New("binary data"), ErrNoTurns)
		case string(line) == "{" && objects+others == 0:
			return documentDialect(head), jsonDocument, nil
		case (string(line) == "[" || bytes.HasPrefix(line, []byte("[{"))) && objects+others == 0:
			return Chat, jsonDocument, nil
		case bytes.HasPrefix(line, []byte("//")) || string(line) == "null":
			filler++
		case !namedJSONL && objects == 0 && opensProse(line):
			return PlainText, textTurns, nil
		default:
			others++
		}
	}
	switch {
	case head.Err() != nil:
		return "", 0, scanError(head.Err())
	case objects > others, namedJSONL && objects+others+filler > 0:
		return "", 0, ErrNoTurns
	case namedJSONL:
		return Chat, jsonLines, nil
	}
	return PlainText, textTurns, nil
}

// opensProse reports a line after which JSON is a quotation, not the transcript.
func opensProse(line []byte) bool {
	_, _, isTurn := turnMarker(line)
	return isTurn || bytes.HasPrefix(line, []byte("```"))
}

// opensList reports whether src begins a JSON array of objects, or an empty one.
func opensList(src *bufio.Reader) bool {
	for n, inside := 1, false; n <= documentPeek; n++ {
		head, err := src.Peek(n)
		if err != nil {
			return false
		}
		switch c := head[n-1]; {
		case c <= ' ' || bytes.HasPrefix(byteOrderMark, head):
		case c == '[' && !inside:
			inside = true
		default:
			return inside && (c == '{' || c == ']' && head[n-2] == '[')
		}
	}
	return false
}

// documentDialect reads on through the head of a JSON object that spans lines.
func documentDialect(head entryScanner) Format {
	for n := 0; n < maxUnknownLines && head.Scan() && !bytes.Contains(head.Bytes(), []byte(`"messages"`)); n++ {
		if bytes.Contains(head.Bytes(), []byte(`"projectHash"`)) {
			return Gemini
		}
	}
	return Chat
}

// dialectOf returns the format that writes such a line, or "".
func dialectOf(line jsonscan.Value) Format {
	kind, message := line.Get("type"), line.Get("message")
	switch {
	case line.Get("projectHash").Exists(), line.Get("$set").Exists(), kind.Is("gemini"),
		kind.Is("user") && line.Get("id").Exists() && line.Get("content").Exists():
		return Gemini
	case kind.IsString() && line.Get("payload").IsObject():
		return Codex
	case kind.Is("session") && line.Get("id").Exists(), kind.Is("message") && message.Get("role").Exists():
		return Pi
	case (kind.Is("user") || kind.Is("assistant")) && message.IsObject(),
		kind.IsString() && (line.Get("uuid").Exists() || line.Get("sessionId").Exists()),
		line.Get("leafUuid").Exists(), kind.Is("file-history-snapshot"),
		kind.Is("attachment") && line.Get("attachment").IsObject():
		return ClaudeCode
	case line.Get("role").IsString(), message.Get("role").IsString(), line.Get("messages").IsArray():
		return Chat
	}
	return ""
}
