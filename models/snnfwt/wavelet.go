package snnfwt

import "math"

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

func newPlane(h, w int) plane { return plane{h, w, make([]float64, h*w)} }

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
		low := f.halveAndTurn(image, f.lo)
		high := f.halveAndTurn(image, f.hi)
		out[l] = bands{f.halveAndTurn(low, f.lo), f.halveAndTurn(low, f.hi), f.halveAndTurn(high, f.lo), f.halveAndTurn(high, f.hi)}
		image = out[l][cA]
	}
	return out
}

// halveAndTurn filters each row, keeps the odd columns and transposes, so that a second call does the columns.
func (f filters) halveAndTurn(p plane, taps []float64) plane {
	out := newPlane(f.halved(p.w), p.h)
	for y := range p.h {
		row := p.row(y)
		for o := range out.h {
			sum := 0.0
			for j, tap := range taps {
				sum += float64(tap * row[mirror(2*o+1-j, p.w)])
			}
			out.at[o*out.w+y] = sum
		}
	}
	return out
}

// invertRow writes row y of the plane that has these bands, columns first and then along the row:
// out[i] = Σ low[o]·lo[2o+1-i] + high[o]·hi[2o+1-i]. The filters are orthonormal; scratch holds two rows of a band.
func (f filters) invertRow(out []float64, y int, b *bands, scratch []float64) {
	w := b[cA].w
	low, high := scratch[:w], scratch[w:][:w]
	clear(scratch[:2*w])
	for j, o := 1-y%2, y/2; j < len(f.lo); j, o = j+2, o+1 {
		lo, hi := f.lo[j], f.hi[j]
		a := b[cA].row(o)[:w]
		h := b[cH].row(o)[:w]
		v := b[cV].row(o)[:w]
		d := b[cD].row(o)[:w]
		for x := range low {
			low[x] += float64(a[x]*lo) + float64(h[x]*hi)
			high[x] += float64(v[x]*lo) + float64(d[x]*hi)
		}
	}
	clear(out)
	pairs := len(out) / 2
	for j := 0; j < len(f.lo); j += 2 {
		loEven := f.lo[j+1]
		hiEven := f.hi[j+1]
		loOdd := f.lo[j]
		hiOdd := f.hi[j]
		low, high := low[j/2:], high[j/2:]
		for o, l := range low[:pairs] {
			h, pair := high[o], out[2*o:2*o+2]
			pair[0] += float64(l*loEven) + float64(h*hiEven)
			pair[1] += float64(l*loOdd) + float64(h*hiOdd)
		}
		if len(out)%2 == 1 {
			out[2*pairs] += float64(low[pairs]*loEven) + float64(high[pairs]*hiEven)
		}
	}
}
