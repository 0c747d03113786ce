package learn

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"
)

// Endpoint is an OpenAI-compatible chat service.
type Endpoint struct {
	URL   string // the base, such as http://localhost:11434/v1, or the whole .../chat/completions
	Model string
	Key   string // sent as a bearer token if not empty; never part of an error or a recording
}

const (
	maxAttempts  = 3
	firstBackoff = 250 * time.Millisecond
)

// chatClient follows no redirect: the transcript goes only where the user said.
var chatClient = &http.Client{CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}

type chatMessage struct {
	Role    string `json:"role"`
	Content string `json:"content"`
}

// requestBody sets no temperature and no response format, since some services refuse each.
func (e Endpoint) requestBody(system, user string) ([]byte, error) {
	return json.Marshal(struct {
		Model    string        `json:"model"`
		Messages []chatMessage `json:"messages"`
	}{e.Model, []chatMessage{{"system", system}, {"user", user}}})
}

// complete returns the model's answer, trying again after a 429 or a 5xx.
func (e Endpoint) complete(ctx context.Context, body []byte) ([]byte, error) {
	for attempt, pause := 1, firstBackoff; ; attempt, pause = attempt+1, 2*pause {
		response, reply, err := e.post(ctx, body)
		if err != nil {
			return nil, err
		}
		if response.StatusCode == http.StatusOK {
			return answerIn(reply)
		}
		failure := fmt.Errorf("the endpoint answered %s: %s", response.Status, excerpt(string(reply)))
		if seconds, err := strconv.Atoi(response.Header.Get("Retry-After")); err == nil {
			pause = max(pause, time.Duration(seconds)*time.Second)
		}
		deadline, limited := ctx.Deadline()
		transient := response.StatusCode == http.StatusTooManyRequests || response.StatusCode >= http.StatusInternalServerError
		if !transient || attempt == maxAttempts || limited && time.Until(deadline) < pause {
			return nil, failure
		}
		select {
		case <-ctx.Done():
			return nil, failure
		case <-time.After(pause):
		}
	}
}

// outcome is the head of an HTTP response.
type outcome struct {
	Status     string
	StatusCode int
	Header     http.Header
}

func (e Endpoint) post(ctx context.Context, body []byte) (outcome, []byte, error) {
	address, err := url.Parse(e.URL)
	if err != nil || address.Scheme != "http" && address.Scheme != "https" {
		return outcome{}, nil, errors.New("the endpoint's URL must begin with http:// or https://")
	}
	if !strings.HasSuffix(address.Path, "/chat/completions") {
		address = address.JoinPath("chat", "completions")
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, address.String(), bytes.NewReader(body))
	if err != nil {
		return outcome{}, nil, err
	}
	request.Header.Set("Content-Type", "application/json")
	if e.Key != "" {
		request.Header.Set("Authorization", "Bearer "+e.Key)
	}
	response, err := chatClient.Do(request)
	if err != nil {
		return outcome{}, nil, fmt.Errorf("%s: %w", address.Host, errors.Unwrap(err)) // the full URL may hold a key
	}
	defer response.Body.Close()
	reply, err := io.ReadAll(io.LimitReader(response.Body, maxReplyBytes+1))
	if len(reply) > maxReplyBytes {
		err = errReplyTooLong
	}
	if e.Key != "" && response.StatusCode != http.StatusOK {
		reply = bytes.ReplaceAll(reply, []byte(e.Key), []byte(secretMask)) // services quote a key that they reject
	}
	return outcome{response.Status, response.StatusCode, response.Header}, reply, err
}

func answerIn(reply []byte) ([]byte, error) {
	var completion struct {
		Choices []struct {
			Message      chatMessage `json:"message"`
			FinishReason string      `json:"finish_reason"`
		} `json:"choices"`
	}
	switch err := json.Unmarshal(reply, &completion); {
	case err != nil:
		return nil, fmt.Errorf("the reply is not a chat completion: %w", err)
	case len(completion.Choices) == 0:
		return nil, errors.New("the reply is not a chat completion: it has no choices")
	case completion.Choices[0].FinishReason == "length":
		return nil, errors.New("the reply was cut off at the model's output limit")
	}
	return []byte(completion.Choices[0].Message.Content), nil
}
