package command

import (
	"strconv"

	"github.com/synaptick/synaptick/sim/session"
)

func effect(c call) (string, error) {
	s, edits := c.Session(), session.LastTweak
	switch {
	case len(c.args) > 1:
		return "", errUsage
	case c.rest == "all":
		edits = session.AllEdits
	case len(c.args) == 1:
		n, err := strconv.Atoi(c.args[0])
		if err != nil || n < 1 {
			return "", errUsage
		}
		edits = n
	}
	found, err := s.Effect(edits)
	if err != nil {
		return "", err
	}
	return found.String(), nil
}

// effectValue is the score with the tweak, and the score without it.
func effectValue(c call) (session.Value, error) {
	found, _, _ := c.Session().KnownEffect() // the command has just worked it out
	return session.Value{Shape: []int{2}, Cells: []session.Cell{{Number: found.With.Number()}, {Number: found.Without.Number()}}}, nil
}

func ghost(c call) (string, error) {
	switch c.rest {
	case "":
		c.ShowGhost(!c.ShowsGhost())
	case "on", "off":
		c.ShowGhost(c.rest == "on")
	default:
		return "", errUsage
	}
	if c.ShowsGhost() {
		return "the ghost is on: after an edit, the run without it is drawn dashed", nil
	}
	return "the ghost is off: effect still compares the scores", nil
}
