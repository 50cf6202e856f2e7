package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"path/filepath"
	"syscall"

	tea "charm.land/bubbletea/v2"
	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"github.com/synaptick/synaptick/internal/cli/autosave"
	"github.com/synaptick/synaptick/presets"
	"github.com/synaptick/synaptick/sim/runner"
	"github.com/synaptick/synaptick/sim/session"
	"github.com/synaptick/synaptick/tui"
	"github.com/synaptick/synaptick/tui/pane"
)

// manyAutosaves is the size from which the app says, as it ends, how much its saved runs take.
const manyAutosaves = 1 << 30

// showApp runs the app on a workspace, in the terminal that checkTerminal has found. The runs are saved as they go.
func showApp(cmd *cobra.Command, w *session.Workspace, options tui.Options) error {
	// The signals stay caught until the runs are safe.
	ctx, release := signal.NotifyContext(cmd.Context(), syscall.SIGHUP, syscall.SIGTERM, os.Interrupt)
	defer release()
	ctx, hangUp := context.WithCancel(ctx)
	defer hangUp()

	folder, noFolder := autosaveFolder()
	savedAny := false
	w.Keeper = session.NewKeeper(func(run *session.Copy) error {
		savedAny = true
		if noFolder != nil {
			return noFolder
		}
		return folder.Store(run)
	})
	options.Environ = os.Environ()
	options.CanSuspend = underJobControl()
	options.Paths = completePath
	options.Saved = func() []pane.SavedRun { return savedRuns(folder, autosave.FormerFolder()) }
	if options.Lessons == nil {
		options.Lessons = presets.Lessons()
	}
	var unkept func() error
	options.Progress, unkept = ownProgress(options.Lessons)
	saved := "Saved: start synaptick and press R to resume."
	if l := options.Start.Lesson; l != nil { // here, since the app cannot start without a run
		saved = "Saved: the same command returns to your step, and R there resumes your run." // only it knows a lesson's file
		options.Start.Lesson = nil
		if err := options.Progress.Open(w, l); err != nil {
			return err
		}
	}
	r := runner.Start(w)
	r.KeepAsItGoes()
	in := watchedInput{cmd.InOrStdin().(*os.File), tui.GuardPastes(cmd.InOrStdin()), hangUp}
	failure := tui.Run(ctx, r, options, tea.WithInput(in), tea.WithOutput(terminalOf(cmd.OutOrStdout())))
	failure = errors.Join(failure, r.Close(), unkept())

	w.Keep()
	if err := w.Keeper.Flush(); err != nil {
		failure = errors.Join(failure, err)
	} else if savedAny {
		printLines(cmd.ErrOrStderr(), farewell(saved, folder))
	}
	if failure != nil {
		printLines(cmd.ErrOrStderr(), "synaptick: "+failure.Error())
		return exitStatus(statusFailed)
	}
	return nil
}

// autosaveFolder returns where the user's runs are kept, and brings there those that the first release left in the cache.
func autosaveFolder() (autosave.Folder, error) {
	config, err := configFolder()
	if err != nil {
		return "", err
	}
	folder := autosave.Folder(filepath.Join(config, "autosave"))
	folder.Adopt(autosave.FormerFolder())
	return folder, nil
}

func farewell(saved string, folder autosave.Folder) string {
	var size uint64
	for _, run := range folder.List() {
		size += uint64(run.Size)
	}
	if size < manyAutosaves {
		return saved
	}
	return fmt.Sprintf("%s\nThe saved runs take %s, in %s. In that list, delete removes one.", saved, humanize.IBytes(size), folder)
}

// watchedInput ends the app when its input does, which Bubble Tea would wait out for ever.
type watchedInput struct {
	*os.File
	guarded io.Reader // the file, as it is read
	ended   func()
}

func (in watchedInput) Read(p []byte) (int, error) {
	n, err := in.guarded.Read(p)
	if err != nil {
		in.ended()
	}
	return n, err
}

// savedRuns lists a folder's runs, and then those that could not be moved into it.
func savedRuns(folder, former autosave.Folder) (runs []pane.SavedRun) {
	if former == folder {
		former = ""
	}
	for _, run := range append(folder.List(), former.List()...) {
		label := fmt.Sprintf("%s at tick %s, saved %s", run.Preset, humanize.Comma(run.Tick), humanize.Time(run.Saved))
		runs = append(runs, pane.SavedRun{Label: label, Path: run.Path, Remove: func() error { return os.Remove(run.Path) }})
	}
	return runs
}
