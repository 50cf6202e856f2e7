package core

import "math"

// rules holds a layer's settings in the form that the kernels read.
type rules struct {
	decay         term
	floors        bool  // decay is a bare shift
	one, p        int32 // a P of 2^31 wraps, and so does its negation
	delayed       bool  // the layer above gets the last tick's spikes
	weight, teach lesson
	thetaSteps    [2][2]thetaStep // indexed as a lesson's terms are
}

// lesson holds the terms of one surrogate, for a neuron outside [0] or inside [1] its window, whose error is -1 [0] or 1 [1].
type lesson struct {
	window int32
	terms  [2][2]term
	gain   int64 // of the largest left shift
	floors bool  // every term is a bare shift to the right
}

// thetaStep is what an update adds to θ, which may not fit a lane: its low 32 bits, and all but its low 16.
type thetaStep struct{ low, coarse int32 }

func (s thetaStep) value() int64 { return int64(s.coarse)<<16 | int64(s.low&0xffff) }

func (r *rules) longestThetaStep() (size float64) {
	for _, steps := range r.thetaSteps {
		size = max(size, -float64(steps[0].value()), float64(steps[1].value()))
	}
	return size
}

// derive works out the kernels' constants from the settings.
func (n *Network) derive() {
	s := &n.settings
	p := &s.Profile
	shownLayers := append(n.shown.Layers[:0], s.Layers...)
	n.shown = *s
	n.shown.Layers = shownLayers
	n.planned = false
	n.faulty = false
	n.small = s.isSmall()
	for i := range n.layers {
		l := &n.layers[i]
		l.LayerSettings = s.Layers[i]
		l.clipsSum = s.ClipsSum(i)
		l.profile, l.faulty = p, l.Faults != Faults{}
		n.faulty = n.faulty || l.faulty
		for _, r := range Sized() {
			l.widths[r] = s.Width(i, r) - int(l.Faults.Of[r].Narrow)
			l.half[r] = 1 << l.widths[r] >> 1
			l.clippers.of(r).arm(p, l.widths[r])
		}
		l.rules = s.rulesOf(&l.LayerSettings)
	}
}

func (s *Settings) rulesOf(l *LayerSettings) rules {
	r := rules{
		decay: s.term(1, l.A), floors: s.Rounding == Floor, one: int32(s.One()), p: int32(l.P), delayed: s.Latency > 0,
		weight: s.lesson(&l.Grad, s.Eta), teach: s.lesson(&l.Teach, 0),
	}
	for inside, u := range s.eitherSide() {
		for positive, e := range [2]int64{-1, 1} {
			step := s.Term(e, s.One(), s.Iota+l.Grad.Shift(&s.Profile, u))
			r.thetaSteps[inside][positive] = thetaStep{int32(step), int32(step >> 16)}
		}
	}
	return r
}

// eitherSide returns a margin outside every surrogate's window, and one inside.
func (p *Profile) eitherSide() [2]int64 { return [2]int64{2 * p.One(), 0} }

func (p *Profile) lesson(g *Surrogate, rate int) lesson {
	l := lesson{window: int32(g.Window(p)), floors: p.Rounding == Floor && p.SignOrder == ShiftFirst && rate+g.Least() >= 0}
	l.gain = 1 << max(-rate-g.Least(), 0)
	for inside, u := range p.eitherSide() {
		for positive, e := range [2]int64{-1, 1} {
			l.terms[inside][positive] = p.term(e, rate+g.Shift(p, u))
		}
	}
	return l
}

// inside returns 1 for a margin in the window, and else 0.
func (l *lesson) inside(u int64) uint64 { return uint64(max(u, -u)-int64(l.window)-1) >> 63 }

// term is Profile.Term for one error and one shift, less the factor e, in a form that no 32-bit value overflows.
// It rounds up where the bits that the shift drops are above a threshold, which depends on the value's sign.
type term struct{ right, left, dropped, threshold, negativeThreshold int32 }

func (t *term) of(v int32) int64 {
	shifted := int64(v >> (t.right & 31))
	if t.negativeThreshold <= t.dropped { // else it never rounds up
		threshold := t.threshold&^(v>>31) | t.negativeThreshold&(v>>31) // a branch on the sign would be mispredicted
		shifted -= (int64(threshold) - int64(v&t.dropped)) >> 63
	}
	return shifted << (t.left & 31)
}

func (p *Profile) term(e int64, shift int) term {
	right := min(max(shift, 0), 62)
	whole := int64(1) << right
	positive, negative := whole, whole            // no remainder is above these
	mirrored := p.SignOrder == SignFirst && e < 0 // e·shr(e·v) rounds the other way
	switch {
	case p.Rounding == TowardZero:
		negative = 0
	case p.Rounding == Floor && mirrored:
		positive, negative = 0, 0
	case p.Rounding == HalfUp && mirrored:
		positive, negative = whole/2, whole/2
	case p.Rounding == HalfUp:
		positive, negative = (whole-1)/2, (whole-1)/2
	}
	t := term{right: int32(min(right, 31)), left: int32(max(-shift, 0))}
	t.dropped = int32(int64(1)<<t.right - 1)
	negative -= whole - 1<<t.right // a longer shift also drops these copies of the sign
	t.threshold = int32(min(positive, math.MaxInt32))
	t.negativeThreshold = int32(min(max(negative, -1), math.MaxInt32))
	return t
}
