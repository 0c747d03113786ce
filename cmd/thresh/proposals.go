package main

import "github.com/spf13/cobra"

func (a *app) dailyCommands() []*cobra.Command { return []*cobra.Command{a.setupCommand()} }
