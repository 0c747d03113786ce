package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/thresh/thresh/cmd/thresh/internal/harvest"
	"github.com/thresh/thresh/cmd/thresh/internal/project"
	"github.com/thresh/thresh/core/config"
)

type learnFlags struct {
	extractorFlags
	from                           []string
	project                        string
	dryRun, asJSON, explain, again bool
}

func (a *app) learnCommand() *cobra.Command {
	var flags learnFlags
	cmd := &cobra.Command{
		Use:   "learn [PATH...]",
		Short: "Find lasting learnings in transcripts and queue them for review",
		Long: `Find the rules, preferences and facts in transcripts that are worth telling the
agent again, and queue each for the project that its session worked in.

A folder is searched, and the transcripts in it that have not changed since the
last run are skipped. "-" or no PATH reads stdin. A file that cannot be read does
not stop the rest, and makes the exit code 2.`,
		Example: `  thresh learn session.jsonl --dry-run
  thresh learn --from claude-code,codex
  thresh learn ~/transcripts --json
  echo "From now on use pnpm." | thresh learn --dry-run --explain`,
		PreRun: func(*cobra.Command, []string) { limitGarbage() },
		RunE:   func(cmd *cobra.Command, paths []string) error { return a.learn(cmd.Context(), &flags, paths) },
	}
	flags.register(cmd)
	cmd.Flags().StringSliceVar(&flags.from, "from", nil, "read all transcripts of `CLIENT`: "+strings.Join(project.Clients, ", "))
	cmd.Flags().StringVar(&flags.project, "project", "", "queue everything for the project that holds `FOLDER`")
	cmd.Flags().BoolVar(&flags.dryRun, "dry-run", false, "show the proposals, and neither read nor write the queue")
	cmd.Flags().BoolVar(&flags.asJSON, "json", false, "print one proposal (with --explain, one candidate) a line as JSON")
	cmd.Flags().BoolVar(&flags.explain, "explain", false, "show every candidate with its score and what decided it")
	cmd.Flags().BoolVar(&flags.again, "again", false, "also read the transcripts that have been read before")
	completeFlag(cmd, "from", project.Clients...)
	return cmd
}

func (a *app) learn(ctx context.Context, flags *learnFlags, paths []string) error {
	dir := cmp.Or(flags.project, ".")
	if _, err := os.Stat(dir); err != nil {
		return fmt.Errorf("--project: %w", err)
	}
	settings, err := a.settingsIn(dir)
	if err != nil {
		return err
	}
	job, err := a.learnJob(flags, settings)
	if err != nil {
		return err
	}
	if paths, err = a.learnPaths(paths, flags.from); err != nil {
		return err
	}
	job.Named = paths
	out := learnOutput{app: a, flags: flags, added: map[string]int{}}
	files, problems := transcriptFiles(paths)
	for _, problem := range problems {
		out.fail(problem)
	}
	if found := len(files); !flags.dryRun && !flags.explain && !flags.again {
		if files, err = job.Unseen(files); err != nil {
			a.warnf("%v", err)
			job.SeenPath = ""
		}
		out.skipped = found - len(files)
	}

	bar := a.progress(len(files), "Learning")
	err = job.Run(ctx, files, func(o harvest.Outcome) {
		if len(o.Candidates)+len(o.Warnings) > 0 || o.Err != nil || o.FallbackCause != nil {
			_ = bar.Clear()
		}
		out.print(o)
		_ = bar.Add(1)
	})
	_ = bar.Clear()
	out.summarise()
	if ctx.Err() != nil {
		return errors.New("interrupted; what was queued is kept, and the next run goes on from there")
	}
	return cmp.Or(err, out.failure())
}

// learnPaths adds the clients' folders to the paths, or else stdin.
func (a *app) learnPaths(paths, clients []string) ([]string, error) {
	for _, client := range clients {
		folders, err := project.Transcripts(client)
		if err != nil {
			return nil, err
		}
		paths = slices.Concat(paths, folders)
	}
	if len(paths) > 0 {
		return paths, nil
	}
	if file, ok := a.stdin.(*os.File); ok && term.IsTerminal(int(file.Fd())) {
		return nil, fmt.Errorf("name a transcript or a folder, or use --from with one of %s", strings.Join(project.Clients, ", "))
	}
	return []string{"-"}, nil
}

func (a *app) learnJob(flags *learnFlags, settings config.Settings) (harvest.Job, error) {
	options, err := flags.dailyOptions(settings.Learn)
	if err := cmp.Or(err, os.Setenv(extractingEnv, "1")); err != nil {
		return harvest.Job{}, err
	}
	options.Explain = flags.explain
	current := realPath(".")
	job := harvest.Job{Options: options, Stdin: a.input, Project: func(path, recordedDir string) string {
		if flags.project != "" {
			return projectOf(flags.project)
		}
		return project.Root(cmp.Or(recordedDir, project.WorkingFolder(path, current)))
	}}
	if flags.dryRun {
		return job, nil
	}
	home, err := a.home()
	job.Queue, job.SeenPath = queueIn(home), filepath.Join(home, "seen.json")
	job.Settings = fmt.Sprintln(cmp.Or(flags.llmModel, settings.Learn.LLM.Model), flags.project)
	if weights, err := os.ReadFile(cmp.Or(flags.weights, settings.Learn.Weights)); err == nil {
		job.Settings += string(weights)
	}
	return job, err
}
