package cli

import (
	"cmp"
	"fmt"
	"io"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/synaptick/synaptick/internal/cli/hw"
	"github.com/synaptick/synaptick/internal/cli/hw/sigmap"
	"github.com/synaptick/synaptick/internal/disk"
	"github.com/synaptick/synaptick/internal/text"
)

func signalsCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "signals DUMP",
		Short:   "List the signals of a VCD, and draft a map of them",
		Example: "  synaptick hw signals dump.vcd -o map.toml",
		Args:    arguments(1, 1),
	}
	asJSON := cmd.Flags().Bool("json", false, "print one JSON object and nothing else")
	target := cmd.Flags().StringP("out", "o", "", "write the drafted map to `FILE`")
	force := cmd.Flags().Bool("force", false, "replace that file")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if *target != "" {
			if err := checkAll(*force, *target); err != nil {
				return err
			}
		}
		header, groups, err := (&hw.Dump{Path: args[0], Stdin: cmd.InOrStdin()}).Survey(cmd.Context())
		if err != nil {
			return err
		}
		draft := sigmap.Draft(groups)
		if *target != "" {
			write := func(w io.Writer) error { _, err := io.WriteString(w, draft); return err }
			if err := (disk.Files{}).Create(*target, *force, write); err != nil {
				return err
			}
		}
		if *asJSON {
			return writeIndented(cmd.OutOrStdout(), struct {
				Declarations int             `json:"declarations"`
				Identifiers  int             `json:"identifiers"`
				Timescale    string          `json:"timescale"`
				Signals      []*sigmap.Group `json:"signals"`
				Map          string          `json:"map"`
			}{header.Declarations, header.Identifiers, string(header.Timescale), append([]*sigmap.Group{}, groups...), draft})
		}
		var b strings.Builder
		fmt.Fprintf(&b, "%d declarations of %d signals; timescale %s\n\n",
			header.Declarations, header.Identifiers, cmp.Or(header.Timescale, "not given"))
		table := tabwriter.NewWriter(&b, 0, 0, 2, ' ', 0)
		fmt.Fprintln(table, "bits\twords\tkind\tpath")
		for _, g := range groups {
			fmt.Fprintf(table, "%d\t%d\t%s\t%s\n", g.Width, g.Count, text.Plain(g.Kind), text.Plain(g.Path))
		}
		err = table.Flush()
		printLines(cmd.OutOrStdout(), b.String()+"\n"+draft)
		return err
	}
	return cmd
}
