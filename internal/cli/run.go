package cli

import (
	"errors"
	"io"
	"path/filepath"
	"strings"
	"sync/atomic"

	"github.com/spf13/cobra"

	"github.com/synaptick/synaptick/internal/cli/export"
	"github.com/synaptick/synaptick/internal/disk"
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
	cmd.Flags().StringVar(&o.folder, "out", "",
		"save the run into `DIR` as it goes, and end by adding its TOML, metrics, predictions and loss plot")
	cmd.Flags().BoolVar(&o.force, "force", false, "let --out replace files")
	cmd.RunE = o.run
	return cmd
}

func (o *runOptions) run(cmd *cobra.Command, args []string) error {
	if len(args) == 0 && o.scriptPath == "" && len(o.commands) == 0 {
		return errors.New("name what to run, as in synaptick run samact/digits; synaptick list shows the presets")
	}
	w, out := newWorkspace(session.AppHistory), cmd.OutOrStdout()
	w.LateHistory = true
	w.Unattended = true
	script, err := o.open(w, presetName(args))
	if err != nil {
		return err
	}
	if o.folder != "" {
		if err := o.keepAsItGoes(w); err != nil {
			return err
		}
	}
	if !o.asJSON && len(args) > 0 {
		printLines(out, strings.Join(w.Session().Model().Describe().Notes, "\n"))
	}

	replies, failure := runWithProgress(cmd, w, script)
	if !o.asJSON {
		for _, reply := range replies {
			printLines(out, reply)
		}
	}
	if w.Keeper != nil {
		_ = w.Keeper.Flush() // what has failed there is tried again below, and reported
	}
	// The work so far is kept even when a command has failed or the user has given up.
	var written string
	if o.folder != "" && (failure == nil || w.Session().Now() != session.Moment{}) {
		written, err = o.writeResults(w)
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
	printLines(out, written)
	return errors.Join(failure, err)
}

func (o *runOptions) results() session.ExportRequest {
	return session.ExportRequest{Name: "results", Path: o.folder, Replace: o.force}
}

// keepAsItGoes has the saved run in the folder follow the work, so that a kill loses only its last seconds.
func (o *runOptions) keepAsItGoes(w *session.Workspace) error {
	if err := w.Exporter.Check(w, o.results()); err != nil {
		return err
	}
	files := &ownFile{Files: w.Files, path: filepath.Join(o.folder, export.SavedRun)}
	w.Files = files
	w.Keeper = session.NewKeeper(func(run *session.Copy) error { return files.Create(files.path, o.force, run.Save) })
	return nil
}

func (o *runOptions) writeResults(w *session.Workspace) (reply string, err error) {
	disk.RemoveStaleDrafts(o.folder)
	written, err := w.Exporter.Export(w, o.results())
	if err != nil {
		return "", err
	}
	return "wrote " + strings.Join(written, ", "), nil
}

// ownFile is a sim.Files in which one file may be replaced once this command has written it.
type ownFile struct {
	sim.Files
	path    string
	written atomic.Bool
}

func (f *ownFile) Create(path string, replace bool, write func(io.Writer) error) error {
	own := filepath.Clean(path) == f.path
	err := f.Files.Create(path, replace || own && f.written.Load(), write)
	if own && err == nil {
		f.written.Store(true)
	}
	return err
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
		w.KeepWhenDue()
		bar.update(func() (float64, string) {
			m := w.Session().Model()
			done, total := m.Progress()
			status := m.Status()
			label := status.Score.String()
			if len(status.Place) > 0 {
				label = status.Place[0].String() + "  " + label
			}
			return done / max(total, 1), label
		})
		return nil
	}
	defer func() { w.Yield = nil }()
	return script.RunOrFinish(w)
}
