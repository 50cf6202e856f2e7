package cli

import (
	"encoding/json"
	"fmt"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/synaptick/synaptick/presets"
)

func listCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "list", Short: "List the presets", Args: arguments(0, 0)}
	asJSON := cmd.Flags().Bool("json", false, "print a JSON list")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		entries := presets.Catalog{}.List()
		if *asJSON {
			return json.NewEncoder(cmd.OutOrStdout()).Encode(entries)
		}
		out := tabwriter.NewWriter(cmd.OutOrStdout(), 0, 0, 2, ' ', 0)
		for i, entry := range entries {
			if i > 0 && entries[i-1].Model != entry.Model {
				fmt.Fprintln(out, "\t")
			}
			if entry.NeedsData {
				entry.Name += " --data"
			}
			fmt.Fprintf(out, "%s\t%s\n", entry.Name, entry.Description)
		}
		return out.Flush()
	}
	return cmd
}

func showCommand() *cobra.Command {
	return &cobra.Command{
		Use:               "show PRESET",
		Short:             "Print a preset's commented TOML, to copy and edit",
		Example:           "  synaptick show samact/digits > mine.toml",
		Args:              arguments(1, 1),
		ValidArgsFunction: completePreset,
		RunE: func(cmd *cobra.Command, args []string) error {
			source, err := presets.Source(args[0])
			if err == nil {
				_, err = cmd.OutOrStdout().Write(source)
			}
			return err
		},
	}
}
