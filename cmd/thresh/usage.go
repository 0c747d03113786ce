package main

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/spf13/cobra"
)

// argCount accepts from least to most arguments, and otherwise shows the usage.
func argCount(least, most int) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		switch {
		case len(args) < least:
			return fmt.Errorf("too few arguments; usage: %s", cmd.UseLine())
		case len(args) > most:
			return fmt.Errorf("too many arguments; usage: %s", cmd.UseLine())
		}
		return nil
	}
}

// clashingFlags finds the flags in cobra's message about those that exclude each other.
var clashingFlags = regexp.MustCompile(`\[([^]]+)\] were all set$`)

// checkFlagGroups says in plain words which flags cannot go together.
func checkFlagGroups(cmd *cobra.Command, _ []string) error {
	err := cmd.ValidateFlagGroups()
	if err == nil {
		return nil
	}
	if clash := clashingFlags.FindStringSubmatch(err.Error()); clash != nil {
		return fmt.Errorf("--%s cannot go together", strings.ReplaceAll(clash[1], " ", " and --"))
	}
	return err
}

// completeFlag has shells offer those values for a flag.
func completeFlag(cmd *cobra.Command, flag string, values ...string) {
	// It fails only for an unknown flag.
	_ = cmd.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(values, cobra.ShellCompDirectiveNoFileComp))
}

// showHelp runs a command that only holds others. Without it, cobra would let a
// misspelt subcommand exit 0, and so pass a CI step.
func showHelp(cmd *cobra.Command, _ []string) error { return cmd.Help() }

// addBuiltIns adds cobra's help and completion commands, made to refuse what they do not know.
func addBuiltIns(root *cobra.Command) {
	root.InitDefaultHelpCmd()
	root.InitDefaultCompletionCmd()
	for _, cmd := range root.Commands() {
		switch cmd.Name() {
		case "completion":
			cmd.RunE = showHelp
		case "help":
			cmd.Args = func(_ *cobra.Command, topic []string) error {
				_, _, err := root.Find(topic)
				return err
			}
		}
	}
}
