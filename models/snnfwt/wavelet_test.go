package snnfwt

import (
	"encoding/json"
	"math"
	"os"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func TestExactTransformMatchesPyWavelets(t *testing.T) {
	var golden struct {
		Cases []struct {
			Rows, Cols int
			Wavelet    string
			Image      [][]float64
			Levels     []struct{ CA, CH, CV, CD [][]float64 }
		}
	}
	data, err := os.ReadFile("testdata/pywt_golden.json")
	must(t, err)
	must(t, json.Unmarshal(data, &golden))
	worst, compared := 0.0, 0
	for _, c := range golden.Cases {
		f := wavelet(slices.Index(waveletNames, c.Wavelet)).filters().orthonormal()
		levels := f.transform(plane{c.Rows, c.Cols, slices.Concat(c.Image...)}, len(c.Levels))
		for l, want := range c.Levels {
			for b, rows := range [][][]float64{want.CA, want.CH, want.CV, want.CD} {
				got := levels[l][b]
				if got.h != len(rows) || got.w != len(rows[0]) {
					t.Fatalf("%s %s is %dx%d, want %dx%d", c.Wavelet, bandName(l+1, band(b)), got.h, got.w, len(rows), len(rows[0]))
				}
				for i, value := range slices.Concat(rows...) {
					worst = max(worst, math.Abs(got.at[i]-value))
					compared = compared + 1
				}
			}
		}
	}
	t.Logf("%d coefficients, at most %.1e apart", compared, worst)
	if compared == 0 || !(worst <= 1e-8) {
		t.Error("want them within 1e-8")
	}
}

func TestInverseUndoesTheTransform(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m := build(t, speckled(t, rapid.IntRange(1, 20).Draw(t, "h"), rapid.IntRange(1, 20).Draw(t, "w")), drawShape(t))
		var rebuilt plane
		for l, exact := range slices.Backward(m.scene.exact) {
			if rebuilt.at != nil {
				exact[cA] = rebuilt
			}
			source := m.net.levels[l].source
			rebuilt = newPlane(source.h, source.w)
			read := func(b band, y int, into []float64) { copy(into, exact[b].row(y)) }
			newInverter(m.scene.filters, exact[cA].w).invert(source.h, source.w, read, rebuilt.interleave)
		}
		for i, grey := range m.scene.image.at {
			if got := rebuilt.at[i]; !(math.Abs(got-grey) < 1e-9) {
				t.Fatalf("pixel %d is %v, want %v", i, got, grey)
			}
		}
	})
}

func TestSeriesAgreeWithTheLibrary(t *testing.T) {
	for x := 0.0; x <= 1; x += 1.0 / 64 {
		if got, want := decay(x), math.Exp(-x); math.Abs(got-want) > 1e-15 {
			t.Errorf("decay(%v) = %v, want %v", x, got, want)
		}
	}
	for x := 1e-6; x < 1e12; x *= 1.7 {
		if got, want := ln(x), math.Log(x); math.Abs(got-want) > 1e-14 {
			t.Errorf("ln(%v) = %v, want %v", x, got, want)
		}
	}
}
