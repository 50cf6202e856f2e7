package command

import (
	"fmt"
	"strings"
	"text/tabwriter"

	"github.com/synaptick/synaptick/sim"
	"github.com/synaptick/synaptick/sim/session"
)

// columns lines up the tab-separated cells of a row for each item.
func columns[T Command | session.Breakpoint | sim.Event | sim.Signal | sim.Param](items []T, row func(T) string) string {
	var out strings.Builder
	aligned := tabwriter.NewWriter(&out, 0, 0, 2, ' ', 0)
	for _, item := range items {
		fmt.Fprintln(aligned, row(item))
	}
	aligned.Flush()
	return strings.TrimSuffix(out.String(), "\n")
}

// printed reads "[--hex|--raw] EXPRESSION".
func (c call) printed() (expression string, notation session.Notation) {
	if before, after, found := strings.Cut(c.rest, "--hex"); found {
		return strings.TrimSpace(before + after), session.Pattern
	}
	if before, after, found := strings.Cut(c.rest, "--raw"); found {
		return strings.TrimSpace(before + after), session.Raw
	}
	return c.rest, session.Real
}

func show(c call) (string, error) {
	expression, notation := c.printed()
	if expression == "" {
		return "", errUsage
	}
	return c.Session().Print(expression, notation)
}

func why(c call) (string, error) {
	if len(c.args) != 1 {
		return "", errUsage
	}
	ref, err := sim.ParseRef(c.args[0])
	if err != nil {
		return "", err
	}
	answer, err := c.Session().Why(ref, c.Session().Now())
	return answer.String(), err
}

func listSignals(c call) (string, error) {
	return columns(c.Session().Signals(), func(s sim.Signal) string { return s.Name + "\t" + s.Dimensions() + "\t" + s.Help }), nil
}

func listParams(c call) (string, error) {
	return columns(c.Session().Params(), func(p sim.Param) string {
		if p.Unused != "" {
			p.Help = p.Unused
		}
		return p.Name + "\t" + p.Display() + "\t" + p.Help
	}), nil
}

func checksum(c call) (string, error) {
	flags := newFlags()
	ofInputs := flags.Bool("inputs", false, "")
	expected, err := c.parse(flags, 0, 1)
	if err != nil {
		return "", err
	}
	var sum, cause string
	if *ofInputs {
		sum = c.Session().InputsChecksum()
		cause = "a file that the run has read has changed"
	} else {
		sum = sim.Checksum(c.Session().Model())
		cause = "the run has come to another result"
	}
	if len(expected) == 1 && !strings.EqualFold(expected[0], sum) {
		return "", fmt.Errorf("%w: the checksum is %s, not %s: %s", session.ErrUnexpected, sum, expected[0], cause)
	}
	return sum, nil
}

func expect(c call) (string, error) {
	if c.rest == "" {
		return "", errUsage
	}
	return "ok: " + c.rest, c.Session().Expect(c.rest)
}

func help(c call) (string, error) {
	listed := Table()
	if len(c.args) > 0 {
		one, err := Find(c.args[0])
		if err != nil {
			return "", err
		}
		listed = []Command{*one}
	}
	return columns(listed, func(c Command) string { return fmt.Sprintf("%s\t%s", c.Synopsis(), c.Help) }), nil
}
