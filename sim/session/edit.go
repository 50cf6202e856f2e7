package session

import (
	"fmt"
	"slices"

	"github.com/synaptick/synaptick/sim"
)

// edit makes a change at the present position, and logs it. After an error the run is as it was.
// In the past, it starts a branch and pins the future that it replaces.
func (s *Session) edit(e sim.Edit) error {
	if limit := s.setup.MaxEdits; limit > 0 && s.live.applied >= limit {
		return fmt.Errorf("this run has %d edits, which is the limit here: restart keeps your values and clears the log", limit)
	}
	point := s.undoPoint("")
	var future *Pin
	if s.hasFuture() {
		future = new(s.newPin("", true))
	}
	e.At = point.now.At
	if err := s.applyOrLeave(&e); err != nil {
		return err
	}
	if future != nil {
		point.pins = s.pins.add(*future)
	}
	point.what = e.String()
	s.pushUndo(point)
	s.branch(point.now, e)
	return nil
}

// applyOrLeave makes an edit on the live model. If that could fail half done, a copy stands by to take the model's place.
func (s *Session) applyOrLeave(e *sim.Edit) error {
	standby := s.live
	if !s.live.isAllOrNothing(*e) {
		standby = s.live.clone()
	}
	if err := s.live.apply(e); err != nil {
		s.live = standby
		return err
	}
	s.live.annotate(e)
	return nil
}

// branch puts an edit in the place of all that came after a moment.
func (s *Session) branch(from Moment, e sim.Edit) {
	for i, t := range s.trails {
		s.trails[i].Points = slices.Clip(t.Points.Until(from.At.Tick))
	}
	if from.Edits < len(s.edits) { // the undo point keeps the edits that this one replaces
		s.edits = slices.Clip(s.edits[:from.Edits])
	}
	s.edits = append(s.edits, e)
	s.changes++
	s.hits = slices.DeleteFunc(s.hits, func(h Hit) bool { return from.At.Before(h.At) })
	s.reached = from.At
	s.furthest = e.Progress
	s.forgetAfter(from)
}

func (s *Session) hasFuture() bool {
	tick := s.Now().At.Tick
	return slices.ContainsFunc(s.trails, func(t Trail) bool { return len(t.Points.Until(tick)) < len(t.Points) })
}

func (s *Session) forgetAfter(m Moment) {
	s.history.forgetAfter(m)
	s.forgetGhostAfter(m)
	s.glances.Points = s.glances.Points.Until(m.At.Tick)
	for _, t := range s.taps {
		t.to = min(t.to, m.At.Tick)
		t.from = min(t.from, t.to)
	}
}

// checkEdits refuses a log that came from a file and could not have been made on this model.
func checkEdits(edits []sim.Edit, p *player) error {
	if len(edits) == 0 {
		return nil
	}
	substeps := max(p.model.Describe().Substeps, 1)
	last := sim.Position{}
	for _, e := range edits {
		if e.At.Before(last) || e.At.Sub < 0 || e.At.Sub >= substeps {
			return fmt.Errorf("the edit %q at tick %v is out of order, or its step does not exist", e, e.At)
		}
		last = e.At
	}
	return nil
}
