package network

import "iter"

// A synapse's s at one sample waits for its s at the one before, so the kernels work on four synapses side by side.
const lanes = 4

type quad = [lanes]float64

// A band is four series side by side, with a quad for each sample. Each layer starts a new band, and leaves 0 in its spare lanes.
type band = []quad

func bandsFor(series int) int { return (series + lanes - 1) / lanes }

func newBands(count, samples int) []band {
	all := make([]quad, count*samples)
	bands := make([]band, count)
	for i := range bands {
		bands[i] = all[i*samples:][:samples]
	}
	return bands
}

func banded(series [][]float64) []band {
	bands := newBands(bandsFor(len(series)), len(series[0]))
	for k, values := range series {
		own := bands[k/lanes]
		for n, v := range values {
			own[n][k%lanes] = v
		}
	}
	return bands
}

func fill(b band, value quad) {
	for n := range b {
		b[n] = value
	}
}

// span is the units or inputs of a layer that share a band.
type span struct{ band, first, count int }

// spans visits the bands that some series fill.
func spans(firstBand, series int) iter.Seq[span] {
	return func(yield func(span) bool) {
		for first := 0; first < series; first += lanes {
			if !yield(span{firstBand + first/lanes, first, min(lanes, series-first)}) {
				return
			}
		}
	}
}
