package cli

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"runtime"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/synaptick/synaptick/internal/cli/sweep"
	"github.com/synaptick/synaptick/internal/text"
	"github.com/synaptick/synaptick/sim"
	"github.com/synaptick/synaptick/sim/command"
	"github.com/synaptick/synaptick/sim/session"
)

type sweepOptions struct {
	*presetOptions
	vary                    []string
	seeds, shard, rank, out string
	jobs                    int
	asJSON                  bool
}

func sweepCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "sweep PRESET",
		Short:   "Run a grid of parameter values and seeds on all cores",
		Example: "  synaptick sweep samact/digits --vary frac=8,12,16,20 --seeds 1-5",
		Args:    arguments(1, 1),
	}
	o := sweepOptions{presetOptions: addPresetOptions(cmd)}
	flags := cmd.Flags()
	flags.StringArrayVar(&o.vary, "vary", nil, "a parameter's values, as `NAME=A,B,C` (repeatable)")
	flags.StringVar(&o.seeds, "seeds", "", "the `SEEDS` to run each point with, such as 1-5 or 1,3,7")
	flags.StringVar(&o.shard, "shard", "1/1", "make only part `I/N` of the runs; run again without it to gather the parts")
	flags.StringVar(&o.rank, "rank", "", "the `METRIC` to rank on (default: the model's headline one)")
	flags.StringVar(&o.out, "out", "", "the CSV `FILE` of results, which an interrupted sweep continues from (default: sweep-PRESET-ID.csv)")
	flags.IntVar(&o.jobs, "jobs", 0, "make `N` runs at a time (default: one for each core)")
	flags.BoolVar(&o.asJSON, "json", false, "print one JSON object and nothing else")
	cmd.RunE = o.run
	return cmd
}

func (o *sweepOptions) plan(name string) (*sweep.Sweep, error) {
	s := &sweep.Sweep{Workspace: *newWorkspace(0), Rank: o.rank}
	request, err := o.Request(name)
	if err != nil {
		return nil, err
	}
	if s.Script, err = o.script(s.Workspace.Files); err != nil {
		return nil, err
	}
	s.Setup, err = s.Workspace.Catalog.Load(request, s.Workspace.Files)
	if errors.Is(err, sim.ErrNotPreset) && filepath.Ext(name) == session.SaveExtension {
		return nil, fmt.Errorf("a sweep starts new runs, so it takes a preset and not a saved run: "+
			"synaptick run %s -e 'export results DIR' writes this one's as DIR/preset.toml", command.Quote(name))
	}
	if err != nil {
		return nil, err
	}
	s.OwnData = request.Data != "" || s.Setup.NamesFile()
	if s.Seeds, err = sweep.ParseSeeds(cmp.Or(o.seeds, fmt.Sprint(s.Setup.Seed))); err != nil {
		return nil, err
	}
	for _, vary := range o.vary {
		axis, err := sweep.ParseAxis(vary)
		if err != nil {
			return nil, err
		}
		s.Axes = append(s.Axes, axis)
	}
	return s, s.Prepare()
}

func (o *sweepOptions) run(cmd *cobra.Command, args []string) error {
	shard, err := sweep.ParseShard(o.shard)
	if err != nil {
		return err
	}
	s, err := o.plan(args[0])
	if err != nil {
		return err
	}
	name := []string{"sweep", strings.TrimSuffix(filepath.Base(s.Setup.Preset), ".toml")}
	for _, axis := range s.Axes {
		name = append(name, axis.Name)
	}
	log, err := s.FindLog(func(fingerprint string) string {
		return cmp.Or(o.out, strings.Join(name, "-")+"-"+fingerprint+".csv")
	}, shard)
	if err != nil {
		return err
	}

	ctx, stop := untilSignal(cmd.Context())
	defer stop()
	bar := newProgress(cmd.ErrOrStderr())
	err = s.Run(ctx, log, shard, cmp.Or(max(o.jobs, 0), runtime.GOMAXPROCS(0)), func(done, total int) {
		bar.update(func() (float64, string) {
			return float64(done) / float64(total), fmt.Sprintf("%d of %d runs", done, total)
		})
	})
	bar.clear()
	if err = errors.Join(err, log.Close()); errors.Is(err, sim.ErrInterrupted) {
		return fmt.Errorf("%w: the same command continues from %s", err, log.Path)
	} else if err != nil {
		return err
	}
	if o.asJSON {
		return json.NewEncoder(cmd.OutOrStdout()).Encode(s.Summarise(log))
	}
	printSweep(cmd.OutOrStdout(), s.Axes, s.Summarise(log))
	return nil
}

func printSweep(w io.Writer, axes []sweep.Axis, summary sweep.Summary) {
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	for _, axis := range axes {
		fmt.Fprint(table, text.Plain(axis.Name), "\t")
	}
	fmt.Fprintf(table, "runs\t%s\tsd\tmin\tmax\t\n", summary.RankedOn)
	for _, row := range summary.Rows {
		for _, setting := range row.Point {
			fmt.Fprint(table, text.Plain(setting.Value), "\t")
		}
		figures, remark := "-\t\t\t", text.Plain(row.Refusal)
		spread := row.Spreads[summary.RankedOn]
		if spread.Count > 0 {
			figures = fmt.Sprintf("%.4g\t%.2g\t%.4g\t%.4g", spread.Mean, spread.Deviation, spread.Min, spread.Max)
		}
		if row.Diverged > 0 {
			remark = fmt.Sprint(row.Diverged, " diverged")
		} else if spread.Count < row.Runs {
			remark = fmt.Sprint(row.Runs-spread.Count, " gave no value")
		}
		fmt.Fprintf(table, "%d\t%s\t%s\n", row.Runs, figures, remark)
	}
	table.Flush()
	if summary.HeldOut {
		fmt.Fprintln(w, "These scores are from rows held out of the training set. Run the winner to score it on the test rows.")
	}
	if len(summary.Best) > 0 {
		for i, word := range summary.Best {
			summary.Best[i] = command.Quote(word)
		}
		printLines(w, "best: "+strings.Join(summary.Best, " "))
	}
	printLines(w, "every run and metric: "+summary.Log)
}
