package core

// runKernels runs the cued ticks from from on, at most up to to, and returns the next. It may stop after one that learns.
func (n *Network) runKernels(from, to int, first bool) (next int) {
	if first {
		n.clearCarried()
	}
	if n.replanned { // a plan that needs no care does not write the carries
		for i := range n.layers {
			clear(n.layers[i].sum.carry)
		}
		n.replanned = false
	}
	if n.small {
		n.routine = to-from > 1 && n.isRoutine()
		next = runSmall(n, from, to)
	} else {
		next = runTicks(n, from, to)
	}
	n.first = first && next == from+1
	n.packed = true
	if n.reads {
		return next
	}
	input := n.layers[0].remembered
	input.in.assign(input.script.at(next - 1))
	n.output().t.assign(n.teaching.at(next - 1))
	n.tick += int64(next - from - 1)
	n.backward()
	n.tick++
	return next
}

func (n *Network) clearCarried() {
	for i := range n.layers {
		l := &n.layers[i]
		clear(l.count)
		if n.settings.Between == Clear {
			clear(l.residue)
			clear(l.remembered.h)
			clear(l.x)
		}
	}
}

// runTicksGo runs INTEGRATE, FIRE and RESIDUE for every layer, tick after tick, and returns the next tick.
// Unless the network only reads, it stops after a tick whose output differs from the teacher's.
// The vector forms take only the precautions that each layer's plan asks for.
func runTicksGo(n *Network, from, to int) (next int) {
	for t := from; t < to; t++ {
		for i := range n.layers {
			l := &n.layers[i]
			l.sumInputs(t)
			l.stepNeurons()
			if !n.reads {
				l.stepHistory(t)
			}
		}
		for i := range n.gauges {
			widenGo(&n.gauges[i], 0, columnLanes)
		}
		if !n.reads && n.output().x.differences(n.teaching.at(t)) > 0 {
			return t + 1
		}
	}
	return to
}

// isSmall reports whether a network's neurons fit the processor's registers, and its spikes go straight up.
func (s *Settings) isSmall() bool {
	return len(s.Layers) == 2 && s.Layers[0].Neurons <= 2*columnLanes && s.Layers[1].Neurons <= columnLanes && s.Latency == 0
}

// runSmallGo is runTicksGo for a small network, whose neurons the vector forms keep in registers.
// While learning is routine and the leases last, they also run backward after any tick but the last, and go on.
func runSmallGo(n *Network, from, to int) (next int) { return runTicksGo(n, from, to) }

// sumInputs writes S. A fold is only in use in ticks in which no partial sum can be clipped.
func (l *layer) sumInputs(t int) {
	b := l.summed
	in := b.script.at(t)[:len(b.in)]
	folded := b.pending != nil
	clear(l.s)
	switch {
	case l.plan.perAdd && !folded:
		for row := range in.Lines() {
			for j, w := range l.weightsFrom(row) {
				l.s[j] += int64(w)
			}
			l.fitSums()
		}
	case l.plan.sumsWide():
		for row := range in.Lines() {
			for j := range l.s {
				l.s[j] += b.wideAt(row*l.stride + j)
			}
		}
	default:
		clear(l.sum.low)
		l.addRows(b, in)
		for j := range l.s {
			l.s[j] = int64(l.sum.low[j])
		}
	}
	if l.clipsSum {
		l.fitSums()
	}
	for j, sum := range l.s {
		l.sum.set(j, sum)
	}
}

func (l *layer) addRows(b *bank, in Spikes) {
	if l.table.of == nil {
		for row := range in.Lines() {
			addRow(l.sum.low, b.w[row*l.stride:])
		}
		return
	}
	for quad := range l.table.quads {
		row := quad * quadRows
		subset := int(in[row>>6]>>(row&63)) & (quadSums - 1)
		addRow(l.sum.low, l.table.sums[(quad*quadSums+subset)*l.stride:])
	}
}

// coarseAt returns a weight, or a fold's sum of weights, without the low 16 bits of any.
func (b *bank) coarseAt(at int) int32 {
	if b.coarse == nil {
		return b.w[at] >> 16
	}
	return b.coarse[at]
}

// wideAt returns a weight, or a fold's whole sum of weights. Their low 16 bits add up to less than 2^32.
func (b *bank) wideAt(at int) int64 {
	coarse := b.coarseAt(at)
	return int64(coarse)<<16 + int64(uint32(b.w[at]-coarse<<16))
}

// addRow adds the start of from to all of to, whose length is whole vectors.
func addRow(to, from []int32) {
	from = from[:len(to)]
	for j := 0; j+lanes <= len(to); j += lanes {
		t := (*vector)(to[j : j+lanes])
		f := (*vector)(from[j : j+lanes])
		t[0], t[1], t[2], t[3] = t[0]+f[0], t[1]+f[1], t[2]+f[2], t[3]+f[3]
		t[4], t[5], t[6], t[7] = t[4]+f[4], t[5]+f[5], t[6]+f[6], t[7]+f[7]
	}
}

// stepNeurons works out U, u, X, V and the count from S, and passes the spikes up.
func (l *layer) stepNeurons() {
	decay, p := l.rules.decay, l.P
	for w, old := range l.x {
		var spikes uint64
		sums := l.s[64*w : min(64*w+64, l.Neurons)]
		from := func(row []int32) []int32 { return row[64*w:][:len(sums)] }
		potential, margin, residue := from(l.potential), from(l.margin), from(l.residue)
		theta, count := from(l.theta), from(l.count)
		for j, sum := range sums {
			potential[j] = l.fit(U, sum+int64(residue[j])-decay.of(residue[j]))
			u := int64(potential[j]) - int64(theta[j])
			fired := ^u >> 63
			margin[j] = int32(u)
			residue[j] = l.fit(V, int64(potential[j])-p&fired)
			count[j] -= int32(fired)
			spikes |= uint64(-fired) << (j & 63)
		}
		l.x[w] = spikes
		l.passed[w] = spikes
		if l.rules.delayed {
			l.passed[w] = old
		}
	}
}

// stepHistory writes H. An overflow counts once for each input that its row stands for.
func (l *layer) stepHistory(t int) {
	b, decay, one := l.remembered, l.rules.decay, int64(l.rules.one)
	in := b.script.at(t)
	for row, old := range b.h {
		h := int64(old) - decay.of(old) + one&-in.Bit(row)
		if uint64(h^h>>63) >= l.half[H] {
			l.overflows[H] += int64(b.size[row])
			l.undershoots[H] += int64(b.size[row]) & (h >> 63)
			h = l.profile.Fit(h, l.widths[H])
		}
		b.h[row] = int32(h)
	}
}
