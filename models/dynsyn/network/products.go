package network

import "math"

const (
	blockRows = 32 // which are multiplied out while they are in the cache
	square    = 8  // the side of the parts in which the products are summed
)

// Products sums AᵀA, for a tall matrix A that comes a few rows at a time.
type Products struct {
	columns, stride int
	rows, sums      []float64
	waiting         int // rows that are not yet in the sums
}

// NewProducts takes the number of A's columns.
func NewProducts(columns int) *Products {
	stride := ((columns+lanes)/square + 1 | 1) * square // an odd number of cache lines, so that rows fall in different sets
	return &Products{columns: columns, stride: stride, rows: make([]float64, blockRows*stride), sums: make([]float64, stride*stride)}
}

// NextRow returns a row of A, to be filled before the next call.
func (p *Products) NextRow() []float64 { return p.nextRows(1)[:p.columns] }

func (p *Products) nextRows(count int) []float64 {
	if p.waiting+count > blockRows {
		p.flush()
	}
	p.waiting += count
	return p.rows[(p.waiting-count)*p.stride:]
}

func (p *Products) flush() {
	addProducts(p.sums, p.rows[:p.waiting*p.stride], p.stride, p.columns)
	p.waiting = 0
}

// At returns the dot product of two columns.
func (p *Products) At(a, b int) float64 {
	if p.waiting > 0 {
		p.flush()
	}
	return p.sums[max(a, b)*p.stride+min(a, b)]
}

// addProductsGo adds the products of the rows' columns to gram, in whole squares up to and on the diagonal.
func addProductsGo(gram, rows []float64, stride, columns int) {
	for a := range (columns + square - 1) / square * square {
		sums := gram[a*stride:][:(a/square+1)*square]
		for start := 0; start < len(rows); start += stride {
			factor := rows[start+a]
			for b, v := range rows[start:][:len(sums)] {
				sums[b] = math.FMA(factor, v, sums[b])
			}
		}
	}
}
