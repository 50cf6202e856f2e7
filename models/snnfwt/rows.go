package snnfwt

// readoutLanes is how many values the kernels that read results take at once.
const readoutLanes = 8

// addPairGo adds a·weightA + b·weightB to each sum.
func addPairGo(sums, a, b []float64, weightA, weightB float64) {
	for i := range sums {
		sums[i] += float64(a[i]*weightA) + float64(b[i]*weightB)
	}
}

// decodeRow reads a row of a band's coefficients from its counts.
func (n *network) decodeRow(row []float64, from pair, y int, d decoder) {
	whole := len(row) &^ (readoutLanes - 1)
	on := rowOf(from.on, n.count, y)
	off, offMask := on, uint32(0)
	if from.off != nil {
		off, offMask = rowOf(from.off, n.count, y), ^uint32(0)
	}
	decodeCounts(row[:whole], on, off, offMask, d)
	decodeCountsGo(row[whole:], on[whole:], off[whole:], offMask, d)
}

// decodeCountsGo takes an offMask of 0 for a band that has no OFF neurons.
func decodeCountsGo(row []float64, on, off []uint32, offMask uint32, d decoder) {
	for i := range row {
		row[i] = d.coefficient(int64(on[i]) - int64(off[i]&offMask))
	}
}
