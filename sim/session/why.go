package session

import (
	"fmt"
	"math"
	"strings"

	"github.com/synaptick/synaptick/sim"
)

// Why is how an element came by the value that it had at some moment.
type Why struct {
	Element sim.Ref
	Value   float64
	Fixed   sim.Fixed
	Written sim.Position
	Place   sim.Place // the model's own words for that position
	Note    string    // in place of an explanation: the edit that wrote the value, or why there is no equation
	sim.Explanation

	before, after Moment
}

// Read returns the moment at which the equation read an operand, for asking why of it in turn.
func (w Why) Read(operand sim.Operand) Moment {
	if operand.Earlier {
		return w.before
	}
	return w.after
}

// Why explains an element's value at a moment, which is Now or comes from Why.Read. It replays on copies.
func (s *Session) Why(element sim.Ref, at Moment) (Why, error) {
	p := s.live
	at.Edits = min(at.Edits, len(s.edits))
	if at != s.Now() {
		var err error
		if p, err = s.copyAt(at); err != nil {
			return Why{}, err
		}
	}
	signal, err := sim.FindSignal(p.Signals(), element)
	switch {
	case err != nil:
		return Why{}, err
	case signal.At == nil:
		return Why{}, fmt.Errorf("%v holds words, which no equation writes", element)
	case signal.Len() == 0:
		return Why{}, fmt.Errorf("%v has no elements", element)
	case len(signal.Axes) > 0:
		return Why{}, fmt.Errorf("%v is %s: ask about one element, such as %v", element, signal.Dimensions(), element.Within(signal.Index(0)))
	}
	why := Why{Element: element, Value: signal.At(0), Fixed: signal.Fixed, Written: at.At, Note: signal.Help}
	why.Result = why.Value
	explainer, ok := p.model.(sim.Explainer)
	if !ok || element.Name == "tick" {
		return why, nil
	}

	why.Written = sim.Earlier(explainer.Written(element), at.At)
	before, after, err := s.stepThatEndsAt(Moment{why.Written, at.Edits})
	if err != nil {
		return Why{}, err
	}
	edit, err := s.editThatWrote(element, after.clone(), p.applied)
	if err != nil {
		return Why{}, err
	}
	if edit != nil {
		why.Written = edit.At
		why.Note = "written by the edit: " + edit.String()
		return why, nil
	}
	var earlierModel sim.Model
	why.after = after.moment()
	if before != nil {
		why.before = before.moment()
		earlierModel = before.model
	}
	why.Place = after.model.Status().Place
	if explanation, ok := after.model.(sim.Explainer).Explain(element, earlierModel); ok {
		why.Explanation = explanation
		why.Note = ""
	} else if before == nil {
		why.Note = "its starting value: " + signal.Help
	}
	return why, nil
}

// stepThatEndsAt returns copies from just before and just after a step. At the start there is none before.
func (s *Session) stepThatEndsAt(end Moment) (before, after *player, err error) {
	if end.At == (sim.Position{}) {
		after, err = s.copyAt(Moment{})
		return nil, after, err
	}
	if before, err = s.copyAt(Moment{end.At.Moved(-1, s.description.Substeps), end.Edits}); err != nil {
		return nil, nil, err
	}
	after = before.clone()
	after.model.Advance(end.At, sim.Never)
	return before, after, nil
}

// editThatWrote moves a copy on through the edits up to end, and returns the last that changed the element, if any did.
func (s *Session) editThatWrote(element sim.Ref, p *player, end int) (last *sim.Edit, err error) {
	for i := p.applied; i < end; i++ {
		edit := &s.edits[i]
		replay := func(limit sim.Position) (bool, error) { return false, p.replay(s.edits[:i], limit) }
		if err := s.inChunks(p, to(edit.At), replay); err != nil {
			return nil, err
		}
		old, existed := p.bitsOf(element)
		if err := p.apply(edit); err != nil {
			return nil, err
		}
		if bits, exists := p.bitsOf(element); bits != old || exists != existed {
			last = edit
		}
	}
	return last, nil
}

func (p *player) bitsOf(element sim.Ref) (bits uint64, exists bool) {
	signal, err := sim.FindSignal(p.Signals(), element)
	if err != nil {
		return 0, false
	}
	return math.Float64bits(signal.At(0)), true
}

// Subject returns the element with its value: "l1.U[0] = 0.5 (0x00080000)".
func (w Why) Subject() string {
	subject := fmt.Sprintf("%v = %s", w.Element, w.Fixed.Format(w.Value))
	if w.Fixed.Bits > 0 {
		subject += " (" + w.Fixed.Hex(w.Value) + ")"
	}
	return subject
}

// Heading returns the first line of the explanation: the value, and when it was written.
func (w Why) Heading() string {
	heading := fmt.Sprintf("%s at tick %v", w.Subject(), w.Written)
	if len(w.Place) > 0 {
		heading += fmt.Sprintf(" (%v)", w.Place)
	}
	return heading
}

func (w Why) String() string {
	lines := []string{w.Heading()}
	for _, line := range append([]string{w.Note, w.Equation}, w.Working...) {
		if line != "" {
			lines = append(lines, "  "+line)
		}
	}
	var operands []string
	for _, operand := range w.Operands {
		operands = append(operands, fmt.Sprintf("%v = %.7g", operand.Ref, operand.Value))
	}
	if operands != nil {
		lines = append(lines, "  from "+strings.Join(operands, ", "))
	}
	return strings.Join(lines, "\n")
}
