package leabra

import "github.com/synaptick/synaptick/models/leabra/kernel"

// inhibit sets each pool's inhibition from its excitation.
func (m *model) inhibit(l *layer) {
	if m.variant == classic {
		slope, offset := m.holdLine()
		for j, ge := range l.ge[:l.n] {
			l.hold[j] = holding(ge-l.biasInput[j], slope, offset)
		}
	}
	size := l.poolSize()
	for g, first := 0, 0; first < l.n; g, first = g+1, first+size {
		end := first + size
		if m.variant == modern {
			y, ge := means(l.y[first:end], l.ge[first:end])
			l.fb[g] = kernel.Toward(l.fb[g], y, feedbackRate)
			l.gi[g] = fffb(l.inhibition, ge, l.fb[g])
		} else {
			l.upper[g], l.lower[g] = bracket(l.hold[first:end], l.ranking[first:end], l.winners(g), l.averages())
			l.gi[g] = kwtaLine(l.upper[g], l.lower[g], l.point())
		}
		fill(l.unitGi[first:end], l.gi[g])
	}
}

const feedbackRate = 1 / 1.4

// fffb adds feedforward inhibition, from the mean excitation, to feedback inhibition.
func fffb(gain, meanGe, fb float32) float32 { return gain * (max(0, meanGe-0.1) + fb) }

// holdLine gives t, the inhibition that would hold a unit at threshold, as slope · ge + offset.
func (c *config) holdLine() (slope, offset float32) {
	below := c.theta - c.ei
	return c.ge * (c.ee - c.theta) / below, c.gl * (c.el - c.theta) / below
}

func holding(ge, slope, offset float32) float32 { return float32(slope*ge) + offset }

func kwtaLine(upper, lower, q float32) float32 { return max(0, kernel.Toward(lower, upper, q)) }

// winners returns the k in force in pool g.
func (l *layer) winners(g int) int {
	if l.kFromTarget && l.role == target {
		if on := countOn(l.pool(l.ext, g)); on > 0 {
			return min(on, l.poolSize()-1)
		}
	}
	return l.k
}

// bracket returns the values that kWTA puts inhibition between: the kth and the next largest t,
// or the means of the k largest and of the rest.
//
// The ranking holds the last cycle's winners first, and few of them change, so it is repaired by swaps.
// The result does not depend on it, which keeps it out of the saved state.
func bracket(t []float32, ranking []int32, k int, averages bool) (upper, lower float32) {
	winners, losers := ranking[:k], ranking[k:]
	for range k + 1 {
		weakest, strongest := 0, 0
		upper, lower = t[winners[0]], t[losers[0]]
		for place, j := range winners {
			if t[j] < upper {
				weakest, upper = place, t[j]
			}
		}
		for place, j := range losers {
			if t[j] > lower {
				strongest, lower = place, t[j]
			}
		}
		if upper >= lower {
			break
		}
		winners[weakest], losers[strongest] = losers[strongest], winners[weakest]
	}
	if !averages {
		return upper, lower
	}
	var surplus float32 // of the winners over the kth, summed in the units' order
	for _, v := range t {
		if v > upper {
			surplus += v - upper
		}
	}
	top := surplus + float32(float32(k)*upper)
	return top / float32(k), (sum(t) - top) / float32(len(losers))
}
