package tui_test

import (
	"flag"
	"strings"
	"testing"
	"time"

	"github.com/synaptick/synaptick/presets"
	"github.com/synaptick/synaptick/tui"
)

var everyPreset = flag.Bool("every-preset", false, "measure the traffic of every preset, not only of the busiest")

// The clock is the bubble's, so the rates do not depend on the machine.
func TestTrafficAtThePresetsOwnPace(t *testing.T) {
	const limit = 19_500 // bytes a second
	for _, entry := range (presets.Catalog{}).List() {
		if entry.NeedsData || !*everyPreset && entry.Name != "snnfwt/haar" && entry.Name != "leabra/impossible-hidden" {
			continue
		}
		t.Run(entry.Name, func(t *testing.T) {
			inApp(t, "load "+entry.Name, tui.Options{}, func(term *terminal) {
				rate := term.traffic()
				term.Logf("%s: %.1f kB/s", entry.Name, rate/1000)
				if rate > limit {
					term.Errorf("that is past the limit of %d bytes a second", limit)
				}
			})
		})
	}
}

// traffic runs to the end, or for a minute, and returns the bytes a second.
func (term *terminal) traffic() float64 {
	sent, began := len(term.output()), time.Now()
	for term.press(" "); strings.Contains(term.text(), "RUNNING") && time.Since(began) < time.Minute; {
		term.wait(time.Second / 2)
	}
	return float64(len(term.output())-sent) / time.Since(began).Seconds()
}
