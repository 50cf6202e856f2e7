package command

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/synaptick/synaptick/sim"
	"github.com/synaptick/synaptick/sim/session"
)

// assignment takes "eta 7", "eta=7", "eta = 7" and "l1.U[3] += 1".
var assignment = regexp.MustCompile(`^((?:\[[^\]]*\]|[^\s=+])+)\s*(=|\+=|\s)\s*(\S.*)$`)

func set(c call) (string, error) {
	parts := assignment.FindStringSubmatch(c.rest)
	if parts == nil {
		return "", errUsage
	}
	value := strings.Join(words(parts[3]), " ")
	if parts[2] == "+=" {
		value = "+=" + value
	}
	return assign(c.Session(), parts[1], value)
}

func nudge(c call) (string, error) {
	if len(c.args) != 2 || c.args[1] != "up" && c.args[1] != "down" {
		return "", errUsage
	}
	value, err := c.Session().Nudged(c.args[0], c.args[1] == "up")
	if err != nil {
		return "", err
	}
	return assign(c.Session(), c.args[0], value)
}

func assign(s *session.Session, name, value string) (string, error) {
	pins := newestPin(s)
	now, err := s.Set(name, value)
	if err != nil {
		return "", err
	}
	if !now {
		return fmt.Sprintf("%s = %s from the next restart", name, value), nil
	}
	reply := name + " = " + value
	if edit := s.Edits()[len(s.Edits())-1]; edit.Result != "" {
		if p, err := sim.FindParam(s.Params(), edit.Name); err == nil {
			reply = p.Name + " = " + p.Display()
		}
	} else if printed, err := s.Print(name, session.Real); err == nil && !strings.ContainsAny(printed, " \n") {
		reply = name + " = " + printed // as the register holds it
	}
	if newestPin(s) != pins {
		reply += "; the future that this replaces is pinned"
	}
	return reply, nil
}

func restart(c call) (string, error) {
	return c.startAgain((*session.Session).Restart, "restarted with your values")
}

func restore(c call) (string, error) {
	return c.startAgain((*session.Session).Restore, "restarted with the values it was loaded with")
}

func (c call) startAgain(how func(*session.Session) error, reply string) (string, error) {
	c.Pause()
	return reply, how(c.Session())
}

func undo(c call) (string, error) {
	c.Pause()
	what, err := c.Session().Undo()
	report := c.Session().Report(nil)
	if c.Session().Model().Outcome() == sim.Going {
		report = "at " + report
	}
	return fmt.Sprintf("undid %s; %s", what, report), err
}
