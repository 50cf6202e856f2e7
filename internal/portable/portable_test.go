package portable

import (
	"encoding/binary"
	"hash/crc32"
	"math"
	"math/rand/v2"
	"testing"
)

var functions = []struct {
	name        string
	ours, maths func(float64) float64
	low, high   float64
	bits        uint32 // the CRC of package math's results on an x86-64 with FMA, in Go 1.26
}{
	{"Exp", Exp, math.Exp, -750, 709, 0x847ed9fb},
	{"Exp near 0", Exp, math.Exp, -2, 2, 0xfa5bd79d},
	{"Tanh", Tanh, math.Tanh, -50, 50, 0xee8369b3},
	{"Tanh near 0", Tanh, math.Tanh, -1, 1, 0x24f6080d},
	{"Log", Log, math.Log, 0, 1e9, 0x22a741ed},
	{"Log near 1", Log, math.Log, 0, 3, 0xc03e09ee},
	{"Sin", Sin, math.Sin, -100, 100, 0x625f39b4},
	{"Cos", Cos, math.Cos, -100, 100, 0x18dc0986},
}

func TestBackendsGiveTheBitsThatSavedRunsHave(t *testing.T) {
	for _, f := range functions {
		random := rand.NewPCG(1, 2)
		var results []byte
		for range 50_000 {
			x := math.FMA(f.high-f.low, float64(random.Uint64()>>11)/(1<<53), f.low)
			got, want := f.ours(x), f.maths(x)
			if !(math.Abs(got-want) <= 1e-15*math.Abs(want)+1e-320) {
				t.Fatalf("%s: %v gives %v, and not %v", f.name, x, got, want)
			}
			results = binary.LittleEndian.AppendUint64(results, math.Float64bits(got))
		}
		if sum := crc32.ChecksumIEEE(results); sum != f.bits {
			t.Errorf("%s: the CRC is %#08x", f.name, sum)
		}
	}
}

func TestSpecialValues(t *testing.T) {
	for _, f := range functions[:6] { // Sin and Cos take only finite angles
		for _, x := range []float64{0, math.Copysign(0, -1), math.Inf(1), math.Inf(-1), math.NaN(), -1e5, 1e5, 1e-300} {
			got, want := f.ours(x), f.maths(x)
			same := math.Float64bits(got) == math.Float64bits(want)
			if !(same || math.Abs(got/want-1) < 1e-15 || math.IsNaN(got) && math.IsNaN(want)) {
				t.Errorf("%s: %v gives %v, and not %v", f.name, x, got, want)
			}
		}
	}
}
