package core

// This file holds the kernels' data. Weights lie input by input, so the weights that one spike adds are one row.

//go:generate go run -C ../../../.ci/tools ./kernels samact

const (
	lanes       = 8  // the values in the narrowest vector
	columnLanes = 16 // the values in a cache line, and in the widest vector. Every array is padded to whole columns.
)

type vector = [lanes]int32

func wholeColumns(n int) int { return (n + columnLanes - 1) &^ (columnLanes - 1) }

// strideOf returns the length of a row of weights: 16, 32 or a multiple of 64.
func strideOf(neurons int) int {
	if neurons <= 2*columnLanes {
		return wholeColumns(neurons)
	}
	return (neurons + 63) &^ 63
}

// bank is a layer's synapses, a row for each input. The rows of padding are 0.
type bank struct {
	w, h   []int32
	size   []int32 // the inputs that each row stands for
	in     Spikes
	script script // what the kernels read in place of in

	// Only a fold has these.
	pending []int32 // what each of a row's inputs is owed
	coarse  []int32 // while a sum may not fit a lane: the sum of the weights without their low 16 bits
}

// cells is a layer's neurons. Each array has stride lanes.
type cells struct {
	potential, residue, theta, count []int32 // U, V, θ and the spike count
	margin                           []int32 // the low 32 bits of u, whose sign X gives
	sum, demand                      longs   // S and D
	x                                Spikes
	stride                           int
}

// longs holds values that may not fit a lane. Each is low + carry·2^32.
type longs struct{ low, carry []int32 }

func (l longs) at(j int) int64 { return int64(l.low[j]) + int64(l.carry[j])<<32 }

func (l longs) set(j int, v int64) {
	l.low[j] = int32(v)
	l.carry[j] = int32((v - int64(int32(v))) >> 32)
}

// marginOf returns a neuron's u.
func (c *cells) marginOf(j int) int64 { return int64(uint32(c.margin[j])) - (1-c.x.Bit(j))<<32 }
