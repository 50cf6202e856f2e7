package dynsyn

import (
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/synaptick/synaptick/internal/portable"
	"github.com/synaptick/synaptick/models/dynsyn/internal/recording"
	"github.com/synaptick/synaptick/models/dynsyn/network"
)

// The bounds on the work of fitting a linear filter. Of a longer record it takes evenly spaced samples.
const mostCoefficients, mostFilterSamples = 256, 20_000

// linearFilter is the rival that shows what needs no nonlinearity: for each target, a constant and a weighted sum of
// the present and past values of every input.
type linearFilter [][]float64

// lagged writes 1, and then each input at n, n − 1, n − 2 and so on. Before the record an input is at its mean.
func lagged(r *recording.Record, n int, values []float64) {
	values[0] = 1
	rest := values[1:]
	for ; n >= 0 && len(rest) > 0; n-- {
		count := min(len(r.Inputs), len(rest))
		for k, x := range r.Inputs[:count] {
			rest[k] = x[n] - inputMean
		}
		rest = rest[count:]
	}
	clear(rest)
}

// fitLinear fits by least squares, with the number of taps that Akaike's criterion prefers.
func fitLinear(r *recording.Record) linearFilter {
	filter := make(linearFilter, len(r.Targets))
	for k, target := range r.Targets {
		known := len(target) - recording.CountNaN(target)
		taps := max(min(mostCoefficients, known/4)/len(r.Inputs), 1)
		filter[k] = fitTaps(r, target, 1+taps*len(r.Inputs), 1+known/mostFilterSamples)
	}
	return filter
}

func fitTaps(r *recording.Record, target []float64, width, stride int) []float64 {
	const ridge = 1e-10                        // for inputs that repeat each other
	products := network.NewProducts(width + 1) // the last column is the target
	var count float64
	seen := 0
	for n, d := range target {
		if math.IsNaN(d) {
			continue
		}
		seen++
		if seen%stride == 0 {
			row := products.NextRow()
			lagged(r, n, row[:width])
			row[width] = d
			count++
		}
	}
	gram := mat.NewSymDense(width, nil)
	cross := mat.NewVecDense(width, nil)
	for i := range width {
		for k := range i {
			gram.SetSym(i, k, products.At(i, k))
		}
		gram.SetSym(i, i, products.At(i, i)+ridge*count)
		cross.SetVec(i, products.At(i, width))
	}
	sse := products.At(width, width)
	var factor mat.Cholesky
	if !factor.Factorize(gram) {
		return []float64{0}
	}
	// With the columns in order of lag, each element of U⁻ᵀ·cross is what one more coefficient explains.
	// The ridge bounds the condition, which is all that these solutions can complain of.
	var gains, best mat.VecDense
	_ = gains.SolveVec(factor.RawU().T(), cross)
	length, lowest := 1, math.Inf(1)
	for i, gain := range gains.RawVector().Data {
		sse -= gain * gain
		if criterion := count*portable.Log(max(sse, ridge*count)) + 2*float64(i); criterion < lowest {
			length, lowest = i+1, criterion
		}
	}
	var upper mat.TriDense
	factor.UTo(&upper)
	_ = best.SolveVec(upper.SliceTri(0, length), gains.SliceVec(0, length))
	return best.RawVector().Data
}

// on returns the filter's output for target k at sample n of a record.
func (f linearFilter) on(r *recording.Record) func(k, n int) float64 {
	values := make([]float64, 1+max(mostCoefficients, len(r.Inputs)))
	return func(k, n int) float64 {
		row := values[:len(f[k])]
		lagged(r, n, row)
		return floats.Dot(f[k], row)
	}
}
