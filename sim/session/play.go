package session

import (
	"fmt"

	"github.com/synaptick/synaptick/sim"
)

// Speed returns the ticks per second that the run aims for, and whether that is the preset's own pace.
func (w *Workspace) Speed() (ticksPerSecond float64, own bool) {
	if w.speed == 0 {
		return w.Session().setup.Pace.At(w.Session().Now().At.Tick), true
	}
	return w.speed, false
}

// SetSpeed sets the ticks per second, or with 0 returns to the preset's own pace.
func (w *Workspace) SetSpeed(ticksPerSecond float64) { w.speed = ticksPerSecond }

// Running reports whether the current session is going forward by itself.
func (w *Workspace) Running() bool { return w.running }

// Hurried reports whether it is going flat out on a model that is slowed by every stop.
func (w *Workspace) Hurried() bool { return w.running && w.Session().hurried }

// Notice returns why the run last stopped by itself, until it is moved again.
func (w *Workspace) Notice() string { return w.notice }

// Pause stops the run.
func (w *Workspace) Pause() { w.stop("") }

func (w *Workspace) stop(notice string) {
	w.running = false
	w.notice = notice
	if w.Session() != nil {
		w.Session().hurried = false
	}
}

// Continue sets the run going. A Runner then paces it; without one, Settle takes it to its next stop.
func (w *Workspace) Continue() {
	w.running = true
	w.notice = ""
}

// Settle takes a running session to its next stop, flat out, and says where that is.
func (w *Workspace) Settle() (string, error) {
	err := w.Play(maxSteps)
	return w.notice, err
}

// Play moves a running session on by some ticks, and pauses it if it stops by itself.
func (w *Workspace) Play(ticks int64) error {
	s := w.Session()
	s.hurried = w.speed == sim.FlatOut && s.description.Batch > 0
	hit, err := s.Step(ticks, s.description.Tick)
	switch {
	case err != nil:
		w.stop(err.Error())
	case hit != nil || s.Model().Outcome() != sim.Going:
		w.stop(s.Report(hit))
	}
	return err
}

func placeOf(m sim.Model) sim.Place {
	if placer, ok := m.(sim.Placer); ok {
		return placer.Place()
	}
	return m.Status().Place
}

// Report says where the run is, and why it stopped there if a breakpoint or its end was the reason.
func (s *Session) Report(hit *Hit) string {
	report := fmt.Sprintf("tick %v", s.Now().At)
	if place := placeOf(s.Model()); len(place) > 0 {
		report += " (" + place.String() + ")"
	}
	if hit != nil {
		return fmt.Sprintf("hit %d, %s, at %s", hit.ID, hit.Text, report)
	}
	if outcome := s.Model().Outcome(); outcome != sim.Going {
		report = string(outcome) + " at " + report
		if resume := s.Model().Status().Resume; resume != "" {
			report += ": " + resume
		}
	}
	return report
}
