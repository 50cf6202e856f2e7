package cli

import (
	"fmt"
	"os"
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/synaptick/synaptick/presets"
	"github.com/synaptick/synaptick/sim"
	"github.com/synaptick/synaptick/sim/command"
	"github.com/synaptick/synaptick/sim/session"
	"github.com/synaptick/synaptick/tui"
	"github.com/synaptick/synaptick/tui/pane"
)

func appCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "synaptick [PRESET|FILE]",
		Short: "A simulator and time-travel debugger for neural models",
		Args:  arguments(0, 1),
	}
	preset := addPresetOptions(cmd)
	ascii := cmd.Flags().Bool("ascii", false, "draw with ASCII characters only")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		w := newWorkspace(session.AppHistory)
		options := tui.Options{ASCII: *ascii}
		name := presetName(args)
		entries := w.Catalog.List()
		wantsData := func(e sim.Entry) bool { return e.Name == name && e.NeedsData }
		bare := true
		cmd.Flags().Visit(func(f *pflag.Flag) { bare = bare && f.Name == "ascii" })
		var script command.Script
		var err error
		if i := slices.IndexFunc(entries, wantsData); i >= 0 && bare && checkTerminal(cmd, name) == nil {
			options.Start = pane.AskForData(entries[i])
			err = w.Load(sim.Request{Name: presets.Default})
		} else {
			script, err = preset.open(w, name)
		}
		if err != nil {
			return err
		}
		if preset.ReadsStandardInput() {
			takeKeysFromTerminal(cmd)
		}
		if err := checkTerminal(cmd, name); err != nil {
			return err
		}
		if err := script.Check(w); err != nil {
			return err
		}
		options.Script = script
		if len(script) == 0 && (cmd.Flags().Changed("data") || cmd.Flags().Changed("test")) {
			options.Message = strings.Join(w.Session().Model().Describe().Notes, "\n")
		}
		return showApp(cmd, w, options)
	}
	return cmd
}

// takeKeysFromTerminal is for when standard input has brought the data. Without a terminal, checkTerminal says so.
func takeKeysFromTerminal(cmd *cobra.Command) {
	if keys, _, err := tea.OpenTTY(); err == nil {
		cmd.SetIn(keys)
	}
}

func checkTerminal(cmd *cobra.Command, name string) error {
	in, _ := cmd.InOrStdin().(*os.File)
	if in == nil || !isTerminal(in) || !isTerminal(cmd.OutOrStdout()) {
		return fmt.Errorf("the app needs a terminal (over SSH, use ssh -t); without one, use: synaptick run %s", command.Quote(name))
	}
	return nil
}
