package hw

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/synaptick/synaptick/models/samact/rtl"
	"github.com/synaptick/synaptick/models/samact/rtl/trace"
	"github.com/synaptick/synaptick/sim"
)

// debugger is the model with the hardware's registers beside its own, as the signals rtl.NAME.
type debugger struct {
	*replica
	comparison *Comparison
	wrong      mismatches
}

func (c *Comparison) debuggerOf(t *replica, wrong mismatches) *debugger {
	d := &debugger{t, c, wrong}
	d.wrong.apart = map[trace.Key][]int64{}
	maps.Copy(d.wrong.apart, wrong.apart)
	own := *t.script
	own.afterPhase = d.noteMismatches
	t.script = &own
	return d
}

const (
	hardwarePrefix = "rtl."
	unknownText    = "x" // as Verilog writes it
)

var (
	_ sim.Reloader  = (*debugger)(nil)
	_ sim.Differ    = (*debugger)(nil)
	_ sim.Explainer = (*debugger)(nil)
)

// Setup returns a run that steps through the comparison. It reads the comparison's trace, which must stay open.
func (c *Comparison) Setup() *sim.Setup {
	setup := c.reference.setup
	setup.Preset = setup.Preset + " vs " + filepath.Base(c.Dump.Name())
	setup.Original = nil
	setup.Description = "The model beside the hardware's dump"
	setup.Next = "Go back with , or read the dump again with :reload"
	setup.Edits = c.reading.edits
	setup.Family.New = c.newDebugger
	return &setup
}

// newDebugger also serves a restart with other values, so that a setting can be tried against the dump.
func (c *Comparison) newDebugger(setup *sim.Setup) (sim.Model, error) {
	r := c.reference
	t := c.reading.clone()
	t.end = t.trace.End()
	if setup.Seed != r.setup.Seed || !slices.Equal(setup.Settings, r.setup.Settings) {
		var err error
		fromReset := c.reading.signalMap != nil && c.reading.signalMap.Reset != nil
		if t.Model, _, err = r.at(context.Background(), setup, t.trace.First, fromReset); err != nil {
			return nil, err
		}
		if s := t.Network().Settings(); !s.SameFormats(&r.settings) || s.Ticks != r.settings.Ticks {
			return nil, errors.New("the dump was sampled for the present sizes and widths: run hw compare again with --set")
		}
		rtl.Load(t.Network(), c.startOf(c.reading))
	}
	return c.debuggerOf(t, mismatches{}), nil
}

func (d *debugger) Clone() sim.Model { return d.comparison.debuggerOf(d.clone(), d.wrong) }

// Reload compares the dump afresh. The old spool stays open, for undo, until it is collected.
func (d *debugger) Reload() (*sim.Setup, sim.Position, string, error) {
	if d.comparison.Dump.streamed {
		return nil, sim.Position{}, "", errors.New("a pipe cannot be read again: save the dump as a file")
	}
	request := d.comparison.Request
	request.Dump = &Dump{Path: request.Dump.Path}
	c, err := d.comparison.reference.Compare(context.Background(), request)
	if err != nil {
		return nil, sim.Position{}, "", err
	}
	return c.Setup(), c.Position(), c.Brief(), nil
}

// Brief is the report in a line.
func (c *Comparison) Brief() string { return strings.TrimSuffix(c.Headline()+"; "+c.Finding(), "; ") }

func (d *debugger) Describe() sim.Description {
	description := d.Model.Describe()
	description.Axis = "steps"
	description.Notes = strings.Split(strings.TrimSpace(d.comparison.Report.String()), "\n")
	description.Events = append(slices.DeleteFunc(description.Events, func(e sim.Event) bool { return e.Name == "wrong" }),
		sim.Event{Name: "differs", Help: "the hardware writes a value that is not the model's",
			Expression: hardwarePrefix + "mismatches", Watch: true})
	return description
}

func (d *debugger) Progress() (done, total float64) {
	return float64(d.Position().Tick), float64(d.end)
}

// Status counts samples and steps from 0, as the report does.
func (d *debugger) Status() sim.Status {
	at := d.Position()
	s := d.Network().Settings()
	where := sim.Place{{Value: "before the first step"}}
	if step := at.Tick - int64(1-min(at.Sub, 1)); step >= d.trace.First {
		where = sim.Place{sim.Counted("sample", step/int64(s.Ticks)), sim.Counted("step", step%int64(s.Ticks))}
	}
	if at.Sub > 0 {
		phase, layer := s.PhaseAt(at.Sub - 1)
		where = append(where, sim.Coordinate{Name: "phase", Value: fmt.Sprintf("%s l%d", phase, layer+1)})
	}
	score := sim.Score{Note: "rtl agrees"}
	if n := d.differences(); n > 0 {
		score.Note = ""
		where = append(where, sim.Counted("rtl differs in", int64(n)))
	}
	status := sim.Status{Place: where}
	status.Score = score
	status.Resume = "the dump ends here"
	return status
}

// cell returns the register element that a Ref names, if it names one.
func (d *debugger) cell(element sim.Ref) (trace.Cell, bool) {
	c, err := trace.ParseCell(d.Network().Settings(), element)
	return c, err == nil
}

// Written knows of the testbench's writes, and nothing of the time before the trace.
func (d *debugger) Written(element sim.Ref) sim.Position {
	at := d.Model.Written(element)
	c, isRegister := d.cell(element)
	for _, sample := range d.directed {
		wrote := sim.Position{Tick: sample.Step, Sub: 1}
		covers := func(f fill) bool { return f.Key == c.Key && c.Element >= f.first && c.Element < f.first+f.count }
		if isRegister && at.Before(wrote) && !d.Position().Before(wrote) && slices.ContainsFunc(sample.fills, covers) {
			at = wrote
		}
	}
	if !(sim.Position{Tick: d.trace.First}).Before(at) {
		return sim.Position{}
	}
	return at
}

// Explain is the model's, except for values that came from outside it.
func (d *debugger) Explain(element sim.Ref, before sim.Model) (sim.Explanation, bool) {
	c, isRegister := d.cell(element)
	s := d.Network().Settings()
	at := d.Position()
	origin := ""
	switch {
	case !isRegister:
		return sim.Explanation{}, false
	case before == nil && (c.Learned() || d.trace.First > 0):
		origin = "is as the comparison started: " + d.comparison.Start
	case before != nil && c.Learned() && at.Sub == 1:
		origin = "was written by the testbench, for a directed sample"
	case before != nil && d.isStimulus(c.Key):
		origin = "is the stimulus, which is taken from the dump"
	case c.IsStimulus(s) && len(d.directed) > 0 && at.Tick >= d.directed[0].Step:
		origin = "is held at this level by a directed sample"
	default:
		return d.Model.Explain(element, before)
	}
	value := s.Format(c.Layer, c.Register).Real(d.Network().Read(c.Layer, c.Register, c.Element))
	return sim.Explanation{Equation: c.Register.String() + " " + origin, Result: value}, true
}
