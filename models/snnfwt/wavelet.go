package snnfwt

import (
	"math"

	"github.com/synaptick/synaptick/internal/bulk"
)

type wavelet int

const (
	haar wavelet = iota
	db2
)

var waveletNames = []string{"haar", "db2"}

// maxTaps is the length of the longest filter.
const maxTaps = 4

// filters are the network's taps: lo is PyWavelets' dec_lo/√2, and hi is its dec_hi·√2.
// lo sums to 1, so rates stay level at any depth. hi has a gain of 2, which halves the counting error of details.
type filters struct{ lo, hi []float64 }

func (w wavelet) filters() filters {
	if w == haar {
		return filters{[]float64{0.5, 0.5}, []float64{-1, 1}}
	}
	r := math.Sqrt(3)
	return filters{
		[]float64{(1 - r) / 8, (3 - r) / 8, (3 + r) / 8, (1 + r) / 8},
		[]float64{(-1 - r) / 4, (3 + r) / 4, (r - 3) / 4, (1 - r) / 4},
	}
}

// orthonormal returns PyWavelets' dec_lo and dec_hi.
func (f filters) orthonormal() filters {
	return filters{scaled(f.lo, math.Sqrt2), scaled(f.hi, 1/math.Sqrt2)}
}

func scaled(taps []float64, by float64) []float64 {
	out := make([]float64, len(taps))
	for j, tap := range taps {
		out[j] = tap * by
	}
	return out
}

// halved returns the length of a band whose source has length n.
func (f filters) halved(n int) int { return (n + len(f.lo) - 1) / 2 }

// mirror reflects an index into 0..n-1 as PyWavelets' symmetric mode does: ... 1 0 | 0 1 ...
func mirror(i, n int) int {
	for i < 0 || i >= n {
		if i < 0 {
			i = -1 - i
		} else {
			i = 2*n - 1 - i
		}
	}
	return i
}

// plane is an image or a band, row by row.
type plane struct {
	h, w int
	at   []float64
}

func newPlane(h, w int) plane { return plane{h, w, bulk.Make[float64](h * w)} }

func (p plane) row(y int) []float64 { return p.at[y*p.w:][:p.w] }

// band is one of a level's four sets of coefficients.
type band int

const (
	cA band = iota // the approximation
	cH             // horizontal edges
	cV             // vertical edges
	cD             // diagonal detail
	bandCount
)

func (b band) String() string { return [...]string{"cA", "cH", "cV", "cD"}[b] }

type bands [bandCount]plane

// transform returns the exact bands of each level, finest first. The filters are orthonormal.
func (f filters) transform(image plane, levels int) []bands {
	out := make([]bands, levels)
	for l := range out {
		out[l] = f.split(image)
		image = out[l][cA]
	}
	return out
}

// split returns one level's bands. It filters along the rows and then down the columns, and keeps the odd ones.
func (f filters) split(source plane) (out bands) {
	for b := range out {
		out[b] = newPlane(f.halved(source.h), f.halved(source.w))
	}
	margin := len(f.lo) - 1
	line := make([]float64, source.w+2*margin)
	low, high := make([]float64, out[cA].w), make([]float64, out[cA].w)
	for y := range out[cA].h {
		for j := range f.lo {
			extend(line, source.row(mirror(2*y+1-j, source.h)))
			f.halve(low, high, line)
			f.addTap(out[cA].row(y), out[cH].row(y), low, j)
			f.addTap(out[cV].row(y), out[cD].row(y), high, j)
		}
	}
	return out
}

// extend puts a row in the middle of a longer line, and mirrors it on both sides.
func extend(line, row []float64) {
	margin := (len(line) - len(row)) / 2
	copy(line[margin:], row)
	for m := range margin {
		line[margin-1-m] = row[mirror(-1-m, len(row))]
		line[margin+len(row)+m] = row[mirror(len(row)+m, len(row))]
	}
}

// halve filters an extended row at its odd columns.
func (f filters) halve(low, high, line []float64) {
	clear(low)
	clear(high)
	for j := range f.lo {
		lo, hi := f.lo[j], f.hi[j]
		values := line[len(f.lo)-j:]
		for o := range low {
			low[o] += float64(lo * values[2*o])
			high[o] += float64(hi * values[2*o])
		}
	}
}

// addTap adds what tap j of each filter makes of a row.
func (f filters) addTap(low, high, row []float64, j int) {
	lo, hi := f.lo[j], f.hi[j]
	for x, value := range row {
		low[x] += float64(lo * value)
		high[x] += float64(hi * value)
	}
}
