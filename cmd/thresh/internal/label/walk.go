package label

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"
	"unicode"

	"github.com/thresh/thresh/cmd/thresh/internal/screen"
	"github.com/thresh/thresh/core/learn"
	"github.com/thresh/thresh/core/text"
	"github.com/thresh/thresh/core/transcript"
	"github.com/thresh/thresh/corpus"
)

// question is a sentence to be graded, with the learning that it would make.
type question struct {
	sentence
	gist string
	kind learn.Type
}

// walk puts one transcript's questions, and saves each answer as it is given.
type walk struct {
	Options
	files     *caseFiles
	sentences []sentence
	questions []question
	history   []answers // the last is in force
}

func (w *walk) current() answers { return w.history[len(w.history)-1] }

func (w *walk) open() []question {
	return slices.DeleteFunc(slices.Clone(w.questions), func(q question) bool { return w.current().covers(q.sentence) })
}

// run returns [io.EOF] if the person stops before the end.
func (w *walk) run(ctx context.Context) error {
	for {
		open := w.open()
		var key rune
		var err error
		w.Screen.Rule()
		if len(open) > 0 {
			w.Screen.Paragraph(screen.Plain, "", fmt.Sprintf("%d of %d · %s", len(w.questions)-len(open)+1, len(w.questions), w.files.name))
			key, err = w.ask(ctx, open[0], "no", "add", "undo", "quit")
		} else {
			w.Screen.Paragraph(screen.Plain, "", "No candidate is left in "+w.files.name+". Add any learning that was not offered.")
			key, err = w.choose(ctx, "", "add", "undo", "done")
		}
		switch {
		case err != nil:
		case key == 'q':
			err = io.EOF
		case key == 'd':
			return w.files.save(w.current()) // a transcript with no learning is a case too
		case key == 'a':
			err = w.add(ctx)
		case key == 'u' && len(w.history) == 1:
			w.Screen.Paragraph(screen.Plain, "", "There is no answer from this sitting to undo.")
		case key == 'u':
			w.history = w.history[:len(w.history)-1]
			err = w.files.save(w.current())
		}
		if err != nil {
			return err
		}
	}
}

// ask shows a question until it is graded or one of the other actions is chosen, and
// returns the key that ended it. The extractor's confidence would sway the answer,
// so it is not shown.
func (w *walk) ask(ctx context.Context, q question, others ...string) (rune, error) {
	w.show(q)
	for {
		key, err := w.choose(ctx, "", append([]string{"keep", "fine", "type", "edit"}, others...)...)
		if err != nil {
			return 0, err
		}
		switch key {
		case 'k', 'f', 'n':
			w.history = append(w.history, w.current().with(q, map[rune]corpus.Grade{'k': corpus.Keep, 'f': corpus.Fine}[key]))
			return key, w.files.save(w.current())
		case 't':
			kinds := []learn.Type{learn.Pattern, learn.Insight, learn.SelfKnowledge}
			q.kind = kinds[(slices.Index(kinds, q.kind)+1)%len(kinds)]
		case 'e':
			gist, err := w.Keys.Edit(ctx, "Gist: ", q.gist)
			if err != nil {
				return 0, err
			}
			if len(text.Words(gist)) > 0 {
				q.gist = gist
			}
		default:
			return key, nil
		}
		w.showLearning(q)
	}
}

func (w *walk) show(q question) {
	const context, whole = 160, 600
	w.Screen.Paragraph(screen.Faint, "", fmt.Sprintf("The %s, on line %d:", q.speaker, q.line))
	fmt.Fprintln(w.Screen.Out)
	if q.before != "" {
		w.Screen.Paragraph(screen.Faint, "    ", text.Truncate(q.before, context))
	}
	w.Screen.Paragraph(screen.Plain, "  > ", text.Truncate(q.text, whole))
	if q.after != "" {
		w.Screen.Paragraph(screen.Faint, "    ", text.Truncate(q.after, context))
	}
	w.showLearning(q)
}

func (w *walk) showLearning(q question) {
	fmt.Fprintln(w.Screen.Out)
	w.Screen.Paragraph(screen.Bold, "  "+string(q.kind)+": ", q.gist)
	fmt.Fprintln(w.Screen.Out)
}

// choose waits for the first letter of one of the actions.
func (w *walk) choose(ctx context.Context, lead string, actions ...string) (rune, error) {
	w.Screen.Prompt(lead, actions...)
	for {
		key, err := w.Keys.Key(ctx)
		if err != nil {
			fmt.Fprintln(w.Screen.Out)
			return 0, err
		}
		key = unicode.ToLower(key)
		if i := slices.IndexFunc(actions, func(action string) bool { return rune(action[0]) == key }); i >= 0 {
			fmt.Fprintln(w.Screen.Out, actions[i])
			return key, nil
		}
	}
}

// add lets the person find a sentence that was not offered, and grade it.
func (w *walk) add(ctx context.Context) error {
	const mostMatches = 9 // one key each
	query, err := w.Keys.Edit(ctx, "A few words of the sentence: ", "")
	if err != nil || query == "" {
		return err
	}
	found := search(query, w.sentences)
	switch {
	case len(found) == 0:
		w.Screen.Paragraph(screen.Plain, "", "No sentence of the person's or the agent's has all of those words.")
		return nil
	case len(found) > 1:
		var choices []string
		for i, s := range found[:min(len(found), mostMatches)] {
			choices = append(choices, fmt.Sprint(i+1))
			w.Screen.Paragraph(screen.Plain, fmt.Sprintf("  %d %-6s ", i+1, s.speaker), text.Truncate(s.text, 140))
		}
		if more := len(found) - mostMatches; more > 0 {
			w.Screen.Paragraph(screen.Faint, "  ", fmt.Sprintf("... and %d more; search with more words to see them.", more))
		}
		key, err := w.choose(ctx, "", append(choices, "back")...)
		if err != nil || key == 'b' {
			return err
		}
		found = found[key-'1':]
	}
	w.Screen.Rule()
	_, err = w.ask(ctx, found[0].asQuestion(learn.Candidate{}), "back")
	return err
}

// asQuestion takes the gist and the type from a candidate, as far as it has them.
func (s sentence) asQuestion(c learn.Candidate) question {
	likely := learn.Insight
	if s.speaker == transcript.Person {
		likely = learn.Pattern
	}
	return question{s, cmp.Or(c.Text, text.Truncate(text.Printable(s.text), learn.MaxContent)), cmp.Or(c.Type, likely)}
}
