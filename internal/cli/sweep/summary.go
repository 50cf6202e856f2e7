package sweep

import (
	"cmp"
	"slices"
	"strconv"

	"gonum.org/v1/gonum/stat"

	"github.com/synaptick/synaptick/sim"
)

// Summary is a sweep's results so far, a row for each point of the grid.
type Summary struct {
	Preset   string   `json:"preset"`
	Metrics  []string `json:"metrics"`
	RankedOn string   `json:"ranked_on"`
	HeldOut  bool     `json:"held_out"` // the scores are from rows held out of the training rows
	Rows     []Row    `json:"rows"`
	Best     []string `json:"best"` // the winner's flags; none unless every run has been made
	Log      string   `json:"csv"`
}

// Row is one point's results over the seeds.
type Row struct {
	Point    Point             `json:"values"`
	Runs     int               `json:"runs"`
	Diverged int               `json:"diverged,omitempty"`
	Refusal  string            `json:"refused,omitempty"`
	Spreads  map[string]Spread `json:"metrics"`
}

// Spread is a metric over the runs in which it had a value.
type Spread struct {
	Count     int     `json:"n"`
	Mean      float64 `json:"mean"`
	Deviation float64 `json:"sd"`
	Min       float64 `json:"min"`
	Max       float64 `json:"max"`
}

// Summarise works from the log, in the grid's order, so the figures do not depend on which run finished first.
func (s *Sweep) Summarise(log *Log) Summary {
	ranked := s.rankedIn(log)
	summary := Summary{Preset: s.Setup.Preset, Metrics: log.metrics, RankedOn: ranked.Name, HeldOut: s.validates, Log: log.Path}
	complete := true
	for i, point := range s.points {
		row := s.row(log, point)
		if s.refusals[i] != nil {
			row.Refusal = s.refusals[i].Error()
		}
		complete = complete && (row.Runs == len(s.Seeds) || row.Refusal != "")
		summary.Rows = append(summary.Rows, row)
	}
	// A point that gave a value in more runs beats one that failed in some. Of equals, the first wins.
	direction := float64(cmp.Or(ranked.Best, sim.Lowest))
	winner := slices.MaxFunc(summary.Rows, func(a, b Row) int {
		x, y := a.Spreads[ranked.Name], b.Spreads[ranked.Name]
		return cmp.Or(cmp.Compare(x.Count-a.Diverged, y.Count-b.Diverged), cmp.Compare(direction*x.Mean, direction*y.Mean))
	})
	if complete && winner.Spreads[ranked.Name].Count > 0 {
		summary.Best = winner.Point.Flags()
	}
	return summary
}

// rankedIn returns the metric to rank on. A log that an earlier release began may lack today's headline metric.
func (s *Sweep) rankedIn(log *Log) sim.Metric {
	for _, metric := range slices.Concat(s.metrics[s.ranked:], s.metrics) {
		if slices.Contains(log.metrics, metric.Name) && (metric.Best != 0 || metric.Name == s.metrics[s.ranked].Name) {
			return metric
		}
	}
	return s.metrics[s.ranked]
}

func (s *Sweep) row(log *Log, point Point) Row {
	row := Row{Point: point, Spreads: map[string]Spread{}}
	values := make([][]float64, len(log.metrics))
	for _, seed := range s.Seeds {
		cells := log.rows[log.key(job{point, seed}.cells())]
		if cells == nil {
			continue
		}
		results := cells[log.keyColumns:]
		row.Runs++
		if results[len(values)] == string(sim.Diverged) {
			row.Diverged++
		}
		for m := range values {
			if v, err := strconv.ParseFloat(results[m], 64); err == nil {
				values[m] = append(values[m], v)
			}
		}
	}
	for m, v := range values {
		if len(v) == 0 {
			continue
		}
		spread := Spread{Count: len(v), Mean: stat.Mean(v, nil), Min: slices.Min(v), Max: slices.Max(v)}
		if spread.Min < spread.Max {
			spread.Deviation = stat.StdDev(v, nil)
		}
		row.Spreads[log.metrics[m]] = spread
	}
	return row
}
