package clue

import (
	"fmt"
	"math"
	"slices"

	"github.com/synaptick/synaptick/internal/splitmix"
	"github.com/synaptick/synaptick/models/samact/core"
	"github.com/synaptick/synaptick/models/samact/rtl/trace"
)

// How many values a search looks at.
const (
	firstWrong = 20  // by which each clue is marked
	laterWrong = 40  // spread over the rest
	beyond     = 16  // steps after the first wrong values, where some state is hidden
	mostRight  = 600 // of each equation's values that changed, and as many of those that did not
)

// witness is a value that the dump shows.
type witness struct {
	value
	slot        slot
	dump, model int64
	weight      float64  // how many values it stands for
	traits      []string // as traitsOf gives them, once they are needed
}

// evidence is a window's values, sorted by whether they follow from their operands.
type evidence struct {
	*Window
	equations equations
	wrong     []*witness // in the order of the data's flow
	first     int        // how many of those are the first wrong values, without a gap
	right     [slots][]*witness
	hidden    [slots]bool // the dump lacks some of the equation's values
}

// each visits the values of a window's steps in the order of the data's flow.
func (w *Window) each(visit func(v value, r *row)) {
	for n := 1; n < len(w.steps); n++ {
		for _, k := range w.keys {
			r := w.steps[n].row(k)
			for element := range r.model {
				visit(value{n, trace.Cell{Key: k, Element: element}}, r)
			}
		}
	}
}

// class is a set of values of which a sample is taken. It is drawn by lot, since any stride would keep to some neurons or inputs.
type class struct {
	most, count int
	taken       []*witness
	random      splitmix.Source
}

func (c *class) offer(w witness) {
	c.count++
	if len(c.taken) < c.most {
		c.taken = append(c.taken, new(w))
	} else if n := c.random.Uint64() % uint64(c.count); n < uint64(c.most) {
		*c.taken[n] = w
	}
}

func (c *class) sample() []*witness {
	for _, w := range c.taken {
		w.weight = float64(c.count) / float64(len(c.taken))
	}
	return c.taken
}

func (w *Window) weigh(e equations) *evidence {
	ev := &evidence{Window: w, equations: e}
	m := &machine{Window: w, equations: e}
	later := class{most: laterWrong}
	var right [slots][2]class
	w.each(func(v value, r *row) {
		seen := witness{value: v, slot: slotOf(&w.steps[0].settings, v.Key), dump: r.seen(v.Element), model: r.model[v.Element], weight: 1}
		if seen.dump == trace.Unseen {
			ev.hidden[seen.slot] = true
			return
		}
		// A twist of a state that the dump lacks has to be replayed from the window's start, so the far steps are left out.
		if len(ev.wrong) == firstWrong && v.step > ev.wrong[firstWrong-1].step+beyond && ev.lacksState() {
			return
		}
		if w.steps[v.step].astray {
			m.work = 0
			seen.model = m.compute(v)
		}
		switch {
		case seen.model == trace.Unknown:
		case seen.dump == seen.model:
			c := &right[seen.slot][truth(seen.dump == w.steps[v.step-1].row(v.Key).seen(v.Element))]
			c.most = mostRight
			c.offer(seen)
		case len(ev.wrong) < firstWrong:
			ev.wrong = append(ev.wrong, new(seen))
		default:
			later.offer(seen)
		}
	})
	ev.first = len(ev.wrong)
	ev.wrong = append(ev.wrong, later.sample()...)
	for s := range right {
		ev.right[s] = append(right[s][0].sample(), right[s][1].sample()...)
	}
	return ev
}

func (ev *evidence) lacksState() bool {
	return ev.hidden[core.H] || ev.hidden[core.V] || ev.hidden[core.W] || ev.hidden[core.Theta]
}

// traitsOf says where and when a value stands. Each position of the result is one question, and "" is no answer.
func (ev *evidence) traitsOf(w *witness) []string {
	if w.traits != nil {
		return w.traits
	}
	step := ev.steps[w.step]
	s := &step.settings
	j, i := w.Place(s, w.Element)
	either := func(applies, is bool, yes, no string) {
		if !applies {
			yes, no = "", ""
		}
		if !is {
			yes = no
		}
		w.traits = append(w.traits, yes)
	}
	index := func(what string, k, n int) {
		either(k >= 0, k == n-1, "for the last "+what, fmt.Sprintf("for %s %d", what, k))
		either(k >= 0, k == 0, "", "for every "+what+" but the first")
		either(k >= 0, k == n-1, "", "for every "+what+" but the last")
		either(k >= 0, k%2 == 0, "for even "+what+"s", "for odd "+what+"s")
	}
	// earlier reads a register that the step wrote before this value, for the same neuron or input.
	earlier := func(r core.Register, element int) (int64, bool) {
		if element < 0 || r >= w.Register || r >= core.E && !w.Learned() {
			return 0, false
		}
		m := machine{Window: ev.Window, equations: ev.equations}
		return m.read(value{w.step, trace.Cell{Key: trace.Key{Layer: w.Layer, Register: r}, Element: element}}), true
	}
	either(true, true, fmt.Sprint("in l", w.Layer+1), "")
	index("neuron", j, s.Layers[w.Layer].Neurons)
	index("input", i, s.FanIn(w.Layer))
	within := step.tick % int64(s.Ticks)
	either(true, within == 0, "in a sample's first step", fmt.Sprintf("in step %d of a sample", within))
	either(true, within == 0, "", "after a sample's first step")
	low, high := s.Limits(w.Layer, w.Register)
	either(high > 1, w.model < 0, "where the value should be negative", "where the value should not be negative")
	either(high > 1, w.model == low || w.model == high, "where the value should be at its limit", "")
	either(high == 1, w.model == 1, "where the value should be 1", "where the value should be 0")
	x, has := earlier(core.X, j)
	either(has, x == 1, "where the neuron fired", "where the neuron did not fire")
	e, has := earlier(core.E, j)
	either(has, e == 0, "where the neuron made no error", "where the neuron made an error")
	u, has := earlier(core.Margin, j)
	either(has && w.Learned(), max(u, -u) <= s.Layers[w.Layer].Grad.Window(&s.Profile), "inside the peak of g'", "outside the peak of g'")
	in, has := earlier(core.In, i)
	either(has, in == 1, "where the input spiked", "where the input did not spike")
	either(true, s.Layers[w.Layer].Frozen, "while learning is off", "")
	return w.traits
}

// narrow finds up to two traits that all the values of one set share, and that leave out the most of another set.
// It returns them, and the values of the other set that have them too.
func (ev *evidence) narrow(within, without []*witness) (traits []string, left []*witness) {
	const mostTraits = 2
	for len(traits) < mostTraits && len(without) > 0 {
		best := ""
		rest := without
		for n, trait := range ev.traitsOf(within[0]) {
			if trait == "" || slices.ContainsFunc(within, func(w *witness) bool { return ev.traitsOf(w)[n] != trait }) {
				continue
			}
			// A trait counts only if the values would seldom all share it by chance.
			others := ev.having(without, n, trait)
			if len(others) < len(rest) && (n == 0 || isTelling(len(others), len(without), len(within))) {
				best = trait
				rest = others
			}
		}
		if best == "" {
			break
		}
		traits = append(traits, best)
		without = rest
	}
	return traits, without
}

func isTelling(sharing, of, agreeing int) bool {
	const chance = 0.01
	return agreeing >= 3 && math.Pow(float64(sharing+1)/float64(of+2), float64(agreeing-1)) < chance
}

func (ev *evidence) having(all []*witness, n int, trait string) (found []*witness) {
	for _, w := range all {
		if ev.traitsOf(w)[n] == trait {
			found = append(found, w)
		}
	}
	return found
}
