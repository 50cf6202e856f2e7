package hw

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/synaptick/synaptick/models/samact/core"
	"github.com/synaptick/synaptick/models/samact/rtl/trace"
	"github.com/synaptick/synaptick/sim"
	"github.com/synaptick/synaptick/sim/session"
)

func (c *Comparison) reportDivergence(ctx context.Context) error {
	r, o := c.reading, c.outcome
	column := r.trace.Column(o.cell.Key)
	s := r.Network().Settings()
	c.Tick, c.Signal = &o.tick, new(c.Element().String())
	d := &Divergence{Sample: o.tick / int64(s.Ticks), Step: o.tick % int64(s.Ticks), Model: o.model, Suspects: []string{}}
	c.Divergence = d
	if r.trace.Timed {
		d.Path = column.Source(o.cell.Element)
	}
	if r.trace.Timed && r.wrongStart == nil {
		d.Time = r.trace.Timescale.Format(o.time)
	}
	number := func(raw int64) string {
		if format := s.Format(o.cell.Layer, o.cell.Register); format.Bits > 0 {
			return fmt.Sprintf("%d (%s, %.5g)", raw, format.Hex(format.Real(raw)), format.Real(raw))
		}
		return fmt.Sprint(raw)
	}
	d.heading = fmt.Sprintf("sample %d step %d (tick %d), %s", d.Sample, d.Step, o.tick, *c.Signal)
	d.values = fmt.Sprintf("model %s   rtl x", number(o.model))
	if o.rtl != trace.Unknown {
		d.RTL, d.values = &o.rtl, fmt.Sprintf("model %s   rtl %s   diff %+d", number(o.model), number(o.rtl), o.rtl-o.model)
	}
	if r.wrongStart != nil {
		d.heading = fmt.Sprintf("the start, before tick %d, %s", o.tick, *c.Signal)
		c.reportWrongStart()
		return nil
	}
	if err := c.showWorking(); err != nil {
		return err
	}
	if o.rtl == trace.Unknown {
		c.reportUnknown(column)
		return nil
	}

	explanations, nearest, err := c.diagnose(ctx)
	if err != nil {
		return err
	}
	before, err := r.play(ctx, o.tick, nil)
	if err != nil {
		return err
	}
	after, err := r.play(ctx, o.tick+1, nil)
	if err != nil {
		return err
	}
	before.applyDirected(o.tick, before.OwnStimulus()) // so that it has the weights that the step read
	e := evidence{Settings: s, Key: column.Key, rtl: o.rtl, before: before.Network(), after: after.Network()}
	e.j, e.i = column.Place(s, o.element)
	for _, t := range explanations {
		c.Causes = append(c.Causes, causeOf(t, e, true))
		c.causes = append(c.causes, t.assumed)
	}
	// Getting past one value is easy, so only what also gets past its step is worth a mention.
	for _, t := range nearest[:min(len(nearest), 3)] {
		if explanations == nil && t.tick > o.tick {
			c.Nearest = append(c.Nearest, causeOf(t, e, false))
		}
	}
	return nil
}

func causeOf(t trial, e evidence, whole bool) Cause {
	var names, titles []string
	cause := Cause{ExplainsEverything: whole, Steps: t.steps}
	for i, h := range t.assumed {
		if i == 0 && h.detail != nil && h.detail(e) != "" {
			h.title += " (" + h.detail(e) + ")"
		}
		names = append(names, h.name)
		titles = append(titles, h.title)
		cause.Advice = append(cause.Advice, h.advice)
	}
	cause.Name = strings.Join(names, " + ")
	cause.Title = strings.Join(titles, "; and ")
	return cause
}

// reportUnknown blames a missing reset for an x in the first step. No replay can check that, and the cause says so.
func (c *Comparison) reportUnknown(column *trace.Column) {
	subject := *c.Signal + " is unknown"
	if column.Undriven != "" {
		subject = c.Path + " " + column.Undriven
	}
	if c.outcome.tick > c.reading.trace.First {
		c.Notes = append(c.Notes, subject+": look for an address out of range, or two drivers")
		return
	}
	advice := "reset it and what it is worked out from, and check that each memory image is complete"
	c.Causes = []Cause{{Name: "no-reset", Title: "no reset or starting value (" + subject + ")", Advice: []string{advice}}}
}

// Element returns the first wrong value's name, or the zero Ref.
func (c *Comparison) Element() sim.Ref {
	if !c.outcome.diverged {
		return sim.Ref{}
	}
	return c.outcome.cell.Ref(&c.reference.settings, c.outcome.cell.Element)
}

// Position returns the moment just after the model wrote the first wrong value, or else the trace's first step.
func (c *Comparison) Position() sim.Position {
	if !c.outcome.diverged {
		return sim.Position{Tick: min(c.reading.trace.First+1, c.reading.trace.End())}
	}
	if c.reading.wrongStart != nil {
		return sim.Position{Tick: c.outcome.tick}
	}
	s := c.reading.Network().Settings()
	after := c.outcome.cell.Sub(s) + 1
	return sim.Position{Tick: c.outcome.tick + int64(after/s.Substeps()), Sub: after % s.Substeps()}
}

// showWorking asks the model why it has its value, and follows the operands back to the registers that a dump can hold.
func (c *Comparison) showWorking() error {
	run, err := session.NewSession(c.Setup(), 32<<20)
	if err == nil {
		err = run.Goto(c.Position())
	}
	if err != nil {
		return err
	}
	s := c.reading.Network().Settings()
	usual := trace.Usual(s)
	var follow func(element sim.Ref, at session.Moment, shown bool) error
	follow = func(element sim.Ref, at session.Moment, shown bool) error {
		why, err := run.Why(element, at)
		if err != nil {
			return err
		}
		if shown {
			c.Working = append(c.Working, why.Equation+why.Note)
			for _, line := range why.Working {
				c.Working = append(c.Working, "    "+line)
			}
		}
		for _, operand := range why.Operands {
			k, _ := trace.ParseKey(s, operand.Ref.Name) // the model names only its registers
			switch {
			case c.reading.trace.Column(k) != nil:
			case !slices.Contains(usual, k):
				err = follow(operand.Ref, why.Read(operand), shown && k.Register != core.E && k.Register != core.TeachShift && k.Register != core.In)
			case !slices.Contains(c.Suspects, k.String()):
				c.Suspects = append(c.Suspects, k.String())
			}
			if err != nil {
				return err
			}
		}
		return nil
	}
	return follow(c.Element(), run.Now(), true)
}
