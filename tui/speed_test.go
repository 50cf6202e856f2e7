package tui

import (
	"fmt"
	"testing"
	"time"

	"github.com/synaptick/synaptick/presets"
	"github.com/synaptick/synaptick/sim"
	"github.com/synaptick/synaptick/sim/runner"
)

// eachNetwork runs a benchmark on every preset, and on a large network of each model.
func eachNetwork(bench *testing.B, run func(*testing.B, sim.Request)) {
	for _, e := range (presets.Catalog{}).List() {
		bench.Run(e.Name, func(bench *testing.B) { run(bench, requestFor(e)) })
	}
	for _, large := range [][3]string{
		{"samact/digits", "hidden", "4096"}, {"dynsyn/race", "samples", "100000"},
		{"leabra/associator-modern", "Hidden1.shape", "32x32"}, {"snnfwt/haar3", "size", "256"},
	} {
		bench.Run(fmt.Sprintf("%s,%s=%s", large[0], large[1], large[2]), func(bench *testing.B) {
			run(bench, sim.Request{Name: large[0], Settings: []sim.Setting{{Name: large[1], Value: large[2]}}})
		})
	}
}

// composeAfterEachTick draws every pane afresh, as after a key. The ticks are not timed.
func composeAfterEachTick(bench *testing.B, b *board) {
	b.paint(runner.Activity{}, time.Time{})
	runNow(b, "step 20; speed max")
	b.paint(runner.Activity{}, time.Time{})
	for bench.Loop() {
		bench.StopTimer()
		runNow(b, "step; continue")
		b.workspace.FollowGhost(func() bool { return false })
		bench.StartTimer()
		b.syncWith(b.workspace)
		_ = b.paint(runner.Activity{}, time.Time{}).String()
	}
}

// BenchmarkFrame composes the whole screen at 120x40.
func BenchmarkFrame(bench *testing.B) {
	eachNetwork(bench, func(bench *testing.B, request sim.Request) {
		composeAfterEachTick(bench, openBoard(bench, presets.Catalog{}, request, 120, 40))
	})
}

// BenchmarkFrameWithGhost does the same after an edit. The ghost's ticks are not timed either.
func BenchmarkFrameWithGhost(bench *testing.B) {
	for _, name := range []string{"samact/digits", "dynsyn/identify", "leabra/associator", "snnfwt/haar"} {
		bench.Run(name, func(bench *testing.B) {
			b := openBoard(bench, presets.Catalog{}, sim.Request{Name: name}, 120, 40)
			runNow(b, "step 10; nudge theta up")
			composeAfterEachTick(bench, b)
		})
	}
}

// BenchmarkZoomed composes each pane alone at 200x60.
func BenchmarkZoomed(bench *testing.B) {
	eachNetwork(bench, func(bench *testing.B, request sim.Request) {
		for i, x := range openBoard(bench, presets.Catalog{}, request, 200, 60).views {
			bench.Run(x.view.Title, func(bench *testing.B) {
				b := openBoard(bench, presets.Catalog{}, request, 200, 60)
				b.focus, b.zoomed = b.views[i], true
				composeAfterEachTick(bench, b)
			})
		}
	})
}
