package snnfwt

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/synaptick/synaptick/internal/simd/simdtest"
	"github.com/synaptick/synaptick/internal/splitmix"
	"github.com/synaptick/synaptick/sim"
)

// tickOneByOne takes a tick as the equations have it, with no kernel, plan or history. Receivers go before their senders.
func (m *Model) tickOneByOne() {
	n := &m.net
	if n.age == n.clear {
		clear(n.count)
	}
	for _, a := range slices.Backward(n.arrays) {
		for i := range a.h * a.w {
			slot := a.nth(i).at()
			ge, gi := n.conductances(a.nth(i))
			inflow := n.k.inflow(n.v[slot], ge, gi)
			if a.step == 0 {
				inflow = n.k.receptorInflow(n.v[slot], n.current[slot]) + float32(n.k.noise*jitter(n.noiseKey(n.age)+uint32(i)))
				n.current[slot] = n.k.charge(n.current[slot], n.drive[slot])
			}
			s, v := n.k.fire(n.v[slot] + inflow)
			n.v[slot] = v
			n.x[slot] = n.k.trace(n.x[slot], s)
			n.count[slot] += uint32(s)
			n.spike[slot/lanes] = n.spike[slot/lanes]&^(1<<(slot%lanes)) | uint16(s)<<(slot%lanes)
		}
	}
	n.age++
	m.now++
}

// disturb gives every weight a value of its own, and some neurons values that only a user would.
func (m *Model) disturb() {
	random := splitmix.Source{State: 3}
	n := &m.net
	for _, a := range n.arrays {
		for s := range a.synapses {
			n.q[a.index][s] *= 0.5 + float32(random.Uint64()%100)/100
		}
		pick := func() int { return a.nth(int(random.Uint64() % uint64(a.h*a.w))).at() }
		n.v[pick()], n.v[pick()] = voltageBounds.high, voltageBounds.low
		n.x[pick()], n.x[pick()] = 40, float32(math.Copysign(0, -1))
	}
}

func TestBackendsFollowTheEquations(t *testing.T) {
	const ticks = roundTicks + 6 // a short round while it settles, a whole one, and a short one
	for _, c := range []struct {
		h, w     int
		settings string
		cutting  cutting
	}{
		{1, 1, "wavelet=db2 levels=4", cutting{}},
		{3, 2, "levels=3 noise=0.1", cutting{}},
		{21, 17, "wavelet=db2 levels=2 gain=20", cutting{}},
		{6, 200, "", cutting{}},
		{9, 97, "noise=0.3 theta=2", cutting{32, 2, 2}},
		{11, 81, "wavelet=db2 noise=0.1", cutting{32, 4, 4}},
		{18, 129, "levels=2", cutting{64, 2, 4}},
		{13, 193, "wavelet=db2 levels=3", cutting{128, 2, 8}},
	} {
		start := build(t, speckled(t, c.h, c.w), "size=0 settle=1 "+c.settings)
		if c.cutting != (cutting{}) {
			start.net.plan = newPlan(start.net.wiring, c.cutting, 1)
		}
		start.disturb()
		want := start.Clone().(*Model)
		for range ticks {
			want.tickOneByOne()
		}
		t.Run(fmt.Sprintf("%dx%d", c.w, c.h), func(t *testing.T) {
			simdtest.Each(t, func(t *testing.T) {
				m := start.Clone().(*Model)
				m.Advance(sim.End, tick)
				if !sameBits(m.runTo(ticks*dt), want) {
					t.Errorf("%q differs from the equations", c.settings)
				}
			})
		})
	}
}
