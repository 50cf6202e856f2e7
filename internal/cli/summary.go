package cli

import (
	"cmp"
	"fmt"
	"io"
	"math"
	"os"
	"strings"
	"text/tabwriter"

	"github.com/dustin/go-humanize"

	"github.com/synaptick/synaptick/internal/text"
	"github.com/synaptick/synaptick/sim"
	"github.com/synaptick/synaptick/sim/session"
	"github.com/synaptick/synaptick/tui/draw"
)

const plotWidth, plotHeight = 72, 12

// printSummary prints how a run stands, for people.
func printSummary(w io.Writer, s *session.Session) {
	m := s.Model()
	for _, line := range draw.LossPlot(s, plotWidth, plotHeight, draw.GlyphsFor(os.Environ())) {
		fmt.Fprintln(w, strings.TrimRight(line, " "))
	}
	printLines(w, fmt.Sprintf("%s, seed %d: %s after %s ticks, in %.3g s", s.Setup().Preset, s.Setup().Seed,
		sim.StatusName(m), humanize.Comma(m.Position().Tick), s.Stepping().Seconds()))
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	for _, metric := range m.Metrics() {
		if metric.Text != "" || !math.IsNaN(metric.Value) {
			fmt.Fprintf(table, "  %s\t%s\n", text.Plain(metric.Name), text.Plain(cmp.Or(metric.Text, fmt.Sprintf("%.6g", metric.Value))))
		}
	}
	fmt.Fprintf(table, "  checksum\t%s\n", sim.Checksum(m))
	table.Flush()
	status := m.Status()
	if status.Warning != "" {
		printLines(w, "warning: "+status.Warning)
	}
	if m.Outcome() == sim.Diverged {
		printLines(w, status.Resume)
	}
}
