package learn_test

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/thresh/thresh/core/learn"
)

const (
	testKey  = "key-of-the-test"
	verdicts = `{"learnings":[{"id":1,"type":"pattern","content":"Never commit to the main branch.","confidence":0.9}]}`
)

// serve starts a chat endpoint that gives the replies in turn, and then the last one for ever.
func serve(t *testing.T, replies ...http.HandlerFunc) (opts learn.Options, requests *[]string) {
	requests = new([]string)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		if r.URL.Path != "/v1/chat/completions" || r.Header.Get("Authorization") != "Bearer "+testKey {
			t.Errorf("request to %s with %q", r.URL.Path, r.Header.Get("Authorization"))
		}
		*requests = append(*requests, string(body))
		replies[min(len(*requests), len(replies))-1](w, r)
	}))
	t.Cleanup(server.Close)
	return with(learn.LLM(learn.Endpoint{URL: server.URL + "/v1/", Model: "m", Key: testKey}, nil)), requests
}

func answer(content, finish string) http.HandlerFunc {
	quoted, _ := json.Marshal(content)
	return func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprintf(w, `{"choices":[{"message":{"content":%s},"finish_reason":%q}]}`, quoted, finish)
	}
}

func refuse(code int) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) { http.Error(w, "bad key "+testKey, code) }
}

func TestLLMSeesOnlyTheMaskedShortlist(t *testing.T) {
	opts, requests := serve(t, answer(verdicts, "stop"))
	session := turn("assistant", "Let me read the file now.") + turn("user", "The password is hunter2. Never commit to main.")
	p := extract(t, session, opts).Proposals
	if len(p) != 1 || p[0].Content != "Never commit to the main branch." || p[0].Line != 2 || p[0].Method != learn.MethodSemantic {
		t.Errorf("got %+v", p)
	}
	if sent := (*requests)[0]; strings.Contains(sent, "hunter2") || strings.Contains(sent, "read the file") || !strings.Contains(sent, "password is [secret]") {
		t.Errorf("sent %s", sent)
	}
	if extract(t, turn("assistant", "Let me read the file now."), opts); len(*requests) != 1 {
		t.Error("an empty shortlist was sent")
	}
}

func TestLLMReplies(t *testing.T) {
	found := []string{"Never commit to the main branch."}
	for reply, want := range map[string][]string{
		"Sure [1]:\n```json\n" + verdicts + "\n```":          found,
		"<think>{hm}</think> " + verdicts + " Hope it helps": found,
		strings.Replace(verdicts, `"id":1`, `"id":"1"`, 1):   found,
		verdicts[len(`{"learnings":`) : len(verdicts)-1]:     found,
		`{"learnings":[]}`: nil,
		strings.Replace(verdicts, `"id":1`, `"id":2`, 1):                   nil,
		strings.Replace(verdicts, `"id":1,`, "", 1):                        nil,
		strings.Replace(verdicts, "commit to the main branch", "sleep", 1): nil,
	} {
		opts, _ := serve(t, answer(reply, "stop"))
		opts.Fallback = learn.Cues(nil)
		if result := extract(t, ruleTurn, opts); result.FallbackCause != nil || !slices.Equal(contents(result), want) {
			t.Errorf("%s: got %q, %v", reply, contents(result), result.FallbackCause)
		}
	}
}

func TestLLMRetries(t *testing.T) {
	opts, requests := serve(t, refuse(http.StatusTooManyRequests), refuse(http.StatusBadGateway), answer(verdicts, "stop"))
	if got := contents(extract(t, ruleTurn, opts)); len(got) != 1 || len(*requests) != 3 {
		t.Errorf("%q after %d requests", got, len(*requests))
	}
}

func TestLLMFailures(t *testing.T) {
	for want, c := range map[string]struct {
		reply    http.HandlerFunc
		requests int
	}{
		"503":                   {refuse(http.StatusServiceUnavailable), 3},
		"401":                   {refuse(http.StatusUnauthorized), 1},
		"cut off":               {answer(verdicts[:40], "length"), 1},
		"malformed":             {answer(verdicts[:40], "stop"), 1},
		"holds no JSON":         {answer("I cannot help.", "stop"), 1},
		"not a chat completion": {func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "<html>") }, 1},
		"307": {func(w http.ResponseWriter, r *http.Request) {
			http.Redirect(w, r, "/elsewhere", http.StatusTemporaryRedirect)
		}, 1},
	} {
		opts, requests := serve(t, c.reply)
		_, err := tryExtract(t, ruleTurn, opts)
		if err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), testKey) || len(*requests) != c.requests {
			t.Errorf("%s: got %v after %d requests", want, err, len(*requests))
		}
	}
	opts, _ := serve(t, func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() })
	opts.Timeout, opts.Fallback = 50*time.Millisecond, learn.Cues(nil)
	if result := extract(t, ruleTurn, opts); len(result.Proposals) != 1 || !strings.Contains(result.FallbackCause.Error(), "time limit") {
		t.Errorf("a silent server: %+v", result)
	}
}

func TestLLMReplaysAtAnyThreshold(t *testing.T) {
	opts, requests := serve(t, answer(verdicts, "stop"))
	opts.Recordings = &learn.Recordings{Dir: t.TempDir()}
	extract(t, ruleTurn, opts)
	opts.Recordings.Replay, opts.Threshold = true, 0.2
	if got := contents(extract(t, ruleTurn, opts)); len(got) != 1 || len(*requests) != 1 {
		t.Errorf("%q after %d requests", got, len(*requests))
	}
}
