package command

import (
	"fmt"

	"github.com/synaptick/synaptick/internal/text"
	"github.com/synaptick/synaptick/sim"
	"github.com/synaptick/synaptick/sim/session"
)

func breakOn(c call) (string, error) {
	if c.rest != "" {
		return addBreakpoint(c, false)
	}
	s := c.Session()
	listed := columns(s.Breakpoints(), func(b session.Breakpoint) string { return fmt.Sprintf("%d\t%v\t%d hits", b.ID, b, b.Hits) })
	events := columns(s.Description().Events, func(e sim.Event) string { return "  break " + e.Name + "\t" + e.Help })
	if listed == "" {
		listed = "no breakpoints"
	}
	if events != "" {
		listed += "\nready-made:\n" + events
	}
	return listed, nil
}

func watch(c call) (string, error) {
	if c.rest == "" {
		return "", errUsage
	}
	return addBreakpoint(c, true)
}

func addBreakpoint(c call, watch bool) (string, error) {
	b, err := c.Session().Break(text.Plain(c.rest), watch)
	return fmt.Sprintf("breakpoint %d: %v", b.ID, b), err
}

func deleteBreak(c call) (string, error) {
	id, err := c.number()
	if err != nil {
		return "", err
	}
	err = c.Session().Delete(id)
	return fmt.Sprintf("breakpoints left: %d", len(c.Session().Breakpoints())), err
}
