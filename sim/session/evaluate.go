package session

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/synaptick/synaptick/sim"
	"github.com/synaptick/synaptick/sim/expr"
)

// ErrUnexpected is the failure of an expectation.
var ErrUnexpected = errors.New("expect failed")

// evaluate returns the parameter or signal that an expression names, or else its value as a signal without a name.
func (s *Session) evaluate(expression string) (expr.Target, error) {
	if t, err := s.find(expression); err == nil {
		return t, nil
	}
	scope := &effectScope{player: s.live, session: s}
	e, err := expr.Compile(scope, expression)
	var value sim.Signal
	switch {
	case err != nil:
		return expr.Target{}, err
	case e.Text != nil:
		value.Text = func(int) string { return e.Text() }
	case e.Array != nil:
		value.Axes = e.Array.Signal.Axes
		value.At = e.At
	default:
		number := e.At(0)
		value.At = func(int) float64 { return number }
		if !math.IsNaN(number) {
			value.Text = func(int) string { return sim.FormatNumber(number) } // in full, even if a float32 could hold it
		}
	}
	return expr.Target{Signal: value}, scope.failure
}

// Expect returns ErrUnexpected, with the values that the condition read, unless it holds for every element.
func (s *Session) Expect(condition string) error {
	scope := &effectScope{player: s.live, session: s}
	e, err := expr.Compile(scope, condition)
	if err == nil {
		err = e.RequireNumbers()
	}
	if err != nil {
		return err
	}
	element, fails := e.FirstFailure()
	if !fails || scope.failure != nil {
		return scope.failure
	}
	found := []string{condition}
	for _, name := range e.Names {
		if part, err := s.find(name); err == nil && part.Param == nil && e.Array != nil && part.Signal.Len() == e.Len() {
			name = part.Ref.Within(part.Signal.Index(element)).String()
		}
		if value, err := s.Print(name, Real); err == nil && !strings.Contains(value, " ") {
			found = append(found, name+" is "+value)
		}
	}
	return fmt.Errorf("%w at tick %v: %s", ErrUnexpected, s.Now().At, strings.Join(found, "; "))
}

// effectScope is the live model, with the effect's figures as further names for print and expect.
// They are worked out on first use.
type effectScope struct {
	*player
	session *Session
	failure error
}

func (c *effectScope) Signals() []sim.Signal {
	figure := func(name string, of func(Effect) float64) sim.Signal {
		return sim.Scalar(name, "", sim.Number, func() float64 {
			effect, _, known := c.session.KnownEffect()
			if !known {
				var err error
				if effect, err = c.session.Effect(LastTweak); errors.Is(err, ErrNoEdit) {
					return math.NaN()
				}
				c.failure = err
			}
			return of(effect)
		})
	}
	return append(slices.Clip(c.player.Signals()),
		figure("effect.with", func(e Effect) float64 { return e.With.Number() }),
		figure("effect.without", func(e Effect) float64 { return e.Without.Number() }),
		figure("effect.gain", Effect.Gain))
}
