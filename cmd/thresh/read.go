package main

import "github.com/spf13/cobra"

func (a *app) readCommands() []*cobra.Command { return nil }
