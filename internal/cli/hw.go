package cli

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"path/filepath"
	"strconv"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/synaptick/synaptick/internal/cli/hw"
	"github.com/synaptick/synaptick/internal/cli/hw/sigmap"
	"github.com/synaptick/synaptick/internal/disk"
	"github.com/synaptick/synaptick/internal/text"
	"github.com/synaptick/synaptick/models/samact/rtl"
	"github.com/synaptick/synaptick/sim/command"
)

func hardwareCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "hw",
		Short: "Check SAMACT hardware against the model",
		Args:  arguments(0, 0),
		RunE:  func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
	}
	cmd.AddCommand(sizeCommand(), vectorsCommand(), signalsCommand(), compareCommand())
	return cmd
}

// reference loads the run that hardware is held to, and runs the commands of -e and --script on it.
func (o *presetOptions) reference(cmd *cobra.Command, name string) (*hw.Reference, error) {
	w := newWorkspace(0)
	script, err := o.open(w, name)
	if err == nil && len(script) > 0 {
		_, err = runWithProgress(cmd, w, script)
	}
	if err != nil {
		return nil, err
	}
	return hw.NewReference(w.Session())
}

// checkAll refuses destinations that cannot be written.
func checkAll(force bool, paths ...string) error {
	for _, path := range paths {
		if err := (disk.Files{}).Check(path, force); err != nil {
			return err
		}
	}
	return nil
}

// createAll writes no file unless it may write them all.
func createAll(folder string, files []rtl.File, force bool) error {
	for _, file := range files {
		if err := checkAll(force, filepath.Join(folder, file.Name)); err != nil {
			return err
		}
	}
	for _, file := range files {
		if err := (disk.Files{}).Create(filepath.Join(folder, file.Name), force, file.Write); err != nil {
			return err
		}
	}
	return nil
}

func writeIndented[T any](w io.Writer, value T) error {
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	return encoder.Encode(value)
}

func vectorsCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "vectors PRESET|FILE -o DIR",
		Short: "Write memory images, stimulus, the expected trace and a reference core with its testbenches",
		Example: `  synaptick hw vectors samact/iris --set bits=16 --set frac=10 -o vec
  cd vec && iverilog -g2012 -o sim *.v && vvp sim`,
		Args: arguments(1, 1),
	}
	preset := addPresetOptions(cmd)
	folder := cmd.Flags().StringP("out", "o", "", "write into `DIR`")
	samples := cmd.Flags().Int64("samples", 0, "take `N` samples of training (default: enough for 1024 steps)")
	testRows := cmd.Flags().String("test-rows", "0", "then take `N` test rows, or all, with learning off")
	directed := cmd.Flags().Bool("directed", true, "add directed samples for the corner cases that training misses")
	force := cmd.Flags().Bool("force", false, "replace files")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if *folder == "" {
			return errors.New("name the folder to write into, as in -o vec")
		}
		rows, err := countOrAll(*testRows)
		if err != nil {
			return err
		}
		if err := checkAll(*force, filepath.Join(*folder, hw.MapFile)); err != nil {
			return err
		}
		reference, err := preset.reference(cmd, args[0])
		if err != nil {
			return err
		}
		ctx, stop := untilSignal(cmd.Context())
		defer stop()
		content := reference.UsualContent()
		content.TestRows = rows
		content.Directed = *directed
		if cmd.Flags().Changed("samples") {
			content.Samples = *samples
		}
		vectors, err := reference.VectorsOf(ctx, content)
		if err == nil {
			err = createAll(*folder, vectors.Files, *force)
		}
		if err != nil {
			return err
		}
		in := func(name string) string { return command.Quote(filepath.Join(*folder, name)) }
		const next = `%s
Wrote %d files. Next, with the same options for the preset:
  (cd %s && iverilog -g2012 -o sim *.v && vvp sim)
  synaptick hw compare %s %s --map %s`
		printLines(cmd.OutOrStdout(), fmt.Sprintf(next,
			vectors.Summary(), len(vectors.Files), in(""), command.Quote(args[0]), in("dump.vcd"), in(hw.MapFile)))
		return nil
	}
	return cmd
}

func countOrAll(text string) (int64, error) {
	if text == "all" {
		return math.MaxInt64, nil
	}
	count, err := strconv.ParseInt(text, 10, 64)
	if err != nil || count < 0 {
		return 0, fmt.Errorf("--test-rows %s: give a number of rows, or all", text)
	}
	return count, nil
}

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
