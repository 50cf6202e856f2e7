package snnfwt

import "math"

// lossFloor keeps the PSNR finite when a reconstruction is exact, as that of a single pixel can be.
const lossFloor = 1e-6

// inverter is the ordinary inverse transform, a row at a time. Its filters are orthonormal.
type inverter struct {
	filters
	taps        [2][]float64 // of the even places and of the odd ones: lo and hi by turns
	near        bands        // the rows of each band that reach two rows of the result
	low, high   []float64    // once the columns are done
	evens, odds []float64    // a row of the result
}

func newInverter(f filters, bandWidth int) *inverter {
	width := (bandWidth + readoutLanes - 1) / readoutLanes * readoutLanes
	row := func() []float64 { return make([]float64, width, width+f.reach()) } // which may be read a little further on
	inv := &inverter{filters: f, low: row(), high: row(), evens: row(), odds: row()}
	for b := range inv.near {
		inv.near[b] = newPlane(f.reach(), width)
	}
	for parity := range inv.taps {
		for j := 1 - parity; j < len(f.lo); j += 2 {
			inv.taps[parity] = append(inv.taps[parity], f.lo[j], f.hi[j])
		}
	}
	return inv
}

// reach returns how many coefficients of a band reach one place, in each direction.
func (f filters) reach() int { return len(f.lo) / 2 }

// inverseWeight returns the product of a band's taps down the columns and along the rows.
func (f filters) inverseWeight(b band, down, across int) float64 {
	taps := [...][]float64{f.lo, f.hi}
	return taps[b%2][down] * taps[b/2][across]
}

// invert calls visit for each row of a level's source, with its even and odd columns. read gives a row of a band.
func (inv *inverter) invert(h, w int, read func(b band, y int, into []float64), visit func(y int, evens, odds []float64)) {
	last, width := inv.reach()-1, inv.halved(w)
	for o := range inv.halved(h) {
		for b := range bandCount {
			near := &inv.near[b]
			copy(near.at, near.at[near.w:])
			read(b, o, near.row(last)[:width])
		}
		for y := 2 * (o - last); y >= 0 && y < min(2*(o-last+1), h); y++ {
			inv.invertRow(y % 2)
			visit(y, inv.evens[:(w+1)/2], inv.odds[:w/2])
		}
	}
}

// invertRow works out the even or the odd row from near, columns first and then along the row:
// out[i] = Σ low[o]·lo[2o+1-i] + high[o]·hi[2o+1-i].
func (inv *inverter) invertRow(parity int) {
	near := &inv.near
	merge(inv.low, near[cA].at, near[cH].at, len(inv.low), inv.taps[parity])
	merge(inv.high, near[cV].at, near[cD].at, len(inv.high), inv.taps[parity])
	merge(inv.evens, inv.low, inv.high, 1, inv.taps[0])
	merge(inv.odds, inv.low, inv.high, 1, inv.taps[1])
}

// interleave writes a row from its even and odd columns.
func (p plane) interleave(y int, evens, odds []float64) {
	row := p.row(y)
	for o, odd := range odds {
		row[2*o], row[2*o+1] = evens[o], odd
	}
	if len(evens) > len(odds) {
		row[len(row)-1] = evens[len(odds)]
	}
}

// invertCounts inverts level l+1 from its spike counts. Only the deepest cA is read from them: the others are rebuilt.
func (m *Model) invertCounts(l int, visit func(y int, evens, odds []float64)) {
	lev := &m.net.levels[l]
	if m.read.inverters[l] == nil {
		m.read.inverters[l] = newInverter(m.scene.filters, lev.bands[cA].on.w)
	}
	var decoders [bandCount]decoder
	for b := range bandCount {
		decoders[b] = newDecoder(m.physiology, l+1, b, m.net.counted())
	}
	read := func(b band, y int, into []float64) {
		if b == cA && l+1 < m.levels {
			copy(into, m.rebuilt(l+1).row(y))
		} else {
			m.net.decodeRow(into, lev.bands[b], y, decoders[b])
		}
	}
	m.read.inverters[l].invert(lev.source.h, lev.source.w, read, visit)
}

// rebuilt returns what the inverse transform makes of the source of level l+1. For l = 0 that is the image.
func (m *Model) rebuilt(l int) plane {
	return *m.read.rebuilt[l].get(m.version, func(out *plane) {
		if source := m.net.levels[l].source; out.at == nil {
			*out = newPlane(source.h, source.w)
		}
		m.invertCounts(l, out.interleave)
	})
}

// loss returns the mean squared error of the reconstruction, which it does not need to keep.
func (m *Model) loss() float64 {
	if !m.settled() {
		return math.NaN()
	}
	return *m.read.loss.get(m.version, func(loss *float64) {
		image := m.scene.image
		var sums [2]float64 // of every second pixel in reading order, so that neither waits for the other
		m.invertCounts(0, func(y int, evens, odds []float64) {
			first := y * image.w % 2
			sums[first], sums[1-first] = addSquaredErrors(sums[first], sums[1-first], evens, odds, image.row(y))
		})
		*loss = max((sums[0]+sums[1])/float64(len(image.at)), lossFloor)
	})
}

func addSquaredErrors(even, odd float64, evens, odds, row []float64) (float64, float64) {
	for o, rebuilt := range odds {
		d, e := evens[o]-row[2*o], rebuilt-row[2*o+1]
		even += float64(d * d)
		odd += float64(e * e)
	}
	if last := len(odds); last < len(evens) {
		d := evens[last] - row[2*last]
		even += float64(d * d)
	}
	return even, odd
}

func psnr(loss float64) float64 { return 10 / math.Ln10 * ln(255*255/loss) }
