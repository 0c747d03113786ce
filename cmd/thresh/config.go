package main

import (
	"bytes"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/thresh/thresh/core/config"
	"github.com/thresh/thresh/core/text"
)

func (a *app) configCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "config",
		Short: "Check, show and migrate settings",
		Long: `Settings come from flags, then from --config FILE or ./thresh.json, then from
thresh.json in THRESH_HOME. Alone, this command shows the settings in force.
Giving FILE to a subcommand is the same as --config FILE.`,
		Example: `  thresh config
  thresh config check
  thresh config migrate old.json --write
  thresh config schema > thresh.schema.json`,
		Args: cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error { return a.showSettings() },
	}
	withFile := func(name, short string, run func() error) *cobra.Command {
		return &cobra.Command{
			Use: name + " [FILE]", Short: short, Example: "  thresh config " + name + " rules.json", Args: argCount(0, 1),
			RunE: func(_ *cobra.Command, args []string) error {
				if len(args) == 1 {
					a.configPath = args[0]
				}
				return run()
			},
		}
	}
	var write bool
	migrate := withFile("migrate", "Rewrite trigger_types as trigger_rules, keeping comments", func() error { return a.migrateSettings(write) })
	migrate.Flags().BoolVar(&write, "write", false, "change the file instead of printing the result")
	cmd.AddCommand(
		withFile("check", "Check the settings files, and name them", a.checkSettings),
		withFile("show", "Print the settings in force, defaults included", a.showSettings),
		migrate,
		&cobra.Command{
			Use: "schema", Short: "Print the JSON Schema of a settings file", Example: "  thresh config schema > thresh.schema.json", Args: cobra.NoArgs,
			RunE: func(*cobra.Command, []string) error {
				_, err := a.stdout.Write(config.Schema())
				return err
			},
		},
	)
	return cmd
}

func (a *app) showSettings() error {
	settings, err := a.settings()
	if err != nil {
		return err
	}
	encoder := a.jsonLines()
	encoder.SetIndent("", "  ")
	return encoder.Encode(settings)
}

func (a *app) checkSettings() error {
	if _, err := a.settings(); err != nil {
		return err
	}
	found := false
	for _, file := range a.settingsFiles(".") {
		if _, err := os.Stat(file.Path); err == nil {
			found = true
			fmt.Fprintf(a.stdout, "%s: ok\n", text.Printable(file.Path))
		}
	}
	if !found {
		fmt.Fprintln(a.stdout, "No settings file; the defaults apply.")
	}
	return nil
}

func (a *app) migrateSettings(write bool) error {
	file := a.topSettingsFile()
	if _, _, err := config.Load(file); err != nil { // which also bounds its size
		return err
	}
	data, err := os.ReadFile(file.Path)
	if err != nil {
		return err
	}
	migrated, err := config.Migrate(file, data)
	switch {
	case err != nil:
	case !write && terminalWidth(a.stdout) > 0:
		_, err = fmt.Fprint(a.stdout, text.PrintableLines(string(migrated)))
	case !write:
		_, err = a.stdout.Write(migrated)
	case bytes.Equal(migrated, data):
		fmt.Fprintf(a.stdout, "%s needs no change.\n", text.Printable(file.Path))
	default:
		if _, err = a.editSettings(config.Migrate); err == nil {
			fmt.Fprintf(a.stdout, "Migrated %s.\n", text.Printable(file.Path))
		}
	}
	return err
}
