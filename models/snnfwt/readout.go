package snnfwt

import "math"

// cached is a value that is derived from the state when it is first asked for. Its buffers outlive it.
type cached[T any] struct {
	value   T
	version int64
}

// get returns the value, having called derive on it if the state has changed. Versions start from 1.
func (c *cached[T]) get(version int64, derive func(*T)) *T {
	if c.version != version {
		derive(&c.value)
		c.version = version
	}
	return &c.value
}

// readout is what has been derived from the spike counts. It is no part of the state, and each copy has its own.
type readout struct {
	bands     cached[[]bands]
	rebuilt   [maxLevels]cached[plane]
	loss      cached[float64]
	fits      cached[[][bandCount]fit]
	mosaic    cached[plane]
	saturated cached[int]
	bits      cached[float64]
	verdict   cached[verdict]

	inverters [maxLevels]*inverter
}

// decoder turns one band's spike counts into coefficients. Its gains follow from the wiring, and none is fitted:
// each level of lo halves PyWavelets' values, and each pass through hi doubles them.
type decoder struct{ perSpike, offset float64 }

func newDecoder(p physiology, level int, b band, ms float64) decoder {
	perHz := float64(int(1)<<level) / (p.gain * b.boost())
	d := decoder{perSpike: perHz * 1000}
	if b == cA {
		d.offset = float64(perHz * p.base)
	}
	return d.over(ms)
}

// over turns the decoder for one ms of spikes into that for some.
func (d decoder) over(ms float64) decoder {
	d.perSpike /= ms
	if ms == 0 {
		d.perSpike = math.NaN()
	}
	return d
}

func (b band) boost() float64 { return [...]float64{cA: 1, cH: 2, cV: 2, cD: 4}[b] }

func (d decoder) coefficient(spikes int64) float64 {
	return float64(float64(spikes)*d.perSpike) - d.offset
}

// decode reads every band from the spike counts alone. They are NaN until the network has settled.
func (n *network) decode(p physiology, into *[]bands) {
	if *into == nil {
		*into = make([]bands, len(n.levels))
	}
	for l, lev := range n.levels {
		for b, from := range lev.bands {
			out := &(*into)[l][b]
			d := newDecoder(p, l+1, band(b), n.counted())
			if out.at == nil {
				*out = newPlane(from.on.h, from.on.w)
			}
			for y := range out.h {
				n.decodeRow(out.row(y), from, y, d)
			}
		}
	}
}

func (m *Model) decoded() []bands {
	return *m.read.bands.get(m.version, func(into *[]bands) { m.net.decode(m.physiology, into) })
}

func (m *Model) saturated() float64 {
	return float64(*m.read.saturated.get(m.version, func(count *int) { *count = m.net.saturated() }))
}

func (m *Model) settled() bool { return m.net.counted() > 0 }

// fit compares a decoded band with the exact one. Correlation and slope are NaN where a band is constant.
type fit struct {
	correlation float64
	slope       float64 // of decoded against exact, which shows a wrong gain where the correlation would not
	silent      float64 // the share of coefficients that are exactly 0
}

// compare goes twice through the rows of a band, which read decodes.
func compare(read func(y int) []float64, exact plane) fit {
	n := float64(len(exact.at))
	var meanD, meanE float64
	zeros := 0
	for y := range exact.h {
		truth := exact.row(y)
		for x, d := range read(y) {
			meanD, meanE = meanD+d, meanE+truth[x]
			if d == 0 {
				zeros++
			}
		}
	}
	if math.IsNaN(meanD) {
		return fit{meanD, meanD, meanD}
	}
	var dd, de, ee float64
	meanD, meanE = meanD/n, meanE/n
	for y := range exact.h {
		truth := exact.row(y)
		for x, d := range read(y) {
			d, e := d-meanD, truth[x]-meanE
			dd = dd + float64(d*d)
			de = de + float64(d*e)
			ee = ee + float64(e*e)
		}
	}
	const rounding = 1e-18 // the variance that rounding leaves in a constant band
	f := fit{math.NaN(), math.NaN(), float64(zeros) / n}
	if ee > rounding*n {
		f.slope = de / ee
		if dd > rounding*n {
			f.correlation = de / math.Sqrt(dd*ee)
		}
	}
	return f
}

func (m *Model) fits() [][bandCount]fit {
	return *m.read.fits.get(m.version, func(fits *[][bandCount]fit) {
		*fits = (*fits)[:0]
		for l, lev := range m.net.levels {
			var level [bandCount]fit
			row := make([]float64, lev.bands[cA].on.w)
			for b, from := range lev.bands {
				d := newDecoder(m.physiology, l+1, band(b), m.net.counted())
				level[b] = compare(func(y int) []float64 {
					m.net.decodeRow(row, from, y, d)
					return row
				}, m.scene.exact[l][b])
			}
			*fits = append(*fits, level)
		}
	})
}
