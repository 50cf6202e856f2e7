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
	coverage, err := r.coverage(ctx, nil)
	if err != nil {
		return err
	}
	c.Report = Report{
		Causes: []Cause{}, Clues: []clue.Clue{},
		Steps: c.outcome.steps, DumpSteps: r.commonSteps(), ExpectedSteps: c.expectedSteps(), Values: c.outcome.values,
		Coverage: coverage, Unchecked: r.unchecked(coverage),
		Start: c.describeStart(), Stimulus: r.describeStimulus(), Settings: r.describeSettings(), Notes: r.trace.Notes,
	}
	if r.trace.Cut != "" {
		c.Notes = append(c.Notes, r.trace.Cut)
	}
	if c.outcome.diverged {
		c.Verdict = Diverged
		return c.reportDivergence(ctx)
	}
	c.Reason = c.doubt()
	if c.Reason != "" {
		c.Verdict = Inconclusive
		return nil
	}
	c.Verdict = Match
	return c.qualifyMatch(ctx)
}

// qualifyMatch adds what keeps the core from learning, and what the stimulus could not have exposed.
func (c *Comparison) qualifyMatch(ctx context.Context) error {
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
	return group.Wait()
}

// unchecked names the registers that any core has and the dump does not show. The stimulus is the testbench's, and not among them.
func (r *reading) unchecked(coverage []Coverage) []string {
	s := r.Network().Settings()
	names := []string{}
	for _, k := range trace.Usual(s) {
		n := slices.Index(r.trace.Columns, r.trace.Column(k))
		if (n < 0 || coverage[n].isEmpty()) && !k.IsStimulus(s) {
			names = append(names, k.String())
		}
	}
	return names
}

func (r *reading) describeStimulus() string {
	text := "input and teacher from the preset"
	if r.driven {
		text = "input and teacher from the dump"
	}
	for _, name := range trace.Controls {
		if r.trace.Controls[name] != nil {
			text += fmt.Sprintf("; %s from the dump", name)
		}
	}
	return text
}

// describeSettings returns each setting as NAME=VALUE, with the layers' values between slashes where they differ.
func (r *reading) describeSettings() (settings []string) {
	for _, name := range shownSettings {
		settings = append(settings, name+"="+valueOf(r.Model, name))
	}
	for _, own := range r.OwnWidths() {
		settings = append(settings, own.Name+"="+own.Value)
	}
	for _, name := range []string{"A", "p", "grad", "teach"} {
		var values []string
		for layer := range r.Network().Settings().Layers {
			if value := valueOf(r.Model, fmt.Sprintf("l%d.%s", layer+1, name)); value != "" {
				values = append(values, value)
			}
		}
		if len(values) > 0 {
			settings = append(settings, name+"="+strings.Join(slices.Compact(values), "/"))
		}
	}
	return settings
}
