package dynsyn

import (
	"encoding/binary"
	"math"
	"slices"
	"sync"
)

// record is an input x with its target d. It never changes once a run has it, so copies of a model share it.
type record struct {
	x, d             []float64   // d is NaN where there is no target
	paddedX, paddedD []float64   // the same arrays, with the zeros that the kernel reads around them
	inputs, targets  [][]float64 // x and d, and after them a network's further ones
	dt               float64     // the sample period T, or the shortest interval between pulses
	unit             string      // of time: "s", or empty if it is not known
	timed            bool        // dt comes from a time column

	gaps    []float64 // the time since the previous sample, or 0 where a train or sweep starts; nil for one even run
	trains  []train   // the stretches that start from rest, in order; nil for one even run
	weights []float64 // of each squared error, with a mean of 1; nil if they are all alike
	rows    []int     // the sample on each row of the predictions; nil if they are all there, in order
	bridged []int     // the samples whose input was missing
	inward  bool      // the responses were negative, and d holds them with the sign turned

	// Pulse trains have x = 1, and these besides.
	times  []float64 // as the file gives them
	paired bool      // only the second of each pair is measured, so s leaves out the pulse itself
	ratios bool      // and it is measured as a multiple of the first

	schedule func() schedule

	known          []int   // the samples that each target has
	scored         int     // and all of them together
	xx, dd, spread float64 // Σx², Σd² and Σ(d − mean)² over the scored samples, weighted
}

// train is a stretch of a record that starts from rest: a train of pulses, or a sweep of samples.
type train struct {
	name, sweep, cell string // the sweep and the cell are empty if the table names none
	start, end        int
}

func newRecord(n int, dt float64) *record {
	whole := wholeQuads(n)
	r := &record{paddedX: make([]float64, lead+whole), paddedD: make([]float64, whole), dt: dt}
	r.x, r.d = r.paddedX[lead:][:n], r.paddedD[:n]
	return r
}

// seal takes the record's totals, once it has been filled.
func (r *record) seal() *record {
	if r.targets == nil {
		r.inputs = [][]float64{r.x}
		r.targets = [][]float64{r.d}
	}
	r.normalizeWeights()
	r.schedule = sync.OnceValue(r.newSchedule)
	r.known = nil
	r.scored = 0
	r.xx = 0
	r.dd = 0
	r.spread = 0
	for _, target := range r.targets {
		r.addTotals(target)
	}
	return r
}

func (r *record) addTotals(target []float64) {
	var mean float64
	count := 0
	for n, d := range target {
		if !math.IsNaN(d) {
			w := r.weightAt(n)
			count++
			r.xx += float64(w * r.x[n] * r.x[n])
			r.dd += float64(w * d * d)
			mean += float64(w * d)
		}
	}
	r.known = append(r.known, count)
	r.scored += count
	mean /= float64(count)
	for n, d := range target {
		if !math.IsNaN(d) {
			r.spread += float64(r.weightAt(n) * (d - mean) * (d - mean))
		}
	}
}

func (r *record) normalizeWeights() {
	var total, count float64
	for n, w := range r.weights {
		if r.scores(n) {
			total += w
			count++
		}
	}
	for n := range r.weights {
		r.weights[n] *= count / total
	}
}

func (r *record) pulsed() bool { return r.times != nil }

// even reports whether the record is one run of samples that all count alike, as the kernel needs.
func (r *record) even() bool { return r.gaps == nil && r.weights == nil && r.scored == len(r.x) }

func (r *record) scores(n int) bool { return !math.IsNaN(r.d[n]) }

func (r *record) weightAt(n int) float64 {
	if r.weights == nil {
		return 1
	}
	return r.weights[n]
}

// trainAt returns the train that sample n is in.
func (r *record) trainAt(n int) train {
	i, _ := slices.BinarySearchFunc(r.trains, n, func(t train, n int) int { return t.end - 1 - n })
	return r.trains[i]
}

// sse turns the loss that the optimisers see, L = SSE/2N, into the error that people see.
func (r *record) sse(loss float64) float64 { return loss * float64(2*r.scored) }

func (r *record) loss(sse float64) float64 { return sse / float64(2*r.scored) }

// arrival returns the time that has passed before sample n, what the sample adds to s, and whether s starts again from 0.
func (r *record) arrival(n int) (gap, drive float64, first bool) {
	if r.pulsed() {
		return r.gaps[n], 1, r.gaps[n] == 0
	}
	return r.dt, r.dt * r.x[n], n == 0 || r.gaps != nil && r.gaps[n] == 0
}

// longestRun returns the duration of the record, or of its longest train.
func (r *record) longestRun() float64 {
	var longest, run float64
	for n := range r.x {
		gap, _, first := r.arrival(n)
		run += gap
		if first {
			run = 0
		}
		longest = math.Max(longest, run)
	}
	return longest
}

// part returns a record of some of the trains.
func (r *record) part(trains []train) *record {
	part := &record{dt: r.dt, unit: r.unit, paired: r.paired, ratios: r.ratios}
	for _, t := range trains {
		start := len(part.x)
		for n := t.start; n < t.end; n++ {
			part.x = append(part.x, r.x[n])
			part.d = append(part.d, r.d[n])
			part.gaps = append(part.gaps, r.gaps[n])
			part.weights = append(part.weights, r.weightAt(n))
		}
		if r.pulsed() {
			part.times = append(part.times, r.times[t.start:t.end]...)
		}
		t.start, t.end = start, len(part.x)
		part.trains = append(part.trains, t)
	}
	return part.seal()
}

// protocols gathers the trains whose pulses have the same intervals.
func (r *record) protocols() [][]train {
	var key []byte
	return gather(r.trains, func(t train) string {
		key = key[:0]
		for _, gap := range r.gaps[t.start:t.end] {
			key = binary.LittleEndian.AppendUint32(key, math.Float32bits(float32(gap/r.dt)))
		}
		return string(key)
	})
}

// gather puts together the items that have the same key, in order of first appearance.
func gather[T any](items []T, key func(T) string) [][]T {
	var groups [][]T
	index := map[string]int{}
	for _, item := range items {
		k := key(item)
		i, seen := index[k]
		if !seen {
			i = len(groups)
			index[k] = i
			groups = append(groups, nil)
		}
		groups[i] = append(groups[i], item)
	}
	return groups
}

// pooled returns the mean response to each protocol, weighted by how often it was measured. That has the same best fit
// as the pulses themselves. It leaves out what comes after the first most pulses.
func (r *record) pooled(most int) *record {
	protocols := r.protocols()
	var firsts []train
	for _, repeats := range protocols {
		t := repeats[0]
		t.end = min(t.end, t.start+most)
		most -= t.end - t.start
		if t.end > t.start {
			firsts = append(firsts, t)
		}
	}
	pool := r.part(firsts)
	for i, t := range pool.trains {
		for k := range t.end - t.start {
			var sum, total float64
			for _, repeat := range protocols[i] {
				if n := repeat.start + k; r.scores(n) {
					sum += float64(r.weightAt(n) * r.d[n])
					total += r.weightAt(n)
				}
			}
			pool.d[t.start+k] = sum / total
			pool.weights[t.start+k] = total
		}
	}
	return pool.seal()
}

// explained returns R² for an error. It is NaN for a constant target, which has no variance to explain.
func (r *record) explained(sse float64) float64 {
	if r.spread > resolution*r.dd {
		return 1 - sse/r.spread
	}
	return math.NaN()
}
