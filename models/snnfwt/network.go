package snnfwt

import (
	"math"
	"slices"

	"github.com/synaptick/synaptick/internal/bulk"
	"github.com/synaptick/synaptick/internal/splitmix"
)

// weights are the conductances of one array's synapses.
type weights = [maxSynapses]float32

// paddingVoltage is a NaN, so that the slots between two rows never fire.
var paddingVoltage = float32(math.NaN())

// cells holds the variables of every neuron, indexed by slot. The kernels work on nothing else.
type cells struct {
	k       constants
	v       []float32
	x       []float32 // the trace of the neuron's own spikes; all synapses decay alike, so receivers share it
	count   []uint32
	spike   []uint16  // a bit for each slot
	current []float32 // receptors only
	drive   []float32 // receptors only; replaced whole and never written, so copies share it
}

// network is the neurons that look at one image.
type network struct {
	*wiring
	cells
	q     []weights // for each array
	age   int64     // ticks since the neurons were last started
	clear int64     // the age at which the counters are cleared
	seed  uint64

	plan *plan
	crew *crew // this copy's own, made when it first runs
	followers
}

// followers is what breakpoints ask of the ticks. A copy has none.
type followers struct {
	gauges                         []*gauge
	afterRound                     []func(ticks int)
	seeksSaturation, sawSaturation bool
}

// networkBytes returns the memory that a network takes.
func networkBytes(w *wiring) float64 {
	return float64(w.slots)*(3*4+1.0/8) + float64(w.receptorSlots())*2*4
}

func (w *wiring) receptorSlots() int { return w.receptors().slot(w.receptors().h, 0) }

func newNetwork(w *wiring, p *plan, seed uint64) network {
	return network{wiring: w, plan: p, seed: seed, q: make([]weights, len(w.arrays)), cells: cells{
		v: bulk.Make[float32](w.slots), x: bulk.Make[float32](w.slots), count: bulk.Make[uint32](w.slots),
		spike: bulk.Make[uint16](w.slots / lanes), current: bulk.Make[float32](w.receptorSlots()),
	}}
}

func (n *network) clone() network {
	c := *n
	c.v = bulk.Clone(n.v)
	c.x = bulk.Clone(n.x)
	c.count = bulk.Clone(n.count)
	c.spike = bulk.Clone(n.spike)
	c.current = bulk.Clone(n.current)
	c.q = slices.Clone(n.q)
	c.crew = nil
	c.followers = followers{}
	return c
}

// tune derives the values that follow from the physiology and the image, and are no part of the state.
func (n *network) tune(p physiology, image plane) {
	n.k = p.constants()
	n.clear = int64(float64(p.settle*len(n.levels)) / dt)
	n.drive = bulk.Make[float32](len(n.current))
	perGrey := p.drivePerGrey()
	for y := range image.h {
		drive := n.drive[n.receptors().slot(y, 0):]
		for x, grey := range image.row(y) {
			drive[x] = float32(grey * perGrey)
		}
	}
}

// restart puts every neuron and weight back to its starting value under this physiology.
func (n *network) restart(p physiology, image plane) {
	n.age = 0
	clear(n.x)
	clear(n.count)
	clear(n.spike)
	clear(n.current)
	n.tune(p, image)
	for _, a := range n.arrays {
		for s, syn := range a.synapses {
			n.q[a.index][s] = p.weight(syn.tap)
		}
		for y := range a.h {
			row := n.v[a.slot(y, 0):][:a.stride]
			startVoltages(row, n.phaseKey(neuron{a, y, 0}), p.rest, p.theta)
			for x := a.w; x < a.stride; x++ {
				row[x] = paddingVoltage
			}
		}
	}
}

func (n *network) phaseKey(c neuron) uint32 {
	return uint32(c.firstID+c.y*c.w+c.x) + uint32(n.seed^n.seed>>32)*0x9e3779b9
}

// phase returns how far a neuron starts on its way from rest to the threshold, from 0 up to 1.
// Neurons that started level would fire in lockstep over flat ground.
func phase(key uint32) float64 { return float64(scramble(key)>>8) / (1 << 24) }

func startVoltage(rest, theta, phase float64) float32 { return float32(rest + float64(theta*phase)) }

// startVoltagesGo draws the first neuron's phase from key, the next one's from key+1, and so on.
func startVoltagesGo(row []float32, key uint32, rest, theta float64) {
	for i := range row {
		row[i] = startVoltage(rest, theta, phase(key+uint32(i)))
	}
}

// noiseKey returns what the tick at this age adds to a receptor's number to draw its jitter.
// No generator is carried along, so neither the order of the neurons nor the threads matter.
func (n *network) noiseKey(age int64) uint32 {
	stream := splitmix.Source{State: n.seed}
	stream.State = stream.Uint64() + uint64(age)
	return uint32(stream.Uint64())
}

// run advances the network by a number of ticks.
func (n *network) run(ticks int64) {
	if settling := n.clear - n.age; settling >= 0 && settling < ticks {
		n.sweep(settling)
		clear(n.count)
		ticks -= settling
	}
	n.sweep(ticks)
}

// counted returns the ms for which spikes have been counted, which is 0 until the network has settled.
func (n *network) counted() float64 { return n.countedAfter(0) }

func (n *network) countedAfter(ticks int) float64 {
	return float64(max(n.age+int64(ticks)-n.clear, 0)) * dt
}

func (c *cells) spiked(slot int) uint8 { return uint8(c.spike[slot/lanes] >> (slot % lanes) & 1) }

// conductance returns what synapse s passes to a neuron in the next tick.
func (n *network) conductance(c neuron, s int) float32 {
	return float32(n.q[c.index][s] * n.x[c.sender(s).at()])
}

// conductances returns the excitatory and the inhibitory sum that a neuron will feel in the next tick.
func (n *network) conductances(c neuron) (ge, gi float32) {
	return n.sumOfConductances(c, 0, c.excitatory), n.sumOfConductances(c, c.excitatory, len(c.synapses))
}

func (n *network) sumOfConductances(c neuron, first, end int) (sum float32) {
	for s := first; s < end; s++ {
		sum += n.conductance(c, s)
	}
	return sum
}

// saturated counts the neurons that the last tick left at the threshold: they had charge for a second spike, and lost it.
func (n *network) saturated() (count int) {
	for _, a := range n.arrays {
		for y := range a.h {
			for x, v := range rowOf(a, n.v, y) {
				if v >= n.k.vth {
					count += int(n.spiked(a.slot(y, x)))
				}
			}
		}
	}
	return count
}
