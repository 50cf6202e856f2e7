package leabra

import (
	"math"

	"github.com/synaptick/synaptick/models/leabra/kernel"
)

// learn ends a trial with its one update of the weights.
func (m *model) learn() {
	m.learnedAt, m.tested = m.tick, nil
	for l := range m.eachLayer {
		copy(l.plus, m.activity(l))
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
		switch {
		case m.frozen(p) != "":
		case m.variant == modern:
			m.learnXCAL(p)
		default:
			m.learnCHL(p)
		}
	}
}

// frozen returns why the whole projection does not learn in this trial, or "".
func (m *model) frozen(p *projection) string {
	switch {
	case !p.learn:
		return "learning is off in this projection"
	case m.eta == 0:
		return "η is 0"
	case m.variant == classic && mean(p.from.plus[:p.from.n]) < 0.001:
		return "the sending layer was silent"
	}
	return ""
}

func (m *model) learnsBias(l *layer) bool { return m.biases && m.hebb < 1 && !l.fixed() }

// nextBias ignores small differences, which would otherwise make a bias drift without end.
func nextBias(bias, minus, plus, eta float32) float32 {
	if kernel.Abs(plus-minus) < 0.1 {
		return bias
	}
	return bias + float32(eta*(plus-minus))
}

func (m *model) chlFor(sender *layer, i int) kernel.CHL {
	return kernel.CHL{
		Contrast: m.contrast, Rate: m.eta, Hebb: m.hebb, Minus: sender.minus[i], Plus: sender.plus[i],
		Correction: 0.5 / (0.5 - float32(m.correction*(0.5-sender.alpha()))),
	}
}

func (m *model) learnCHL(p *projection) {
	for i := range p.from.n {
		m.chl = m.chlFor(p.from, i)
		for _, r := range p.reach(i) {
			if at := p.at(r.first, i); r.first < r.end {
				m.chl.Row(p.w[at:][:r.end-r.first], p.effective[at:], p.to.minus[r.first:], p.to.plus[r.first:])
			}
		}
	}
}

const (
	normDecay = 0.999
	normFloor = 0.001
	normGain  = 0.15 // makes up for dividing by the norm
)

func (m *model) xcalFor(sender *layer, i int, norm float32) kernel.XCAL {
	rule := kernel.XCAL{
		Contrast: m.contrast, Rate: m.eta * (1 - m.mu), Momentum: m.mu, Floor: 1, Ceiling: 1,
		Mix: mixed(sender.s[i], sender.m[i]), M: sender.m[i], Norm: normDecay * norm,
	}
	if m.normalise {
		rule.Rate = rule.Rate * normGain
		rule.Floor = normFloor
		rule.Ceiling = math.MaxFloat32
	}
	return rule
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
	for i := p.from.nextTeacher(0); i < p.from.n; {
		next := p.from.nextTeacher(i + 1)
		m.xcal = m.xcalFor(p.from, i, p.norm[i])
		m.xcal.Ahead, p.norm[i] = (next-i)*p.stride, m.xcal.Norm
		for _, r := range p.reach(i) {
			if j, at := r.first, p.at(r.first, i); j < r.end {
				largest := m.xcal.Row(p.w[at:][:r.end-j], p.effective[at:], p.moment[at:], to.mix[j:], to.m[j:], to.long[j:], to.share[j:], to.scratch)
				p.norm[i] = max(p.norm[i], largest)
			}
		}
		i = next
	}
}

// mixed returns S, the short-term average that XCAL learns from.
func mixed(s, m float32) float32 { return float32(0.9*s) + float32(0.1*m) }

const leastLong = 0.2

func nextLong(long, m float32) float32 {
	return max(leastLong, kernel.Toward(long, float32(2.5*m), 0.1))
}

func hebbianShare(long, modulation float32) float32 {
	return 0.4999 / 2.3 * (long - leastLong) * modulation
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

func (l *layer) updateSlowAverages() {
	for j := range l.n {
		l.long[j] = nextLong(l.long[j], l.m[j])
		l.share[j] = hebbianShare(l.long[j], l.modulation)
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
