package main

import (
	"context"
	"errors"
	"fmt"
	"math"
	"os/signal"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"github.com/thresh/thresh/cmd/thresh/internal/parallel"
	"github.com/thresh/thresh/core/prune"
	"github.com/thresh/thresh/core/store"
	"github.com/thresh/thresh/core/text"
	"github.com/thresh/thresh/core/transcript"
)

type pruneFlags struct {
	prune.Options
	preset         string
	dryRun, asJSON bool
}

const allowLostHelp = "go on although some placeholders have lost their side file"

func (a *app) pruneCommand() *cobra.Command {
	var flags pruneFlags
	cmd := &cobra.Command{
		Use:   "prune PATH...",
		Short: "Move bulky old values out of sessions, reversibly",
		Long: `Replace long, old tool results in a session with a short preview, in place, and
keep the originals in a side file beside it, NAME.thresh. "thresh restore" undoes
it byte for byte.

A folder is searched. A session that its client is using is refused. A file that
fails does not stop the rest, and makes the exit code 2.`,
		Example: `  thresh prune session.jsonl --dry-run --explain
  thresh prune ~/.claude/projects
  thresh prune session.jsonl --preset aggressive --json`,
		Args:   argCount(1, math.MaxInt),
		PreRun: func(*cobra.Command, []string) { limitGarbage() },
		RunE:   func(cmd *cobra.Command, paths []string) error { return a.prune(cmd.Context(), &flags, paths) },
	}
	cmd.Flags().StringVar(&flags.preset, "preset", "", "use the built-in rules of that `NAME`: "+strings.Join(prune.Presets(), ", "))
	cmd.Flags().BoolVar(&flags.dryRun, "dry-run", false, "report what would be saved, and write nothing")
	cmd.Flags().BoolVar(&flags.Explain, "explain", false, "show every block, and why it was pruned or kept")
	cmd.Flags().BoolVar(&flags.asJSON, "json", false, "print one report a file, a line each, as JSON")
	cmd.Flags().BoolVar(&flags.AllowLost, "allow-lost", false, allowLostHelp)
	completeFlag(cmd, "preset", prune.Presets()...)
	return cmd
}

// pruneOutcome is what happened to one file.
type pruneOutcome struct {
	File   string `json:"file"`
	DryRun bool   `json:"dry_run,omitempty"`
	prune.Report
	err error
}

func (a *app) prune(ctx context.Context, flags *pruneFlags, paths []string) error {
	if slices.Contains(paths, "-") {
		return errors.New("prune works on files in place, so it cannot read stdin")
	}
	all, err := a.settings()
	if err != nil {
		return err
	}
	settings := all.Prune
	if flags.preset != "" {
		preset, err := prune.Preset(flags.preset)
		if err != nil {
			return fmt.Errorf("--preset: %w", err)
		}
		settings.Rules = preset.Rules
	}
	// A closed pipe would otherwise kill the process while other files are being written.
	signal.Ignore(syscall.SIGPIPE)
	flags.Now = time.Now()
	files, problems := transcriptFiles(paths)
	out := pruneOutput{app: a, flags: flags}
	bar := a.progress(len(files), "Pruning")
	work := func(file string) pruneOutcome { return pruneFile(ctx, file, settings, flags) }
	for o := range parallel.Map(ctx, runtime.GOMAXPROCS(0), files, work) {
		_ = bar.Clear()
		switch {
		case o.err == nil:
			out.add(o)
		case notPrunable(o.err) && !slices.Contains(paths, o.File):
			a.warnf("skipped %v", o.err)
		case !errors.Is(o.err, context.Canceled):
			problems = append(problems, adviseOnLost(o.err, o.File))
		}
		_ = bar.Add(1)
	}
	_ = bar.Clear()
	if err := out.finish(); err != nil && !errors.Is(err, syscall.EPIPE) {
		problems = append(problems, err)
	}
	if ctx.Err() != nil {
		problems = append(problems, errors.New("interrupted; every file is either pruned or as it was"))
	}
	if len(problems) == 0 {
		return nil
	}
	for _, problem := range problems[:len(problems)-1] {
		fmt.Fprintln(a.stderr, "thresh:", text.Printable(problem.Error()))
	}
	return problems[len(problems)-1]
}

func pruneFile(ctx context.Context, file string, settings prune.Settings, flags *pruneFlags) pruneOutcome {
	o := pruneOutcome{File: file, DryRun: flags.dryRun}
	o.Report, o.err = carryOut(ctx, file, flags.dryRun, func(s *prune.Session) (*prune.Plan, error) {
		return s.Prune(settings, flags.Options)
	})
	return o
}

// carryOut makes a plan for the file and, unless it is a dry run, applies it.
func carryOut(ctx context.Context, file string, dryRun bool, plan func(*prune.Session) (*prune.Plan, error)) (report prune.Report, err error) {
	if !dryRun {
		return store.UpdateSession(ctx, file, plan)
	}
	err = store.ViewSession(ctx, file, func(s *prune.Session) error {
		p, err := plan(s)
		if err == nil {
			report = p.Report
		}
		return err
	})
	return report, err
}

// notPrunable tells the error of a file that a search should pass over.
func notPrunable(err error) bool {
	return errors.Is(err, prune.ErrUnsupported) || errors.Is(err, transcript.ErrNoTurns)
}

func adviseOnLost(err error, file string) error {
	if !errors.Is(err, prune.ErrLost) {
		return err
	}
	return fmt.Errorf("%w; if the session was moved, copied or forked, copy the side file from its source to %s "+
		"(move any that is there aside first); prune and restore take --allow-lost to go on without", err, store.SidePath(file))
}
