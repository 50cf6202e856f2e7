package leabra

import "github.com/synaptick/synaptick/models/leabra/kernel"

const mostInhibition = 100

// inhibit sets each pool's inhibition from its excitation.
func (m *model) inhibit(l *layer) {
	size := l.poolSize()
	for g, first := 0, 0; first < l.n; g, first = g+1, first+size {
		end := first + size
		switch {
		case m.variant == modern:
			y, ge := l.meansOver(span{first, end})
			l.fb[g] = l.nextFeedback(l.fb[g], y)
			l.gi[g] = fffb(l.inhibition, ge, l.fb[g])
		case l.kwta == noKWTA:
			l.upper[g], l.lower[g] = 0, 0
			l.gi[g] = 0
		default:
			l.upper[g], l.lower[g] = l.ranking.Bracket(g, l.hold[first:end], l.winners(g), l.averages())
			if l.damaged && l.averages() {
				l.lower[g], _ = l.livingRest(g, l.winners(g), l.lower[g])
			}
			l.gi[g] = kwtaLine(l.upper[g], l.lower[g], l.point())
		}
		kernel.Fill(l.unitGi[first:end], l.gi[g])
	}
	if l.inhibited {
		l.units.AddSynaptic(l.unit.dtNet)
	}
}

// livingRest takes the lesioned units out of the mean t of pool g's losers, and returns how many units that mean is then over.
// Having no input, they would pull the inhibition down and let most of the others on. If every loser is lesioned, the mean stays.
func (l *layer) livingRest(g, k int, meanOfAll float32) (mean, rest float32) {
	all := float32(l.poolSize() - k)
	total := float32(meanOfAll * all)
	rest = all
	hold := l.pool(l.hold, g)
	for j, live := range l.pool(l.live, g) {
		if live == 0 {
			total -= hold[j]
			rest--
		}
	}
	if rest < 1 || rest == all {
		return meanOfAll, all
	}
	return total / rest, rest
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

// fffb adds feedforward inhibition, from the mean excitation, to feedback inhibition.
func fffb(gain, meanGe, fb float32) float32 { return gain * (max(0, meanGe-0.1) + fb) }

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
