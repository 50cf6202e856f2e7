package core

import (
	"encoding/binary"
	"fmt"
	"hash/fnv"
	"math"

	"github.com/synaptick/synaptick/sim"
)

// Checksum returns the 32-bit FNV-1a of each layer's W, neuron by neuron, and then its θ, as little-endian int32.
func (n *Network) Checksum() uint32 {
	hash := fnv.New32a()
	var word [4]byte
	for layer := range n.layers {
		for _, r := range []Register{W, Theta} {
			for i := range n.settings.Len(layer, r) {
				hash.Write(binary.LittleEndian.AppendUint32(word[:0], uint32(n.Read(layer, r, i))))
			}
		}
	}
	return hash.Sum32()
}

// State writes or reads everything that changes, except the sample that Present gave.
func (n *Network) State(c *sim.Codec) {
	if c.Reading() {
		n.settle()
	}
	sim.Bounded(c, "tick", &n.tick, 0, 1<<60)
	sim.Bounded(c, "sub", &n.sub, 0, n.settings.Substeps()-1)
	sim.Field(c, "first", &n.first)
	if c.Since(2) {
		sim.Field(c, "frozen", &n.frozen)
	}
	for layer := range n.layers {
		for _, r := range Registers() {
			n.layers[layer].collect(r)
			if r == S || r == Margin || r == D {
				registerState[int64](n, c, layer, r)
			} else {
				registerState[int32](n, c, layer, r)
			}
		}
		l, prefix := &n.layers[layer], fmt.Sprintf("l%d.", layer+1)
		sim.Array(c, prefix+"overflows", l.overflows[:])
		sim.Array(c, prefix+"undershoots", l.undershoots[:])
		sim.Bounded(c, prefix+"errors", &l.errors, 0, math.MaxInt64)
		sim.Array(c, prefix+"W_at", l.weightsAt[:l.Neurons])
		sim.Array(c, prefix+"theta_at", l.thetaAt[:l.Neurons])
		for j := range l.Neurons {
			earlier, later := min(l.weightsAt[j], l.thetaAt[j]), max(l.weightsAt[j], l.thetaAt[j])
			c.Require(earlier >= 0 && later <= n.tick+1, "a neuron learned outside the run")
		}
	}
}

func registerState[T int32 | int64](n *Network, c *sim.Codec, layer int, r Register) {
	values := make([]T, n.settings.Len(layer, r))
	for i := range values {
		values[i] = T(n.Read(layer, r, i))
	}
	sim.Array(c, r.Name(layer), values)
	if !c.Reading() {
		return
	}
	low, high := n.settings.Limits(layer, r)
	for i, v := range values {
		if int64(v) < low || int64(v) > high {
			c.Require(false, r.Name(layer)+" does not fit its register")
			return
		}
		n.Write(layer, r, i, int64(v))
	}
}
