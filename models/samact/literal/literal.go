// Package literal is SAMACT written straight from its equations: dense loops, a history for every synapse, no
// shortcuts, and no arithmetic shared with the engine. Tests hold the engine equal to it, and benchmarks use it as
// their baseline. The product does not import it.
package literal

import (
	"cmp"

	"github.com/synaptick/synaptick/models/samact/core"
)

// Network is a stack of layers.
type Network struct {
	core.Settings
	Stack  []*Layer
	Frozen bool // no layer learns
}

// Layer holds a layer's registers as raw integers. W and H are indexed by neuron, then input.
type Layer struct {
	W, H                                          [][]int64
	In, S, U, Margin, X, V, Count, D, T, E, Theta []int64
	GradShift, TeachShift                         []int64
}

// Copy returns a literal network with the settings, weights and thresholds of one that has not run yet.
func Copy(from *core.Network) *Network {
	n := &Network{Settings: *from.Settings()}
	for k, settings := range n.Layers {
		inputs := n.FanIn(k)
		l := &Layer{In: make([]int64, inputs)}
		for _, r := range []*[]int64{&l.S, &l.U, &l.Margin, &l.X, &l.V, &l.Count, &l.D, &l.T, &l.E, &l.Theta, &l.GradShift, &l.TeachShift} {
			*r = make([]int64, settings.Neurons)
		}
		for j := range settings.Neurons {
			l.W = append(l.W, make([]int64, inputs))
			l.H = append(l.H, make([]int64, inputs))
			for i := range inputs {
				l.W[j][i] = from.Read(k, core.W, j*inputs+i)
			}
			l.Theta[j] = from.Read(k, core.Theta, j)
		}
		n.Stack = append(n.Stack, l)
	}
	return n
}

func (n *Network) shr(v int64, by int) int64 {
	switch {
	case by <= 0:
		return v << -by
	case n.Rounding == core.HalfUp:
		return (v + 1<<(min(by, 62)-1)) >> min(by, 62)
	case n.Rounding == core.TowardZero:
		return v / (1 << min(by, 62))
	}
	return v >> by
}

func (n *Network) fit(v int64, bits int) int64 {
	half := int64(1) << (bits - 1)
	if n.Overflow == core.Wrap {
		return (v+half)&(2*half-1) - half
	}
	return min(max(v, -half), half-1)
}

func (n *Network) term(e, v int64, by int) int64 {
	if n.SignOrder == core.SignFirst {
		return n.shr(e*v, by)
	}
	return e * n.shr(v, by)
}

func (n *Network) shift(g core.Surrogate, u int64) int64 {
	window := int64(1) << n.Frac >> g.Gamma
	switch {
	case g.Linear:
		return int64(-g.Slope)
	case -window <= u && u <= window:
		return int64(g.Alpha)
	}
	return int64(g.Beta)
}

func bit(b bool) int64 {
	if b {
		return 1
	}
	return 0
}

// Sample learns one sample, given as each input's and each output's number of spikes.
func (n *Network) Sample(input, teacher []uint16) {
	for t := range n.Ticks {
		n.Tick(t, input, teacher)
	}
}

// Tick runs tick t of a sample.
func (n *Network) Tick(t int, input, teacher []uint16) {
	if t == 0 {
		n.startSample()
	}
	n.encode(t, n.Stack[0].In, input)
	n.encode(t, n.Stack[len(n.Stack)-1].T, teacher)
	for k := 1; k < len(n.Stack) && n.Latency == 1; k++ {
		copy(n.Stack[k].In, n.Stack[k-1].X)
	}
	for k, l := range n.Stack {
		if k > 0 && n.Latency == 0 {
			copy(l.In, n.Stack[k-1].X)
		}
		n.forward(l, n.Layers[k])
	}
	for k := len(n.Stack) - 1; k >= 0; k-- {
		l, s := n.Stack[k], n.Layers[k]
		for j, u := range l.Margin {
			l.E[j] = l.X[j] - l.T[j]
			l.GradShift[j] = n.shift(s.Grad, u)
			l.TeachShift[j] = n.shift(s.Teach, u)
		}
		if k > 0 && n.TeachWeights == core.BeforeUpdate {
			n.teach(l, n.Stack[k-1])
		}
		if !s.Frozen && !n.Frozen {
			n.learn(l, cmp.Or(s.Widths[core.W], n.Bits), cmp.Or(s.Widths[core.Theta], n.Bits))
		}
		if k > 0 && n.TeachWeights == core.AfterUpdate {
			n.teach(l, n.Stack[k-1])
		}
	}
}

func (n *Network) startSample() {
	for _, l := range n.Stack {
		clear(l.Count)
		if n.Between == core.Clear {
			clear(l.V)
			clear(l.X)
			for _, h := range l.H {
				clear(h)
			}
		}
	}
}

func (n *Network) encode(t int, spikes []int64, counts []uint16) {
	for i, k := range counts {
		if n.Pattern == core.Burst {
			spikes[i] = bit(t < int(k))
		} else {
			spikes[i] = bit(t*int(k)%n.Ticks < int(k))
		}
	}
}

func (n *Network) forward(l *Layer, s core.LayerSettings) {
	hBits := cmp.Or(s.Widths[core.H], n.HBits)
	sBits := cmp.Or(s.Widths[core.S], n.Bits)
	uBits := cmp.Or(s.Widths[core.U], n.Bits)
	vBits := cmp.Or(s.Widths[core.V], n.Bits)
	for j, w := range l.W {
		h, sum := l.H[j], int64(0)
		for i, in := range l.In {
			h[i] = n.fit(h[i]-n.shr(h[i], s.A)+in<<n.Frac, hBits)
			sum += w[i] * in
			if n.Accumulator == core.PerAdd {
				sum = n.fit(sum, sBits)
			}
		}
		if s.Widths[core.S] != 0 {
			sum = n.fit(sum, s.Widths[core.S])
		}
		l.S[j], l.U[j] = sum, n.fit(sum+l.V[j]-n.shr(l.V[j], s.A), uBits)
		l.Margin[j] = l.U[j] - l.Theta[j]
		l.X[j] = bit(l.Margin[j] >= 0)
		l.V[j] = n.fit(l.U[j]-s.P*l.X[j], vBits)
		l.Count[j] += l.X[j]
	}
}

func (n *Network) teach(l, below *Layer) {
	for i := range below.D {
		below.D[i] = 0
		for j, e := range l.E {
			below.D[i] += n.term(e, l.W[j][i], int(l.TeachShift[j]))
		}
		below.T[i] = bit(below.X[i]<<n.Frac-below.D[i] >= 1<<(n.Frac-1))
	}
}

func (n *Network) learn(l *Layer, wBits, thetaBits int) {
	for j, e := range l.E {
		w, s := l.W[j], int(l.GradShift[j])
		for i, h := range l.H[j] {
			w[i] = n.fit(w[i]-n.term(e, h, n.Eta+s), wBits)
		}
		l.Theta[j] = n.fit(l.Theta[j]+n.term(e, 1<<n.Frac, n.Iota+s), thetaBits)
	}
}

// Read returns a register's element as core.Network.Read does.
func (n *Network) Read(layer int, r core.Register, i int) int64 {
	l := n.Stack[layer]
	switch r {
	case core.W:
		return l.W[i/len(l.In)][i%len(l.In)]
	case core.H:
		return l.H[len(l.H)-1][i]
	}
	return [...][]int64{
		core.In: l.In, core.S: l.S, core.U: l.U, core.Margin: l.Margin, core.X: l.X, core.V: l.V, core.Count: l.Count, core.D: l.D,
		core.T: l.T, core.E: l.E, core.GradShift: l.GradShift, core.TeachShift: l.TeachShift, core.Theta: l.Theta,
	}[r][i]
}
