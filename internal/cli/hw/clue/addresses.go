package clue

import "fmt"

// misreading is a wrong index k among n, as a formula and as a function.
type misreading struct {
	formula string // with %[1]s for the index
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
	{"last - %s", usual, func(k, n int) int { return n - 1 - k }},
	{"0, whatever %s is", usual, func(_, _ int) int { return 0 }},
	{"1, whatever %s is", unusual, func(_, _ int) int { return 1 }},
	{"the last, whatever %s is", usual, func(_, n int) int { return n - 1 }},
}

// truncations drop the upper bits of an index.
func truncations() (found []misreading) {
	for bits := 1; bits <= 12; bits++ {
		found = append(found, misreading{fmt.Sprintf("the low %d bits of %%s", bits), unusual, func(k, _ int) int { return k & (1<<bits - 1) }})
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

// addressTwists take a term from another neuron, input or address.
func addressTwists(at site) (found []twist) {
	t := at.term
	// add tries an address k among n with each edge. Put turns an address into a place.
	add := func(says string, c cost, address func(m *machine, p place) (k, n int), put func(p place, k, inputs int) place) {
		for e, words := range edgeWords {
			eval := func(m *machine, p place, args []*term) int64 {
				k, n := address(m, p)
				switch {
				case k >= 0 && k < n:
				case edge(e) == wraps:
					k = (k%n + n) % n
				case edge(e) == stops:
					k = min(max(k, 0), n-1)
				case edge(e) == isZero:
					return 0
				default:
					return m.lose()
				}
				return t.eval(m, put(p, k, m.size(p, inputAxis)), args)
			}
			found = append(found, twist{"%s came from " + says + words, c + cost(e)/100 + cost(len(t.args))/20, t.with(eval)})
		}
	}
	all := append(truncations(), misreadings...)
	for _, axis := range []axes{neuronAxis, inputAxis} {
		if t.axes&axis == 0 {
			continue
		}
		what, index, other := "neuron ", "j", "i"
		if axis == inputAxis {
			what, index, other = "input ", "i", "j"
		}
		put := func(p place, k, _ int) place { return p.moved(axis, k) }
		for _, r := range all {
			add(what+fmt.Sprintf(r.formula, index), r.cost+likely/2, func(m *machine, p place) (int, int) {
				return r.of(p.index(axis), m.size(p, axis)), m.size(p, axis)
			}, put)
		}
		if both := neuronAxis | inputAxis; at.free == both {
			add(what+other, usual, func(m *machine, p place) (int, int) { return p.index(both &^ axis), m.size(p, axis) }, put)
		}
	}
	if t.axes != neuronAxis|inputAxis {
		return found
	}
	put := func(p place, k, inputs int) place { return place{p.step, p.layer, k / inputs, k % inputs} }
	for _, r := range all {
		add(fmt.Sprintf(r.formula, "its address"), r.cost, func(m *machine, p place) (int, int) {
			neurons, inputs := m.size(p, neuronAxis), m.size(p, inputAxis)
			return r.of(p.j*inputs+p.i, neurons*inputs), neurons * inputs
		}, put)
	}
	for _, l := range layouts {
		add("address "+l.formula, usual, func(m *machine, p place) (int, int) {
			neurons, inputs := m.size(p, neuronAxis), m.size(p, inputAxis)
			return l.of(p.j, p.i, neurons, inputs), neurons * inputs
		}, put)
	}
	return found
}
