package surveybench

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"math"
	"math/rand/v2"
)

// classTable has 16 noisy features and 4 classes.
func classTable(rows int) []byte {
	random, out := rand.New(rand.NewPCG(1, 1)), []byte{}
	for column := range 16 {
		out = fmt.Appendf(out, "f%d,", column)
	}
	out = append(out, "class\n"...)
	for range rows {
		class := random.IntN(4)
		for column := range 16 {
			out = fmt.Appendf(out, "%.3f,", float64(class>>(column%2)&1)+random.NormFloat64())
		}
		out = fmt.Appendf(out, "c%d\n", class)
	}
	return out
}

// synapseTable is a facilitating synapse's answer to white noise.
func synapseTable(rows int) []byte {
	random := rand.New(rand.NewPCG(2, 2))
	out := []byte("x,y\n")
	s := 0.0
	for range rows {
		x := random.NormFloat64()
		s = 0.9*s + 0.1*x
		out = fmt.Appendf(out, "%.5f,%.5f\n", x, (0.5+2*s)*x+0.1*random.NormFloat64())
	}
	return out
}

// patternTable has random pairs for the Leabra associator.
func patternTable(rows int) []byte {
	random, out := rand.New(rand.NewPCG(3, 3)), []byte("Name")
	for i := range 50 {
		out = fmt.Appendf(out, "\t%s%d", []string{"Input", "Output"}[i/25], i%25)
	}
	for row := range rows {
		out = fmt.Appendf(out, "\np%d", row)
		for _, rank := range append(random.Perm(25), random.Perm(25)...) {
			out = append(out, '\t', "10"[min(rank/6, 1)])
		}
	}
	return out
}

// ripples is a square PNG of about that many pixels.
func ripples(pixels int) []byte {
	side := int(math.Sqrt(float64(pixels)))
	random := rand.New(rand.NewPCG(4, 4))
	picture := image.NewGray(image.Rect(0, 0, side, side))
	for i := range picture.Pix {
		picture.Pix[i] = uint8(120 + 100*math.Sin(math.Hypot(float64(i%side), float64(i/side))/7) + 20*random.Float64())
	}
	var out bytes.Buffer
	_ = png.Encode(&out, picture) // a buffer takes every write
	return out.Bytes()
}
