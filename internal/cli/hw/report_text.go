package hw

import (
	"fmt"
	"strings"

	"github.com/charmbracelet/x/ansi"
)

// Headline is the verdict in one line.
func (r *Report) Headline() string {
	switch r.Verdict {
	case Match:
		return fmt.Sprintf("MATCH: all %d values of %d steps", r.Values, r.Steps)
	case Inconclusive:
		return "INCONCLUSIVE: " + r.Reason
	}
	return "DIVERGED at " + r.heading
}

// Finding is the cause in one line, or empty if nothing diverged.
func (r *Report) Finding() string {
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
		const indent, width = 11, 88
		if len(items) > 0 {
			wrapped := ansi.Wordwrap(strings.ReplaceAll(strings.Join(items, between), "-", "\u2011"), width, "")
			fmt.Fprintf(&b, "%-*s%s\n", indent, label, strings.NewReplacer("\n", "\n"+strings.Repeat(" ", indent), "\u2011", "-").Replace(wrapped))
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
	if len(r.Unexposed) > 0 {
		row("untested", "", fmt.Sprintf("the first %d steps would match as well with: %s", r.ProbedSteps, strings.Join(r.Unexposed, ", ")))
	}
	if r.Impact != nil {
		b.WriteString("\n" + r.Impact.String())
	}
	return b.String()
}

func (r *Report) writeDivergence(b *strings.Builder) {
	line := func(indent, text string) { b.WriteString(indent + strings.ReplaceAll(text, "\n", "\n"+indent) + "\n") }
	if r.Path != "" {
		line("  ", "dump: "+r.Path+" at "+r.Time)
	}
	line("  ", r.values)
	if len(r.Suspects) == 0 {
		line("  ", "its operands agree")
	} else {
		line("  ", "suspects, which the dump does not show: "+strings.Join(r.Suspects, ", "))
	}
	line("", "")
	line("  ", strings.Join(r.Working, "\n"))
	line("", "")
	line("  ", r.Finding())
	for i, cause := range r.Causes {
		if i > 0 {
			line("  ", "or, just as well: "+cause.Title)
		} else if cause.ExplainsEverything {
			line("    ", fmt.Sprintf("this explains everything: with it, all %d steps match", cause.Steps))
		}
		line("    ", strings.Join(cause.Advice, "\n"))
	}
	for _, cause := range r.Nearest {
		line("    ", fmt.Sprintf("only %d steps match if %s", cause.Steps, cause.Title))
	}
}
