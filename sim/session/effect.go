package session

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/synaptick/synaptick/sim"
)

// ErrNoEdit is the answer to a question about an edit, in a run that has had none.
var ErrNoEdit = errors.New("there is no edit to judge: change something with set, nudge or import, and run on")

// Effect is what a tweak has done: the headline score with it, and at the same point of a run without it.
type Effect struct {
	Tweak         Tweak
	With, Without sim.Score
	Ended         sim.Outcome // of the run without it, if that has ended
	Fresh         bool        // the run has not moved since the tweak began
}

// What Effect can judge, besides a number of edits.
const (
	LastTweak = 0
	AllEdits  = -1
)

// Effect judges the last n edits. It runs the ghost as far as the present, however long that takes.
func (s *Session) Effect(n int) (Effect, error) {
	made := s.changesMade()
	switch {
	case len(made) == 0:
		return Effect{}, ErrNoEdit
	case n == LastTweak:
		s.chooseGhost(lastTweak(made, s.setup.Pace))
	case n == AllEdits:
		s.chooseGhost(made)
	case n > len(made):
		return Effect{}, fmt.Errorf("cannot leave out %d edits, since the run has had %d", n, len(made))
	default:
		s.chooseGhost(made[len(made)-n:])
	}
	g := s.ghost
	if err := g.follow(s, s.workspace.Breathe); err != nil {
		return Effect{}, err
	}
	return g.effect(s), nil
}

// KnownEffect returns the effect and the model without the tweak, if the ghost stands at the present already.
func (s *Session) KnownEffect() (effect Effect, without sim.Model, known bool) {
	g := s.ghost
	if g == nil || g.made != s.live.applied || !g.isLevel(s) {
		return Effect{}, nil, false
	}
	return g.effect(s), g.run.Model(), true
}

func (g *ghost) effect(real *Session) Effect {
	return Effect{
		Tweak: g.tweak, With: real.Status().Score, Without: g.score,
		Ended: g.run.Model().Outcome(), Fresh: real.Now().At == g.fork.At,
	}
}

// IsComparable reports whether both runs have a score, of the same kind and on the same rows.
func (e Effect) IsComparable() bool {
	a, b := e.With, e.Without
	return a.Known() && b.Known() && a.Name == b.Name && a.Format == b.Format && a.Rows == b.Rows
}

// Gain returns how much better the score is with the tweak, in the score's units. It is NaN where that has no meaning.
func (e Effect) Gain() float64 {
	switch {
	case !e.IsComparable() || e.With.Best == 0:
		return math.NaN()
	case e.With.Value == e.Without.Value:
		return 0
	}
	return float64(e.With.Best) * (e.With.Value - e.Without.Value)
}

// String returns a sentence: "η = 2^-7 gained 1.4 points: test 94.7%, against 93.3% without it".
func (e Effect) String() string {
	without := "without it"
	if len(e.Tweak) > 1 && slices.ContainsFunc(e.Tweak, func(edit sim.Edit) bool { return edit.Name != e.Tweak[0].Name }) {
		without = "without them"
	}
	if e.Ended != sim.Going && e.Ended != sim.Finished {
		without += " (" + string(e.Ended) + ")"
	}
	with, other := e.With.Brief(), e.Without.Figure()
	if !e.IsComparable() {
		other = e.Without.Brief()
	}
	switch {
	case with == "" && other == "":
		return fmt.Sprintf("no score yet, with or without %v", e.Tweak)
	case with == "":
		return fmt.Sprintf("no score yet with %v, and %s %s", e.Tweak, other, without)
	case other == "":
		return fmt.Sprintf("%s with %v, and no score yet %s", with, e.Tweak, without)
	case !e.IsComparable():
		return fmt.Sprintf("%v cannot be judged: %s measures something other than %s %s", e.Tweak, with, other, without)
	}
	return fmt.Sprintf("%v %s: %s, against %s %s", e.Tweak, e.summary(), with, other, without)
}

// summary says what the tweak did, and never more than the two figures beside it show.
func (e Effect) summary() string {
	gain := e.Gain()
	switch same := e.With.Figure() == e.Without.Figure(); {
	case same && e.Fresh:
		return "has yet to act"
	case same:
		return "left it level"
	case math.IsNaN(gain):
		return "changed it"
	case e.With.Percent && e.With.Best == sim.Highest:
		return e.points()
	case gain > 0:
		return "helped"
	}
	return "hurt"
}

// points subtracts the percentages as they are shown, so that the sentence adds up.
func (e Effect) points() string {
	shown := func(share float64) float64 { return math.Round(1000*share) / 10 }
	change := shown(e.With.Value) - shown(e.Without.Value)
	verb := "gained"
	if change < 0 {
		verb = "lost"
	}
	return verb + " " + strconv.FormatFloat(math.Abs(change), 'f', 1, 64) + " points"
}
