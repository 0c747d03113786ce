package learn

import (
	"bytes"
	"context"
	"fmt"
	"strings"

	"github.com/thresh/thresh/core/text"
	"github.com/thresh/thresh/core/transcript"
)

// message is the prose of one block that the person or the agent wrote.
type message struct {
	speaker   transcript.Speaker
	origin    transcript.Origin
	prose     string // stripped
	sentences []sentence
	before    activity
}

// activity is what happened between two messages.
type activity struct {
	calls, failures int
	interrupted     bool // the person stopped the agent
	savedRule       bool // a call wrote to the agent's memory or instructions
}

type sentence struct {
	text       string
	line       int
	startsLine bool
}

// candidate returns s as a candidate with the given text.
func (m *message) candidate(s sentence, wording string) Candidate {
	return Candidate{Text: wording, Line: s.line, Speaker: m.speaker, Origin: m.origin}
}

const maxWarnings = 20

// messageSource turns the entries of a transcript into messages.
type messageSource struct {
	opts     Options
	echoes   echoes
	skipped  docket // with Explain, the text that no extractor saw
	warnings []string
	since    activity
	listing  bool // the message being read lists learnings
}

func (s *messageSource) read(ctx context.Context, r *transcript.Reader, use func(*message)) error {
	s.skipped.explain = s.opts.Explain
	problems := 0
	for r.Next() {
		if err := ctx.Err(); err != nil {
			return err
		}
		entry := r.Entry()
		if entry.Problem != nil {
			if problems++; problems <= maxWarnings {
				s.warnings = append(s.warnings, fmt.Sprintf("%s:%d: %v", r.Name(), entry.Line, entry.Problem))
			}
		}
		var observed transcript.Span
		for i := range entry.Blocks {
			b := &entry.Blocks[i]
			if b.Copy {
				continue
			}
			// The pieces of one message share its bytes, which are searched only once.
			if raw := entry.Raw[b.Span.Start:b.Span.End]; b.Span != observed || b.Kind != transcript.Message {
				s.observe(b, raw)
				observed, s.listing = b.Span, b.Kind == transcript.Message && listsLearnings(raw)
			}
			if s.listing {
				s.echoes.note(b.Text())
			}
			if speaker, ok := s.speakerOf(b); ok {
				s.split(b, speaker, r.Format() == transcript.PlainText, use)
			} else if s.opts.Explain && b.Kind == transcript.Message {
				s.skipped.judge(Candidate{Text: b.Text(), Line: b.Line, Speaker: b.Speaker, Origin: b.Origin, Reason: NotSpoken})
			}
		}
	}
	if problems > maxWarnings {
		s.warnings = append(s.warnings, fmt.Sprintf("%s: %d more unreadable lines", r.Name(), problems-maxWarnings))
	}
	return r.Err()
}

// observe notes what a block says about its surroundings, from its undecoded bytes.
func (s *messageSource) observe(b *transcript.Block, raw []byte) {
	switch b.Kind {
	case transcript.ToolUse:
		s.since.calls++
		s.since.savedRule = s.since.savedRule || writesRules(b.Tool, raw)
	case transcript.ToolResult:
		if b.Failed {
			s.since.failures++
		}
		// Output that is the list begins with it; a deeper search would cost a pass over most of the file.
		if bytes.Contains(raw[:min(len(raw), 512)], []byte(pendingHeading)) {
			s.echoes.note(b.Text())
		}
	case transcript.Message:
		if b.Speaker == transcript.Client && bytes.Contains(raw[:min(len(raw), 64)], []byte("[Request interrupted")) {
			s.since.interrupted = true
		}
	}
}

// writesRules looks for the agent's rule files in the head of an editing call, where the path stands.
func writesRules(tool string, raw []byte) bool {
	switch tool {
	case "Write", "Edit", "MultiEdit", "write", "edit", "apply_patch", "write_file", "replace":
		head := raw[:min(len(raw), 400)]
		for _, name := range [...]string{"CLAUDE.md", "AGENTS.md", "GEMINI.md", "MEMORY.md", "/memory/"} {
			if bytes.Contains(head, []byte(name)) {
				return true
			}
		}
	}
	return tool == "save_memory"
}

// speakerOf says whether a block is read, and as whose words.
func (s *messageSource) speakerOf(b *transcript.Block) (transcript.Speaker, bool) {
	if s.opts.AnySpeaker {
		return b.Speaker, b.Kind == transcript.Message || b.Kind == transcript.ToolResult
	}
	spoken := b.Speaker == transcript.Person || b.Speaker == transcript.Agent && b.Origin != transcript.Subagent
	return b.Speaker, spoken && b.Kind == transcript.Message
}

// maxSentences bounds the memory of one message. A longer one is passed on in parts.
const maxSentences = 2048

// split strips a block and cuts it into sentences. In plain text each has a line of its own.
func (s *messageSource) split(b *transcript.Block, speaker transcript.Speaker, spansLines bool, use func(*message)) {
	body := b.Text()
	var regions []text.Region
	if s.opts.Strip != nil {
		body = s.opts.Strip(body)
	} else {
		regions = text.Regions(body, s.opts.JSONThreshold)
	}
	line, counted := b.Line, 0
	lineAt := func(offset int) int {
		if spansLines {
			line, counted = line+strings.Count(body[counted:offset], "\n"), offset
		}
		return line
	}
	m, start := &message{speaker: speaker, origin: b.Origin, before: s.since}, 0
	var inside []text.Region // those of m, from its start
	passOn := func(end int) {
		if m.prose = body[start:end]; len(inside) > 0 {
			m.prose = text.Render(m.prose, inside)
		}
		use(m)
		start, inside, s.since = end, nil, activity{}
	}
	from := 0
	for _, region := range append(regions, text.Region{Start: len(body), End: len(body)}) {
		for offset, words := range text.Sentences(body[from:region.Start]) {
			if len(m.sentences) == maxSentences {
				passOn(from + offset)
				m = &message{speaker: speaker, origin: b.Origin}
			}
			before := strings.TrimRight(body[from:from+offset], " \t")
			m.sentences = append(m.sentences, sentence{words, lineAt(from + offset), before == "" || before[len(before)-1] == '\n'})
		}
		if from = region.End; region.Kind != "" {
			inside = append(inside, text.Region{Start: region.Start - start, End: region.End - start, Kind: region.Kind})
			skipped := m.candidate(sentence{line: lineAt(region.Start)}, body[region.Start:region.End])
			skipped.Reason = Structured
			s.skipped.judge(skipped)
		}
	}
	passOn(len(body))
}
