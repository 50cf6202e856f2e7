package hw

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/synaptick/synaptick/models/samact/core"
	"github.com/synaptick/synaptick/models/samact/rtl/trace"
)

// Verdict is the result of a comparison in one word.
type Verdict string

const (
	Match        Verdict = "match"
	Diverged     Verdict = "diverged"
	Inconclusive Verdict = "inconclusive"
)

// commonSteps returns the steps that every register has. A trace CSV may give W and θ only when they change.
func (r *reading) commonSteps() int64 {
	end := r.trace.End()
	for _, c := range r.trace.Columns {
		if r.trace.Timed || !c.Learned() {
			end = min(end, c.End)
		}
	}
	for _, c := range r.trace.Controls {
		end = min(end, c.End)
	}
	return max(end-r.trace.First, 0)
}

// expectedSteps returns 0 for a dump that has its own stimulus and announces no count.
func (c *Comparison) expectedSteps() int64 {
	switch t := c.reading.trace; {
	case c.Request.Steps > 0:
		return c.Request.Steps
	case t.Expected > 0 || c.reading.driven:
		return t.Expected
	case c.reference.now > t.First:
		return c.reference.now - t.First
	default:
		return c.reference.length - t.First
	}
}

// doubt says why a trace without a mismatch does not pass, if it does not.
func (c *Comparison) doubt() string {
	if reason := cmp.Or(c.neverSampled(), c.gap()); reason != "" {
		return reason
	}
	if c.Values == 0 {
		return "no value was compared"
	}
	if reason := cmp.Or(c.wrongCount(), c.unseenAnswer()); reason != "" && !c.Partial {
		return reason + "; --partial accepts that"
	}
	return ""
}

// neverSampled names what the map or the trace promises and does not show once.
func (c *Comparison) neverSampled() string {
	t := c.reading.trace
	if !slices.ContainsFunc(t.Columns, func(column *trace.Column) bool { return !c.reading.isStimulus(column.Key) }) {
		return "the map or the trace has no register to compare"
	}
	if t.End() == t.First {
		return "no step was sampled"
	}
	for n, column := range t.Columns {
		owed := c.Coverage[n].Missed > 0 || column.Learned()
		if column.Rows == 0 || c.DumpSteps > 0 && c.Coverage[n].Seen == 0 && owed {
			return fmt.Sprintf("%s was never sampled: check its strobe and index", column.Key)
		}
	}
	for _, name := range trace.Controls {
		if column := t.Controls[name]; column != nil && column.Rows == 0 {
			return fmt.Sprintf("%s was never sampled: check its strobe", name)
		}
	}
	return ""
}

// gap names a register that is shown only in part. The dump may stop within its last step.
func (c *Comparison) gap() string {
	t := c.reading.trace
	if gap, found := firstGap(c.Coverage, t.First+max(c.DumpSteps-1, 1)); found {
		return fmt.Sprintf("%s was seen in %d of its %d values, and the first gap is %s: check its strobe and index, or leave it out",
			gap.Register, gap.Seen, gap.Seen+gap.Missed, gap.Gap)
	}
	if t.End()-t.First > c.DumpSteps+1 {
		return fmt.Sprintf("some registers have %d steps and others %d: check their strobes", c.DumpSteps, t.End()-t.First)
	}
	for n, seen := range c.Coverage {
		if seen.Never > 0 && t.Columns[n].Learned() {
			return fmt.Sprintf("%d of the %d elements of %s were never seen, the first being %v: "+
				"show their starting values too, map the memory itself, run until each is written, or leave it out",
				seen.Never, seen.Elements, seen.Register, seen.firstNever)
		}
	}
	return ""
}

// wrongCount holds the dump's whole steps to the number that was expected.
func (c *Comparison) wrongCount() string {
	t := c.reading.trace
	steps := c.DumpSteps
	if _, lastIsCut := firstGap(c.Coverage, t.End()); lastIsCut {
		steps--
	}
	var advice string
	switch {
	case c.ExpectedSteps == 0:
		return fmt.Sprintf("the dump's %d steps match, but nothing says how many there should be, and a core that hangs ends a dump too: "+
			"give the count with --samples N, steps = N in the map or # steps N in a trace", steps)
	case steps == c.ExpectedSteps:
		return ""
	case c.Request.Steps == 0 && t.Expected == 0:
		advice = "give the count with --samples or the map's steps"
	case steps < c.ExpectedSteps:
		advice = "the core hung, a strobe was lost, or the dump was cut short"
	default:
		advice = "the strobe fires too often, or the count is too low"
	}
	return fmt.Sprintf("the dump has %d steps, and %d were expected: %s", steps, c.ExpectedSteps, advice)
}

// unseenAnswer objects to a dump that shows nothing of what the last layer computes, in which every answer could be wrong.
func (c *Comparison) unseenAnswer() string {
	last := len(c.reference.settings.Layers) - 1
	for _, r := range []core.Register{core.S, core.U, core.Margin, core.X, core.V, core.Count} {
		if c.reading.trace.Column(trace.Key{Layer: last, Register: r}) != nil {
			return ""
		}
	}
	return fmt.Sprintf("all that was compared matches, but the core's answers were not: add %s or %s to the map or the trace",
		core.X.Name(last), core.U.Name(last))
}
