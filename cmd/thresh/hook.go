package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/spf13/cobra"

	"github.com/thresh/thresh/cmd/thresh/internal/claudecode"
	"github.com/thresh/thresh/cmd/thresh/internal/harvest"
	"github.com/thresh/thresh/cmd/thresh/internal/hook"
	"github.com/thresh/thresh/cmd/thresh/internal/project"
)

// hookPatience is how long a hook waits for learning to end before it leaves it to
// run on. The client gives all SessionEnd hooks 1.5 s between them.
const hookPatience = time.Second

// extractingEnv is set for the programs that extractors run. One that is itself a
// Claude Code session would otherwise start another from its own hook, without end.
const extractingEnv = "THRESH_EXTRACTING"

func (a *app) hookCommand() *cobra.Command {
	var foreground bool
	cmd := &cobra.Command{
		Use:   "hook",
		Short: "Answer a Claude Code hook: learn as a session ends, brief the next",
		Long: `Read a hook's JSON on stdin. SessionEnd and PreCompact learn from the transcript;
what takes longer than a second goes on in the background. SessionStart prints the
project's accepted learnings and its pending proposals. Other events are ignored.

The exit code is always 0. Problems go to hook.log in thresh's state folder, and the
next session starts with a notice. "thresh setup claude-code" installs the hook.`,
		Example: `  echo '{"hook_event_name": "SessionStart", "cwd": "."}' | thresh hook`,
		Run: func(cmd *cobra.Command, _ []string) {
			a.guardHook(func() error { return a.answerHook(cmd.Context(), foreground) })
		},
	}
	cmd.Flags().BoolVar(&foreground, "foreground", false, "learn in this process, however long it takes")
	cmd.SetFlagErrorFunc(func(_ *cobra.Command, err error) error {
		a.guardHook(func() error { return err })
		return nil
	})
	return cmd
}

func (a *app) hookLog() hook.Log {
	home, err := a.home()
	if err != nil {
		return ""
	}
	return hook.Log(filepath.Join(home, "hook.log"))
}

// guardHook sends warnings, an error or a panic to the log. They would otherwise
// end in exit code 2, which makes the client cancel what it was doing.
func (a *app) guardHook(answer func() error) {
	a.stderr = io.MultiWriter(a.stderr, a.hookLog())
	defer func() {
		if crash := recover(); crash != nil {
			a.hookProblem(fmt.Errorf("internal error: %v", crash))
		}
	}()
	if err := answer(); err != nil {
		a.hookProblem(err)
	}
}

func (a *app) hookProblem(err error) {
	a.warnf("%v", err)
	a.hookLog().Flag()
}

func (a *app) answerHook(ctx context.Context, foreground bool) error {
	event, err := hook.ReadEvent(a.input)
	switch {
	case err != nil, os.Getenv(extractingEnv) != "":
		return err
	case event.Name == claudecode.SessionStart:
		return a.briefSession(event)
	case event.Name != claudecode.SessionEnd && event.Name != claudecode.PreCompact:
		return nil
	case event.Transcript == "":
		return fmt.Errorf(`the %s event has no "transcript_path"`, event.Name)
	case foreground:
		return a.learnFromSession(ctx, event)
	}
	// Without a state folder the worker could not even log that it has none.
	home, err := a.home()
	if err := cmp.Or(err, os.MkdirAll(home, 0o700)); err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, hookPatience)
	defer cancel()
	return hook.Detach(ctx, event, "hook", "--foreground", "--config="+a.configPath)
}

func (a *app) briefSession(event hook.Event) error {
	home, err := a.home()
	if err != nil {
		return err
	}
	items, err := queueIn(home).Items(projectOf(event.Dir))
	if err != nil {
		a.hookProblem(err)
	}
	return hook.Reply(a.stdout, hook.Briefing(items), a.hookLog().Notice())
}

func (a *app) learnFromSession(ctx context.Context, event hook.Event) error {
	dir := realPath(event.Dir)
	if !isFile(filepath.Join(dir, settingsName)) {
		dir = project.Checkout(dir)
	}
	settings, err := a.settingsIn(dir)
	if err != nil {
		return err
	}
	job, err := a.learnJob(new(learnFlags), settings)
	if err != nil {
		return err
	}
	// The event's folder follows the agent's cd, so the transcript's comes first,
	// unless the project has since moved.
	job.Project = func(_, recordedDir string) string {
		if _, err := os.Stat(recordedDir); err != nil {
			return projectOf(cmp.Or(event.Dir, recordedDir))
		}
		return projectOf(recordedDir)
	}
	return job.Run(ctx, []string{event.Transcript}, func(o harvest.Outcome) {
		a.warnAbout(o)
		switch {
		case errors.Is(o.Err, fs.ErrNotExist):
			a.warnf("%v", o.Err) // usual for a session in which nothing was said
		case o.Err != nil:
			a.hookProblem(o.Err)
		case o.FallbackCause != nil:
			a.hookLog().Flag()
		}
	})
}
