package main

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/thresh/thresh/cmd/thresh/internal/claudecode"
	"github.com/thresh/thresh/cmd/thresh/internal/project"
)

type setupFlags struct {
	settings                 string
	statusLine, dryRun, undo bool
}

func (a *app) setupCommand() *cobra.Command {
	var flags setupFlags
	cmd := &cobra.Command{
		Use:   "setup claude-code",
		Short: "Install the hooks that learn from each session and brief the next",
		Long: `Add thresh's hooks to a Claude Code settings file, and show the change. The rest
of the file stays as it is, and a second run changes nothing.

Codex, pi and Gemini CLI need no setup: run "thresh learn --from NAME".`,
		Example: `  thresh setup claude-code --dry-run
  thresh setup claude-code --statusline
  thresh setup claude-code --settings .claude/settings.local.json
  thresh setup claude-code --undo`,
		ValidArgs: []string{"claude-code"},
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) != 1 || args[0] != "claude-code" {
				return errors.New(`say "thresh setup claude-code"; for other clients use "thresh learn --from NAME"`)
			}
			return nil
		},
		RunE: func(*cobra.Command, []string) error { return a.setup(flags) },
	}
	cmd.Flags().StringVar(&flags.settings, "settings", "", "change `FILE` instead of ~/.claude/settings.json")
	cmd.Flags().BoolVar(&flags.statusLine, "statusline", false, "also show what the agent is doing in the status line")
	cmd.Flags().BoolVar(&flags.dryRun, "dry-run", false, "show the change without making it")
	cmd.Flags().BoolVar(&flags.undo, "undo", false, "remove the hooks and the status line")
	return cmd
}

func (a *app) setup(flags setupFlags) error {
	path := flags.settings
	if path == "" {
		home, err := project.ClaudeHome()
		if err != nil {
			return err
		}
		path = filepath.Join(home, "settings.json")
	}
	program, err := a.ownCommandLine()
	if err != nil {
		return err
	}
	changed, err := a.editFile(path, flags.dryRun, func(settings []byte) ([]byte, error) {
		switch {
		case !flags.undo:
			return claudecode.Install(settings, program, flags.statusLine)
		case len(bytes.TrimSpace(settings)) == 0:
			return settings, nil
		}
		return claudecode.Remove(settings)
	})
	if changed && !flags.undo {
		fmt.Fprintln(a.stdout, `The hooks run from the next session on. To remove them, run this again with --undo.`)
	}
	return err
}

// ownCommandLine returns the words that run this program from any folder. The bare
// name, where it works, outlives upgrades and suits settings that a team shares.
func (a *app) ownCommandLine() ([]string, error) {
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	words := []string{filepath.ToSlash(self)}
	if onPath, err := exec.LookPath("thresh"); err == nil && realPath(onPath) == realPath(self) {
		words[0] = "thresh"
	}
	if a.configPath != "" {
		words = append(words, "--config", filepath.ToSlash(realPath(a.configPath)))
	}
	return words, nil
}
