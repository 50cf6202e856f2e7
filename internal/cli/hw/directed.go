package hw

import (
	"context"
	"fmt"
	"slices"

	"github.com/synaptick/synaptick/internal/cli/hw/sigmap"
	"github.com/synaptick/synaptick/internal/splitmix"
	"github.com/synaptick/synaptick/models/samact/core"
	"github.com/synaptick/synaptick/models/samact/rtl/trace"
	"github.com/synaptick/synaptick/sim"
)

// directed is a made-up sample that reaches corner cases which training does not.
// With testRows it stands instead for so many of the test rows, with learning off.
type directed struct {
	Step           int64
	input, teacher bool
	fills          []fill
	testRows       int64
}

// fill gives a run of a register's elements one value.
type fill struct {
	trace.Key
	first, count int
	value        int64
}

func (d directed) write(net *core.Network) {
	for _, f := range d.fills {
		for element := f.first; element < f.first+f.count; element++ {
			net.Write(f.Layer, f.Register, element, f.value)
		}
	}
}

func (d directed) stimulate(s *core.Settings, stimulus core.Stimulus) {
	for line := range s.Inputs {
		stimulus.Input.Set(line, d.input)
	}
	for line := range trace.Teacher(s).Len(s) {
		stimulus.Teacher.Set(line, d.teacher)
	}
}

// takeTestRow replaces the stimulus of a tick that lies in the test rows.
func (t *replica) takeTestRow(tick int64, s *core.Stimulus) {
	for _, d := range t.directed {
		row := (tick - d.Step) / int64(t.Network().Settings().Ticks)
		if tick >= d.Step && row < min(d.testRows, int64(t.TestRows())) {
			t.StimulateWithTest(int(row), s)
		}
	}
}

// toml returns the sample as an element of a map's directed array.
func (d directed) toml(s *core.Settings) string {
	if d.testRows > 0 {
		return fmt.Sprintf("\n[[directed]]\nstep = %d\ntest_rows = %d\n", d.Step, d.testRows)
	}
	text := fmt.Sprintf("\n[[directed]]\nstep = %d\ninput = %v\nteacher = %v\nwrite = [\n", d.Step, d.input, d.teacher)
	for _, f := range d.fills {
		to := f.String()
		if f.count == 1 {
			to = f.Ref(s, f.first).String()
		}
		text += fmt.Sprintf("  { to = %q, value = %d },\n", to, f.value)
	}
	return text + "]\n"
}

// directedOf checks a map's directed samples against a network.
func directedOf(m *sigmap.Map, s *core.Settings) (samples []directed, err error) {
	for _, given := range m.Directed {
		if given.Step < 0 || len(samples) > 0 && given.Step <= samples[len(samples)-1].Step {
			return nil, m.Errorf("directed", "step = %d is out of order", given.Step)
		}
		if given.TestRows < 0 || given.TestRows > MaxSteps || given.TestRows > 0 && given.Step%int64(s.Ticks) != 0 {
			return nil, m.Errorf("directed", "test_rows = %d at step %d: give a count of rows, at a step that starts a sample",
				given.TestRows, given.Step)
		}
		d := directed{Step: given.Step, input: given.Input, teacher: given.Teacher, testRows: given.TestRows}
		for _, w := range given.Write {
			f, err := fillOf(w, s)
			if err != nil {
				return nil, m.Errorf("directed", "at step %d: %w; were these vectors made for another preset?", given.Step, err)
			}
			d.fills = append(d.fills, f)
		}
		samples = append(samples, d)
	}
	return samples, nil
}

func fillOf(w sigmap.Write, s *core.Settings) (f fill, err error) {
	ref, err := sim.ParseRef(w.To)
	if err == nil {
		f.Key, err = trace.ParseKey(s, ref.Name)
	}
	if err != nil {
		return f, err
	}
	if low, high := s.Limits(f.Layer, f.Register); !f.Learned() || w.Value < low || w.Value > high {
		return f, fmt.Errorf("%s cannot take %d: only W and theta are written, within their %d bits",
			w.To, w.Value, s.Format(f.Layer, f.Register).Bits)
	}
	if len(ref.Index) == 0 {
		return fill{f.Key, 0, f.Len(s), w.Value}, nil
	}
	cell, err := trace.ParseCell(s, ref)
	return fill{f.Key, cell.Element, 1, w.Value}, err
}

// findDirected draws samples of extreme values, and keeps those that reach a new corner. They follow on from the replica.
func findDirected(ctx context.Context, t *replica, reached corners) (kept []directed, err error) {
	const (
		mostTries = 2000
		budget    = 4e7 // weights written
	)
	s := t.Network().Settings()
	random := &splitmix.Source{State: 1}
	for range min(mostTries, max(100, budget/weightCount(s))) {
		if !slices.ContainsFunc(allCorners, func(c corner) bool { return reached[c.name] == 0 && c.possible(s) }) {
			break
		}
		d := drawDirected(t, random)
		found := corners{}
		t.script = &script{directed: []directed{d}}
		// What a sample is drawn for happens in its first tick, or else, as H grows, in every such sample.
		ticks := int64(1)
		if len(kept) == 0 {
			ticks = int64(s.Ticks)
		}
		if _, err = t.play(ctx, d.Step+ticks, found.counter(t.Network())); err != nil {
			return nil, err
		}
		if !slices.ContainsFunc(allCorners, func(c corner) bool { return reached[c.name] == 0 && found[c.name] > 0 }) {
			continue
		}
		if t, err = t.play(ctx, d.Step+int64(s.Ticks), reached.counter(t.Network())); err != nil {
			return nil, err
		}
		kept = append(kept, d)
	}
	return kept, nil
}

func weightCount(s *core.Settings) (n int) {
	for layer := range s.Layers {
		n += s.Len(layer, core.W)
	}
	return n
}

// drawDirected sets each layer's weights alike but for one, and its thresholds at a limit or just beside its potential.
func drawDirected(t *replica, random *splitmix.Source) directed {
	s := t.Network().Settings()
	pick := func(values ...int64) int64 { return values[random.Uint64()%uint64(len(values))] }
	d := directed{Step: t.Position().Tick, input: true, teacher: pick(0, 1) == 1}
	for layer, l := range s.Layers {
		weights := trace.Key{Layer: layer, Register: core.W}
		thresholds := trace.Key{Layer: layer, Register: core.Theta}
		low, high := s.Limits(layer, core.W)
		half := min(s.Shr(s.One()/2, -l.Teach.Shift(&s.Profile, pick(0, 2*s.One()))), high) // equation 13 makes 0.5 of it
		pairs := [][2]int64{{high, high}, {low, low}, {high, low}, {low, high}, {0, high}, {0, low}, {0, half}, {0, -half}}
		pair := pairs[pick(0, 1, 2, 3, 4, 5, 6, 7)]
		d.fills = append(d.fills, fill{weights, 0, weights.Len(s), pair[0]}, fill{weights, s.FanIn(layer) - 1, 1, pair[1]})

		ahead := t.clone()
		ahead.script = &script{directed: []directed{d}}
		ahead.end = d.Step + 1
		ahead.visit = nil
		ahead.Advance(sim.Position{Tick: d.Step, Sub: s.SubOf(core.Fire, layer)}, sim.Never)
		u := ahead.Network().Read(layer, core.U, 0)
		window := l.Grad.Window(&s.Profile)
		odd := &d.fills[len(d.fills)-1]
		if pair[0] == 0 && max(pair[1], -pair[1]) != half && s.Overflow == core.Wrap {
			// nothing clips U to a limit, so it is aimed there
			odd.value, u = s.Fit(2*odd.value-u, s.Width(layer, core.W)), odd.value
		}
		low, high = s.Limits(layer, core.Theta)
		theta := pick(low, low+1, high, u, u-window, u+window, u+1, u-window-1)
		d.fills = append(d.fills, fill{thresholds, 0, l.Neurons, min(max(theta, low), high)})
	}
	return d
}
