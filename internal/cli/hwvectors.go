package cli

import (
	"errors"
	"fmt"
	"math"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/synaptick/synaptick/internal/cli/hw"
	"github.com/synaptick/synaptick/internal/text"
)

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
		vectors, err := reference.Vectors(ctx, content)
		if err == nil {
			err = createAll(*folder, vectors.Files, *force)
		}
		if err != nil {
			return err
		}
		in := func(name string) string { return shellWord(filepath.Join(*folder, name)) }
		const next = `%s
Wrote %d files. Next:
  (cd %s && iverilog -g2012 -o sim *.v && vvp sim)
  synaptick hw compare %s %s --map %s`
		printLines(cmd.OutOrStdout(), fmt.Sprintf(next,
			vectors.Summary(), len(vectors.Files), in(""), runWords(cmd, args[0]), in("dump.vcd"), in(hw.MapFile)))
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

// runWords returns the preset with the options that made the run, which hw compare needs to make it again.
func runWords(cmd *cobra.Command, preset string) string {
	ofTheRun := &cobra.Command{}
	addPresetOptions(ofTheRun)
	words := []string{shellWord(preset)}
	cmd.Flags().Visit(func(f *pflag.Flag) {
		if ofTheRun.Flags().Lookup(f.Name) == nil {
			return
		}
		values := []string{f.Value.String()}
		if repeated, ok := f.Value.(pflag.SliceValue); ok {
			values = repeated.GetSlice()
		}
		for _, value := range values {
			words = append(words, "--"+f.Name, shellWord(value))
		}
	})
	return strings.Join(words, " ")
}

var plainWord = text.Pattern(`^[\w./:=,+-]+$`)

// shellWord quotes a word for a POSIX shell, if it needs that.
func shellWord(word string) string {
	if plainWord().MatchString(word) {
		return word
	}
	return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
}
