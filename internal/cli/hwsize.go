package cli

import (
	"github.com/spf13/cobra"

	"github.com/synaptick/synaptick/internal/cli/hw/size"
	"github.com/synaptick/synaptick/sim/command"
)

func sizeCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:               "size PRESET|FILE",
		Short:             "Measure each register's range, and find the cheapest widths that keep the score",
		Example:           "  synaptick hw size samact/digits",
		Args:              arguments(1, 1),
		ValidArgsFunction: completePreset,
	}
	options := command.AddOptions(cmd.Flags())
	asJSON := cmd.Flags().Bool("json", false, "print one JSON object and nothing else")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		w := newWorkspace(0)
		if _, err := (&presetOptions{Options: options}).open(w, args[0]); err != nil {
			return err
		}
		ctx, stop := untilSignal(cmd.Context())
		defer stop()
		bar := newProgress(cmd.ErrOrStderr())
		report, err := size.Search(ctx, w.Session(), func(share float64, caption string) {
			bar.update(func() (float64, string) { return share, caption })
		})
		bar.clear()
		if err != nil {
			return err
		}
		if *asJSON {
			return writeIndented(cmd.OutOrStdout(), report)
		}
		printLines(cmd.OutOrStdout(), report.String())
		return nil
	}
	return cmd
}
