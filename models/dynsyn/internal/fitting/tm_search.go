package fitting

import (
	"cmp"
	"math"
	"slices"

	"github.com/synaptick/synaptick/internal/portable"
	"github.com/synaptick/synaptick/models/dynsyn/internal/recording"
)

// searchPulses is the most pulses on which the many trial fits of a search are made.
const searchPulses = 1000

// Search tries a grid, and polishes its best point for each value of each parameter. The error has several valleys,
// since a weak facilitation with a quick recovery looks much like a strong one with a slow recovery.
func (t *tsodyksMarkram) Search(held Holds) fit {
	quick := &tsodyksMarkram{t.Pooled(searchPulses), t.Box}
	if quick.DD == 0 {
		quick = t
	}
	grid := quick.grid(held)
	slices.SortFunc(grid, func(a, b fit) int { return cmp.Compare(a.SSE, b.SSE) })
	best := grid[0]
	// A trial need only find its valley, and gives up once it creeps too slowly to catch the best.
	trifle := func(sse float64) float64 { return max(1e-6*sse, 1e-3*(sse-best.SSE)) }
	var tried [MostConstants][]float64
	for _, start := range grid {
		fresh := false
		for k := AtU; k < len(start.P); k++ {
			if !slices.Contains(tried[k], start.P[k]) {
				tried[k] = append(tried[k], start.P[k])
				fresh = true
			}
		}
		if !fresh {
			continue
		}
		if found := descend(quick, start.P, held, trifle); found.SSE < best.SSE {
			best = found
		}
	}
	return Polish(t, best.P, held)
}

// grid returns coarse combinations of the free constants, each with its best first response.
func (t *tsodyksMarkram) grid(held Holds) []fit {
	points := [][]float64{{1}}
	for k := AtU; k < len(held); k++ {
		var levels []float64
		switch {
		case !held.free(k):
			levels = held[k : k+1]
		case TmConstants[k].Kind == Share:
			levels = []float64{portable.Log(0.01), portable.Log(0.05), portable.Log(0.15), portable.Log(0.35), portable.Log(0.7)}
		default:
			levels = evenly(6, portable.Log(t.DT/2), portable.Log(3*max(t.LongestRun(), t.DT)))
		}
		var longer [][]float64
		for _, p := range points {
			for _, level := range levels {
				longer = append(longer, append(slices.Clip(p), level))
			}
		}
		points = longer
	}
	fits := make([]fit, len(points))
	for i, p := range points {
		fits[i] = t.scaled(p, held)
	}
	return fits
}

// scaled sets the first response in p to its best, unless it is held. The output is proportional to it.
func (t *tsodyksMarkram) scaled(p []float64, held Holds) fit {
	p[AtFirst] = 0 // so that the error is −d
	c := newTerminal(p)
	sums := c.pass(t.Record)
	yy, yd := sums.rr/(c.rest*c.rest), -sums.er/c.rest
	first := held[AtFirst]
	if held.free(AtFirst) {
		first = yd / yy
	}
	p[AtFirst] = first
	return fit{p, max(t.DD-float64(2*first*yd)+float64(first*first*yy), 1e-15*t.DD)}
}

// IncrementRule says whether a pulse raises u by U, as Tsodyks and Markram have it, or by a constant f of its own.
type IncrementRule int

const (
	AutoIncrement IncrementRule = iota
	tiedIncrement
	FreeIncrement
)

var IncrementNames = []string{"auto", "U", "f"}

// BestTM searches for the best Tsodyks-Markram synapse. Left to choose, it gives f a value of its own only where that
// fits clearly better. The holds cover f too.
func BestTM(r *recording.Record, rule IncrementRule, held Holds, noise Grouping) (*tsodyksMarkram, fit) {
	search := func(free bool) (*tsodyksMarkram, fit) {
		t := NewTsodyksMarkram(r, free)
		return t, t.Search(t.Within(held[:len(t.Lower)]))
	}
	t, best := search(rule == FreeIncrement)
	if rule != AutoIncrement || best.SSE <= recording.Resolution*r.DD {
		return t, best
	}
	wider, better := search(true)
	if noise.clearlyBetter(r, Outputs(wider, better.P), Outputs(t, best.P), 1, held.FreeCount()) {
		return wider, better
	}
	return t, best
}

// Roughly returns a start in the same valley as the best fit, as coarse as that of a scan, so that the optimisers have
// the last of the way to go.
func (t *tsodyksMarkram) Roughly(best fit, held Holds) []float64 {
	const step = 0.25
	p := slices.Clone(best.P)
	for k := AtU; k < len(p); k++ {
		if held.free(k) {
			p[k] = math.Round(p[k]/step) * step
		}
	}
	p = t.scaled(t.Within(p), held).P
	if Polish(t, p, held).SSE > float64(best.SSE*(1+1e-6))+recording.Resolution*t.DD/100 {
		return best.P
	}
	return p
}

// tmPlanes lists the pairs of parameters that have a surface.
var tmPlanes = []plane{
	{"surface.U_rec", AtU, AtRecovery}, {"surface.U_fac", AtU, AtFacilitation}, {"surface.fac_rec", AtFacilitation, AtRecovery},
}

// Surfaces holds the other constants at the goal, and the first response at its best.
func (t *tsodyksMarkram) Surfaces(w Window, goal []float64) []Surface {
	quick := &tsodyksMarkram{t.Pooled(searchPulses), t.Box}
	// Pooling leaves out the scatter about each mean, and rescales the weights.
	scale := float64(t.Scored) / float64(quick.Scored)
	scatter := max(t.SSE(t.Evaluate(goal, nil))-scale*quick.SSE(quick.Evaluate(goal, nil)), 0)
	free := NoHolds(len(goal))
	all := make([]Surface, len(tmPlanes))
	for i, plane := range tmPlanes {
		p := slices.Clone(goal)
		for row, y := range w.axis(plane.Y) {
			for column, x := range w.axis(plane.X) {
				p[plane.Y], p[plane.X] = y, x
				all[i][row][column] = scatter + scale*quick.scaled(p, free).SSE
			}
		}
	}
	return all
}

func (t *tsodyksMarkram) Planes() []plane { return tmPlanes }
