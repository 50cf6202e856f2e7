package cli

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/synaptick/synaptick/internal/cli/export"
	"github.com/synaptick/synaptick/sim"
	"github.com/synaptick/synaptick/sim/command"
	"github.com/synaptick/synaptick/sim/session"
)

type runOptions struct {
	*presetOptions
	asJSON, force bool
	folder        string
}

func runCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "run PRESET|FILE",
		Short: "Run without the app, to the end unless given commands",
		Example: `  synaptick run samact/digits --set eta=7 --json
  synaptick run samact/classify --data rows.csv --out results
  synaptick run samact/xor -e 'step 3; why l1.U[0]'`,
		Args: arguments(0, 1),
	}
	o := runOptions{presetOptions: addPresetOptions(cmd)}
	cmd.Flags().BoolVar(&o.asJSON, "json", false, "print one JSON object and nothing else")
	cmd.Flags().StringVar(&o.folder, "out", "", "end by writing the saved run, its TOML, metrics, predictions and loss plot into `DIR`")
	cmd.Flags().BoolVar(&o.force, "force", false, "let --out replace files")
	cmd.RunE = o.run
	return cmd
}

func (o *runOptions) run(cmd *cobra.Command, args []string) error {
	if len(args) == 0 && o.scriptPath == "" && len(o.commands) == 0 {
		return errors.New("name what to run, as in synaptick run samact/digits; synaptick list shows the presets")
	}
	w, out := newWorkspace(0), cmd.OutOrStdout()
	script, err := o.open(w, presetName(args))
	if err != nil {
		return err
	}
	if o.folder != "" {
		if err := w.Exporter.Check(w, session.ExportRequest{Name: "results", Path: o.folder, Replace: o.force}); err != nil {
			return err
		}
	}
	if !o.asJSON && len(args) > 0 {
		printLines(out, strings.Join(w.Session().Description().Notes, "\n"))
	}

	replies, failure := runWithProgress(cmd, w, script)
	if !o.asJSON {
		for _, reply := range replies {
			printLines(out, reply)
		}
	}
	// The work so far is kept even when a command has failed or the user has given up.
	var written []string
	if o.folder != "" && (failure == nil || w.Session().Now() != session.Moment{}) {
		line := fmt.Sprintf("export results --force=%v -- %s", o.force, command.Quote(o.folder))
		written, err = command.Exec(w, line)
	}
	if failure != nil && !errors.Is(failure, session.ErrUnexpected) && !errors.Is(failure, sim.ErrInterrupted) {
		return errors.Join(failure, err)
	}
	if o.asJSON {
		result := export.ResultOf(w.Session())
		result.Replies = append(result.Replies, replies...)
		return errors.Join(failure, err, result.Write(out))
	}
	printSummary(out, w.Session())
	printLines(out, strings.Join(written, "\n"))
	return errors.Join(failure, err)
}

func runWithProgress(cmd *cobra.Command, w *session.Workspace, script command.Script) ([]string, error) {
	ctx, stop := untilSignal(cmd.Context())
	defer stop()
	bar := newProgress(cmd.ErrOrStderr())
	defer bar.clear()
	w.Yield = func() error {
		if ctx.Err() != nil {
			return sim.ErrInterrupted
		}
		bar.update(func() (float64, string) {
			m := w.Session().Model()
			done, total := m.Progress()
			status := m.Status()
			return done / max(total, 1), strings.Join(append(status.Where[:min(len(status.Where), 1)], status.Score), "  ")
		})
		return nil
	}
	defer func() { w.Yield = nil }()
	return script.RunOrFinish(w)
}
