package snnfwt

import (
	"math"
	"slices"

	"github.com/synaptick/synaptick/sim"
)

// bounds is the range of a variable. Within these ranges no tick can overflow or make a NaN.
type bounds struct{ low, high float32 }

var (
	voltageBounds = bounds{-1e12, 1000}
	traceBounds   = bounds{0, 1e4}
	currentBounds = bounds{0, 1e4}
	weightBounds  = bounds{0, 100}
)

func (b bounds) exclude(value float32) bool { return !(value >= b.low && value <= b.high) }

// State lists each array's variables row by row, without the padding of the kernels' layout.
func (m *Model) State(c *sim.Codec) {
	n := &m.net
	sim.Bounded(c, "tick", &m.now, 0, math.MaxInt64/2)
	sim.Bounded(c, "age", &n.age, 0, min(m.now, maxMs/dt))
	reals := func(a *array, name string, values []float32, b bounds) {
		code(c, a, name, values)
		for y := 0; c.Reading() && y < a.h; y++ {
			if slices.ContainsFunc(rowOf(a, values, y), b.exclude) {
				c.Require(false, a.signal(name)+" is out of range")
			}
		}
	}
	for _, a := range n.arrays {
		reals(a, "v", n.v, voltageBounds)
		reals(a, "x", n.x, traceBounds)
		code(c, a, "count", n.count)
		n.codeSpikes(c, a)
		if a.step == 0 {
			reals(a, "J", n.current, currentBounds)
			continue
		}
		q := n.q[a.index][:len(a.synapses)]
		sim.Array(c, a.signal("q"), q)
		c.Require(!slices.ContainsFunc(q, weightBounds.exclude), a.signal("q")+" is out of range")
	}
	if c.Reading() {
		n.tune(m.physiology, m.scene.image)
		m.version++
	}
}

// code names one array's part of a variable.
func code[T sim.Storable](c *sim.Codec, a *array, name string, values []T) {
	sim.Rows(c, a.signal(name), a.h, a.w, func(y int) []T { return rowOf(a, values, y) })
}

// codeSpikes names an array's spikes as bits, lowest first, with each row starting a new byte.
func (n *network) codeSpikes(c *sim.Codec, a *array) {
	perRow := (a.w + 7) / 8
	packed := make([]uint8, a.h*perRow)
	for y := range a.h {
		words := n.spike[a.slot(y, 0)/lanes:]
		for i := range perRow {
			packed[y*perRow+i] = uint8(words[i/2] >> (i % 2 * 8))
		}
		packed[(y+1)*perRow-1] &= 0xff >> (perRow*8 - a.w)
	}
	sim.Array(c, a.signal("spike"), packed)
	if !c.Reading() {
		return
	}
	clear(n.spike[a.first/lanes : a.slot(a.h, 0)/lanes])
	for y := range a.h {
		words := n.spike[a.slot(y, 0)/lanes:]
		for i, spikes := range packed[y*perRow:][:perRow] {
			words[i/2] |= uint16(spikes) << (i % 2 * 8)
		}
	}
}
