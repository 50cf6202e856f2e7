package leabra

import (
	"slices"

	"github.com/synaptick/synaptick/models/leabra/kernel"
	"github.com/synaptick/synaptick/sim"
)

func (e *explainer) bias() float32 {
	if !e.before.learnsBias(e.old) {
		return e.kept("this layer's biases do not learn")
	}
	bias := e.earlier("bias", e.old.bias)
	minus := e.fresh("minus", e.now.minus)
	plus := e.fresh("plus", e.now.plus)
	next := nextBias(bias, minus, plus, e.before.eta)
	const equation = "bias += η·(plus - minus), if they differ by 0.1 or more"
	if next == bias {
		return e.Conclude(equation, next, "they differ by %v, which leaves bias", plus-minus)
	}
	return e.Conclude(equation, next, "%v + %v·(%v - %v)", bias, e.before.eta, plus, minus)
}

func (e *explainer) long() float32 {
	t := e.before.long
	long := e.earlier("L", e.old.long)
	m := e.earlier("m", e.old.m)
	return e.Conclude("L = max(long_floor, L + long_rate·(long_gain·m - L))", t.next(long, m),
		"max(%v, %v + %v·(%v·%v - %v))", t.floor, long, t.rate, t.gain, m, long)
}

func (e *explainer) share() float32 {
	t := e.before.long
	long := e.fresh("L", e.now.long)
	modulation := e.ReadEarlier(e.now.ref("mod"), e.old.modulation)
	return e.Conclude("λ = mod·0.4999·(L - long_floor) / (long_gain - long_floor)", t.share(long, modulation),
		"%v·%v·(%v - %v)", modulation, t.slope(), long, t.floor)
}

func (e *explainer) expected() float32 {
	old := e.ReadEarlier(e.element, e.old.expected)
	plus := mean(e.old.plus[:e.old.n])
	rate := expectedRate(old, plus)
	return e.Conclude("A += rate·(mean plus - A); rate is 0.5 at first, then 0.01", kernel.Toward(old, plus, rate),
		"%v + %v·(%v - %v)", old, rate, plus, old)
}

func (e *explainer) cosine() float32 {
	old := e.ReadEarlier(e.element, e.old.cosine)
	now := correlation(e.now.minus[:e.now.n], e.now.plus[:e.now.n])
	return e.Conclude("C += (r - C)/100, or r at first; r is the correlation of minus and plus", nextCosine(old, now),
		"from C = %v and r = %v, C", old, now)
}

func (e *explainer) modulation() float32 {
	cosine := e.Read(e.now.ref("C"), e.now.cosine)
	return e.Conclude("mod = max(0.01, 1 - C), but 0 in a target layer", e.now.modulationAt(cosine),
		"in this "+roleNames[e.now.role]+" layer, with C = %v, mod", cosine)
}

func (e *explainer) scale() float32 {
	p := e.links
	equation := "scale = abs·rel / Σrel / K; K = the sender's k, within a receiver's reach"
	activity := p.from.expected
	if e.before.variant == modern {
		equation = "scale = abs·rel / Σrel / K; K = the sender's A·n, rounded, within a receiver's reach"
		if !sim.IsAuto(p.from.unit.activity) {
			e.Show("the sender's activity is fixed at %v, which stands for A", p.from.unit.activity)
		} else if p.sender > p.receiver && !e.before.resend {
			activity = e.ReadEarlier(p.from.ref("A"), e.oldLinks.from.expected)
		} else {
			e.Read(p.from.ref("A"), activity)
		}
	}
	scale, total, active := e.after.scaleOf(p, activity)
	return e.Conclude(equation, scale, "%v·%v / %v / %v", p.abs, e.after.relative(p), total, active)
}

// idle returns why the last trial left this sender's links alone, or "".
func (e *explainer) idle() string {
	if e.before.variant == modern && e.links.from.tooQuietToTeach(e.i) {
		return "the sender's s and m were both below 0.01"
	}
	return e.after.frozen(e.links)
}

const lesionedLink = "the link is lesioned"

// resting returns why the last trial left this link alone, or "".
func (e *explainer) resting() string {
	switch reason := e.idle(); {
	case !e.links.linked(e.j, e.i):
		return "there is no such link"
	case slices.Contains(e.links.cut, int32(e.links.at(e.j, e.i))):
		return lesionedLink
	case reason != "":
		return reason
	case e.before.variant == classic && e.after.chl.Skips(e.now.minus[e.j], e.now.plus[e.j]):
		return "the receiver was at most 0.01 in both phases"
	}
	return ""
}

// still is resting, for a weight.
func (e *explainer) still() string {
	reason := e.resting()
	if reason == "" && e.before.variant == modern && e.links.moment[e.links.at(e.j, e.i)] == 0 {
		return "the link has no momentum, and nothing drove it"
	}
	return reason
}

func (e *explainer) oldLink(name string, array []float32) float32 {
	return e.ReadEarlier(e.links.ref(name, e.j, e.i), array[e.links.at(e.j, e.i)])
}

func (e *explainer) sender(name string, row []float32) float32 {
	return e.Read(e.links.from.ref(name, e.i), row[e.i])
}

func (e *explainer) previous() float32 {
	e.Equation = "w_before = w, just before the trial's update"
	return e.oldLink("w", e.oldLinks.w)
}

func (e *explainer) effective() float32 {
	if reason := e.still(); reason != "" {
		return e.kept(reason)
	}
	c := &e.before.contrast
	w := e.Read(e.links.ref("w", e.j, e.i), e.links.w[e.links.at(e.j, e.i)])
	return e.Conclude("W = 1 / (1 + (contrast_offset·(1-w)/w)^contrast_gain)", c.Effective(w),
		"1 / (1 + (%v·%v/%v)^%v)", c.Offset, 1-w, w, float32(c.Gain))
}

func (e *explainer) linear() float32 {
	if reason := e.still(); reason != "" {
		return e.kept(reason)
	}
	w := e.oldLink("w", e.oldLinks.w)
	if e.before.variant == modern {
		rule, d := e.drive()
		moment := e.Read(e.links.ref("moment", e.j, e.i), e.links.moment[e.links.at(e.j, e.i)])
		change := rule.Change(moment, d)
		if e.before.normalise {
			e.ReadEarlier(e.links.ref("norm", e.i), e.oldLinks.norm[e.i])
			e.Show("Δ = 0.15·η·(1-μ)·moment / max(|d|, 0.999·norm, 0.001) = %v·%v / %v = %v", rule.Rate, moment, rule.Divisor(d), change)
		} else {
			e.Show("Δ = η·(1-μ)·moment = %v·%v = %v", rule.Rate, moment, change)
		}
		bounded := kernel.SoftBound(change, w)
		return e.Conclude("w += Δ·(1-w) if Δ > 0, else Δ·w", kernel.Move(w, bounded), "%v + %v", w, bounded)
	}
	from := e.links.from
	rule := e.after.chlFor(e.links, e.i)
	xMinus := e.sender("minus", from.minus)
	xPlus := e.sender("plus", from.plus)
	minus := e.fresh("minus", e.now.minus)
	plus := e.fresh("plus", e.now.plus)
	hebbian, difference := rule.Terms(w, minus, plus)
	e.Show("cpca = y+·(m·x+ - w) = %v·(%v·%v - %v) = %v", plus, rule.Correction, xPlus, w, hebbian)
	e.Show("e = x+·y+ - x-·y- = %v·%v - %v·%v = %v", xPlus, plus, xMinus, minus, difference)
	e.Show("chl = e·(1-w) if e > 0, else e·w = %v", kernel.SoftBound(difference, w))
	return e.Conclude("w += η·(hebb·cpca + (1-hebb)·chl); x sends and y receives", kernel.Move(w, rule.Change(w, hebbian, difference)),
		"%v + %v·(%v·%v + %v·%v)", w, rule.Rate, rule.Hebb, hebbian, 1-rule.Hebb, kernel.SoftBound(difference, w))
}

func (e *explainer) xcal() kernel.XCAL {
	return e.after.xcalFor(e.links, e.i, e.oldLinks.norm[e.i])
}

// drive explains d, what this trial asks of the link.
func (e *explainer) drive() (kernel.XCAL, float32) {
	rule := e.xcal()
	from := e.links.from
	to := e.now
	e.sender("s", from.s)
	e.sender("m", from.m)
	s := e.fresh("s", to.s)
	m := e.fresh("m", to.m)
	long := e.fresh("L", to.long)
	medium, shares := e.links.thresholds()
	mix, share := mixed(s, m), shares[e.j]
	u, d := rule.Mix*mix, rule.Drive(mix, medium[e.j], long, share)
	e.Show("u = Si·Sj = %v·%v = %v, where S = 0.9·s + 0.1·m", rule.Mix, mix, u)
	switch hebb := e.links.hebb; {
	case hebb == 1:
		e.Show("the projection is purely Hebbian, so d = xcal(u, L) = %v", d)
		return rule, d
	case sim.IsAuto(hebb):
		e.fresh("lambda", to.share)
	default:
		e.Show("λ = hebb / (1 - hebb) = %v", share)
	}
	e.Show("d = xcal(u, mi·mj) + λ·xcal(u, L) = %v + %v·%v = %v", kernel.Check(u, rule.M*m), share, kernel.Check(u, long), d)
	return rule, d
}

func (e *explainer) moment() float32 {
	if reason := e.resting(); reason == lesionedLink && e.after.frozen(e.links) == "" {
		e.Equation = "moment = 0, because " + reason
		return 0
	} else if reason != "" {
		return e.kept(reason)
	}
	old := e.oldLink("moment", e.oldLinks.moment)
	rule, d := e.drive()
	return e.Conclude("moment = μ·moment + d", rule.Moment(old, d), "%v·%v + %v", rule.Momentum, old, d)
}

func (e *explainer) norm() float32 {
	if reason := e.idle(); reason != "" {
		return e.kept(reason)
	}
	old := e.ReadEarlier(e.element, e.oldLinks.norm[e.i])
	rule := e.xcal()
	to := e.now
	var largest float32
	receiver := -1
	medium, share := e.links.thresholds()
	for j := range to.n {
		if d := kernel.Abs(rule.Drive(mixed(to.s[j], to.m[j]), medium[j], to.long[j], share[j])); d > largest && e.links.linked(j, e.i) {
			largest, receiver = d, j
		}
	}
	if receiver >= 0 {
		e.Show("|d| is largest on the link to receiver %d", receiver)
	}
	return e.Conclude("norm = max(0.999·norm, the largest |d| of the sender's links)", max(rule.Norm, largest),
		"max(0.999·%v, %v)", old, largest)
}
