package hw

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/synaptick/synaptick/models/samact/core"
)

// health lists what keeps a core that matches the model from learning. The directed samples do not count.
func (c *Comparison) health(ctx context.Context) (lines []string, err error) {
	r, end := c.reading, c.reading.trace.End()
	if len(r.directed) > 0 {
		end = min(end, r.directed[0].Step)
	}
	before := r.Network()
	s := before.Settings()
	lost := make([][2]int64, len(s.Layers))
	after, err := r.play(ctx, end, func(t *replica, _ bool) bool {
		for layer := range lost {
			countVanished(t.Network(), layer, &lost[layer])
		}
		return true
	})
	if err != nil {
		return nil, err
	}
	net := after.Network()
	errors := func(layer int) int64 { return net.Errors(layer) - before.Errors(layer) }
	for layer, l := range s.Layers {
		for _, register := range core.Registers() {
			if n := net.Overflows(layer, register) - before.Overflows(layer, register); n > 0 {
				width, _ := r.WidthSetting(layer, register)
				lines = append(lines, fmt.Sprintf("%s overflowed %d times, and was made to %s: raise %s or lower frac",
					register.Name(layer), n, overflowWords[s.Overflow], width))
			}
		}
		for i, rate := range []string{"eta", "iota"} {
			if n := lost[layer][i]; n > 0 && !l.Frozen {
				lines = append(lines, fmt.Sprintf("%d of %d updates of %s were shifted out altogether: lower %s or raise frac",
					n, errors(layer), (core.W+core.Register(i)).Name(layer), rate))
			}
		}
		if outputErrors := errors(len(s.Layers) - 1); errors(layer) == 0 && outputErrors > 0 && !l.Frozen {
			lines = append(lines, fmt.Sprintf("the teacher of l%d stayed silent through %d output errors, so the layer did not learn: %s",
				layer+1, outputErrors, louderTeacher(s.Layers[layer+1].Teach)))
		}
	}
	return lines, nil
}

// louderTeacher says how a layer may come to teach the one below. It names only the shifts that can still fall.
func louderTeacher(teach core.Surrogate) string {
	var shifts []string
	for name, shift := range map[string]int{"alpha": teach.Alpha, "beta": teach.Beta, "gamma": teach.Gamma} {
		if shift > 0 && !teach.Linear {
			shifts = append(shifts, name)
		}
	}
	if shifts == nil {
		return "take more samples"
	}
	slices.Sort(shifts)
	return "take more samples, or lower " + strings.Join(shifts, " or ")
}

// countVanished counts the neurons whose error could move none of their weights, and not their threshold.
func countVanished(net *core.Network, layer int, lost *[2]int64) {
	s, largest := net.Settings(), int64(math.MinInt64)
	for j := range s.Layers[layer].Neurons {
		if net.Read(layer, core.X, j) == net.Read(layer, core.T, j) {
			continue
		}
		for i, known := 0, largest > math.MinInt64; !known && i < s.FanIn(layer); i++ {
			largest = max(largest, net.Read(layer, core.H, i))
		}
		shift := int(net.Read(layer, core.GradShift, j))
		if largest >= s.One() && s.Shr(largest, s.Eta+shift) == 0 {
			lost[0]++
		}
		if s.Shr(s.One(), s.Iota+shift) == 0 {
			lost[1]++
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
