package snnfwt

import v "github.com/synaptick/synaptick/tools/vector"

func word(bits int64) v.Vec { return v.Constant(v.U32, bits) }

func laneNumbers() v.Vec { return v.PerLane(v.U32, func(lane int) int64 { return int64(lane) }) }

func scramble(z v.Vec) v.Vec {
	folded := func(z v.Vec, shift int) v.Vec { return z.Xor(z.ShiftRight(shift)) }
	z = folded(z, 16).Mul(word(0x85ebca6b))
	z = folded(z, 13).Mul(word(0xc2b2ae35))
	return folded(z, 16)
}

// jitter returns the centred sum of the four bytes of each scrambled key.
func jitter(keys vectors) vectors {
	z := each(func(i int) v.Vec { return scramble(keys[i]) })
	evenBytes := word(0x00ff00ff)
	pairs := each(func(i int) v.Vec { return z[i].And(evenBytes).Add(z[i].ShiftRight(8).And(evenBytes)) })
	sums := pairs.with(v.Vec.Mul, word(0x00010001)) // in the upper half
	mean := word(510)
	return each(func(i int) v.Vec { return sums[i].ShiftRight(16).Sub(mean).As(v.I32).Float() })
}

func startVoltages() {
	row := v.Param("row").Elements()
	keys := v.Param("key").Splat().Add(laneNumbers()).Var()
	rest, theta := v.Param("rest").Splat(), v.Param("theta").Splat()
	voltage := func(phase v.Vec) v.Vec { return rest.Add(theta.Mul(phase)) }
	v.EachVector(v.F32, v.Param("row").Len(), func(i v.Int) {
		phases := scramble(keys.Vec).ShiftRight(8).As(v.I32).Float().Mul(v.Float32(1.0 / (1 << 24))) // exact in 24 bits
		low, high := phases.Widen()
		row.At(i).Store(v.Narrowed(voltage(low), voltage(high)))
		keys.Set(keys.Add(word(int64(v.Lanes(v.U32)))))
	})
}
