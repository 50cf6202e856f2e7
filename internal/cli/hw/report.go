package hw

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/synaptick/synaptick/internal/cli/hw/clue"
	"github.com/synaptick/synaptick/models/samact/rtl/trace"
)

// Verdict is the result of a comparison in one word.
type Verdict string

const (
	Match        Verdict = "match"
	Diverged     Verdict = "diverged"
	Inconclusive Verdict = "inconclusive"
)

// Report is what a comparison found.
type Report struct {
	Verdict Verdict `json:"verdict"`
	Reason  string  `json:"reason,omitempty"` // why it is inconclusive
	Tick    *int64  `json:"tick"`             // of the first wrong value, from 0
	Signal  *string `json:"signal"`           // "l1.U[0]"
	*Divergence
	// Causes each explain the whole trace, the likeliest first. Without one, there are Clues, the best first.
	Causes []Cause     `json:"causes"`
	Clues  []clue.Clue `json:"clues"`

	Steps         int64 `json:"steps"` // that matched
	DumpSteps     int64 `json:"dump_steps"`
	ExpectedSteps int64 `json:"expected_steps,omitempty"`
	Values        int64 `json:"values"` // that matched

	Coverage []Coverage `json:"coverage"` // of each register that the dump has

	Start     string   `json:"start"`
	Stimulus  string   `json:"stimulus"`
	Settings  []string `json:"settings"`
	Unchecked []string `json:"unchecked"`
	Notes     []string `json:"notes,omitempty"`

	Health []string `json:"health,omitempty"` // what keeps a matching core from learning
	// Unexposed are the hypotheses under which the first ProbedSteps of a matching trace match as well.
	Unexposed   []string `json:"unexposed,omitempty"`
	ProbedSteps int64    `json:"probed_steps,omitempty"`
	// Unlearned are the neurons that learned in no step, so that their updates were not tested: "l1: 0, 3".
	Unlearned []string `json:"unlearned,omitempty"`
	Impact    *Impact  `json:"impact,omitempty"`
}

// Divergence is the first wrong value.
type Divergence struct {
	Sample    int64    `json:"sample"`
	Step      int64    `json:"step"`
	Path      string   `json:"path,omitempty"` // in the dump
	Time      string   `json:"time,omitempty"`
	LastWrite string   `json:"last_write,omitempty"` // of an indexed value that its step did not write
	Model     int64    `json:"model"`
	RTL       *int64   `json:"rtl"` // null for unknown bits
	Working   []string `json:"working"`
	Checked   []string `json:"checked"`  // the operands that the dump shows, with the model's values
	Suspects  []string `json:"suspects"` // the other operands

	heading, values string
}

// Cause is one hypothesis, or several together.
type Cause struct {
	Name               string   `json:"name"` // several are joined by " + "
	Title              string   `json:"title"`
	Advice             []string `json:"advice"`
	ExplainsEverything bool     `json:"explains_everything"` // a replay with it matched the whole trace
	Steps              int64    `json:"steps"`               // that match with it
}

// profileSettings are the parameters that the equations leave to the hardware, and shownSettings all that a report names.
var (
	profileSettings = []string{
		"bits", "frac", "rounding", "overflow", "sign_order", "accumulator", "teach_weights", "latency", "between", "pattern",
	}
	shownSettings = append(slices.Clip(profileSettings), "ticks", "eta", "iota", "period")
)

func (c *Comparison) report(ctx context.Context) error {
	r := c.reading
	t := c.reading.trace
	s := c.reading.Network().Settings()
	c.Report = Report{
		Causes: []Cause{}, Clues: []clue.Clue{}, Unchecked: []string{},
		Steps: c.outcome.steps, DumpSteps: r.commonSteps(), Notes: t.Notes, Start: c.describeStart(),
	}
	if t.Cut != "" {
		c.Notes = append(c.Notes, t.Cut)
	}
	c.Values = c.outcome.values
	var err error
	if c.Coverage, err = r.coverage(ctx, nil); err != nil {
		return err
	}
	c.Stimulus = "input and teacher from the preset"
	if r.driven {
		c.Stimulus = "input and teacher from the dump"
	}
	for _, name := range trace.Controls {
		if t.Controls[name] != nil {
			c.Stimulus += fmt.Sprintf("; %s from the dump", name)
		}
	}
	for _, name := range shownSettings {
		c.Settings = append(c.Settings, name+"="+valueOf(r.Model, name))
	}
	for _, own := range r.OwnWidths() {
		c.Settings = append(c.Settings, own.Name+"="+own.Value)
	}
	for _, name := range []string{"A", "p", "grad", "teach"} {
		var values []string
		for layer := range s.Layers {
			values = append(values, valueOf(r.Model, fmt.Sprintf("l%d.%s", layer+1, name)))
		}
		values = slices.Compact(slices.DeleteFunc(values, func(v string) bool { return v == "" }))
		if len(values) > 0 {
			c.Settings = append(c.Settings, name+"="+strings.Join(values, "/"))
		}
	}
	for _, k := range trace.Usual(s) {
		if n := slices.Index(t.Columns, t.Column(k)); n < 0 || c.Coverage[n].isEmpty() {
			c.Unchecked = append(c.Unchecked, k.String())
		}
	}
	c.ExpectedSteps = c.expectedSteps()
	if c.outcome.diverged {
		c.Verdict = Diverged
		return c.reportDivergence(ctx)
	}
	c.Verdict, c.Reason = Inconclusive, c.doubt()
	if c.Reason != "" {
		return nil
	}
	var group errgroup.Group
	group.Go(func() (err error) {
		c.Health, err = c.health(ctx)
		return err
	})
	group.Go(func() (err error) {
		c.Unexposed, c.ProbedSteps, err = c.unexposed(ctx)
		return err
	})
	group.Go(func() (err error) {
		c.Unlearned, err = c.unlearned(ctx)
		return err
	})
	c.Verdict = Match
	return group.Wait()
}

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
	const remedy = "; --partial accepts that"
	r, t := c.reading, c.reading.trace
	if !slices.ContainsFunc(t.Columns, func(column *trace.Column) bool { return !r.isStimulus(column.Key) }) {
		return "the map or the trace has no register to compare"
	} else if t.End() == t.First {
		return "no step was sampled"
	}
	for n, column := range t.Columns {
		if column.Rows == 0 || c.DumpSteps > 0 && c.Coverage[n].Seen == 0 && (c.Coverage[n].Missed > 0 || column.Learned()) {
			return fmt.Sprintf("%s was never sampled: check its strobe and index", column.Key)
		}
	}
	for _, name := range trace.Controls {
		if column := t.Controls[name]; column != nil && column.Rows == 0 {
			return fmt.Sprintf("%s was never sampled: check its strobe", name)
		}
	}
	steps := c.DumpSteps
	if gap, found := firstGap(c.Coverage, t.First+max(steps-1, 1)); found {
		return fmt.Sprintf("%s was seen in %d of its %d values, and the first gap is %s: check its strobe and index, or leave it out",
			gap.Register, gap.Seen, gap.Seen+gap.Missed, gap.Gap)
	} else if _, found := firstGap(c.Coverage, t.End()); found { // the dump stops within its last step
		steps--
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
	announced := c.Request.Steps > 0 || t.Expected > 0
	switch {
	case c.Values == 0:
		return "no value was compared"
	case c.Partial:
	case c.ExpectedSteps == 0:
		return fmt.Sprintf("the dump's %d steps match, but nothing says how many there should be, and a core that hangs ends a dump too: "+
			"give the count with --samples N, steps = N in the map or # steps N in a trace%s", steps, remedy)
	case steps != c.ExpectedSteps:
		advice := "give the count with --samples or the map's steps"
		if announced && steps < c.ExpectedSteps {
			advice = "the core hung, a strobe was lost, or the dump was cut short"
		} else if announced {
			advice = "the strobe fires too often, or the count is too low"
		}
		return fmt.Sprintf("the dump has %d steps, and %d were expected: %s%s", steps, c.ExpectedSteps, advice, remedy)
	}
	return ""
}
