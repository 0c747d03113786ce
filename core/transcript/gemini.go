package transcript

import (
	"bytes"
	"strings"

	"github.com/thresh/thresh/core/internal/jsonscan"
)

// geminiRecord is the place of one version of a message.
type geminiRecord struct{ line, start int }

// geminiMessages calls visit for each message on a line.
func geminiMessages(line jsonscan.Value, visit func(message jsonscan.Value)) {
	if line.Get("type").IsString() {
		visit(line)
	}
	for message := range geminiHistory(line).Items() {
		visit(message)
	}
}

func geminiHistory(line jsonscan.Value) jsonscan.Value {
	return line.Get("$set").Get("messages").Or(line.Get("messages"))
}

// replayGemini finds the records that are still in the chat after every replacement and rewind.
func replayGemini(lines entryScanner) (map[geminiRecord]bool, error) {
	var index jsonscan.Index
	var ids []string // of the chat's messages, in order
	latest := map[string]geminiRecord{}
	dropFrom := func(id string) {
		for _, present := latest[id]; present; _, present = latest[id] {
			delete(latest, ids[len(ids)-1])
			ids = ids[:len(ids)-1]
		}
	}
	for number := 1; lines.Scan(); number++ {
		raw := lines.Bytes()
		line, _, _ := index.Parse(raw, len(raw)-len(bytes.TrimPrefix(raw, byteOrderMark)))
		if target := line.Get("$rewindTo"); target.IsString() {
			dropFrom(target.Text())
		}
		if geminiHistory(line).IsArray() && len(ids) > 0 {
			dropFrom(ids[0])
		}
		geminiMessages(line, func(message jsonscan.Value) {
			id := message.Get("id").Text()
			if _, present := latest[id]; !present {
				ids = append(ids, id)
			}
			latest[id] = geminiRecord{number, spanOf(message).Start}
		})
	}
	if err := lines.Err(); err != nil {
		return nil, scanError(err)
	}
	live := make(map[geminiRecord]bool, len(latest))
	for _, record := range latest {
		live[record] = true
	}
	return live, nil
}

func (r *Reader) readGemini(line jsonscan.Value) {
	r.noteSession(line.Get("sessionId"), line.Get("cwd"))
	geminiMessages(line, func(message jsonscan.Value) {
		content := message.Get("content")
		b := geminiVoice(message.Get("type"), content).in(message)
		b.Copy = r.geminiLive != nil && message.Get("id").Exists() && !r.geminiLive[geminiRecord{r.entry.Line, spanOf(message).Start}]
		for b.node = range message.Get("thoughts").Items() {
			thought := b
			thought.text = "**" + b.node.Get("subject").Text() + "**\n\n" + b.node.Get("description").Text()
			r.addThinking(thought, b.node.Get("description"))
		}
		r.addContent(b, content)
		for b.node = range message.Get("toolCalls").Items() {
			r.addCall(b, b.node.Get("id"), b.node.Get("name"), b.node.Get("args"))
			if output := b.node.Get("result"); output.Exists() {
				result := b
				result.Failed, result.beside = b.node.Get("status").Is("error"), b.node.Get("resultDisplay")
				r.addResult(result, b.node.Get("id"), output)
			}
		}
	})
}

func geminiVoice(kind, content jsonscan.Value) voice {
	switch {
	case kind.Is("gemini"):
		return byAgent
	case !kind.Is("user"):
		return byClient
	}
	if text := (&Block{content: content}).Text(); strings.HasPrefix(text, "/") || strings.HasPrefix(text, "?") {
		return voice{Client, Command}
	}
	return typedByPerson
}
