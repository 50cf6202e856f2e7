package appbench

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/colorprofile"

	"github.com/synaptick/synaptick/bench/measure"
	"github.com/synaptick/synaptick/presets"
	"github.com/synaptick/synaptick/sim"
	"github.com/synaptick/synaptick/sim/command"
	"github.com/synaptick/synaptick/sim/runner"
	"github.com/synaptick/synaptick/sim/session"
	"github.com/synaptick/synaptick/tui"
)

// These are how long each side runs at most. Most presets end within a frame or two, so measure.Endless keeps them going.
const shortStretch, longStretch = 600 * time.Millisecond, 3 * time.Second

// flatOut returns the worst preset's figure.
func flatOut(out io.Writer) (worst measure.Result, err error) {
	for _, entry := range (presets.Catalog{}).List() {
		if entry.NeedsData {
			continue
		}
		result, err := compareTicks(fmt.Sprintf("A tick flat out in the app (worst: `%s`)", entry.Name), entry.Name, 0.85, shortStretch)
		if err != nil {
			return worst, err
		}
		fmt.Fprintf(out, "%-26s flat out, the app keeps %3.0f%% of run's speed\n", entry.Name, 100*result.Ratio())
		if worst.Name == "" || result.Ratio() < worst.Ratio() {
			worst = result
		}
	}
	return worst, nil
}

// Textures measures the preset with the largest state, for long enough to take many snapshots of it.
func Textures(io.Writer) ([]measure.Result, error) {
	result, err := compareTicks("A tick of `snnfwt/textures` flat out in the app", "snnfwt/textures", 0.9, longStretch)
	return []measure.Result{result}, err
}

// compareTicks compares the time for a tick in the app at 120x40, history and renderer included, with that in run.
func compareTicks(name, preset string, target float64, stretch time.Duration) (measure.Result, error) {
	model, _, _ := strings.Cut(preset, "/")
	load := "load " + preset + " " + strings.Join(measure.Sets(measure.Endless[model]), " ")
	side := func(history int64, run func(*session.Workspace, time.Duration) (time.Duration, int64, error)) measure.Trial {
		return func() (float64, error) {
			w := &session.Workspace{Catalog: presets.Catalog{}, Files: sim.NoFiles{}, History: history}
			if _, err := command.Exec(w, load+"; speed max"); err != nil {
				return 0, err
			}
			elapsed, ticks, err := run(w, stretch)
			return elapsed.Seconds() / float64(ticks), err
		}
	}
	return measure.Compare(name, "`run`", target, 3, side(session.AppHistory, inApp), side(0, alone))
}

func alone(w *session.Workspace, stretch time.Duration) (time.Duration, int64, error) {
	w.Unattended = true // as it is in run
	start := time.Now()
	w.Yield = func() error {
		if time.Since(start) > stretch {
			return sim.ErrInterrupted
		}
		return nil
	}
	if err := w.Session().Goto(sim.End); err != nil && !errors.Is(err, sim.ErrInterrupted) {
		return 0, 0, err
	}
	return time.Since(start), w.Session().Now().At.Tick, nil
}

func inApp(w *session.Workspace, stretch time.Duration) (elapsed time.Duration, ticks int64, err error) {
	r := runner.Start(w)
	ctx, stop := context.WithCancel(context.Background())
	defer stop()
	var start time.Time
	runner.NewViewer[bool](r).Request(func(w *session.Workspace, _ runner.Activity) bool {
		if w.Running() && start.IsZero() {
			start = time.Now()
		} else if !start.IsZero() && ticks == 0 && (time.Since(start) > stretch || !w.Running()) {
			elapsed = time.Since(start)
			ticks = w.Session().Now().At.Tick
			stop()
		}
		return true
	})
	err = tui.Run(ctx, r, tui.Options{Environ: terminal, Width: 120, Height: 40},
		tea.WithInput(strings.NewReader(" ")), tea.WithOutput(io.Discard), tea.WithColorProfile(colorprofile.ANSI256))
	err = errors.Join(err, r.Close())
	return elapsed, ticks, err
}
