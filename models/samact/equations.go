package samact

import (
	"fmt"

	"github.com/synaptick/synaptick/models/samact/core"
)

// equations holds, for each register, the function that explains element i of a layer and returns its raw value.
var equations = [...]func(w *working, layer, i int) int64{
	core.In: (*working).input, core.H: (*working).history, core.S: (*working).sum, core.U: (*working).potential,
	core.Margin: (*working).margin, core.X: (*working).spike, core.V: (*working).residue, core.Count: (*working).count,
	core.D: (*working).demand, core.T: (*working).hiddenTeacher, core.E: (*working).mismatch,
	core.GradShift:  func(w *working, layer, j int) int64 { return w.surrogate("s", w.Layers[layer].Grad, layer, j) },
	core.TeachShift: func(w *working, layer, j int) int64 { return w.surrogate("r", w.Layers[layer].Teach, layer, j) },
	core.W:          (*working).weight, core.Theta: (*working).threshold,
}

// encoded explains a spike of the encoder or of the output teacher.
func (w *working) encoded(name string, count, t int) (spike int64) {
	if w.Pattern.Fires(count, t, w.Ticks) {
		spike = 1
	}
	if w.Pattern == core.Burst {
		w.Equation = name + " = 1 if t < k, for a line with k spikes in the sample"
		w.Show("t = %d and k = %d, so %s = %d", t, count, name, spike)
	} else {
		w.Equation = name + " = 1 if t·k mod tC < k, for a line with k spikes in the sample"
		w.Show("%d·%d mod %d = %d and k = %d, so %s = %d", t, count, w.Ticks, t*count%w.Ticks, count, name, spike)
	}
	return spike
}

func (w *working) input(layer, i int) int64 {
	w.Equation = "in = X of the layer below"
	if w.Latency == 0 {
		return w.read(layer-1, core.X, i)
	}
	w.Equation += ", a tick earlier"
	return w.carried(layer-1, core.X, i)
}

func (w *working) history(layer, i int) int64 {
	w.Equation = fmt.Sprintf("(9) H = H - (H >> %d) + in", w.Layers[layer].A)
	h := w.carried(layer, core.H, i)
	return w.fit(w.add("H", h, -w.leak(layer, core.H, h), w.fresh(layer, core.In, i)*w.One()), layer, core.H)
}

func (w *working) sum(layer, j int) (sum int64) {
	w.Equation = "(1) S = Σ W·in, over the inputs that spike"
	var weights []int64
	for i := range w.FanIn(layer) {
		if w.after.Read(layer, core.In, i) == 0 {
			continue
		}
		weight := w.read(layer, core.W, j*w.FanIn(layer)+i)
		weights = append(weights, weight)
		sum = sum + weight
		if w.Accumulator == core.PerAdd {
			sum = w.fit(sum, layer, core.S)
		}
	}
	if weights == nil {
		w.Show("no input spikes")
	}
	w.showSum("S", weights, sum)
	if w.ClipsSum(layer) {
		return w.fit(sum, layer, core.S)
	}
	return sum
}

func (w *working) potential(layer, j int) int64 {
	w.Equation = fmt.Sprintf("(1) U = S + V - (V >> %d)", w.Layers[layer].A)
	s := w.fresh(layer, core.S, j)
	v := w.carried(layer, core.V, j)
	return w.fit(w.add("U", s, v, -w.leak(layer, core.V, v)), layer, core.U)
}

func (w *working) margin(layer, j int) int64 {
	w.Equation = "(3) u = U - θ"
	return w.add("u", w.read(layer, core.U, j), -w.read(layer, core.Theta, j))
}

func (w *working) spike(layer, j int) int64 {
	w.Equation = "(2, 4) X = 1 if u >= 0"
	return w.decide("X", "u", w.fresh(layer, core.Margin, j), 0)
}

func (w *working) residue(layer, j int) int64 {
	p := w.Layers[layer].P
	w.Equation = "(5) V = U - p·X, with p = " + w.real(p)
	return w.fit(w.add("V", w.read(layer, core.U, j), -p*w.read(layer, core.X, j)), layer, core.V)
}

func (w *working) count(layer, j int) (count int64) {
	w.Equation = "count = count + X, from 0 in each sample"
	if !w.after.Stimulus().First {
		count = w.read(layer, core.Count, j)
	}
	x := w.read(layer, core.X, j)
	w.Show("count = %d + %d = %d", count, x, count+x)
	return count + x
}

func (w *working) mismatch(layer, j int) int64 {
	w.Equation = "(8) e = X - T"
	x, t := w.read(layer, core.X, j), w.read(layer, core.T, j)
	w.Show("e = %d - %d = %d", x, t, x-t)
	return x - t
}

func (w *working) surrogate(name string, g core.Surrogate, layer, j int) int64 {
	if g.Linear {
		w.Equation = fmt.Sprintf("g'(u) = 2^-%s, with %[1]s = %d for every u: %s", name, -g.Slope, g)
		return int64(-g.Slope)
	}
	w.Equation = fmt.Sprintf("g'(u) = 2^-%s, with %[1]s = %d if |u| <= 2^-%d, else %d", name, g.Alpha, g.Gamma, g.Beta)
	u := w.read(layer, core.Margin, j)
	window := g.Window(&w.Profile)
	place := "outside"
	if max(u, -u) <= window {
		place = "inside"
	}
	shift := g.Shift(&w.Profile, u)
	w.Show("u = %s is %s ±%s, so %s = %d", w.real(u), place, w.real(window), name, shift)
	w.Show("raw: %d against ±%d", u, window)
	return int64(shift)
}

func (w *working) demand(layer, i int) int64 {
	above := layer + 1
	w.Equation = fmt.Sprintf("(13) D = Σ %s, over the neurons of l%d", w.termText("W", "r"), above+1)
	var terms []int64
	for j := range w.Layers[above].Neurons {
		if w.before.Read(above, core.E, j) != 0 {
			e := w.read(above, core.E, j)
			weight := w.read(above, core.W, j*w.FanIn(above)+i)
			terms = append(terms, w.term(fmt.Sprintf("W[%d,%d]", j, i), e, weight, int(w.read(above, core.TeachShift, j))))
		}
	}
	if terms == nil {
		w.Show("no neuron of l%d has an error", above+1)
	}
	return w.add("D", terms...)
}

func (w *working) hiddenTeacher(layer, i int) int64 {
	w.Equation = "(12) T = 1 if X - D >= 0.5"
	return w.decide("T", "X - D", w.read(layer, core.X, i)*w.One()-w.fresh(layer, core.D, i), w.One()/2)
}

func (w *working) weight(layer, index int) int64 {
	j, i := index/w.FanIn(layer), index%w.FanIn(layer)
	w.Equation = fmt.Sprintf("(7, 8) W = W - %s, with eta = %d", w.termText("H", "(eta + s)"), w.Eta)
	old := w.read(layer, core.W, index)
	e := w.read(layer, core.E, j)
	h := w.read(layer, core.H, i)
	return w.fit(w.add("W", old, -w.update("H", e, h, w.Eta, layer, j)), layer, core.W)
}

func (w *working) threshold(layer, j int) int64 {
	w.Equation = fmt.Sprintf("(10, 11) θ = θ + %s, with iota = %d", w.termText("1", "(iota + s)"), w.Iota)
	old := w.read(layer, core.Theta, j)
	e := w.read(layer, core.E, j)
	return w.fit(w.add("θ", old, w.update("1", e, w.One(), w.Iota, layer, j)), layer, core.Theta)
}

// update returns neuron j's learning term for v at a rate of 2^-rate.
func (w *working) update(name string, e, v int64, rate, layer, j int) int64 {
	s := int(w.read(layer, core.GradShift, j))
	w.Show("e = %d, and %s is shifted by %d + %d", e, w.real(v), rate, s)
	change := w.term(name, e, v, rate+s)
	if change == 0 && v != 0 {
		w.Show("the whole update was shifted out")
	}
	return change
}
