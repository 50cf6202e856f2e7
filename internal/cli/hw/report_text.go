package hw

import (
	"fmt"
	"strings"

	"github.com/charmbracelet/x/ansi"
	"github.com/dustin/go-humanize/english"
)

// Headline is the verdict in one line.
func (r *Report) Headline() string {
	switch r.Verdict {
	case Match:
		line := fmt.Sprintf("MATCH: all %d values of %d steps", r.Values, r.Steps)
		if r.DumpSteps < r.ExpectedSteps {
			line += fmt.Sprintf(", which are only the first of %d", r.ExpectedSteps)
		}
		if len(r.Unchecked) > 0 {
			line += "; unchecked: " + english.Plural(len(r.Unchecked), "register", "")
		}
		return line
	case Inconclusive:
		return "INCONCLUSIVE: " + r.Reason
	}
	return "DIVERGED at " + r.heading
}

// Finding is the cause or the best clue in one line, or empty if nothing diverged.
func (r *Report) Finding() string {
	if len(r.Causes) == 0 && len(r.Clues) > 0 {
		return "clue: " + r.Clues[0].Text
	}
	return r.cause()
}

func (r *Report) cause() string {
	switch {
	case r.Verdict != Diverged:
		return ""
	case len(r.Causes) == 0:
		return "cause: not found; none of the known mistakes explains the whole trace"
	case !r.Causes[0].ExplainsEverything:
		return "likely cause: " + r.Causes[0].Title
	}
	return "cause: " + r.Causes[0].Title
}

func (r *Report) String() string {
	var b strings.Builder
	b.WriteString(r.Headline() + "\n")
	if r.Divergence != nil {
		r.writeDivergence(&b)
	}
	b.WriteString("\n")
	row := func(label string, between string, items ...string) {
		if len(items) > 0 {
			b.WriteString(hanging(label, 11, strings.Join(items, between)) + "\n")
		}
	}
	expected := ""
	if r.ExpectedSteps > 0 {
		expected = fmt.Sprintf("; %d were expected", r.ExpectedSteps)
	}
	row("compared", "", fmt.Sprintf("%d values matched, in %d of the dump's %d steps%s", r.Values, r.Steps, r.DumpSteps, expected))
	row("coverage", "\n", describeCoverage(r.Coverage)...)
	row("start", "", r.Start)
	row("stimulus", "", r.Stimulus)
	row("unchecked", ", ", r.Unchecked...)
	row("settings", " ", r.Settings...)
	row("warning", "\n", r.Notes...)
	if r.Verdict == Match && len(r.Health) == 0 {
		row("learning", "", "no overflow, no vanished update and no silent teacher")
	}
	row("learning", "\n", r.Health...)
	var untested []string
	if len(r.Unlearned) > 0 {
		untested = append(untested, "the updates of the neurons that learned in no step ("+strings.Join(r.Unlearned, "; ")+")")
	}
	if len(r.Unexposed) > 0 {
		mistakes := strings.Join(r.Unexposed, ", ")
		untested = append(untested, fmt.Sprintf("the first %d steps would match as well with: %s", r.ProbedSteps, mistakes))
	}
	row("untested", "\n", untested...)
	if r.Impact != nil {
		b.WriteString("\n" + r.Impact.String())
	}
	return b.String()
}

func (r *Report) writeDivergence(b *strings.Builder) {
	line := func(indent, text string) { b.WriteString(indent + strings.ReplaceAll(text, "\n", "\n"+indent) + "\n") }
	switch {
	case r.LastWrite != "":
		line("  ", fmt.Sprintf("dump: %s, not written in the step that ends at %s; last written at %s", r.Path, r.Time, r.LastWrite))
	case r.Time != "":
		line("  ", "dump: "+r.Path+" at "+r.Time)
	case r.Path != "":
		line("  ", "dump: "+r.Path)
	}
	line("  ", r.values)
	if len(r.Checked) > 0 {
		line("  ", "operands that were checked, and agree: "+strings.Join(r.Checked, ", "))
	}
	if len(r.Suspects) > 0 {
		line("  ", "suspects, not seen in the dump: "+strings.Join(r.Suspects, ", "))
	}
	if len(r.Working) > 0 {
		line("", "")
		line("  ", strings.Join(r.Working, "\n"))
	}
	line("", "")
	line("  ", r.cause())
	for i, cause := range r.Causes {
		switch {
		case i > 0:
			line("  ", "or, just as well: "+cause.Title)
		case cause.ExplainsEverything:
			line("    ", fmt.Sprintf("this explains everything: with it, all %d steps match", cause.Steps))
		case cause.Steps > 0:
			line("    ", fmt.Sprintf("with it, the first %d steps match", cause.Steps))
		}
		line("    ", strings.Join(cause.Advice, "\n"))
	}
	if len(r.Clues) == 0 {
		return
	}
	line("", "")
	first := fmt.Sprintf("the first %d wrong values", r.Clues[0].Of)
	if r.Clues[0].Of == 1 {
		first = "the one wrong value"
	}
	line("  ", "clues, not proofs, each with how much it fits of "+first+":")
	for _, c := range r.Clues {
		text := c.Text
		if c.Equation != "" {
			text = strings.Replace(text, " "+c.Equation, "\n  "+c.Equation, 1)
		}
		if c.Spoils > 0 {
			text += fmt.Sprintf("\nbut that would spoil at least %d right values", c.Spoils)
		}
		line("  ", hanging(fmt.Sprintf("%2d of %d", c.Explains, c.Of), 10, text))
	}
}

// hanging wraps a text, and sets a label before it in a column of some width.
func hanging(label string, indent int, text string) string {
	const width = 88
	wrapped := ansi.Wordwrap(strings.ReplaceAll(text, "-", "\u2011"), width, "") // which would break a line at any hyphen
	return fmt.Sprintf("%-*s%s", indent, label, strings.NewReplacer("\n", "\n"+strings.Repeat(" ", indent), "\u2011", "-").Replace(wrapped))
}
