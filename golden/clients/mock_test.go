//go:build clients

package clients

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"
)

// mock stands in for Anthropic's and OpenAI's APIs. It first has the client read big.txt,
// and answers with text once the conversation holds that call.
type mock struct {
	url string

	mu       sync.Mutex
	requests []string
	during   func() // runs once, while a client waits for its next answer
}

const callID = "toolu_mock_call"

// inputEnd ends the command, which is long enough to be pruned too.
const inputEnd = "THE END OF THE INPUT"

var readCommand = "cat big.txt # " + strings.Repeat("and so on ", 60) + inputEnd

func newMock(t *testing.T) *mock {
	m := &mock{}
	routes := http.NewServeMux()
	routes.Handle("POST /v1/messages", m.serve(anthropicEvents))
	routes.Handle("POST /v1/responses", m.serve(openAIEvents))
	server := httptest.NewServer(routes)
	t.Cleanup(server.Close)
	m.url = server.URL
	return m
}

// sent returns the bodies of the requests since the last call, joined.
func (m *mock) sent() string {
	m.mu.Lock()
	defer m.mu.Unlock()
	bodies := strings.Join(m.requests, "\n")
	m.requests = nil
	return bodies
}

// duringNextRequest has do run while a client is certainly at work.
func (m *mock) duringNextRequest(do func()) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.during = do
}

// event is a server-sent event: its type, and the other members of its JSON.
type event struct{ kind, members string }

func (m *mock) serve(events func(request string, serial int) []event) http.HandlerFunc {
	serial := 0
	return func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body) // a body cut short fails the test that looks at it
		m.mu.Lock()
		defer m.mu.Unlock()
		m.requests, serial = append(m.requests, string(body)), serial+1
		if m.during != nil {
			m.during()
			m.during = nil
		}
		w.Header().Set("Content-Type", "text/event-stream")
		for _, e := range events(string(body), serial) {
			fmt.Fprintf(w, "event: %s\ndata: {\"type\":%[1]q,%s}\n\n", e.kind, e.members)
		}
	}
}

func anthropicEvents(request string, serial int) []event {
	events := []event{{"message_start", fmt.Sprintf(`"message":{"id":"msg_%d","type":"message","role":"assistant",`+
		`"model":"claude-opus-5-5","content":[],"usage":{"input_tokens":10,"output_tokens":1}}`, serial)}}
	block := func(index int, start string, deltas ...string) {
		events = append(events, event{"content_block_start", fmt.Sprintf(`"index":%d,"content_block":%s`, index, start)})
		for _, delta := range deltas {
			events = append(events, event{"content_block_delta", fmt.Sprintf(`"index":%d,"delta":%s`, index, delta)})
		}
		events = append(events, event{"content_block_stop", fmt.Sprintf(`"index":%d`, index)})
	}
	block(0, `{"type":"thinking","thinking":"","signature":""}`,
		`{"type":"thinking_delta","thinking":"Let me read the file."}`, `{"type":"signature_delta","signature":"c2lnbmVk"}`)
	stop := "end_turn"
	if strings.Contains(request, callID) {
		block(1, `{"type":"text","text":""}`, `{"type":"text_delta","text":"Done."}`)
	} else {
		tool := "bash"
		if stop = "tool_use"; strings.Contains(request, `"name":"Bash"`) {
			tool = "Bash"
		}
		block(1, fmt.Sprintf(`{"type":"tool_use","id":%q,"name":%q,"input":{}}`, callID, tool),
			fmt.Sprintf(`{"type":"input_json_delta","partial_json":%q}`, `{"command":"`+readCommand+`"}`))
	}
	return append(events,
		event{"message_delta", fmt.Sprintf(`"delta":{"stop_reason":%q},"usage":{"output_tokens":10}`, stop)},
		event{"message_stop", `"usage":{}`})
}

func openAIEvents(request string, serial int) []event {
	item := `{"type":"message","role":"assistant","content":[{"type":"output_text","text":"Done."}]}`
	if !strings.Contains(request, callID) {
		item = fmt.Sprintf(`{"type":"function_call","call_id":%q,"name":"exec_command","arguments":%q}`,
			callID, `{"cmd":"`+readCommand+`","login":false}`)
	}
	response := fmt.Sprintf(`"response":{"id":"resp_%d","usage":{"input_tokens":10,"output_tokens":10,"total_tokens":20}}`, serial)
	return []event{
		{"response.created", response},
		{"response.output_item.done", `"item":{"type":"reasoning","summary":[{"type":"summary_text","text":"Reading"}],"encrypted_content":"c2lnbmVk"}`},
		{"response.output_item.done", `"item":` + item},
		{"response.completed", response},
	}
}
