package snnfwt

//go:generate go run -C ../../.ci/tools ./kernels snnfwt

// The kernels take some neurons of one array through several ticks at once. No synapse leads backwards, so all that
// these neurons need is their senders' traces in each of those ticks, which wait in a worker's history.

// receptorInflow returns what a tick adds to a receptor's voltage, noise aside.
func (k *constants) receptorInflow(v, current float32) float32 {
	return (k.aReceptor - float32(k.lam*v)) + current
}

// inflow returns what a tick adds to any other neuron's voltage.
func (k *constants) inflow(v, ge, gi float32) float32 {
	return ((k.a - float32(k.lam*v)) + float32(ge*(k.eEx-v))) + float32(gi*(k.eIh-v))
}

// fire returns whether a neuron that has reached u spikes, and its voltage afterwards. The reset subtracts,
// since the overshoot is part of the signal.
func (k *constants) fire(u float32) (s uint8, v float32) {
	if u >= k.vth {
		s = 1
	}
	return s, min(u-float32(float32(s)*k.theta), k.vth)
}

func (k *constants) trace(x float32, s uint8) float32 {
	return max(float32(x*k.dS), traceFloor) + float32(s)
}

func (k *constants) charge(current, drive float32) float32 { return float32(current*k.dI) + drive }

// chunkAt returns the values of the chunk that starts at i.
func chunkAt[T any](values []T, i int) *[lanes]T { return (*[lanes]T)(values[i:]) }

// stepReceptorsGo takes some chunks of a block of receptors through the round's ticks from first up to end.
func stepReceptorsGo(c *cells, w *worker, b *block, chunks []chunk, first, end int) {
	for _, ch := range chunks {
		slot := b.first + int(ch.slot)
		current := chunkAt(c.current, slot)
		drive := chunkAt(c.drive, slot)
		for t := first; t < end; t++ {
			key := w.keys[t] + uint32(b.id) + uint32(ch.id)
			var u [lanes]float32
			for i, v := range chunkAt(c.v, slot) {
				inflow := c.k.receptorInflow(v, current[i])
				if c.k.noise > 0 {
					inflow += float32(c.k.noise * jitter(key+uint32(i)))
				}
				u[i] = v + inflow
				current[i] = c.k.charge(current[i], drive[i])
			}
			c.finish(w, b, ch, t, &u)
		}
	}
}

// stepNeuronsGo is stepReceptorsGo for any other array, whose weights are q.
func stepNeuronsGo(c *cells, w *worker, b *block, chunks []chunk, first, end int, q *weights) {
	for _, ch := range chunks {
		for t := first; t < end; t++ {
			var ge, gi, u [lanes]float32
			for s, weight := range q[:b.excitatory+b.inhibitory] {
				g := &ge
				if s >= b.excitatory {
					g = &gi
				}
				for i, x := range chunkAt(w.history, b.from[s]+int(ch.from)+t*b.fromTick) {
					g[i] += float32(weight * x)
				}
			}
			for i, v := range chunkAt(c.v, b.first+int(ch.slot)) {
				u[i] = v + c.k.inflow(v, ge[i], gi[i])
			}
			c.finish(w, b, ch, t, &u)
		}
	}
}

// finish ends tick t of a chunk whose voltages have reached u. The history gets the traces from before the tick,
// which is the delay of a synapse.
func (c *cells) finish(w *worker, b *block, ch chunk, t int, u *[lanes]float32) {
	slot := b.first + int(ch.slot)
	v := chunkAt(c.v, slot)
	x := chunkAt(c.x, slot)
	count := chunkAt(c.count, slot)
	kept := w.history[b.to+int(ch.to)+t*b.toTick:]
	switch b.keeps {
	case everyTrace:
		copy(kept, x[:])
	case oddTraces:
		for i := range lanes / 2 {
			kept[i] = x[2*i+1]
		}
	}
	var spikes uint16
	for i := range u {
		var s uint8
		s, v[i] = c.k.fire(u[i])
		x[i] = c.k.trace(x[i], s)
		count[i] += uint32(s)
		spikes |= uint16(s) << i
		if w.seeksSaturation && v[i] >= c.k.vth {
			w.sawSaturation = true
		}
	}
	c.spike[slot/lanes] = spikes
}
