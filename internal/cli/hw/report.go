package hw

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/synaptick/synaptick/internal/cli/hw/clue"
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
	Impact      *Impact  `json:"impact,omitempty"`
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
	profileSettings = []string{"bits", "frac", "rounding", "overflow", "sign_order", "accumulator", "teach_weights", "latency", "between", "pattern"}
	shownSettings   = append(slices.Clip(profileSettings), "ticks", "eta", "iota", "period")
)

func (c *Comparison) report(ctx context.Context) error {
	r := c.reading
	t := c.reading.trace
	s := c.reading.Network().Settings()
	c.Report = Report{Causes: []Cause{}, Clues: []clue.Clue{}, Unchecked: []string{}, Steps: c.outcome.steps, DumpSteps: r.commonSteps(), Notes: t.Notes, Start: c.describeStart()}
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
		if t.Column(k) == nil {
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
	switch {
	case c.Values == 0:
		return "no value was compared"
	case c.Partial:
	case t.End()-t.First > c.DumpSteps+1:
		return fmt.Sprintf("some registers have %d steps and others %d: check their strobes%s", c.DumpSteps, t.End()-t.First, remedy)
	case c.ExpectedSteps == 0:
		return fmt.Sprintf("the dump's %d steps match, but nothing says how many there should be, and a core that hangs ends a dump too: "+
			"give the count with --samples N, steps = N in the map or # steps N in a trace%s", steps, remedy)
	case steps != c.ExpectedSteps:
		return fmt.Sprintf("the dump has %d steps, and %d were expected: give the count with --samples or the map's steps%s", steps, c.ExpectedSteps, remedy)
	}
	return ""
}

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
				lines = append(lines, fmt.Sprintf("%s overflowed %d times, and was made to %s: raise bits or lower frac", register.Name(layer), n, overflowWords[s.Overflow]))
			}
		}
		for i, rate := range []string{"eta", "iota"} {
			if n := lost[layer][i]; n > 0 && !l.Frozen {
				lines = append(lines, fmt.Sprintf("%d of %d updates of %s were shifted out altogether: lower %s or raise frac", n, errors(layer), (core.W+core.Register(i)).Name(layer), rate))
			}
		}
		if outputErrors := errors(len(s.Layers) - 1); errors(layer) == 0 && outputErrors > 0 && !l.Frozen {
			lines = append(lines, fmt.Sprintf("the teacher of l%d stayed silent through %d output errors, so the layer did not learn: lower gamma or beta", layer+1, outputErrors))
		}
	}
	return lines, nil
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
