package cli

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/synaptick/synaptick/internal/cli/hw"
	"github.com/synaptick/synaptick/internal/disk"
	"github.com/synaptick/synaptick/models/samact/rtl"
	"github.com/synaptick/synaptick/sim/session"
	"github.com/synaptick/synaptick/tui"
)

type compareOptions struct {
	*presetOptions
	request                            hw.Request
	samples                            int64
	waves                              string
	asJSON, impact, open, ascii, force bool
}

func compareCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "compare PRESET|FILE DUMP",
		Short: "Find the first wrong register in a VCD or a trace CSV, and name the cause",
		Long: `Find the first wrong register in a VCD or a trace CSV, and name the cause. DUMP may be gzipped, or - for standard input.
The exit status is 0 for a match, 1 for a divergence, 2 for bad input and 3 if the comparison is inconclusive.`,
		Example: `  synaptick hw compare samact/iris vec/dump.vcd --map vec/map.toml
  fst2vcd dump.fst | synaptick hw compare mine.toml - --map map.toml --json`,
		Args: arguments(2, 2),
	}
	o := &compareOptions{presetOptions: addPresetOptions(cmd)}
	flags := cmd.Flags()
	flags.StringVar(&o.request.Map, "map", "", "the signal map's `FILE`; a trace CSV and Synaptick's own VCD need none")
	flags.StringVar(&o.request.Weights, "weights", "", "start from the $readmemh images in `DIR`, in place of the run's W and theta")
	flags.Int64Var(&o.samples, "samples", 0, "expect `N` samples, whatever the map says")
	flags.BoolVar(&o.request.Partial, "partial", false, "pass if the steps that are there match")
	flags.BoolVar(&o.asJSON, "json", false, "print one JSON object and nothing else")
	flags.BoolVar(&o.impact, "impact", false, "train with and without each cause and each unusual setting, and show what it costs")
	flags.BoolVar(&o.open, "open", false, "open the app on the first wrong value")
	flags.BoolVar(&o.ascii, "ascii", false, "let --open draw with ASCII characters only")
	flags.StringVar(&o.waves, "vcd", "", "write the model's and the hardware's values to `FILE`, on the dump's time axis")
	flags.BoolVar(&o.force, "force", false, "let --vcd replace files")
	cmd.RunE = o.run
	return cmd
}

func (o *compareOptions) run(cmd *cobra.Command, args []string) error {
	switch {
	case cmd.Flags().Changed("samples") && (o.samples < 1 || o.samples >= 1<<38):
		return fmt.Errorf("--samples %d: give 1 or more", o.samples)
	case o.open && (args[1] == "-" || o.asJSON || checkTerminal(cmd, args[0]) != nil):
		return errors.New("--open needs a terminal (over SSH, use ssh -t) and a dump in a file, and does not go with --json")
	}
	if o.waves != "" {
		if err := checkAll(o.force, o.waves, rtl.ViewerFile(o.waves)); err != nil {
			return err
		}
	}
	reference, err := o.reference(cmd, args[0])
	if err != nil {
		return err
	}
	o.request.Dump = &hw.Dump{Path: args[1], Stdin: cmd.InOrStdin()}
	o.request.Files = disk.Files{}
	o.request.Steps = o.samples * reference.Ticks()
	c, err := o.compare(cmd, reference)
	if c != nil {
		defer c.Close()
	}
	if err == nil && o.open {
		err = o.show(cmd, c)
	}
	if err != nil {
		return err
	}
	if o.asJSON {
		err = writeIndented(cmd.OutOrStdout(), c.Report)
	} else {
		printLines(cmd.OutOrStdout(), c.Report.String())
	}
	status := map[hw.Verdict]exitStatus{hw.Diverged: statusFailed, hw.Inconclusive: statusInconclusive}[c.Verdict]
	if status != 0 && err == nil {
		return status
	}
	return err
}

func (o *compareOptions) compare(cmd *cobra.Command, reference *hw.Reference) (*hw.Comparison, error) {
	ctx, stop := untilSignal(cmd.Context())
	defer stop()
	bar := newProgress(cmd.ErrOrStderr())
	defer bar.clear()
	progress := func(caption string) func(float64) {
		return func(share float64) { bar.update(func() (float64, string) { return share, caption }) }
	}
	o.request.Dump.Progress = progress("reading the dump")
	c, err := reference.Compare(ctx, o.request)
	if err == nil && o.waves != "" {
		err = createAll("", c.Waves(ctx, o.waves), o.force)
	}
	if err == nil && o.impact {
		err = c.MeasureImpact(ctx, progress("training"))
	}
	return c, err
}

func (o *compareOptions) show(cmd *cobra.Command, c *hw.Comparison) error {
	w := newWorkspace(session.AppHistory)
	if err := w.Begin(c.Setup()); err != nil {
		return err
	}
	if err := w.Session().Goto(c.Position()); err != nil {
		return err
	}
	return showApp(cmd, w, tui.Options{ASCII: o.ascii, Message: c.Brief(), Select: c.Element()})
}
