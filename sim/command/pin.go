package command

import (
	"fmt"
	"strings"

	"github.com/synaptick/synaptick/sim/session"
)

func pin(c call) (string, error) {
	s := c.Session()
	pushedOut := s.Pin(strings.Join(c.args, " "))
	if len(pushedOut) > 0 {
		oldest := pushedOut[len(pushedOut)-1]
		return fmt.Sprintf("pin %d takes the place of pin %d (%s), since the graph holds %d",
			newestPin(s), oldest.ID, s.Legend(oldest), session.MaxPins), nil
	}
	return fmt.Sprintf("pin %d: these curves stay on the graph; go back or restart, change something, and run", newestPin(s)), nil
}

func unpin(c call) (string, error) {
	id, err := c.number()
	if err != nil {
		return "", err
	}
	err = c.Session().Unpin(id)
	return fmt.Sprintf("pins left: %d", len(c.Session().Pins())), err
}

func newestPin(s *session.Session) int {
	if pins := s.Pins(); len(pins) > 0 {
		return pins[len(pins)-1].ID
	}
	return 0
}
