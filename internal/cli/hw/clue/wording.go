package clue

import (
	"fmt"
	"slices"
	"strings"
)

// clueOf puts a twist into words.
func (ev *evidence) clueOf(c *candidate) Clue {
	subject := c.term.String()
	equation := ev.equations.spell(c.slot)
	switch {
	case len(c.path) == 0 && len(c.args) > 0:
		subject = resultOf(c.slot)
	case c.loose:
		subject = "(" + subject + ")"
	case !c.everywhere && strings.Count(equation, subject) > 1 && c.operand != nil:
		subject = ev.ordinal(c.site) + subject
	}
	text := "as if " + strings.Replace(c.twist.says, "%s", subject, 1)
	if len(c.where) > 0 {
		text += ", but only " + strings.Join(c.where, " and ")
	}
	switch {
	case len(ev.equations[c.slot].args) == 0:
	case c.everywhere:
		text += ", wherever it is read, as in " + equation
	default:
		text += ", in " + equation
	}
	clue := ev.mark(Equation, c.explained)
	clue.Equation = equation
	clue.Text = namesOf(c.explained, "is", "are") + " " + text
	clue.Unset = c.twist.says == neverReset || c.twist.says == neverSet
	clue.Spoils = len(c.spoiled)
	return clue
}

// ordinal tells apart the places of a term that stands twice in its equation.
func (ev *evidence) ordinal(at site) string {
	same := slices.DeleteFunc(ev.equations.sites(at.slot), func(other site) bool { return other.term != at.term })
	if len(same) == 1 {
		return ""
	} else if slices.Equal(same[0].path, at.path) {
		return "the first "
	}
	return "the second "
}

// mark returns a clue that fits some wrong values.
func (ev *evidence) mark(kind Kind, fitting []*witness) Clue {
	clue := Clue{Kind: kind, Of: ev.first, First: slices.Contains(fitting, ev.wrong[0])}
	for _, w := range ev.wrong[:ev.first] {
		clue.Explains += int(truth(slices.Contains(fitting, w)))
	}
	return clue
}

// namesOf lists the registers of some values, followed by the verb that suits their number.
func namesOf(all []*witness, singular, plural string) string {
	var names []string
	for _, w := range all {
		if name := w.Key.String(); !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	last := len(names) - 1
	if last == 0 {
		return names[0] + " " + singular
	}
	return fmt.Sprintf("%s and %s %s", strings.Join(names[:last], ", "), names[last], plural)
}
