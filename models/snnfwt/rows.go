package snnfwt

// readoutLanes is how many values the kernels that read results take at once.
const readoutLanes = 8

// mergeGo is one step of the inverse transform. Each value takes pairs from low and high, a step apart, under pairs of taps.
func mergeGo(out, low, high []float64, step int, taps []float64) {
	clear(out)
	for o := range len(taps) / 2 {
		low, high := low[o*step:][:len(out)], high[o*step:][:len(out)]
		for i := range out {
			out[i] += float64(low[i]*taps[2*o]) + float64(high[i]*taps[2*o+1])
		}
	}
}

// laneSums is one sum, in parts that do not wait for each other.
type laneSums [readoutLanes]float64

func (s *laneSums) total() (sum float64) {
	for _, part := range s {
		sum += part
	}
	return sum
}

// addDistances adds the squared differences between a row and the start of another.
func (s *laneSums) addDistances(a, b []float64) {
	whole := len(a) &^ (readoutLanes - 1)
	if whole > 0 {
		addSquaredDistances(s, a[:whole], b)
	}
	addSquaredDistancesGo(s, a[whole:], b[whole:])
}

func addSquaredDistancesGo(sums *laneSums, a, b []float64) {
	for i := range a {
		d := a[i] - b[i]
		sums[i%readoutLanes] += float64(d * d)
	}
}

// decodeRow reads a row of a band's coefficients from its counts.
func (n *network) decodeRow(row []float64, from pair, y int, d decoder) {
	whole := len(row) &^ (readoutLanes - 1)
	on := rowOf(from.on, n.count, y)
	off := on
	if from.off != nil {
		off = rowOf(from.off, n.count, y)
	}
	decodeCounts(row[:whole], on, off, from.offMask(), d)
	decodeCountsGo(row[whole:], on[whole:], off[whole:], from.offMask(), d)
}

// offMask is 0 for a band that has no OFF neurons, and else all ones.
func (p pair) offMask() uint32 {
	if p.off == nil {
		return 0
	}
	return ^uint32(0)
}

func decodeCountsGo(row []float64, on, off []uint32, offMask uint32, d decoder) {
	for i := range row {
		row[i] = d.coefficient(int64(on[i]) - int64(off[i]&offMask))
	}
}
