package leabra

import "github.com/synaptick/synaptick/models/leabra/kernel"

const mostInhibition = 100

// inhibit sets each pool's inhibition from its excitation.
func (m *model) inhibit(l *layer) {
	if m.variant == classic {
		slope, offset := l.holdLine()
		for j, ge := range l.ge[:l.n] {
			l.hold[j] = holding(ge-l.biasInput[j], slope, offset)
		}
	}
	size := l.poolSize()
	for g, first := 0, 0; first < l.n; g, first = g+1, first+size {
		end := first + size
		if m.variant == modern {
			y, ge := l.meansOver(span{first, end})
			l.fb[g] = l.nextFeedback(l.fb[g], y)
			l.gi[g] = fffb(l.inhibition, ge, l.fb[g])
		} else if l.kwta == noKWTA {
			l.upper[g], l.lower[g] = 0, 0
			l.gi[g] = 0
		} else {
			l.upper[g], l.lower[g] = bracket(l.hold[first:end], l.ranking[first:end], l.winners(g), l.averages())
			l.gi[g] = kwtaLine(l.upper[g], l.lower[g], l.point())
		}
		fill(l.unitGi[first:end], l.gi[g])
	}
	if l.inhibited {
		for j, gs := range l.gs {
			l.gs[j] = l.nextSynaptic(gs, l.rawI[j])
		}
		for j, gs := range l.gs[:l.n] {
			l.unitGi[j] += gs
		}
	}
}

// meansOver returns the mean y and ge of those of some units that are not lesioned.
func (l *layer) meansOver(units span) (y, ge float32) {
	y, ge = means(l.y[units.first:units.end], l.ge[units.first:units.end])
	if !l.damaged {
		return y, ge
	}
	alive := max(mean(l.live[units.first:units.end]), 1/float32(l.n))
	return y / alive, ge / alive
}

func (l *layer) poolMeans(g int) (y, ge float32) {
	return l.meansOver(span{g * l.poolSize(), (g + 1) * l.poolSize()})
}

func (l *layer) nextFeedback(fb, meanY float32) float32 {
	return kernel.Toward(fb, float32(l.unit.fbGain*meanY), l.unit.fbRate)
}

// nextSynaptic moves the conductance that inhibitory projections cause, which is never below 0.
func (l *layer) nextSynaptic(gs, rawI float32) float32 { return kernel.Follow(gs, rawI, l.unit.dtNet) }

// fffb adds feedforward inhibition, from the mean excitation, to feedback inhibition.
func fffb(gain, meanGe, fb float32) float32 { return gain * (max(0, meanGe-0.1) + fb) }

// holdLine gives t, the inhibition that would hold a unit at threshold, as slope · ge + offset.
func (l *layer) holdLine() (slope, offset float32) {
	c, theta := &l.unit.membrane, l.unit.theta
	below := theta - c.Ei
	return c.Ge * (c.Ee - theta) / below, c.Gl * (c.El - theta) / below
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
