package session

import (
	"fmt"
	"slices"

	"github.com/synaptick/synaptick/sim"
)

const (
	maxBreakpoints = 64
	maxHits        = 256 // kept for the timeline
)

// Breakpoint stops a run when its condition becomes true, or with Watch when its value changes.
// On an array it does so for any one element.
type Breakpoint struct {
	ID         int    `json:"id"`
	Event      string `json:"event,omitempty"` // its name, if it is ready-made
	Expression string `json:"expression"`
	Watch      bool   `json:"watch,omitempty"`
	Hits       int    `json:"hits,omitempty"`
}

// String returns the command that sets it.
func (b Breakpoint) String() string {
	switch {
	case b.Event != "":
		return "break " + b.Event
	case b.Watch:
		return "watch " + b.Expression
	}
	return "break " + b.Expression
}

// Hit is a breakpoint's stop.
type Hit struct {
	At       sim.Position `json:"at"`
	Progress float64      `json:"progress"`
	ID       int          `json:"id"`
	Text     string       `json:"text"` // "watch l1.W (l1.W[3,7]: 0.5 -> 0.25)"
}

// Break sets a breakpoint on a condition or on one of the model's events, or with watch on a value's change.
func (s *Session) Break(expression string, watch bool) (Breakpoint, error) {
	b := Breakpoint{ID: 1, Expression: expression, Watch: watch}
	for _, event := range s.description.Events {
		if event.Name == expression && !watch {
			b.Event = event.Name
			b.Expression = event.Expression
			b.Watch = event.Watch
		}
	}
	if _, err := b.arm(s.live); err != nil {
		return b, err
	}
	for _, other := range s.breakpoints {
		if other.String() == b.String() {
			return other, nil
		}
		b.ID = other.ID + 1
	}
	if len(s.breakpoints) == maxBreakpoints {
		return b, fmt.Errorf("there are %d breakpoints, which is the limit: delete one first", maxBreakpoints)
	}
	s.breakpoints = append(s.breakpoints, b)
	s.breakpointsChanged()
	return b, nil
}

// Delete removes the breakpoint with that ID, or all of them for 0.
func (s *Session) Delete(id int) error {
	before := len(s.breakpoints)
	s.breakpoints = slices.DeleteFunc(s.breakpoints, func(b Breakpoint) bool { return id == 0 || b.ID == id })
	if id != 0 && len(s.breakpoints) == before {
		return fmt.Errorf("there is no breakpoint %d: break with no condition lists them", id)
	}
	s.breakpointsChanged()
	return nil
}

func (s *Session) breakpointsChanged() {
	s.live.hooks = nil
	s.lookout = lookout{}
	s.stride.watched, s.stride.watchAim = 0, 0
	s.changes++
}

// Breakpoints returns the breakpoints, oldest first.
func (s *Session) Breakpoints() []Breakpoint { return s.breakpoints }

// Hits returns the latest stops on this branch of the run.
func (s *Session) Hits() []Hit { return s.hits }

func (s *Session) noteHit(hit *Hit) {
	for i := range s.breakpoints {
		if s.breakpoints[i].ID == hit.ID {
			s.breakpoints[i].Hits++
		}
	}
	if !slices.Contains(s.hits, *hit) {
		s.hits = append(slices.Delete(s.hits, 0, max(len(s.hits)+1-maxHits, 0)), *hit)
	}
}
