package kernel

// Transpose copies a table of any size, so that to[j·toStride + i] = from[i·fromStride + j] for its rows i and columns j.
func Transpose(to []float32, toStride int, from []float32, fromStride, rows, columns int) {
	_, _ = to[(columns-1)*toStride+rows-1], from[(rows-1)*fromStride+columns-1]
	if rows < Lanes || columns < Lanes {
		transposeGo(to, toStride, from, fromStride, rows, columns)
		return
	}
	transpose(to, toStride, from, fromStride, rows, columns)
}

func transposeGo(to []float32, toStride int, from []float32, fromStride, rows, columns int) {
	const band = 16 // rows at a time, which fill a line of the cache in each column
	for first := 0; first < rows; first += band {
		for j := range columns {
			for i := first; i < min(first+band, rows); i++ {
				to[j*toStride+i] = from[i*fromStride+j]
			}
		}
	}
}
