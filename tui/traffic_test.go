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

const trafficLimit = 19_500 // bytes a second

// The clock is the bubble's, so the rates do not depend on the machine.
func TestTrafficAtThePresetsOwnPace(t *testing.T) {
	t.Parallel()
	for _, entry := range (presets.Catalog{}).List() {
		if entry.NeedsData || !*everyPreset && entry.Name != "snnfwt/haar" && entry.Name != "leabra/impossible-hidden" {
			continue
		}
		t.Run(entry.Name, func(t *testing.T) {
			inApp(t, "load "+entry.Name, tui.Options{}, func(term *terminal) {
				rate := term.traffic()
				term.Logf("%s: %.1f kB/s", entry.Name, rate/1000)
				if rate > trafficLimit {
					term.Errorf("that is past the limit of %d bytes a second", trafficLimit)
				}
			})
		})
	}
}

func TestTrafficWithAGhost(t *testing.T) {
	inApp(t, "load snnfwt/haar --set ms=300; goto 200; set theta 4", tui.Options{}, func(term *terminal) {
		rate := term.traffic()
		term.Logf("%.1f kB/s", rate/1000)
		term.shows("change")
		if rate > trafficLimit {
			term.Errorf("that is past the limit of %d bytes a second", trafficLimit)
		}
	})
}

// traffic runs to the end, or for a minute, and returns the bytes a second.
func (term *terminal) traffic() float64 {
	sent, began := len(term.output()), time.Now()
	for term.press(" "); strings.Contains(term.text(), "RUNNING") && time.Since(began) < time.Minute; {
		term.wait(time.Second / 2)
	}
	return float64(len(term.output())-sent) / time.Since(began).Seconds()
}
