package transcript_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/iotest"
	"unicode/utf8"

	"github.com/thresh/thresh/core/transcript"
)

// renderStream writes a stream's events so that the size of its deltas does not show.
func renderStream(src io.Reader) string {
	var out strings.Builder
	last := transcript.BlockEndEvent
	for e, err := range transcript.Stream(src, "in") {
		switch {
		case err != nil:
			fmt.Fprintf(&out, "[error]%v", err)
		case e.Kind == transcript.BlockEndEvent:
		case e.Kind != last || e.Tool != "":
			fmt.Fprintf(&out, "[%s]%s%s", e.Kind, e.Tool, e.Text)
		default:
			out.WriteString(e.Text)
		}
		last = e.Kind
	}
	return out.String()
}

var streamCases = []struct{ name, input, want string }{
	{"empty", "", ""},
	{"plain", "a < b, café", "[reasoning]a < b, café"},
	{"plain that opens like an event", "data: it is stale", "[reasoning]data: it is stale"},
	{"plain that opens like JSON", "{\n key: 1 }", "[reasoning]{\n key: 1 }"},
	{"UTF-16", "\xff\xfeh\x00i\x00", "[reasoning]hi"},
	{"tags", "\uFEFF<think>Why.</think>\n\nDone <b>.", "[reasoning]Why.[answer]Done <b>."},
	{"no opening tag", "Why.</think>Done.", "[reasoning]Why.[answer]Done."},
	{"half a tag at the end", "<think>Why </th", "[reasoning]Why </th"},
	{"anthropic", `event: content_block_delta
data: {"type":"content_block_delta","delta":{"type":"thinking_delta","thinking":"Why."}}

: keep-alive
data: {"type":"content_block_delta","delta":{"type":"signature_delta","signature":"abc"}}
data: {"type":"content_block_stop"}
data: {"type":"content_block_delta","delta":{"type":"text_delta","text":"Done."}}
data: {"type":"content_block_start","content_block":{"type":"tool_use","name":"clock","input":{}}}
data: {"type":"message_stop"}`, "[reasoning]Why.[answer]Done.[call]clock[turn_end]"},
	{"anthropic error", `{"type":"error","error":{"type":"overloaded_error","message":"Busy"}}`,
		"[error]in:1: the stream reports an error: Busy (overloaded_error)"},
	{"chat after headers", "HTTP/2 200\r\ncontent-type: text/event-stream\r\n\r\n" +
		`data:{"choices":[{"delta":{"reasoning_content":"Why.","reasoning":"Why.","content":null}}],"error":null}` + "\r\n\r\n" +
		`data: {"choices":[{"index":1,"delta":{"content":"Other."}}]}` + "\r\n\r\n" +
		`data: {"choices":[{"index":0,"delta":{"content":"Done."}}]}` + "\r\n\r\ndata: [DONE]\r\n", "[reasoning]Why.[answer]Done.[turn_end]"},
	{"chat with tags", `{"choices":[{"delta":{"content":"<thi"}}]}
{"choices":[{"delta":{"content":"nk>Why.</th"}}]}
{"choices":[{"delta":{"content":"ink>Write <think>."}}]}`, "[reasoning]Why.[answer]Write <think>."},
	{"event on two lines", "data: {\"choices\":\ndata: [{\"delta\":{\"reasoning\":\"Why.\"}}]}\n\n", "[reasoning]Why."},
	{"bare carriage returns", "event: a\rdata: {\"choices\":[{\"delta\":{\"reasoning\":\"Why.\"}}]}\r\r", "[reasoning]Why."},
	{"error body", "{\n  \"error\": {\n    \"message\": \"Bad key\"\n  }\n}\n", "[error]in:1: the stream reports an error: Bad key"},
	{"responses", `{"type":"response.reasoning_summary_text.delta","delta":"One."}
{"type":"response.reasoning_summary_text.done","text":"One."}
{"type":"response.reasoning_text.delta","delta":"Two."}
{"type":"response.output_text.delta","delta":"Done."}
{"type":"response.failed","response":{"error":{"code":"server_error","message":"Lost"}}}`,
		"[reasoning]One.[reasoning]Two.[answer]Done.[error]in:5: the stream reports an error: Lost (server_error)"},
	{"ollama chat", `{"message":{"role":"assistant","thinking":"Why."},"done":false}
{"message":{"role":"assistant","content":"Done."},"done":true}`, "[reasoning]Why.[answer]Done.[turn_end]"},
	{"ollama generate", `{"thinking":"Why.","response":"","done":false}
{"error":"out of memory"}`, "[reasoning]Why.[error]in:2: the stream reports an error: out of memory"},
	{"stream-json", `{"type":"system","subtype":"init","session_id":"s","uuid":"u"}
{"type":"stream_event","event":{"type":"content_block_delta","delta":{"thinking":"Why."}},"parent_tool_use_id":null}
{"type":"assistant","message":{"content":[{"type":"thinking","thinking":"Why."}]}}
{"type":"stream_event","event":{"type":"content_block_delta","delta":{"thinking":"Sub."}},"parent_tool_use_id":"t"}
{"type":"assistant","message":{"content":[{"type":"tool_use","name":"Read","input":{"a":1}}]}}
{"type":"result","is_error":false,"result":"Done."}`, `[reasoning]Why.[call]Read{"a":1}[turn_end]`},
	{"session with damage", `{"type":"user","message":{"content":"Go."}}
42
{"type":"assistant","error":"rate_limit","isApiErrorMessage":true,"message":{"content":"Limit."}}
{"type":"assistant","message":{"stop_reason":"end_turn","content":[{"type":"text","text":"Done."}]}}`,
		"[prompt][problem]in:2: skipped: not a JSON object[narration]Done.[turn_end]"},
	{"gemini rewrites a message", `{"id":"m","type":"gemini","content":"One."}
{"id":"m","type":"gemini","content":"One.","toolCalls":[{"name":"ls","args":{}}]}`, "[narration]One.[call]ls{}"},
	{"chat document", "[\n" + `{"role":"assistant","reasoning":"Why.","content":"Done."}]`, "[reasoning]Why.[narration]Done."},
}

func TestStream(t *testing.T) {
	for _, c := range streamCases {
		for _, src := range []io.Reader{strings.NewReader(c.input), iotest.OneByteReader(strings.NewReader(c.input))} {
			if got := renderStream(src); got != c.want {
				t.Errorf("%s from %T:\n got %q\nwant %q", c.name, src, got, c.want)
			}
		}
	}
	if got := renderStream(strings.NewReader(`{"level":"info"}`)); !strings.Contains(got, "no event of a known stream (Anthropic") {
		t.Errorf("unknown JSON: %q", got)
	}
}

func TestStreamDoesNotWaitForMoreInput(t *testing.T) {
	for _, head := range []string{"Let me", `data: {"choices":[{"delta":{"reasoning":"Let me"}}]}` + "\n"} {
		src := io.MultiReader(strings.NewReader(head), readerFunc(func([]byte) (int, error) {
			t.Errorf("read past %q", head)
			return 0, io.EOF
		}))
		for e, err := range transcript.Stream(src, "in") {
			if err != nil || !strings.HasPrefix(e.Text, "Let") {
				t.Errorf("first event of %q: %+v, %v", head, e, err)
			}
			break
		}
	}
}

type readerFunc func([]byte) (int, error)

func (f readerFunc) Read(p []byte) (int, error) { return f(p) }

func TestRecordedStreams(t *testing.T) {
	const dir = "../../../shared/corpus/streams"
	index, err := os.ReadFile(filepath.Join(dir, "reasoning-chars.json"))
	if err != nil {
		t.Skip("no recorded streams")
	}
	var lengths map[string]int
	if err := json.Unmarshal(index, &lengths); err != nil {
		t.Fatal(err)
	}
	for name, want := range lengths {
		data, err := os.ReadFile(filepath.Join(dir, name))
		if err != nil {
			t.Fatal(err)
		}
		got := 0
		for e, err := range transcript.Stream(bytes.NewReader(data), name) {
			if e.Kind == transcript.ProblemEvent || err != nil && !bytes.Contains(data, []byte("event: error")) {
				t.Errorf("%s: %s %v", name, e.Text, err)
			}
			if e.Kind == transcript.ReasoningEvent {
				got += utf8.RuneCountInString(e.Text)
			}
		}
		if got != want {
			t.Errorf("%s: %d characters of reasoning, want %d", name, got, want)
		}
	}
}

func FuzzStream(f *testing.F) {
	for _, c := range streamCases {
		f.Add(c.input)
	}
	f.Fuzz(func(t *testing.T, input string) {
		whole, bytewise := renderStream(strings.NewReader(input)), renderStream(iotest.OneByteReader(strings.NewReader(input)))
		if whole != bytewise {
			t.Errorf("whole %q\nby byte %q", whole, bytewise)
		}
	})
}
