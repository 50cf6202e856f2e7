package dynsyn

import (
	"cmp"
	"math"
	"slices"

	"github.com/synaptick/synaptick/internal/portable"
)

// searchPulses is the most pulses on which the many trial fits of a search are made.
const searchPulses = 1000

// search tries a grid, and polishes its best point for each value of each parameter. The error has several valleys,
// since a weak facilitation with a quick recovery looks much like a strong one with a slow recovery.
func (t *tsodyksMarkram) search(held holds) fit {
	quick := &tsodyksMarkram{t.pooled(searchPulses), t.box}
	if quick.dd == 0 {
		quick = t
	}
	grid := quick.grid(held)
	slices.SortFunc(grid, func(a, b fit) int { return cmp.Compare(a.sse, b.sse) })
	best := grid[0]
	// A trial need only find its valley, and gives up once it creeps too slowly to catch the best.
	trifle := func(sse float64) float64 { return max(1e-6*sse, 1e-3*(sse-best.sse)) }
	var tried [mostConstants][]float64
	for _, start := range grid {
		fresh := false
		for k := atU; k < len(start.p); k++ {
			if !slices.Contains(tried[k], start.p[k]) {
				tried[k] = append(tried[k], start.p[k])
				fresh = true
			}
		}
		if !fresh {
			continue
		}
		if found := descend(quick, start.p, held, trifle); found.sse < best.sse {
			best = found
		}
	}
	return polish(t, best.p, held)
}

// grid returns coarse combinations of the free constants, each with its best first response.
func (t *tsodyksMarkram) grid(held holds) []fit {
	points := [][]float64{{1}}
	for k := atU; k < len(held); k++ {
		var levels []float64
		switch {
		case !held.free(k):
			levels = held[k : k+1]
		case tmConstants[k].kind == share:
			levels = []float64{portable.Log(0.01), portable.Log(0.05), portable.Log(0.15), portable.Log(0.35), portable.Log(0.7)}
		default:
			levels = evenly(6, portable.Log(t.dt/2), portable.Log(3*max(t.longestRun(), t.dt)))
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
func (t *tsodyksMarkram) scaled(p []float64, held holds) fit {
	p[atFirst] = 0 // so that the error is −d
	c := newTerminal(p)
	sums := c.pass(t.record)
	yy, yd := sums.rr/(c.rest*c.rest), -sums.er/c.rest
	first := held[atFirst]
	if held.free(atFirst) {
		first = yd / yy
	}
	p[atFirst] = first
	return fit{p, max(t.dd-float64(2*first*yd)+float64(first*first*yy), 1e-15*t.dd)}
}

// incrementRule says whether a pulse raises u by U, as Tsodyks and Markram have it, or by a constant f of its own.
type incrementRule int

const (
	autoIncrement incrementRule = iota
	tiedIncrement
	freeIncrement
)

var incrementNames = []string{"auto", "U", "f"}

// bestTM searches for the best Tsodyks-Markram synapse. Left to choose, it gives f a value of its own only where that
// fits clearly better. The holds cover f too.
func bestTM(r *record, rule incrementRule, held holds, noise grouping) (*tsodyksMarkram, fit) {
	search := func(free bool) (*tsodyksMarkram, fit) {
		t := newTsodyksMarkram(r, free)
		return t, t.search(t.within(held[:len(t.lower)]))
	}
	t, best := search(rule == freeIncrement)
	if rule != autoIncrement || best.sse <= resolution*r.dd {
		return t, best
	}
	wider, better := search(true)
	if noise.clearlyBetter(r, outputs(wider, better.p), outputs(t, best.p), 1, held.freeCount()) {
		return wider, better
	}
	return t, best
}

// roughly returns a start in the same valley as the best fit, as coarse as that of a scan, so that the optimisers have
// the last of the way to go.
func (t *tsodyksMarkram) roughly(best fit, held holds) []float64 {
	const step = 0.25
	p := slices.Clone(best.p)
	for k := atU; k < len(p); k++ {
		if held.free(k) {
			p[k] = math.Round(p[k]/step) * step
		}
	}
	p = t.scaled(t.within(p), held).p
	if polish(t, p, held).sse > float64(best.sse*(1+1e-6))+resolution*t.dd/100 {
		return best.p
	}
	return p
}

// tmPlanes lists the pairs of parameters that have a surface.
var tmPlanes = []plane{
	{"surface.U_rec", atU, atRecovery}, {"surface.U_fac", atU, atFacilitation}, {"surface.fac_rec", atFacilitation, atRecovery},
}

// surfaces holds the other constants at the goal, and the first response at its best.
func (t *tsodyksMarkram) surfaces(w window, goal []float64) []surface {
	quick := &tsodyksMarkram{t.pooled(searchPulses), t.box}
	// Pooling leaves out the scatter about each mean, and rescales the weights.
	scale := float64(t.scored) / float64(quick.scored)
	scatter := max(t.sse(t.Evaluate(goal, nil))-scale*quick.sse(quick.Evaluate(goal, nil)), 0)
	free := noHolds(len(goal))
	all := make([]surface, len(tmPlanes))
	for i, plane := range tmPlanes {
		p := slices.Clone(goal)
		for row, y := range w.axis(plane.y) {
			for column, x := range w.axis(plane.x) {
				p[plane.y], p[plane.x] = y, x
				all[i][row][column] = scatter + scale*quick.scaled(p, free).sse
			}
		}
	}
	return all
}

func (t *tsodyksMarkram) planes() []plane { return tmPlanes }
