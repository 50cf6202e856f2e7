package snnfwt

import "fmt"

const (
	lanes       = 16 // neurons in a chunk, which is a cache line of each variable and the widest vector
	maxSynapses = 2 * maxTaps
	maxLevels   = 4
)

// array is a grid of neurons that share their weights. Each variable of the network is one slice over all arrays.
type array struct {
	name  string // "l1.Hon"
	title string
	index int // in wiring.arrays
	level int // 0 for the receptors
	h, w  int

	// step is 1 in a row layer, which filters along rows, and 2 in a band layer, which filters along columns
	// and reads every second row and column. It is 0 for the receptors.
	step       int
	synapses   []synapse // the excitatory ones first, each kind in the order in which it is summed
	excitatory int

	first, stride int // where neuron (0, 0) and each next row lie in the slices; multiples of lanes
	margin        int // how far the row layer that reads this array reaches past each end of a row
	firstID       int // the number of neurons in earlier arrays
}

// synapse is the input that every neuron of an array takes from one place in another array.
type synapse struct {
	from *array
	j    int     // the index of the tap
	tap  float64 // about how many spikes one input spike yields
}

func (a *array) slot(y, x int) int { return a.first + y*a.stride + x }

// rowOf returns one row of an array's part of a variable, without the padding.
func rowOf[T any](a *array, values []T, y int) []T { return values[a.slot(y, 0):][:a.w] }

// halvings returns how many times the image's rows have been halved on the way to this array.
func (a *array) halvings() int {
	if a.step == 1 {
		return a.level - 1
	}
	return a.level
}

// neuron is one place in an array.
type neuron struct {
	*array
	y, x int
}

// nth returns a neuron by its place in reading order.
func (a *array) nth(i int) neuron { return neuron{a, i / a.w, i % a.w} }

func (c neuron) at() int { return c.slot(c.y, c.x) }

// sender returns the neuron at the other end of synapse s.
func (c neuron) sender(s int) neuron {
	from, j := c.synapses[s].from, c.synapses[s].j
	if c.step == 1 {
		return neuron{from, c.y, mirror(c.x-j, from.w)}
	}
	return neuron{from, mirror(2*c.y+1-j, from.h), 2*c.x + 1}
}

// pair carries a signed value as the rate of on less that of off. A value that is never negative has no off.
type pair struct{ on, off *array }

func (p pair) arrays() []*array {
	if p.off == nil {
		return []*array{p.on}
	}
	return []*array{p.on, p.off}
}

// level is one round of the filter bank.
type level struct {
	source    *array
	low, edge pair // the row layer
	bands     [bandCount]pair
}

// wiring is the shape of a network. It never changes, so copies share it.
type wiring struct {
	arrays  []*array // the receptors, then each level's row layer and band layer
	levels  []level
	neurons int
	slots   int // the length of each variable's slice: the neurons and the padding between their rows
}

func (w *wiring) receptors() *array { return w.arrays[0] }

func wire(height, width, levels int, f filters) *wiring {
	w := &wiring{}
	source := w.add(array{name: "in", title: "receptors", h: height, w: width})
	for l := 1; l <= levels; l++ {
		source.margin = len(f.lo) - 1
		rows := array{level: l, step: 1, h: source.h, w: source.w + source.margin}
		low := w.addPair(rows, "L", "row average", pair{on: source}, f.lo, false)
		edge := w.addPair(rows, "E", "row edge", pair{on: source}, f.hi, true)
		half := array{level: l, step: 2, h: f.halved(source.h), w: f.halved(source.w)}
		w.levels = append(w.levels, level{source, low, edge, [bandCount]pair{
			cA: w.addPair(half, "A", "approximation", low, f.lo, false),
			cH: w.addPair(half, "H", "horizontal edge", low, f.hi, true),
			cV: w.addPair(half, "V", "vertical edge", edge, f.lo, true),
			cD: w.addPair(half, "D", "diagonal", edge, f.hi, true),
		}})
		source = w.levels[l-1].bands[cA].on
	}
	w.layOut()
	return w
}

func (w *wiring) add(a array) *array {
	a.index, a.firstID = len(w.arrays), w.neurons
	w.arrays = append(w.arrays, &a)
	w.neurons += a.h * a.w
	return &a
}

// addPair adds the arrays that filter from with taps: one, or an ON and an OFF array if the result is signed.
func (w *wiring) addPair(shape array, letter, title string, from pair, taps []float64, signed bool) pair {
	add := func(suffix, side string, sign float64) *array {
		a := shape
		a.name = fmt.Sprintf("l%d.%s%s", a.level, letter, suffix)
		a.title = title + side
		var inhibitory []synapse
		for j, tap := range taps {
			for k, sender := range from.arrays() {
				if s := (synapse{sender, j, tap * sign * float64(1-2*k)}); s.tap > 0 {
					a.synapses = append(a.synapses, s)
				} else {
					inhibitory = append(inhibitory, s)
				}
			}
		}
		a.excitatory = len(a.synapses)
		a.synapses = append(a.synapses, inhibitory...)
		return w.add(a)
	}
	if !signed {
		return pair{on: add("", "", 1)}
	}
	return pair{add("on", " ON", 1), add("off", " OFF", -1)}
}

// layOut gives each row whole chunks.
func (w *wiring) layOut() {
	for _, a := range w.arrays {
		a.first, a.stride = w.slots, chunksIn(a.w)*lanes
		w.slots = a.slot(a.h, 0)
	}
}

func chunksIn(neurons int) int { return (neurons + lanes - 1) / lanes }
