package leabra

import (
	"math"
	"slices"

	"github.com/synaptick/synaptick/models/leabra/kernel"
	"github.com/synaptick/synaptick/sim"
)

// learn ends a trial with its one update of the weights.
func (m *model) learn() {
	m.learnedAt = m.tick
	adapts := m.adapts()
	if adapts {
		m.tested = nil
	}
	for l := range m.eachLayer {
		copy(l.plus, m.activity(l))
		if !adapts {
			continue
		}
		if m.variant == modern {
			l.cosine = nextCosine(l.cosine, correlation(l.minus[:l.n], l.plus[:l.n]))
			l.modulation = l.modulationAt(l.cosine)
			for j := range l.n {
				l.mix[j] = mixed(l.s[j], l.m[j])
			}
		} else if m.learnsBias(l) {
			for j := range l.n {
				l.bias[j] = nextBias(l.bias[j], l.minus[j], l.plus[j], m.eta)
			}
		}
	}
	for p := range m.eachProjection {
		copy(p.previous, p.w)
		if m.frozen(p) != "" {
			continue
		}
		p.spareCut()
		if m.variant == modern {
			m.learnXCAL(p)
		} else {
			m.learnCHL(p)
		}
		p.restoreCut()
	}
}

func (p *projectionConfig) learns() bool { return p.learn && p.rate > 0 }

// frozen returns why the whole projection does not learn in this trial, or "".
func (m *model) frozen(p *projection) string {
	switch {
	case !p.learns():
		return "learning is off in this projection"
	case m.eta == 0:
		return "η is 0"
	case m.train.note(m.row).resting:
		return "this pattern's Learn is 0"
	case m.variant == classic && mean(p.from.plus[:p.from.n]) < 0.001:
		return "the sending layer was silent"
	}
	return ""
}

// learnsBias reports whether a layer's biases learn, which they do along with an error-driven projection into it.
func (m *model) learnsBias(l *layer) bool {
	if !m.biases || l.fixed() || !m.adapts() {
		return false
	}
	if m.firstEdition {
		return m.hebb < 1
	}
	return slices.ContainsFunc(l.in, func(p *projection) bool { return p.learns() && m.hebbOf(p) < 1 })
}

// hebbOf returns a classic projection's Hebbian share.
func (m *model) hebbOf(p *projection) float32 {
	if sim.IsAuto(p.hebb) {
		return m.hebb
	}
	return p.hebb
}

// nextBias ignores small differences, which would otherwise make a bias drift without end.
func nextBias(bias, minus, plus, eta float32) float32 {
	if kernel.Abs(plus-minus) < 0.1 {
		return bias
	}
	return bias + float32(eta*(plus-minus))
}

func (m *model) chlFor(p *projection, i int) kernel.CHL {
	sender := p.from
	return kernel.CHL{
		Contrast: m.contrast, Rate: m.eta * p.rate, Hebb: m.hebbOf(p), Minus: sender.minus[i], Plus: sender.plus[i],
		Correction: 0.5 / (0.5 - float32(m.correction*(0.5-sender.expecting(sender.alpha())))),
	}
}

func (m *model) learnCHL(p *projection) {
	to := p.to
	m.chl = m.chlFor(p, 0)
	for i := range p.from.n {
		m.chl.Minus, m.chl.Plus = p.from.minus[i], p.from.plus[i]
		at := p.rowOf(i)
		minus := p.facing(i, to.minus, to.gathered[0])
		plus := p.facing(i, to.plus, to.gathered[1])
		m.chl.Row(p.w[at:][:len(minus)], p.effective[at:], minus, plus)
	}
}

const (
	normDecay = 0.999
	normFloor = 0.001
	normGain  = 0.15 // makes up for dividing by the norm
)

// xcalFor returns sender i's rule. A projection's own Hebbian share h makes it d = (1-h)·error + h·Hebbian.
// The kernel has only d = error + λ·Hebbian, so that is done with λ = h/(1-h) and a rate that is lower by 1-h.
// At h = 1 the error term itself is made the Hebbian one, by giving it L for its threshold.
func (m *model) xcalFor(p *projection, i int, norm float32) kernel.XCAL {
	sender := p.from
	rule := kernel.XCAL{
		Contrast: m.contrast, Rate: m.eta * p.rate * (1 - m.mu), Momentum: m.mu, Floor: 1, Ceiling: 1,
		Mix: mixed(sender.s[i], sender.m[i]), M: sender.m[i], Norm: normDecay * norm,
	}
	if p.hebb == 1 {
		rule.M = 1
	}
	if m.normalise {
		rule.Rate = rule.Rate * normGain
		rule.Floor = normFloor
		rule.Ceiling = math.MaxFloat32
	} else if p.hebb < 1 {
		rule.Rate *= 1 - p.hebb
	}
	return rule
}

// thresholds returns the receivers' rows that the kernel takes for m and λ.
func (p *projection) thresholds() (medium, share []float32) {
	to := p.to
	switch {
	case sim.IsAuto(p.hebb):
		return to.m, to.share
	case p.hebb == 1:
		clear(to.mixture)
		return to.long, to.mixture
	}
	kernel.Fill(to.mixture, p.hebb/(1-p.hebb))
	return to.m, to.mixture
}

func (l *layer) tooQuietToTeach(i int) bool { return l.s[i] < kernel.Silent && l.m[i] < kernel.Silent }

// nextTeacher returns the first unit from i on whose links learn, or n.
func (l *layer) nextTeacher(i int) int {
	for i < l.n && l.tooQuietToTeach(i) {
		i++
	}
	return i
}

func (m *model) learnXCAL(p *projection) {
	to := p.to
	medium, share := p.thresholds()
	for i := p.from.nextTeacher(0); i < p.from.n; {
		next := p.from.nextTeacher(i + 1)
		m.xcal = m.xcalFor(p, i, p.norm[i])
		at := p.rowOf(i)
		m.xcal.Ahead = p.rowOf(next) - at
		var rows [4][]float32
		for n, row := range [...][]float32{to.mix, medium, to.long, share} {
			rows[n] = p.facing(i, row, to.gathered[n])
		}
		// The last vector of a sparse row runs on into the next. Without momentum, those links stay as they are.
		var momenta [kernel.Lanes]float32
		overrun := p.moment[p.rowOf(i+1) : at+len(rows[0])]
		copy(momenta[:], overrun)
		clear(overrun)
		w := p.w[at:][:len(rows[0])]
		largest := m.xcal.Row(w, p.effective[at:], p.moment[at:], rows[0], rows[1], rows[2], rows[3], to.units.Scratch)
		copy(overrun, momenta[:])
		p.norm[i] = max(m.xcal.Norm, largest)
		i = next
	}
}

// mixed returns S, the short-term average that XCAL learns from.
func mixed(s, m float32) float32 { return float32(0.9*s) + float32(0.1*m) }

// longTerm shapes L, the threshold of the modern Hebbian term.
type longTerm struct{ gain, floor, rate, start float32 }

func (t longTerm) next(long, m float32) float32 {
	return max(t.floor, kernel.Toward(long, float32(t.gain*m), t.rate))
}

// slope is how fast λ rises with L: to about a half, at the largest L.
func (t longTerm) slope() float32 {
	return float32(0.4999 / max(float64(t.gain)-float64(t.floor), 0.01))
}

func (t longTerm) share(long, modulation float32) float32 {
	return t.slope() * (long - t.floor) * modulation
}

// expectedRate returns how fast A follows the mean plus activation: quickly at first, and not at all when that is 0.
func expectedRate(expected, meanPlus float32) float32 {
	switch {
	case meanPlus < 0.0001:
		return 0
	case expected == startingActivity:
		return 0.5
	}
	return 0.01
}

func (l *layer) updateSlowAverages(long longTerm) {
	for j := range l.n {
		l.long[j] = long.next(l.long[j], l.m[j])
		l.share[j] = long.share(l.long[j], l.modulation)
	}
	meanPlus := mean(l.plus[:l.n])
	l.expected = kernel.Toward(l.expected, meanPlus, expectedRate(l.expected, meanPlus))
}

// correlation is 0 where it is undefined.
func correlation(a, b []float32) float32 {
	meanA, meanB := means(a, b)
	var ab, aa, bb float32
	for j := range a {
		x, y := a[j]-meanA, b[j]-meanB
		ab = ab + float32(x*y)
		aa = aa + float32(x*x)
		bb = bb + float32(y*y)
	}
	return normalised(ab, aa, bb)
}

// normalised returns a correlation from its sum of products and its two sums of squares.
func normalised(ab, aa, bb float32) float32 {
	if aa*bb == 0 {
		return 0
	}
	return ab / float32(math.Sqrt(float64(aa*bb)))
}

func nextCosine(average, cosine float32) float32 {
	if average == 0 {
		return cosine
	}
	return kernel.Toward(average, cosine, 0.01)
}

// modulationAt returns how much of the self-organising term the layer gets: more when its two phases differ more.
func (l *layer) modulationAt(cosine float32) float32 {
	if l.role == target {
		return 0
	}
	return max(0.01, 1-cosine)
}
