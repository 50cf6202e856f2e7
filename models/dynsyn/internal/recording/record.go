// Package recording holds the inputs and targets that a synapse or a network is fitted to, and reads them from users' tables.
package recording

import (
	"encoding/binary"
	"math"
	"slices"
	"sync"

	"github.com/synaptick/synaptick/sim"
)

// Resolution is the share of Σd² below which two errors count as the same.
const Resolution = 1e-10

// Record is an input x with its target d. It never changes once a run has it, so copies of a model share it.
type Record struct {
	X, D             []float64   // d is NaN where there is no target
	paddedX, paddedD []float64   // the same arrays, with the zeros that the kernel reads around them
	Inputs, Targets  [][]float64 // x and d, and after them a network's further ones
	DT               float64     // the sample period T, or the shortest interval between pulses
	Unit             string      // of time: "s", or empty if it is not known
	timed            bool        // dt comes from a time column

	Gaps    []float64 // the time since the previous sample, or 0 where a train or sweep starts; nil for one even run
	Trains  []Train   // the stretches that start from rest, in order; nil for one even run
	Weights []float64 // of each squared error, with a mean of 1; nil if they are all alike
	Rows    []int     // the sample on each row of the predictions; nil if they are all there, in order
	Bridged []int     // the samples whose input was missing
	Inward  bool      // the responses were negative, and d holds them with the sign turned

	// Pulse trains have x = 1, and these besides.
	Times  []float64 // as the file gives them
	Paired bool      // only the second of each pair is measured, so s leaves out the pulse itself
	Ratios bool      // and it is measured as a multiple of the first

	// The record as the kernels read it, laid out when first asked for.
	Runs     func() []Run    // of samples
	Schedule func() Schedule // of pulses

	Known          []int   // the samples that each target has
	Scored         int     // and all of them together
	XX, DD, Spread float64 // Σx², Σd² and Σ(d − mean)² over the scored samples, weighted
}

// Train is a stretch of a record that starts from rest: a train of pulses, or a sweep of samples.
type Train struct {
	Name, Sweep, Cell string // the sweep and the cell are empty if the table names none
	Start, End        int
}

func New(n int, dt float64) *Record {
	whole := wholeBlocks(n)
	r := &Record{paddedX: make([]float64, lead+whole), paddedD: make([]float64, whole), DT: dt}
	r.X, r.D = r.paddedX[lead:][:n], r.paddedD[:n]
	return r
}

// Seal takes the record's totals, once it has been filled.
func (r *Record) Seal() *Record {
	if r.Targets == nil {
		r.Inputs = [][]float64{r.X}
		r.Targets = [][]float64{r.D}
	}
	r.normalizeWeights()
	r.Runs = sync.OnceValue(r.newRuns)
	r.Schedule = sync.OnceValue(r.newSchedule)
	r.Known = nil
	r.Scored = 0
	r.XX = 0
	r.DD = 0
	r.Spread = 0
	for _, target := range r.Targets {
		r.addTotals(target)
	}
	return r
}

func (r *Record) addTotals(target []float64) {
	var mean float64
	count := 0
	for n, d := range target {
		if !math.IsNaN(d) {
			w := r.WeightAt(n)
			count++
			r.XX += float64(w * r.X[n] * r.X[n])
			r.DD += float64(w * d * d)
			mean += float64(w * d)
		}
	}
	r.Known = append(r.Known, count)
	r.Scored += count
	mean /= float64(count)
	for n, d := range target {
		if !math.IsNaN(d) {
			r.Spread += float64(r.WeightAt(n) * (d - mean) * (d - mean))
		}
	}
}

func (r *Record) normalizeWeights() {
	var total, count float64
	for n, w := range r.Weights {
		if r.Scores(n) {
			total += w
			count++
		}
	}
	for n := range r.Weights {
		r.Weights[n] *= count / total
	}
}

func (r *Record) Pulsed() bool { return r.Times != nil }

// even reports whether the record is one run of samples that all count alike.
func (r *Record) even() bool { return r.Gaps == nil && r.Weights == nil && r.Scored == len(r.X) }

func (r *Record) Scores(n int) bool { return !math.IsNaN(r.D[n]) }

func (r *Record) WeightAt(n int) float64 {
	if r.Weights == nil {
		return 1
	}
	return r.Weights[n]
}

// TrainAt returns the train that sample n is in.
func (r *Record) TrainAt(n int) Train {
	i, _ := slices.BinarySearchFunc(r.Trains, n, func(t Train, n int) int { return t.End - 1 - n })
	return r.Trains[i]
}

// SSE turns the loss that the optimisers see, L = SSE/2N, into the error that people see.
func (r *Record) SSE(loss float64) float64 { return loss * float64(2*r.Scored) }

func (r *Record) Loss(sse float64) float64 { return sse / float64(2*r.Scored) }

// Arrival returns the time that has passed before sample n, what the sample adds to s, and whether s starts again from 0.
func (r *Record) Arrival(n int) (gap, drive float64, first bool) {
	if r.Pulsed() {
		return r.Gaps[n], 1, r.Gaps[n] == 0
	}
	return r.DT, r.DT * r.X[n], n == 0 || r.Gaps != nil && r.Gaps[n] == 0
}

// LongestRun returns the duration of the record, or of its longest train.
func (r *Record) LongestRun() float64 {
	var longest, run float64
	for n := range r.X {
		gap, _, first := r.Arrival(n)
		run += gap
		if first {
			run = 0
		}
		longest = math.Max(longest, run)
	}
	return longest
}

// Part returns a record of some of the trains.
func (r *Record) Part(trains []Train) *Record {
	part := &Record{DT: r.DT, Unit: r.Unit, Paired: r.Paired, Ratios: r.Ratios}
	for _, t := range trains {
		start := len(part.X)
		for n := t.Start; n < t.End; n++ {
			part.X = append(part.X, r.X[n])
			part.D = append(part.D, r.D[n])
			part.Gaps = append(part.Gaps, r.Gaps[n])
			part.Weights = append(part.Weights, r.WeightAt(n))
		}
		if r.Pulsed() {
			part.Times = append(part.Times, r.Times[t.Start:t.End]...)
		}
		t.Start, t.End = start, len(part.X)
		part.Trains = append(part.Trains, t)
	}
	return part.Seal()
}

// Protocols gathers the trains whose pulses have the same intervals.
func (r *Record) Protocols() [][]Train {
	var key []byte
	return Gather(r.Trains, func(t Train) string {
		key = key[:0]
		for _, gap := range r.Gaps[t.Start:t.End] {
			key = binary.LittleEndian.AppendUint32(key, math.Float32bits(float32(gap/r.DT)))
		}
		return string(key)
	})
}

// Gather puts together the items that have the same key, in order of first appearance.
func Gather[T any](items []T, key func(T) string) [][]T {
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

// Pooled returns the mean response to each protocol, weighted by how often it was measured. That has the same best fit
// as the pulses themselves. It leaves out what comes after the first most pulses.
func (r *Record) Pooled(most int) *Record {
	protocols := r.Protocols()
	var firsts []Train
	for _, repeats := range protocols {
		t := repeats[0]
		t.End = min(t.End, t.Start+most)
		most -= t.End - t.Start
		if t.End > t.Start {
			firsts = append(firsts, t)
		}
	}
	pool := r.Part(firsts)
	for i, t := range pool.Trains {
		for k := range t.End - t.Start {
			var sum, total float64
			for _, repeat := range protocols[i] {
				if n := repeat.Start + k; r.Scores(n) {
					sum += float64(r.WeightAt(n) * r.D[n])
					total += r.WeightAt(n)
				}
			}
			pool.D[t.Start+k] = sum / total
			pool.Weights[t.Start+k] = total
		}
	}
	return pool.Seal()
}

// Explained returns R² for an error. It is NaN for a constant target, which has no variance to explain.
func (r *Record) Explained(sse float64) float64 {
	if r.Spread > Resolution*r.DD {
		return 1 - sse/r.Spread
	}
	return math.NaN()
}

func (r *Record) Axis() sim.Axis {
	if r.Pulsed() {
		return sim.Axis{Name: "pulse", Len: len(r.X)}
	}
	return sim.Axis{Name: "sample", Len: len(r.X)}
}
