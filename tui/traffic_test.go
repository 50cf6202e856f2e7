package tui_test

import (
	"flag"
	"testing"
	"time"

	"github.com/synaptick/synaptick/presets"
	"github.com/synaptick/synaptick/sim"
	"github.com/synaptick/synaptick/tui"
)

var everyPreset = flag.Bool("every-preset", false, "measure the traffic of every preset's whole run, not of the start of the busiest")

// The clock is the bubble's, so the rates do not depend on the machine.
func TestTrafficAtThePresetsOwnPace(t *testing.T) {
	const limit = 25_000 // bytes a second
	for _, entry := range (presets.Catalog{}).List() {
		length := time.Minute
		if entry.NeedsData || !*everyPreset && entry.Name != "snnfwt/haar" {
			continue
		} else if !*everyPreset {
			length = 8 * time.Second
		}
		inApp(t, "load "+entry.Name, tui.Options{}, func(term *terminal) {
			sent, began, running := len(term.output()), time.Now(), true
			for term.press(" "); running && time.Since(began) < length; term.wait(time.Second / 4) {
				term.runner.Do(func(w *sim.Workspace) { running = w.Running() })
			}
			rate := float64(len(term.output())-sent) / time.Since(began).Seconds()
			if term.Logf("%s: %.1f kB/s over %.0f s", entry.Name, rate/1000, time.Since(began).Seconds()); rate > limit {
				term.Errorf("%s is past the limit of %d bytes a second", entry.Name, limit)
			}
		})
	}
}
