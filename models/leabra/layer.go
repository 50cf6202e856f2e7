package leabra

import (
	"slices"

	"github.com/synaptick/synaptick/models/leabra/kernel"
)

// layer holds each variable of its units as one padded row, so that the kernels work on whole vectors.
type layer struct {
	*layerConfig
	n       int
	perPool int
	in, out []*projection
	cells   []float32 // every row, so that one copy clones them

	ext, raw, ge, current, vm, y, sent, noise, minus, plus []float32
	hold, bias, fatigue, gate, ga, spike, rate             []float32 // classic; hold is kWTA's t
	ss, s, m, long, share                                  []float32 // modern; long is L and share is λ
	rawI, gs                                               []float32 // what inhibitory projections send, and its conductance
	gi, upper, lower, fb                                   []float32 // one value for each pool

	expected, cosine, modulation float32 // modern: A, C and mod
	updatedAt                    int64   // the last tick in which the units were free or reset

	// The rest is derived from the above, or lasts only through one cycle.
	unit                                                        unitModel
	units                                                       kernel.Units // the rows again, as the kernels take them
	damaged, inhibited                                          bool         // some unit is lesioned; some projection into it inhibits
	live, biasInput, drive, unitGi, delta, inflow, mix, mixture []float32
	gathered                                                    [4][]float32 // a sparse sender's receivers' values
	changed                                                     []int32      // the units that send in this cycle
	lexicon                                                     *lexicon     // of a target that is scored by the nearest pattern
	ranking                                                     kernel.KWTA
	motion                                                      float32 // the largest change of activation in this cycle
	held                                                        int     // cycles of the same clamp, up to steady
}

func (l *layer) rows() []*[]float32 {
	return []*[]float32{
		&l.ext, &l.raw, &l.ge, &l.current, &l.vm, &l.y, &l.sent, &l.noise, &l.minus, &l.plus,
		&l.hold, &l.bias, &l.fatigue, &l.gate, &l.ga, &l.spike, &l.rate, &l.ss, &l.s, &l.m, &l.long, &l.share,
		&l.gi, &l.upper, &l.lower, &l.fb, &l.live, &l.biasInput, &l.drive, &l.unitGi, &l.delta, &l.inflow, &l.mix,
		&l.rawI, &l.gs, &l.gathered[0], &l.gathered[1], &l.gathered[2], &l.gathered[3], &l.mixture,
	}
}

// startingActivity is where the modern averages start.
const startingActivity = 0.15

func newLayer(c *layerConfig, rest, startingLong float32) layer {
	l := layer{layerConfig: c, n: c.shape.units(), perPool: c.poolSize(), expected: startingActivity}
	l.cells = make([]float32, len(l.rows())*l.pitch())
	l.carve()
	for j := range l.n {
		l.live[j] = 1
		l.vm[j] = rest
		l.long[j] = startingLong
		l.ss[j] = startingActivity
		l.s[j] = startingActivity
		l.m[j] = startingActivity
	}
	return l
}

// pitch is the distance between rows. It leaves a vector after each, for the loops that start within one.
func (l *layer) pitch() int { return kernel.Padded(l.n) + kernel.Lanes }

func (l *layer) carve() {
	stride, pitch := kernel.Padded(l.n), l.pitch()
	for i, row := range l.rows() {
		*row = l.cells[i*pitch:][:stride:pitch]
	}
	l.units = kernel.Units{
		Live: l.live, Raw: l.raw, Drive: l.drive, Ge: l.ge,
		BiasInput: l.biasInput, Hold: l.hold, Gi: l.unitGi, RawI: l.rawI, Gs: l.gs,
		Fatigue: l.fatigue, Gate: l.gate, Ga: l.ga,
		Noise: l.noise, Current: l.current, Vm: l.vm,
		Y: l.y, Spike: l.spike, Rate: l.rate,
		SuperShort: l.ss, Short: l.s, Medium: l.m,
		Sent: l.sent, Delta: l.delta, Changed: make([]int32, stride),
		Scratch: make([]float32, 2*stride),
	}
	l.ranking = kernel.NewKWTA(l.pools(), l.poolSize())
}

func (l layer) clone() layer {
	l.cells = slices.Clone(l.cells)
	l.carve()
	return l
}

// poolSize spares every cycle the division that the layer's parameters would take.
func (l *layer) poolSize() int { return l.perPool }

func (l *layer) pools() int { return l.n / l.poolSize() }

// pool returns the part of a row that belongs to pool g.
func (l *layer) pool(row []float32, g int) []float32 {
	size := l.poolSize()
	return row[g*size:][:size]
}

// alpha returns the classic expected activity.
func (l *layer) alpha() float32 { return float32(l.k) / float32(l.poolSize()) }

// fanIn returns N, by which the bias is divided.
func (l *layer) fanIn() float32 {
	var links float32
	for _, p := range l.in {
		links += p.fanIn()
	}
	return max(links, 1)
}

func sum(x []float32) (total float32) {
	for _, v := range x {
		total += v
	}
	return total
}

func mean(x []float32) float32 { return sum(x) / float32(len(x)) }

func means(a, b []float32) (meanA, meanB float32) {
	sumA, sumB := kernel.Sums(a, b)
	return sumA / float32(len(a)), sumB / float32(len(a))
}

// countOn returns how many values are nearer to 1 than to 0.
func countOn(row []float32) int {
	on := 0
	for _, v := range row {
		if v > 0.5 {
			on++
		}
	}
	return on
}
