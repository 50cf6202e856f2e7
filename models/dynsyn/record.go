package dynsyn

import "math"

// record is an input x with its target d. It never changes once sealed, so copies of a model share it.
type record struct {
	x, d             []float64 // d is NaN where there is no target
	paddedX, paddedD []float64 // the same arrays, with the zeros that the kernel reads around them
	dt               float64   // the sample period T, or the shortest interval between pulses
	unit             string    // of time: "s", or empty if it is not known
	timed            bool      // dt comes from a time column

	// Pulse trains have x = 1, and these besides.
	gaps    []float64 // the time since the previous pulse, or 0 at a train's first
	times   []float64 // as the file gives them
	trains  []string
	pulseAt []int // the pulse on each row of the file, which may interleave the trains

	scored         int
	xx, dd, spread float64 // Σx², Σd² and Σ(d − mean)² over the scored samples
}

func newRecord(n int, dt float64) *record {
	whole := (n + lanes - 1) / lanes * lanes
	r := &record{paddedX: make([]float64, lead+whole), paddedD: make([]float64, whole), dt: dt}
	r.x, r.d = r.paddedX[lead:][:n], r.paddedD[:n]
	return r
}

// seal takes the record's totals, once it has been filled.
func (r *record) seal() *record {
	var mean float64
	for n, d := range r.d {
		if r.scores(n) {
			r.scored++
			r.xx += r.x[n] * r.x[n]
			r.dd += d * d
			mean += d
		}
	}
	mean /= float64(r.scored)
	for n, d := range r.d {
		if r.scores(n) {
			r.spread += (d - mean) * (d - mean)
		}
	}
	return r
}

func (r *record) pulsed() bool { return r.gaps != nil }

func (r *record) scores(n int) bool { return !math.IsNaN(r.d[n]) }

// sse turns the loss that the optimisers see, L = SSE/2N, into the error that people see.
func (r *record) sse(loss float64) float64 { return loss * float64(2*r.scored) }

func (r *record) loss(sse float64) float64 { return sse / float64(2*r.scored) }

// arrival returns the time that has passed before sample n, what the sample adds to s, and whether s starts again from 0.
func (r *record) arrival(n int) (gap, drive float64, first bool) {
	if r.pulsed() {
		return r.gaps[n], 1, r.gaps[n] == 0
	}
	return r.dt, r.dt * r.x[n], n == 0
}

// meanSquaredError scores an output against the record. It is NaN if the record has no targets.
func (r *record) meanSquaredError(output func(n int) float64) float64 {
	var sse float64
	for n, d := range r.d {
		if r.scores(n) {
			e := output(n) - d
			sse += e * e
		}
	}
	return sse / float64(r.scored)
}
