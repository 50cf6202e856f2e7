package cli

import (
	"errors"

	"github.com/spf13/cobra"
)

func appCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "synaptick [PRESET|FILE]",
		Short: "A simulator and time-travel debugger for neural models",
		Args:  arguments(0, 1),
	}
	addPresetOptions(cmd)
	cmd.RunE = func(*cobra.Command, []string) error {
		return errors.New("the app needs a terminal: use synaptick run PRESET")
	}
	return cmd
}
