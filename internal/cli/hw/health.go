package hw

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/synaptick/synaptick/models/samact/core"
	"github.com/synaptick/synaptick/models/samact/rtl/trace"
)

// health lists what keeps a core that matches the model from learning. The directed samples do not count.
func (c *Comparison) health(ctx context.Context) (lines []string, err error) {
	r := c.reading
	end := r.trace.End()
	if len(r.directed) > 0 {
		end = min(end, r.directed[0].Step)
	}
	before := r.Network()
	s := before.Settings()
	lost := make([]vanished, len(s.Layers))
	after, err := r.play(ctx, end, func(t *replica, _ bool) bool {
		for layer := range lost {
			lost[layer].count(t.Network(), layer)
		}
		return true
	})
	if err != nil {
		return nil, err
	}
	net := after.Network()
	errorsOf := func(layer int) int64 { return net.Errors(layer) - before.Errors(layer) }
	say := func(format string, values ...any) { lines = append(lines, fmt.Sprintf(format, values...)) }
	for layer, l := range s.Layers {
		for _, register := range core.Registers() {
			if n := net.Overflows(layer, register) - before.Overflows(layer, register); n > 0 {
				say("%s overflowed %d times, and was made to %s: %s",
					register.Name(layer), n, overflowWords[s.Overflow], r.OverflowRemedy(layer, register))
			}
		}
		if l.Frozen {
			continue
		}
		const shiftedOut = "%d of %d updates of %s were shifted out altogether: lower %s or raise frac"
		if n := lost[layer].weights; n > 0 {
			say(shiftedOut, n, errorsOf(layer), core.W.Name(layer), "eta")
		}
		if n := lost[layer].thresholds; n > 0 {
			say(shiftedOut, n, errorsOf(layer), core.Theta.Name(layer), "iota")
		}
		if outputErrors := errorsOf(len(s.Layers) - 1); errorsOf(layer) == 0 && outputErrors > 0 {
			say("the teacher of l%d stayed silent through %d output errors, so the layer did not learn: %s",
				layer+1, outputErrors, cmp.Or(r.TeacherRemedy(layer), "take more samples"))
		}
	}
	return lines, nil
}

// vanished counts the errors of a layer that could move none of their neuron's weights, and those that could not move its θ.
type vanished struct{ weights, thresholds int64 }

// count adds the tick that a network has just completed.
func (v *vanished) count(net *core.Network, layer int) {
	if net.Stimulus().Frozen {
		return
	}
	s := net.Settings()
	var history []int64 // read at the first error, since most ticks have none
	for j := range s.Layers[layer].Neurons {
		e := net.Read(layer, core.X, j) - net.Read(layer, core.T, j)
		if e == 0 {
			continue
		}
		if history == nil {
			history = trace.Key{Layer: layer, Register: core.H}.Values(net)
		}
		shift := int(net.Read(layer, core.GradShift, j))
		if largest := slices.Max(history); largest >= s.One() && s.Term(e, largest, s.Eta+shift) == 0 {
			v.weights++
		}
		if s.Term(e, s.One(), s.Iota+shift) == 0 {
			v.thresholds++
		}
	}
}

// unlearned lists the neurons of each layer that learned in no step. A core that cannot update them matches as well.
func (c *Comparison) unlearned(ctx context.Context) (lines []string, err error) {
	r := c.reading
	after, err := r.play(ctx, r.trace.End(), nil)
	if err != nil {
		return nil, err
	}
	for layer, l := range r.Network().Settings().Layers {
		var neurons []string
		for j := range l.Neurons {
			if after.Network().LastLearned(layer, core.Theta, j) < r.trace.First {
				neurons = append(neurons, fmt.Sprint(j))
			}
		}
		const mostListed = 8
		switch {
		case len(neurons) == 0 || l.Frozen:
			continue
		case len(neurons) == l.Neurons:
			neurons = []string{"all"}
		case len(neurons) > mostListed:
			neurons = []string{fmt.Sprintf("%s and %d more", strings.Join(neurons[:mostListed], ", "), len(neurons)-mostListed)}
		}
		lines = append(lines, fmt.Sprintf("l%d: %s", layer+1, strings.Join(neurons, ", ")))
	}
	return lines, nil
}
