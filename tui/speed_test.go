package tui_test

import (
	"context"
	"io"
	"slices"
	"strings"
	"testing"
	"time"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/colorprofile"

	"github.com/synaptick/synaptick/presets"
	"github.com/synaptick/synaptick/sim"
	"github.com/synaptick/synaptick/sim/command"
	"github.com/synaptick/synaptick/tui"
)

// BenchmarkFlatOut makes the same run as "synaptick run" does, and then flat out in the app at 120x40, history and renderer included.
// It reports the median of the app's share of the speed.
func BenchmarkFlatOut(b *testing.B) {
	for _, load := range []string{
		"samact/digits --set epochs=40",
		"dynsyn/quadratic",
		"leabra/associator --set stop_after=0 --set epochs=200",
		"snnfwt/haar --set ms=5000",
	} {
		b.Run(strings.Fields(load)[0], func(b *testing.B) {
			var shares []float64
			for b.Loop() {
				w := loaded(b, load, 0)
				began := time.Now()
				if _, err := w.Settle(); err != nil {
					b.Fatal(err)
				}
				alone := time.Since(began)
				shares = append(shares, 100*alone.Seconds()/timeInApp(b, loaded(b, load, sim.AppHistory)).Seconds())
			}
			slices.Sort(shares)
			b.ReportMetric(shares[len(shares)/2], "%-of-run")
		})
	}
}

func loaded(b *testing.B, load string, history int64) *sim.Workspace {
	w := &sim.Workspace{Catalog: presets.Catalog{}, Files: sim.NoFiles{}, History: history}
	if _, err := command.Exec(w, "load "+load+"; speed max"); err != nil {
		b.Fatal(err)
	}
	return w
}

func timeInApp(b *testing.B, w *sim.Workspace) time.Duration {
	runner := sim.Start(w)
	defer runner.Close()
	ctx, stop := context.WithCancel(b.Context())
	var began, ended time.Time
	sim.NewViewer[bool](runner).Request(func(w *sim.Workspace, _ sim.Activity) bool {
		if w.Running() && began.IsZero() {
			began = time.Now()
		} else if w.Session().Model().Outcome() != sim.Going && ended.IsZero() {
			ended = time.Now()
			stop()
		}
		return true
	})
	options := tui.Options{Environ: unicodeTerminal, Width: 120, Height: 40}
	if err := tui.Run(ctx, runner, options, tea.WithInput(strings.NewReader(" ")), tea.WithOutput(io.Discard), tea.WithColorProfile(colorprofile.ANSI256)); err != nil {
		b.Fatal(err)
	}
	return ended.Sub(began)
}
