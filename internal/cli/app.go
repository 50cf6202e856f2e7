package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	tea "charm.land/bubbletea/v2"
	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/synaptick/synaptick/internal/cli/autosave"
	"github.com/synaptick/synaptick/presets"
	"github.com/synaptick/synaptick/sim"
	"github.com/synaptick/synaptick/sim/command"
	"github.com/synaptick/synaptick/sim/runner"
	"github.com/synaptick/synaptick/sim/session"
	"github.com/synaptick/synaptick/tui"
	"github.com/synaptick/synaptick/tui/pane"
)

func appCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "synaptick [PRESET|FILE]",
		Short: "A simulator and time-travel debugger for neural models",
		Args:  arguments(0, 1),
	}
	preset := addPresetOptions(cmd)
	ascii := cmd.Flags().Bool("ascii", false, "draw with ASCII characters only")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		w := newWorkspace(session.AppHistory)
		options := tui.Options{ASCII: *ascii}
		name := presetName(args)
		entries := w.Catalog.List()
		wantsData := func(e sim.Entry) bool { return e.Name == name && e.NeedsData }
		bare := true
		cmd.Flags().Visit(func(f *pflag.Flag) { bare = bare && f.Name == "ascii" })
		var script command.Script
		var err error
		if i := slices.IndexFunc(entries, wantsData); i >= 0 && bare && checkTerminal(cmd, name) == nil {
			options.Start = pane.AskForData(entries[i])
			err = w.Load(sim.Request{Name: presets.Default})
		} else {
			script, err = preset.open(w, name)
		}
		if err != nil {
			return err
		}
		if err := checkTerminal(cmd, name); err != nil {
			return err
		}
		replies, err := script.Run(w)
		if err != nil {
			return err
		}
		if len(replies) == 0 && (cmd.Flags().Changed("data") || cmd.Flags().Changed("test")) {
			replies = w.Session().Description().Notes
		} else {
			replies = replies[max(len(replies)-1, 0):]
		}
		options.Message = strings.Join(replies, "\n")
		return showApp(cmd, w, options)
	}
	return cmd
}

func checkTerminal(cmd *cobra.Command, name string) error {
	in, _ := cmd.InOrStdin().(*os.File)
	if in == nil || !isTerminal(in) || !isTerminal(cmd.OutOrStdout()) {
		return fmt.Errorf("the app needs a terminal (over SSH, use ssh -t); without one, use: synaptick run %s", command.Quote(name))
	}
	return nil
}

// showApp runs the app on a workspace, in the terminal that checkTerminal has found. However it ends, the runs are saved.
func showApp(cmd *cobra.Command, w *session.Workspace, options tui.Options) error {
	// The signals stay caught until the runs are safe.
	ctx, release := signal.NotifyContext(cmd.Context(), syscall.SIGHUP, syscall.SIGTERM, os.Interrupt)
	defer release()
	ctx, hangUp := context.WithCancel(ctx)
	defer hangUp()

	folder, noFolder := autosave.UsersFolder()
	options.Environ = os.Environ()
	options.Paths = completePath
	options.Saved = savedRuns(folder)
	if options.Lessons == nil {
		options.Lessons = presets.Lessons()
	}
	runner := runner.Start(w)
	in := watchedInput{cmd.InOrStdin().(*os.File), hangUp}
	failure := errors.Join(tui.Run(ctx, runner, options, tea.WithInput(in), tea.WithOutput(cmd.OutOrStdout())), runner.Close())

	if saved, err := folder.Save(w.Sessions()); err != nil {
		failure = errors.Join(failure, err, noFolder)
	} else if saved > 0 {
		printLines(cmd.ErrOrStderr(), "Saved: start synaptick and press R to resume.")
	}
	if failure != nil {
		printLines(cmd.ErrOrStderr(), "synaptick: "+failure.Error())
		return exitStatus(statusFailed)
	}
	return nil
}

// watchedInput ends the app when its input does, which Bubble Tea would wait out for ever.
type watchedInput struct {
	*os.File
	ended func()
}

func (in watchedInput) Read(p []byte) (int, error) {
	n, err := in.File.Read(p)
	if err != nil {
		in.ended()
	}
	return n, err
}

func savedRuns(folder autosave.Folder) (runs []pane.SavedRun) {
	for _, run := range folder.List() {
		label := fmt.Sprintf("%s at tick %s, saved %s", run.Preset, humanize.Comma(run.Tick), humanize.Time(run.Saved))
		runs = append(runs, pane.SavedRun{Label: label, Path: run.Path})
	}
	return runs
}

// completePath returns the visible files and folders whose paths start so.
func completePath(prefix string) (paths []string) {
	folder, start := filepath.Split(prefix)
	entries, _ := os.ReadDir(filepath.Clean(folder)) // a folder that cannot be read has nothing to offer
	for _, entry := range entries {
		name := entry.Name()
		if entry.IsDir() {
			name += "/"
		}
		if strings.HasPrefix(name, start) && (start != "" || name[0] != '.') {
			paths = append(paths, folder+name)
		}
	}
	return paths
}
