package core

// Phase is one micro-step of a tick. Phases are not clock cycles.
type Phase int

const (
	Encode Phase = iota
	Integrate
	Fire
	Residue
	Error
	Teach
	Weights
	Threshold
)

func (p Phase) String() string {
	return [...]string{"ENCODE", "INTEGRATE", "FIRE", "RESIDUE", "ERROR", "TEACH", "WEIGHTS", "THRESHOLD"}[p]
}

// Substeps returns the phases in a tick: ENCODE, three for each layer going up, and four for each coming down.
func (s *Settings) Substeps() int { return 1 + 7*len(s.Layers) }

// PhaseAt returns the phase that runs when sub phases of a tick are complete, and its layer.
func (s *Settings) PhaseAt(sub int) (phase Phase, layer int) {
	down := sub - 1 - 3*len(s.Layers)
	switch {
	case sub == 0:
		return Encode, 0
	case down < 0:
		return Integrate + Phase((sub-1)%3), (sub - 1) / 3
	}
	return s.reorder(Error + Phase(down%4)), len(s.Layers) - 1 - down/4
}

// SubOf is the inverse of PhaseAt.
func (s *Settings) SubOf(phase Phase, layer int) int {
	switch {
	case phase == Encode:
		return 0
	case phase < Error:
		return 3*layer + int(phase)
	}
	return 1 + 3*len(s.Layers) + 4*(len(s.Layers)-1-layer) + int(s.reorder(phase)-Error)
}

func (s *Settings) reorder(phase Phase) Phase {
	if s.TeachWeights == AfterUpdate && (phase == Teach || phase == Weights) {
		return Teach + Weights - phase
	}
	return phase
}

// Writer returns the phase that writes a layer's register, and the layer that this phase belongs to.
func (s *Settings) Writer(layer int, r Register) (Phase, int) {
	switch {
	case r == In && (layer == 0 || s.Latency > 0), (r == T || r == D) && layer == len(s.Layers)-1:
		return Encode, 0
	case r == T || r == D:
		return Teach, layer + 1
	}
	return [...]Phase{
		In: Integrate, H: Integrate, S: Integrate, U: Integrate, Margin: Fire, X: Fire, V: Residue, Count: Residue,
		E: Error, GradShift: Error, TeachShift: Error, W: Weights, Theta: Threshold,
	}[r], layer
}

// run is the plain form of every phase. A phase writes each of its registers once.
func (n *Network) run(phase Phase, index int, s Stimulus) {
	l := &n.layers[index]
	switch phase {
	case Encode:
		n.encode(s)
	case Integrate:
		if index > 0 && n.settings.Latency == 0 {
			l.lines.in.assign(n.layers[index-1].x)
		}
		n.remember(l)
		n.integrate(l)
	case Fire:
		n.fire(l)
	case Residue:
		n.keepResidue(l)
	case Error:
		n.findErrors(l)
	case Teach:
		if index > 0 {
			n.teachBelow(l, &n.layers[index-1])
		}
	case Weights:
		if n.learns(l) {
			n.learnWeights(l)
		}
	case Threshold:
		if n.learns(l) {
			n.learnThresholds(l)
		}
	}
}

// learns reports whether this tick updates a layer's W and θ.
func (n *Network) learns(l *layer) bool { return !l.Frozen && !n.frozen }

// Clearing reports whether the tick under way, or just completed, reads the last tick's V, H and X as 0.
func (n *Network) Clearing() bool { return n.first && n.settings.Between == Clear }

// carry returns the mask through which this tick reads a register of the last one.
func (n *Network) carry(l *layer, r Register) int64 {
	if n.Clearing() && !l.Faults.Of[r].Kept {
		return 0
	}
	return -1
}

// fit returns what a register holds after v is written to it, and counts an overflow.
func (l *layer) fit(r Register, v int64) int32 {
	if uint64(v^v>>63) >= l.half[r] {
		v = l.overflow(r, v)
	}
	return int32(v)
}

func (l *layer) overflow(r Register, v int64) int64 {
	l.overflows[r]++
	l.undershoots[r] -= v >> 63
	p := l.profileFor(r)
	return p.Fit(v, l.widths[r])
}

func (n *Network) encode(s Stimulus) {
	n.first = s.First
	n.frozen = s.Frozen
	n.layers[0].lines.in.assign(s.Input)
	n.output().t.assign(s.Teacher)
	if n.settings.Latency > 0 {
		n.latchDelayed()
	}
}

// latchDelayed gives each layer the spikes of the last tick, before the layer below overwrites them.
func (n *Network) latchDelayed() {
	for i := 1; i < len(n.layers); i++ {
		if in := n.layers[i].lines.in; n.Clearing() {
			clear(in)
		} else {
			in.assign(n.layers[i-1].x)
		}
	}
}

// remember is equation 9. H does not depend on the neuron, so there is one for each input.
func (n *Network) remember(l *layer) {
	n.keepStale(l)
	p := l.profileFor(H)
	fault := l.Faults.Of[H]
	in := l.heard(H)
	carry := n.carry(l, H)
	history := l.lines.h[:l.inputs]
	a := l.A + int(fault.Shift)
	one := p.One()
	for i, h := range history {
		old, added := int64(h)&carry, in.Bit(i)*one
		if fault.DecayLast {
			old, added = old+added, 0
		}
		history[i] = l.fit(H, p.Decay(old, a)+added)
	}
}

// integrate is equation 1.
func (n *Network) integrate(l *layer) {
	p, sums := l.profileFor(U), l.s
	weights := l.weightsFor(S)
	clear(sums)
	for i := range l.heard(S).Lines() {
		row := weights[i*l.stride:][:len(sums)]
		for j, w := range row {
			sums[j] += int64(w)
		}
		if l.Faults.has(UnextendedWeights) {
			l.dropSigns(row)
		}
		if p.Accumulator == PerAdd {
			l.fitSums()
		}
	}
	if l.clipsSum {
		l.fitSums()
	}
	fault := l.Faults.Of[U]
	carry := n.carry(l, V)
	shifted := l.maskIf(LogicalShift, V)
	for j, s := range sums {
		v := int64(l.residue[j]) & carry
		if fault.DecayLast {
			v, s = v+s, 0
		}
		l.potential[j] = l.fit(U, s+v-p.Shr(v&shifted, l.A+int(fault.Shift)))
	}
	l.raiseLowest(U, l.potential)
}

// fitSums is fit for every S, which may be wider than 32 bits.
func (l *layer) fitSums() {
	for j, s := range l.s {
		if uint64(s^s>>63) >= l.half[S] {
			l.s[j] = l.overflow(S, s)
		}
	}
}

// weightsFrom returns the weight from input i to each neuron.
func (l *layer) weightsFrom(i int) []int32 { return l.lines.w[i*l.stride:][:l.Neurons] }

// fire is equations 2 to 4.
func (n *Network) fire(l *layer) {
	compared := l.maskIf(UnsignedCompare, U) | l.maskIf(UnsignedCompare, Theta)
	least := l.strictness(X)
	for j := range l.u {
		potential := int64(l.potential[j])
		theta := int64(l.theta[j])
		l.u[j] = potential - theta
		l.x.Set(j, potential&compared-theta&compared >= least)
	}
}

// keepResidue is equation 5.
func (n *Network) keepResidue(l *layer) {
	if n.first {
		clear(l.count)
	}
	for j := range l.Neurons {
		v := int64(l.potential[j]) - l.P*l.x.Bit(j)
		if l.Faults.has(ResetToZero|ResetByTheta) && l.x.Bit(j) == 1 {
			v = l.misreset(j)
		}
		l.residue[j] = l.fit(V, v)
		l.count[j] += int32(l.x.Bit(j))
	}
	l.raiseLowest(V, l.residue)
}

// findErrors latches the factors that equations 8, 11 and 13 share.
func (n *Network) findErrors(l *layer) {
	p := &n.settings.Profile
	for j, u := range l.u {
		if l.faulty {
			u = l.misjudged(j)
		}
		l.e[j] = l.x.Bit(j) - l.t.Bit(j)
		l.grad[j], l.teach[j] = int64(l.Grad.Shift(p, u)), int64(l.Teach.Shift(p, u))
	}
	l.errors += l.x.differences(l.t)
}

// teachBelow is equations 13 and 12.
func (n *Network) teachBelow(l, below *layer) {
	p, weights := l.profileFor(D), l.weightsFor(D)
	clear(below.d)
	for j, e := range l.e {
		if e == 0 {
			continue
		}
		for i := range below.d {
			below.d[i] += p.Term(e, int64(weights[i*l.stride+j]), int(l.teach[j]))
		}
	}
	for i, d := range below.d {
		below.t.Set(i, below.x.Bit(i)*p.One()-d >= p.One()/2+l.strictness(T))
	}
}

// learnWeights is equations 7 and 8.
func (n *Network) learnWeights(l *layer) {
	p, history := l.profileFor(W), l.lines.h[:l.inputs]
	if len(l.stale) > 0 {
		history = l.stale
	}
	for j, e := range l.e {
		e *= l.direction(W)
		if e == 0 {
			continue
		}
		for i, h := range history {
			w := &l.weightsFrom(i)[j]
			*w = l.fit(W, int64(*w)-p.Term(e, int64(h), n.settings.Eta+int(l.grad[j])))
		}
		for i := 0; l.faulty && i < l.inputs; i++ {
			l.raiseLowest(W, l.weightsFrom(i)[j:j+1])
		}
		l.weightsAt[j], l.bounded = n.tick+1, false
		n.revision.updates++
	}
}

// learnThresholds is equations 10 and 11.
func (n *Network) learnThresholds(l *layer) {
	p := l.profileFor(Theta)
	for j, e := range l.e {
		e *= l.direction(Theta)
		if e == 0 {
			continue
		}
		l.theta[j] = l.fit(Theta, int64(l.theta[j])+p.Term(e, p.One(), n.settings.Iota+int(l.grad[j])))
		l.raiseLowest(Theta, l.theta[j:j+1])
		l.thetaAt[j] = n.tick + 1
		n.revision.updates++
	}
}
