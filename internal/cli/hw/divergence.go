package hw

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/synaptick/synaptick/internal/cli/hw/clue"
	"github.com/synaptick/synaptick/models/samact/core"
	"github.com/synaptick/synaptick/models/samact/rtl/trace"
	"github.com/synaptick/synaptick/sim"
	"github.com/synaptick/synaptick/sim/session"
)

func (c *Comparison) reportDivergence(ctx context.Context) error {
	r := c.reading
	o := c.outcome
	column := r.trace.Column(o.cell.Key)
	s := r.Network().Settings()
	c.Tick = &o.tick
	c.Signal = new(c.Element().String())
	d := &Divergence{
		Sample: o.tick / int64(s.Ticks), Step: o.tick % int64(s.Ticks), Model: o.model,
		Working: []string{}, Checked: []string{}, Suspects: []string{},
	}
	c.Divergence = d
	if r.trace.Timed {
		d.Path = column.Source(o.cell.Element)
	}
	if r.trace.Timed && r.wrongStart == nil {
		d.Time = r.trace.Timescale.Format(o.time)
		if last := column.Cursor(); last.Find(o.tick-1) && o.time <= last.Time && column.Indexed {
			d.LastWrite = d.Time
			last.Find(o.tick)
			d.Time = r.trace.Timescale.Format(last.Time)
		}
	}
	number := func(raw int64) string {
		format := s.Format(o.cell.Layer, o.cell.Register)
		if format.Bits == 0 {
			return fmt.Sprint(raw)
		}
		width := max(format.Bits, trace.BitsFor(raw, raw)) // the core's register may be wider than the model's
		pattern := uint64(raw) << (64 - width) >> (64 - width)
		return fmt.Sprintf("%d (0x%0*x, %.5g)", raw, (width+3)/4, pattern, format.Real(raw))
	}
	d.heading = fmt.Sprintf("sample %d step %d (tick %d), %s", d.Sample, d.Step, o.tick, *c.Signal)
	d.values = fmt.Sprintf("model %s   rtl x", number(o.model))
	if o.rtl != trace.Unknown {
		d.RTL = &o.rtl
		d.values = fmt.Sprintf("model %s   rtl %s   diff %+d", number(o.model), number(o.rtl), o.rtl-o.model)
	}
	if r.wrongStart != nil {
		d.heading = fmt.Sprintf("the start, before tick %d, %s", o.tick, *c.Signal)
		c.reportWrongStart()
		c.Clues = clue.SearchStart(ctx, r.Network(), r.wrongStart.found)
		return nil
	}
	if err := c.showWorking(); err != nil {
		return err
	}
	return c.explain(ctx)
}

// explain sorts the first wrong value's operands, and gives its cause, or else clues.
func (c *Comparison) explain(ctx context.Context) error {
	o := c.outcome
	window, err := c.window(ctx)
	if err != nil {
		return err
	}
	checked, suspects := window.Operands(clue.Wrong{Tick: o.tick, Cell: o.cell})
	for _, k := range checked {
		c.Checked = append(c.Checked, k.String())
	}
	for _, k := range suspects {
		c.Suspects = append(c.Suspects, k.String())
	}
	slices.Sort(c.Checked)
	slices.Sort(c.Suspects)
	var explanations, nearest []trial
	if o.rtl != trace.Unknown {
		if explanations, nearest, err = c.diagnose(ctx); err != nil {
			return err
		}
	}
	if len(explanations) == 0 && c.blameUnfitStart() {
		return c.reportDivergence(ctx)
	}
	e, err := c.evidence(ctx)
	if err != nil {
		return err
	}
	for _, t := range explanations {
		cause := causeOf(t, e)
		cause.ExplainsEverything = !c.isFragment()
		c.Causes = append(c.Causes, cause)
		c.causes = append(c.causes, t.assumed)
	}
	if len(c.Causes) > 0 && c.Causes[0].ExplainsEverything {
		return nil
	}
	found, wrong := window.Search(ctx)
	c.Clues = append(c.Clues, mergeClues(found, c.mistakeClues(nearest, wrong, e))...)
	if o.rtl == trace.Unknown {
		c.reportUnknown(c.reading.trace.Column(o.cell.Key))
	}
	if ctx.Err() != nil {
		return sim.ErrInterrupted
	}
	return nil
}

// isFragment reports whether the dump stops so early that a mistake may fit it by chance.
func (c *Comparison) isFragment() bool {
	short := c.ExpectedSteps == 0 || c.DumpSteps < c.ExpectedSteps
	return short && (c.Dump.abandoned || c.DumpSteps < c.reference.Ticks())
}

func (c *Comparison) evidence(ctx context.Context) (evidence, error) {
	r := c.reading
	o := c.outcome
	before, err := r.play(ctx, o.tick, nil)
	if err != nil {
		return evidence{}, err
	}
	after, err := r.play(ctx, o.tick+1, nil)
	if err != nil {
		return evidence{}, err
	}
	before.applyDirected(o.tick, before.OwnStimulus()) // so that it has the weights that the step read
	e := evidence{Settings: r.Network().Settings(), Key: o.cell.Key, rtl: o.rtl, before: before.Network(), after: after.Network()}
	e.j, e.i = o.cell.Place(e.Settings, o.cell.Element)
	return e, nil
}

func causeOf(t trial, e evidence) Cause {
	var names, titles []string
	cause := Cause{Steps: t.steps}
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

// reportUnknown blames a missing reset for an x in the first step, unless the best clue is another.
// No replay can check that, and the cause says so.
func (c *Comparison) reportUnknown(column *trace.Column) {
	subject := *c.Signal + " is unknown"
	if column.Undriven != "" {
		subject = c.Path + " " + column.Undriven
	}
	if c.outcome.tick > c.reading.trace.First || len(c.Clues) > 0 && c.Clues[0].Kind == clue.Equation && !c.Clues[0].Unset {
		c.Notes = append(c.Notes, subject+": look for an address out of range, two drivers, or a register that is not reset")
		return
	}
	advice := "reset it and what it is worked out from, and check that each memory image is complete"
	if len(c.Suspects) > 0 {
		advice = "look first at the reset of " + strings.Join(c.Suspects, ", ") + ", and check that each memory image is complete"
	}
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

// showWorking asks the model why it has its value, and why it has the sums on the way there that the dump does not show.
func (c *Comparison) showWorking() error {
	run, err := session.NewSession(c.Setup(), 32<<20)
	if err == nil {
		err = run.Goto(c.Position())
	}
	if err != nil {
		return err
	}
	s := c.reading.Network().Settings()
	sums := []core.Register{core.S, core.Margin, core.GradShift, core.D}
	var follow func(element sim.Ref, at session.Moment) error
	follow = func(element sim.Ref, at session.Moment) error {
		why, err := run.Why(element, at)
		if err != nil {
			return err
		}
		c.Working = append(c.Working, why.Equation+why.Note)
		for _, line := range why.Working {
			c.Working = append(c.Working, "    "+line)
		}
		for _, operand := range why.Operands {
			k, _ := trace.ParseKey(s, operand.Ref.Name) // the model names only its registers
			if c.reading.trace.Column(k) != nil || !slices.Contains(sums, k.Register) {
				continue
			}
			if err := follow(operand.Ref, why.Read(operand)); err != nil {
				return err
			}
		}
		return nil
	}
	return follow(c.Element(), run.Now())
}
