package analysis

import (
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"
)

// Each method takes a row for each pattern and a column for each unit.

// correlations returns Pearson's r for each pair of rows. It is NaN for a row whose units are all alike.
func correlations(responses *mat.Dense) []float64 {
	patterns, _ := responses.Dims()
	r := make([]float64, patterns*patterns)
	for a := range patterns {
		for b := range a + 1 {
			r[a*patterns+b] = stat.Correlation(responses.RawRowView(a), responses.RawRowView(b), nil)
			r[b*patterns+a] = r[a*patterns+b]
		}
	}
	return r
}

// cluster is some patterns that have been joined. Patterns are numbered from 0, and each merge takes the next number.
type cluster struct{ number, size int }

// linkage joins the two nearest clusters until one is left, and returns four numbers for each merge.
// The distance between two clusters is the mean of those between their patterns.
func linkage(responses *mat.Dense) (merges []float64) {
	patterns, _ := responses.Dims()
	clusters := make([]cluster, patterns) // a size of 0 marks one that has been merged
	distances := mat.NewSymDense(patterns, nil)
	for a := range patterns {
		clusters[a] = cluster{a, 1}
		for b := range a {
			distances.SetSym(a, b, floats.Distance(responses.RawRowView(a), responses.RawRowView(b), 2))
		}
	}
	for merge := range patterns - 1 {
		a, b := nearest(clusters, distances)
		first, second := clusters[a], clusters[b]
		size := first.size + second.size
		low := min(first.number, second.number)
		high := max(first.number, second.number)
		merges = append(merges, float64(low), float64(high), distances.At(a, b), float64(size))
		for other := range clusters {
			total := distances.At(a, other)*float64(first.size) + distances.At(b, other)*float64(second.size)
			distances.SetSym(a, other, total/float64(size))
		}
		clusters[a] = cluster{patterns + merge, size}
		clusters[b] = cluster{}
	}
	return merges
}

func nearest(clusters []cluster, distances *mat.SymDense) (first, second int) {
	least := math.NaN()
	for a := range clusters {
		for b := a + 1; b < len(clusters) && clusters[a].size > 0; b++ {
			if clusters[b].size > 0 && !(distances.At(a, b) >= least) {
				first, second = a, b
				least = distances.At(a, b)
			}
		}
	}
	return first, second
}

// components is how many principal components are kept.
const components = 3

// principalComponents returns each component's share of the variance, and then each pattern's place along them.
func principalComponents(responses *mat.Dense) []float64 {
	patterns, units := responses.Dims()
	centred := mat.DenseCopyOf(responses)
	for unit := range units {
		column := mat.Col(nil, unit, centred)
		floats.AddConst(-stat.Mean(column, nil), column)
		centred.SetCol(unit, column)
	}
	result := make([]float64, components*(1+patterns))
	var svd mat.SVD
	if !svd.Factorize(centred, mat.SVDThinU) {
		return result
	}
	var directions mat.Dense
	svd.UTo(&directions)
	spreads := svd.Values(nil)
	total := floats.Dot(spreads, spreads)
	for k := 0; k < min(components, len(spreads)) && total > 0; k++ {
		result[k] = spreads[k] * spreads[k] / total
		// A component's sign is arbitrary. Putting the first pattern on the low side keeps the picture still as the layer learns.
		scale := math.Copysign(spreads[k], -directions.At(0, k))
		for pattern := range patterns {
			result[components*(1+pattern)+k] = scale * directions.At(pattern, k)
		}
	}
	return result
}
