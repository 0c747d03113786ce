package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/thresh/thresh/core/status"
	"github.com/thresh/thresh/core/text"
	"github.com/thresh/thresh/core/transcript"
)

type statusFlags struct {
	final, asJSON, follow, answer, explain, statusLine bool
	config                                             status.Config
}

func (a *app) statusCommand() *cobra.Command {
	flags := statusFlags{config: status.DefaultConfig()}
	cmd := &cobra.Command{
		Use:   "status [FILE]",
		Short: "Turn streaming reasoning into one line that says what the agent is doing",
		Long: `Turn streaming reasoning into one line that says what the agent is doing.

The input is detected: plain text, <think> tags, Anthropic, OpenAI chat or
Responses events, Ollama, Claude Code's stream-json, or a session file. A terminal
gets one line that is redrawn; a pipe gets a line for each change.`,
		Example: `  curl -sN "$URL" -d @request.json | thresh status --answer
  echo "Okay, let me also check the config file." | thresh status --final
  thresh status --follow session.jsonl`,
		Args: argCount(0, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if flags.statusLine {
				if len(args) > 0 {
					return errors.New("--statusline takes no FILE: the JSON on stdin names it")
				}
				return a.printStatusLine(cmd.Flags(), flags.config)
			}
			var err error
			if flags.config, err = a.statusConfig(".", cmd.Flags(), flags.config); err != nil {
				return err
			}
			return a.runStatus(cmd.Context(), pathOrStdin(args), flags)
		},
	}
	f := cmd.Flags()
	f.BoolVar(&flags.final, "final", false, "print only the status that the whole input ends on")
	f.BoolVar(&flags.asJSON, "json", false, "print one JSON event a line")
	f.BoolVarP(&flags.follow, "follow", "f", false, "keep reading FILE as it grows")
	f.BoolVar(&flags.answer, "answer", false, "pass the answer through on stdout, and show statuses on stderr")
	f.BoolVar(&flags.explain, "explain", false, "print the decision on each sentence of the reasoning")
	f.BoolVar(&flags.statusLine, "statusline", false, "act as Claude Code's statusLine command")
	f.IntVar(&flags.config.ThrottleMS, "throttle-ms", flags.config.ThrottleMS, "wait `N` milliseconds between changes")
	f.IntVar(&flags.config.MaxLength, "max-length", flags.config.MaxLength, "shorten a status to `N` characters")
	f.IntVar(&flags.config.MinLength, "min-length", flags.config.MinLength, "skip a status of under `N` characters")
	f.IntVar(&flags.config.MinWords, "min-words", flags.config.MinWords, "skip a status of under `N` words")
	cmd.MarkFlagsMutuallyExclusive("final", "follow", "explain", "statusline")
	cmd.MarkFlagsMutuallyExclusive("answer", "explain", "statusline")
	cmd.MarkFlagsMutuallyExclusive("json", "statusline")
	return cmd
}

// statusConfig returns the settings of the project in dir, under the flags that were given.
func (a *app) statusConfig(dir string, flags *pflag.FlagSet, given status.Config) (status.Config, error) {
	settings, err := a.settingsIn(dir)
	if err != nil {
		return status.Config{}, err
	}
	c := settings.Status
	override := func(flag string, setting *int, value int) {
		if flags.Changed(flag) {
			*setting = value
		}
	}
	override("throttle-ms", &c.ThrottleMS, given.ThrottleMS)
	override("max-length", &c.MaxLength, given.MaxLength)
	override("min-length", &c.MinLength, given.MinLength)
	override("min-words", &c.MinWords, given.MinWords)
	return c, c.Validate()
}

func (a *app) runStatus(ctx context.Context, path string, flags statusFlags) error {
	if flags.follow && path == "-" {
		return errors.New("--follow needs a FILE; stdin is always read as it arrives")
	}
	src, name, err := a.open(path)
	if err != nil {
		return err
	}
	defer src.Close()
	if flags.explain {
		return a.explainStatus(src, name, flags)
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	arrivals := make(chan arrival, 64)
	go func() {
		defer close(arrivals)
		if flags.follow {
			followFile(ctx, path, arrivals)
		} else {
			sendEvents(ctx, src, name, arrivals)
		}
	}()
	return a.showStatuses(ctx, arrivals, flags)
}

// showStatuses drives a ticker with what arrives, and with a timer while nothing does.
func (a *app) showStatuses(ctx context.Context, arrivals <-chan arrival, flags statusFlags) (err error) {
	out := a.newStatusOutput(flags)
	ticker := status.NewTicker(flags.config, out.status)
	defer func() {
		ticker.EndBlock(time.Now())
		ticker.Flush(time.Now())
		err = out.finish(ticker.Latest(), err)
	}()
	timer := time.NewTimer(time.Hour)
	for out.err == nil {
		timer.Stop()
		if due, ok := ticker.Deadline(); ok {
			timer.Reset(time.Until(due))
		}
		select {
		case <-ctx.Done():
			if flags.follow {
				return nil
			}
			return errors.New("interrupted")
		case <-timer.C:
			ticker.Tick(time.Now())
		case next, ok := <-arrivals:
			switch {
			case !ok || next.err != nil:
				return next.err
			case next.phase == backlog:
				out.muted = true
			case next.phase == caughtUp:
				ticker.Flush(time.Now())
				out.unmute(ticker.Latest())
			default:
				ticker.Observe(next.event, time.Now())
				out.event(next.event)
			}
		}
	}
	return nil
}

// explainStatus prints a decision for each sentence of each block of reasoning.
func (a *app) explainStatus(src io.Reader, name string, flags statusFlags) error {
	var block strings.Builder
	for event, err := range transcript.Stream(src, name) {
		if event.Kind == transcript.ReasoningEvent {
			block.WriteString(event.Text)
			continue
		}
		if event.Kind == transcript.ProblemEvent {
			a.warnf("%s", event.Text)
			continue
		}
		for _, d := range status.Explain(block.String(), flags.config) {
			if err := a.printStatusDecision(d, flags.asJSON); err != nil {
				return err
			}
		}
		block.Reset()
		if err != nil {
			return err
		}
	}
	return nil
}

func (a *app) printStatusDecision(d status.Decision, asJSON bool) error {
	if asJSON {
		return a.jsonLines().Encode(d)
	}
	line := fmt.Sprintf("%-20s  %s\n", d.Reason, text.Printable(d.Text))
	if d.Status != "" {
		line += fmt.Sprintf("%20s  %s\n", "=>", d.Status)
	}
	_, err := io.WriteString(a.stdout, line)
	return err
}
