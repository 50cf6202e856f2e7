package clue

import (
	"fmt"
	"slices"

	"github.com/synaptick/synaptick/models/samact/core"
	"github.com/synaptick/synaptick/models/samact/rtl/trace"
)

// misreading is a wrong index k among n, as a formula and as a function.
type misreading struct {
	formula string // with %s for the index
	cost    cost
	of      func(k, n int) int
}

var misreadings = []misreading{
	{"%s + 1", likely, func(k, _ int) int { return k + 1 }},
	{"%s - 1", likely, func(k, _ int) int { return k - 1 }},
	{"%s + 2", usual, func(k, _ int) int { return k + 2 }},
	{"%s - 2", usual, func(k, _ int) int { return k - 2 }},
	{"%s ^ 1", usual, func(k, _ int) int { return k ^ 1 }},
	{"%s ^ 2", unusual, func(k, _ int) int { return k ^ 2 }},
	{"%s | 1", unusual, func(k, _ int) int { return k | 1 }},
	{"%s & ~1", unusual, func(k, _ int) int { return k &^ 1 }},
	{"%s * 2", unusual, func(k, _ int) int { return k * 2 }},
	{"%s / 2", unusual, func(k, _ int) int { return k / 2 }},
	{"n - 1 - %s", usual, func(k, n int) int { return n - 1 - k }},
	{"0, whatever %s is", usual, func(_, _ int) int { return 0 }},
	{"1, whatever %s is", unusual, func(_, _ int) int { return 1 }},
	{"n - 1, whatever %s is", usual, func(_, n int) int { return n - 1 }},
}

// truncations drop the upper bits of an index.
func truncations() (found []misreading) {
	for bits := 1; bits <= 12; bits++ {
		found = append(found, misreading{fmt.Sprintf("%%s mod %d", 1<<bits), unusual, func(k, _ int) int { return k & (1<<bits - 1) }})
	}
	return found
}

// layouts are wrong addresses of the weight from input i to neuron j.
var layouts = []struct {
	formula string
	of      func(j, i, neurons, inputs int) int
}{
	{"i*neurons + j", func(j, i, neurons, _ int) int { return i*neurons + j }},
	{"i*inputs + j", func(j, i, _, inputs int) int { return i*inputs + j }},
	{"j*neurons + i", func(j, i, neurons, _ int) int { return j*neurons + i }},
	{"j*inputs + j", func(j, _, _, inputs int) int { return j*inputs + j }},
	{"i*inputs + i", func(_, i, _, inputs int) int { return i*inputs + i }},
	{"j*inputs - i", func(j, i, _, inputs int) int { return j*inputs - i }},
	{"j*(inputs + 1) + i", func(j, i, _, inputs int) int { return j*(inputs+1) + i }},
	{"j*(inputs - 1) + i", func(j, i, _, inputs int) int { return j*(inputs-1) + i }},
	{"j + inputs + i", func(j, i, _, inputs int) int { return j + inputs + i }},
}

// edge is what becomes of an index that runs past either end.
type edge int

const (
	wraps edge = iota
	isUnknown
	stops
	isZero
)

var edgeWords = [...]string{wraps: "", isUnknown: " (x past the end)", stops: " (stopping at the end)", isZero: " (0 past the end)"}

// misaddressing is a wrong address for the element at a place.
type misaddressing struct {
	says string
	cost cost
	// address returns the wrong one, k, and how many there are. Put turns an address into a place.
	address func(m *machine, p place) (k, n int)
	put     func(p place, k, inputs int) place
}

// misaddressings lists those of a term with some axes, in a place where some indices are free.
func misaddressings(of, free axes) (found []misaddressing) {
	const both = neuronAxis | inputAxis
	all := append(truncations(), misreadings...)
	for _, axis := range []axes{neuronAxis, inputAxis} {
		if of&axis == 0 {
			continue
		}
		what := "neuron "
		index, other := "j", "i"
		if axis == inputAxis {
			what = "input "
			index, other = other, index
		}
		put := func(p place, k, _ int) place { return p.moved(axis, k) }
		for _, r := range all {
			address := func(m *machine, p place) (int, int) { return r.of(p.index(axis), m.size(p, axis)), m.size(p, axis) }
			found = append(found, misaddressing{what + fmt.Sprintf(r.formula, index), r.cost + likely/2, address, put})
		}
		if free == both {
			address := func(m *machine, p place) (int, int) { return p.index(both &^ axis), m.size(p, axis) }
			found = append(found, misaddressing{what + other, usual, address, put})
		}
	}
	if of != both {
		return found
	}
	flat := func(says string, c cost, of func(j, i, neurons, inputs int) int) {
		address := func(m *machine, p place) (int, int) {
			neurons, inputs := m.size(p, neuronAxis), m.size(p, inputAxis)
			return of(p.j, p.i, neurons, inputs), neurons * inputs
		}
		put := func(p place, k, inputs int) place { return place{p.step, p.layer, k / inputs, k % inputs} }
		found = append(found, misaddressing{says, c, address, put})
	}
	for _, r := range all {
		flat(fmt.Sprintf(r.formula, "its address"), r.cost, func(j, i, neurons, inputs int) int { return r.of(j*inputs+i, neurons*inputs) })
	}
	for _, l := range layouts {
		flat("address "+l.formula, usual, l.of)
	}
	return found
}

// addressTwists take a term from another neuron, input or address, or write an equation's result to another.
func addressTwists(at site) (found []twist) {
	t := at.term
	for _, a := range misaddressings(t.axes, at.free) {
		for e, words := range edgeWords {
			c := a.cost + cost(e)/100 + cost(len(t.args))/20
			found = append(found, twist{"%s came from " + a.says + words, c, t.with(a.reading(t, edge(e)))})
		}
		if len(at.path) == 0 && at.slot < registers && !isIntermediate(at.slot) && len(t.args) > 0 {
			found = append(found, twist{"%s were written to " + a.says, a.cost, t.with(a.writing(t, at.slot))})
		}
	}
	if t.operand != nil {
		const says = "%s were read without its layer's offset, from a memory that all layers share"
		found = append(found, twist{says, unusual, t.with(unoffset(t))})
	}
	return found
}

// unoffset reads an operand's element from the start of a memory that holds the layers one after another.
func unoffset(t *term) evaluator {
	return func(m *machine, p place, args []*term) int64 {
		v := t.operand(m.Window, p)
		own := v.Layer
		if own == 0 {
			return t.eval(m, p, args)
		}
		v.Layer = 0
		for v.Layer < own && v.Element >= len(m.row(v).model) {
			v.Element -= len(m.row(v).model)
			v.Layer++
		}
		return m.read(v)
	}
}

func (a misaddressing) reading(t *term, past edge) evaluator {
	return func(m *machine, p place, args []*term) int64 {
		k, n := a.address(m, p)
		switch {
		case k >= 0 && k < n:
		case past == wraps:
			k = (k%n + n) % n
		case past == stops:
			k = min(max(k, 0), n-1)
		case past == isZero:
			return 0
		default:
			return m.lose()
		}
		return t.eval(m, a.put(p, k, m.size(p, inputAxis)), args)
	}
}

// writing gives an element the last result that is written to it, and otherwise leaves it as it was.
func (a misaddressing) writing(t *term, r core.Register) evaluator {
	last := old(r)
	e := current(core.E)
	writers := map[int]map[int][]int{} // by layer and element, the elements whose results land there
	placeOf := func(m *machine, p place, element int) place {
		return m.placeOf(value{p.step, trace.Cell{Key: trace.Key{Layer: p.layer, Register: r}, Element: element}})
	}
	return func(m *machine, p place, args []*term) int64 {
		own := m.valueAt(r, p)
		if writers[p.layer] == nil {
			writers[p.layer] = map[int][]int{}
			for element := range own.Len(m.settings(p)) {
				from := placeOf(m, p, element)
				if k, n := a.address(m, from); k >= 0 && k < n {
					to := m.valueAt(r, a.put(from, k, m.size(p, inputAxis))).Element
					writers[p.layer][to] = append(writers[p.layer][to], element)
				}
				m.work++
			}
		}
		for _, element := range slices.Backward(writers[p.layer][own.Element]) {
			if from := placeOf(m, p, element); !own.Learned() || e.at(m, from) != 0 {
				return t.eval(m, from, args)
			}
		}
		return last.at(m, p)
	}
}
