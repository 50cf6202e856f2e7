package hw

import (
	"slices"

	"github.com/synaptick/synaptick/models/samact/core"
)

// corner is a case in which right and wrong hardware are apt to differ. It has either a test of a neuron
// after a tick, or a count that the engine keeps.
type corner struct {
	name     string
	at       func(n neuron) bool
	total    func(net *core.Network, layer int) int64
	possible func(s *core.Settings) bool
}

type neuron struct {
	*core.Settings
	net      *core.Network
	layer, j int
}

func (n neuron) read(r core.Register) int64 { return n.net.Read(n.layer, r, n.j) }

// beyondWindow returns how far |u| lies outside the peak of g', if the neuron learns through a step.
func (n neuron) beyondWindow() (distance int64, learns bool) {
	grad := &n.Layers[n.layer].Grad
	u := n.read(core.Margin)
	return max(u, -u) - grad.Window(&n.Profile), !grad.Linear && n.learns() && n.read(core.E) != 0
}

// learns reports whether learning was on. A core need not work out g' or a hidden teacher otherwise.
func (n neuron) learns() bool { return !n.net.Stimulus().Frozen }

func (n neuron) isTaught() bool { return n.learns() && n.Has(n.layer, core.D) }

func always(*core.Settings) bool { return true }

func learns(s *core.Settings) bool {
	return slices.ContainsFunc(s.Layers, func(l core.LayerSettings) bool { return !l.Frozen })
}

func hasStep(s *core.Settings) bool {
	return slices.ContainsFunc(s.Layers, func(l core.LayerSettings) bool { return !l.Grad.Linear })
}

func hasHidden(s *core.Settings) bool { return len(s.Layers) > 1 }

// inAnyLayer makes a test of the network from one of a layer.
func inAnyLayer(test func(b bounds) bool) func(*core.Settings) bool {
	return func(s *core.Settings) bool {
		for layer := range s.Layers {
			if test(boundsOf(s, layer)) {
				return true
			}
		}
		return false
	}
}

// bounds are the largest sizes that a layer's values can have before they are fitted to their registers.
type bounds struct {
	*core.Settings
	layer          int
	sum, potential int64
}

func boundsOf(s *core.Settings, layer int) bounds {
	b := bounds{Settings: s, layer: layer}
	b.sum = int64(s.FanIn(layer)) * b.size(core.W)
	b.potential = b.sum
	if s.ClipsSum(layer) {
		b.potential = min(b.sum, b.size(core.S))
	}
	b.potential += s.Decay(b.size(core.V), s.Layers[layer].A)
	return b
}

// size returns the size of the lowest value that a register holds.
func (b bounds) size(r core.Register) int64 { return 1 << (b.Width(b.layer, r) - 1) }

func (b bounds) sumOverflows() bool { return b.ClipsSum(b.layer) && b.sum > b.size(core.S) }

// sumCanComeBack leaves out wrapping, under which it makes no difference when a sum is fitted.
func (b bounds) sumCanComeBack() bool {
	return b.Accumulator == core.Wide && b.Overflow == core.Saturate && b.sum > b.size(core.S)
}

func (b bounds) potentialOverflows() bool { return b.potential > b.size(core.U) }

func (b bounds) residueOverflows() bool { return min(b.potential, b.size(core.U)) > b.size(core.V) }

func (b bounds) residueUndershoots() bool {
	return min(b.potential, b.size(core.U))+b.Layers[b.layer].P > b.size(core.V)
}

func (b bounds) historyOverflows() bool {
	return b.Width(b.layer, core.H) < b.Frac+b.Layers[b.layer].A+2
}

func above(r core.Register) func(*core.Network, int) int64 {
	return func(net *core.Network, layer int) int64 { return net.Overflows(layer, r) - net.Undershoots(layer, r) }
}

func below(r core.Register) func(*core.Network, int) int64 {
	return func(net *core.Network, layer int) int64 { return net.Undershoots(layer, r) }
}

func window(test func(distance int64) bool) func(neuron) bool {
	return func(n neuron) bool {
		distance, learns := n.beyondWindow()
		return learns && test(distance)
	}
}

var allCorners = []corner{
	{name: "u = 0", at: func(n neuron) bool { return n.read(core.Margin) == 0 }, possible: always},
	{name: "negative V", at: func(n neuron) bool { return n.read(core.V) < 0 }, possible: always},
	{name: "g' inside its peak", at: window(func(d int64) bool { return d < 0 }), possible: hasStep},
	{name: "g' on its edge", at: window(func(d int64) bool { return d == 0 }), possible: hasStep},
	{name: "g' on its floor", at: window(func(d int64) bool { return d > 0 }), possible: hasStep},
	{name: "hidden T differs from X", at: func(n neuron) bool { return n.isTaught() && n.read(core.E) != 0 }, possible: hasHidden},
	{name: "X - D = 0.5", possible: hasHidden,
		at: func(n neuron) bool {
			return n.isTaught() && n.read(core.X)*n.One()-n.read(core.D) == n.One()/2
		}},
	{name: "a partial sum past the limit", at: sumComesBack, possible: inAnyLayer(bounds.sumCanComeBack)},
	{name: "S above its range", total: above(core.S), possible: inAnyLayer(bounds.sumOverflows)},
	{name: "S below its range", total: below(core.S), possible: inAnyLayer(bounds.sumOverflows)},
	{name: "U above its range", total: above(core.U), possible: inAnyLayer(bounds.potentialOverflows)},
	{name: "U below its range", total: below(core.U), possible: inAnyLayer(bounds.potentialOverflows)},
	{name: "V above its range", total: above(core.V), possible: inAnyLayer(bounds.residueOverflows)},
	{name: "V below its range", total: below(core.V), possible: inAnyLayer(bounds.residueUndershoots)},
	{name: "H above its range", total: above(core.H), possible: inAnyLayer(bounds.historyOverflows)},
	{name: "W above its range", total: above(core.W), possible: learns},
	{name: "W below its range", total: below(core.W), possible: learns},
	{name: "theta above its range", total: above(core.Theta), possible: learns},
	{name: "theta below its range", total: below(core.Theta), possible: learns},
}

// sumComesBack reports whether fitting S after each addition would change U. It looks only at neurons
// without an error, since the others' weights have changed since they were summed.
func sumComesBack(n neuron) bool {
	if n.j > 0 || n.read(core.E) != 0 {
		return false
	}
	var sum int64
	bits := n.Width(n.layer, core.S)
	for i := range n.FanIn(n.layer) {
		sum = n.Fit(sum+n.net.Read(n.layer, core.In, i)*n.net.Read(n.layer, core.W, i), bits)
	}
	return sum != n.Fit(n.read(core.S), bits)
}

// corners counts, by name, the steps that reach each corner.
type corners map[string]int64

// counter returns a visitor that counts on from a network's present state.
func (c corners) counter(from *core.Network) func(*replica, bool) bool {
	totals := make([]int64, len(allCorners))
	count := func(net *core.Network, into corners) {
		for i, corner := range allCorners {
			n := neuron{Settings: net.Settings(), net: net}
			total := int64(0)
			hit := false
			for ; n.layer < len(n.Layers); n.layer++ {
				if corner.total != nil {
					total += corner.total(net, n.layer)
				}
				for n.j = 0; corner.at != nil && !hit && n.j < n.Layers[n.layer].Neurons; n.j++ {
					hit = corner.at(n)
				}
			}
			if hit || total > totals[i] {
				into[corner.name]++
			}
			totals[i] = total
		}
	}
	count(from, corners{})
	return func(t *replica, _ bool) bool {
		count(t.Network(), c)
		return true
	}
}
