package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"runtime/debug"

	"github.com/spf13/cobra"

	"github.com/thresh/thresh/core/text"
)

// Exit codes.
const (
	exitOK     = 0
	exitFailed = 1 // a gate or comparison was judged, and failed
	exitError  = 2 // something could not be done or judged
)

// errFailed ends a command that has already printed a failing verdict.
var errFailed = errors.New("failed")

// version is set by the linker in a release build.
var version string

func buildVersion() string {
	if info, ok := debug.ReadBuildInfo(); ok && version == "" && info.Main.Version != "(devel)" {
		return cmp.Or(info.Main.Version, "dev")
	}
	return cmp.Or(version, "dev")
}

// app is what every command shares.
type app struct {
	stdin          io.Reader // as it is, for keys and for telling a terminal
	input          io.Reader // stdin as data: Ctrl-C ends a read that is waiting
	stdout, stderr io.Writer
	configPath     string // the --config flag
}

func run(ctx context.Context, args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	a := &app{stdin: stdin, input: &interruptible{ctx: ctx, src: stdin}, stdout: stdout, stderr: stderr}
	root := a.rootCommand()
	addBuiltIns(root)
	root.SetArgs(args)
	switch err := root.ExecuteContext(ctx); {
	case err == nil:
		return exitOK
	case errors.Is(err, errFailed):
		return exitFailed
	case errors.Is(err, context.Canceled):
		fmt.Fprintln(stderr, "thresh: interrupted")
		return exitError
	default:
		fmt.Fprintln(stderr, "thresh:", text.PrintableLines(err.Error()))
		return exitError
	}
}

func (a *app) rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:     "thresh",
		Short:   "Learn from, summarise and prune AI-agent transcripts, and measure how well",
		Version: buildVersion(),
		Example: `  thresh learn session.jsonl --dry-run
  curl -N ... | thresh status
  thresh prune session.jsonl --dry-run
  thresh eval`,
		PersistentPreRunE: checkFlagGroups,
		SilenceUsage:      true,
		SilenceErrors:     true,
	}
	root.SetIn(a.stdin)
	root.SetOut(a.stdout)
	root.SetErr(a.stderr)
	root.PersistentFlags().StringVar(&a.configPath, "config", "", "read settings from `FILE` instead of ./thresh.json")
	group := func(title string, commands ...*cobra.Command) {
		root.AddGroup(&cobra.Group{ID: title, Title: title})
		for _, command := range commands {
			command.GroupID = title
			root.AddCommand(command)
		}
	}
	group("Learn:", a.learnCommand(), a.proposalsCommand(), a.setupCommand(), a.hookCommand(), a.readCommand(), a.stripCommand())
	group("Status:", a.statusCommand())
	group("Prune:", a.pruneCommand(), a.restoreCommand(), a.showCommand(), a.orphansCommand())
	group("Measure:", a.evalCommand(), a.gateCommand(), a.tuneCommand(), a.compareCommand(), a.reportCommand(), a.benchCommand(),
		a.labelCommand(), a.corpusCommand(), a.fitCommand())
	root.AddCommand(a.configCommand())
	return root
}

// warnf prints one warning line on stderr.
func (a *app) warnf(format string, args ...any) {
	fmt.Fprintln(a.stderr, "thresh: warning:", text.Printable(fmt.Sprintf(format, args...)))
}
