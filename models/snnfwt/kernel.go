package snnfwt

//go:generate go run -C ../../.ci/tools ./snnfwt -out ../../models/snnfwt/avx2_amd64.s -stubs ../../models/snnfwt/avx2_amd64.go -pkg snnfwt

// kernel advances the neurons of a block by one tick. The assembly keeps the order of operations of the Go below,
// and so its bits. It also updates the padding lanes, which no neuron reads.
type kernel func(c *cells, b *block, q *weights)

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

// finish ends the tick of up to one vector of neurons, from a slot on, whose voltages have reached u.
func (c *cells) finish(slot int, u []float32) {
	k := &c.k
	v := c.v[slot:][:len(u)]
	x := c.x[slot:][:len(u)]
	count := c.count[slot:][:len(u)]
	var spikes uint8
	for i := range u {
		var s uint8
		s, v[i] = k.fire(u[i])
		x[i] = k.trace(x[i], s)
		count[i] += uint32(s)
		spikes |= s << (i % lanes)
	}
	c.spike[slot/lanes] = spikes
}

func receptorsGo(c *cells, b *block, _ *weights) { noisyReceptorsGo(c, b, 0) }

// noisyReceptorsGo draws the jitter of the block's first receptor from key, of the next from key+1, and so on.
func noisyReceptorsGo(c *cells, b *block, key uint32) {
	var u [lanes]float32
	for y := range b.rows {
		for x := 0; x < b.width; x += lanes {
			slot, n := b.first+y*b.stride+x, min(lanes, b.width-x)
			current, drive := c.current[slot:][:n], c.drive[slot:][:n]
			for i, v := range c.v[slot:][:n] {
				inflow := c.k.receptorInflow(v, current[i])
				if c.k.noise > 0 {
					inflow += float32(c.k.noise * jitter(key))
					key++
				}
				u[i] = v + inflow
				current[i] = c.k.charge(current[i], drive[i])
			}
			c.finish(slot, u[:n])
		}
	}
}

func neuronsGo(c *cells, b *block, q *weights) {
	a := b.array
	for y := range b.rows {
		for x := 0; x < b.width; x += lanes {
			var ge, gi, u [lanes]float32
			for s := range a.synapses {
				g := &ge
				if s >= a.excitatory {
					g = &gi
				}
				traces := c.x[b.from[s]+y*b.fromStride+x*a.step:]
				weight := q[s]
				for i := range min(lanes, b.width-x) {
					g[i] += float32(weight * traces[i*a.step])
				}
			}
			slot, n := b.first+y*b.stride+x, min(lanes, b.width-x)
			for i, v := range c.v[slot:][:n] {
				u[i] = v + c.k.inflow(v, ge[i], gi[i])
			}
			c.finish(slot, u[:n])
		}
	}
}

// fanIn tells the kernels of the row and band layers apart.
type fanIn struct{ step, excitatory, inhibitory int }

// kernelSet is one implementation of the tick.
type kernelSet struct {
	receptors      kernel
	noisyReceptors func(c *cells, b *block, key uint32)
	neurons        func(fanIn) kernel
}

var goKernels = kernelSet{receptorsGo, noisyReceptorsGo, func(fanIn) kernel { return neuronsGo }}

func (set kernelSet) of(a *array) kernel {
	if a.step == 0 {
		return set.receptors
	}
	return set.neurons(fanIn{a.step, a.excitatory, len(a.synapses) - a.excitatory})
}
