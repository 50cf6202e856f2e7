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
		{6, 200, "", cutting{128, 4, 4}},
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

func TestBackendsFollowAlike(t *testing.T) {
	simdtest.Each(t, func(t *testing.T) {
		checkSpans(t, build(t, speckled(t, 3, 19), "gain=12 settle=1").runTo(2), 6)
	})
}

func TestBackendsSeeSaturation(t *testing.T) {
	simdtest.Each(t, func(t *testing.T) {
		for _, pushed := range []string{"", "in.v[0,0]", "l1.Eon.v[4,19]", "l1.Doff.v[2,9]"} {
			m := build(t, speckled(t, 5, 19), "gain=1").runTo(5)
			if pushed != "" {
				must(t, m.find(t, pushed).Set(0, -58))
			}
			stop := m.followSaturation(0, 1)
			m.runTo(15)
			if span := stop()(0); (span.High > 0) != (pushed != "") {
				t.Errorf("with %q pushed over the threshold, saturated has the span %+v", pushed, span)
			}
		}
	})
}

// The values are those of the first release.
func TestBackendsStartAndScoreAlike(t *testing.T) {
	simdtest.Each(t, func(t *testing.T) {
		for settings, want := range map[string]string{
			"levels=2":                           "ee6f8e76 24278.795447738856 -0.21610609882735365",
			"wavelet=db2 theta=0.7 e_rest=-57.3": "0a321e94 15682.760015783831 0.22953251744544703",
		} {
			m := build(t, speckled(t, 7, 53), "settle=1 "+settings).runTo(8)
			if got := fmt.Sprint(sim.Checksum(m), " ", m.loss(), m.metric(t, "correlation")); got != want {
				t.Errorf("%q gives %q, want %q", settings, got, want)
			}
		}
	})
}

func TestBackendsDecodeAnyCounts(t *testing.T) {
	on := []uint32{0, 1, 7, math.MaxInt32, 1 << 31, math.MaxUint32, 0, 9}
	off := []uint32{0, 5, 7, 1 << 31, 3, 0, math.MaxUint32, 2}
	simdtest.Each(t, func(t *testing.T) {
		row := slices.Repeat([]float64{-7}, len(on)+2)
		decodeCounts(row[1:len(on)+1], on, off, math.MaxUint32, decoder{perSpike: 2, offset: 1})
		if want := []float64{-7, -1, -9, -1, -3, 1<<32 - 7, 1<<33 - 3, 1 - 1<<33, 13, -7}; !slices.Equal(row, want) {
			t.Errorf("got %v, want %v", row, want)
		}
	})
}
