package pane

import (
	"errors"
	"fmt"
	"image"
	"strings"

	"github.com/synaptick/synaptick/sim"
	"github.com/synaptick/synaptick/sim/session"
	"github.com/synaptick/synaptick/tui/draw"
)

// Why shows the equation that wrote the selected element. Choosing an operand asks the same of it, at the moment when it was read.
type Why struct {
	version  session.Version
	subject  string
	chain    []question // the selected element first
	operands image.Rectangle
	top      int // of the working
}

type question struct {
	element sim.Ref
	at      session.Moment
	answer  *session.Why
	list
}

// ask answers the last question, once. A move or another selection starts the chain again.
func (w *Why) ask(s Scene) (*question, error) {
	if s.Version() != w.version || s.Selected.String() != w.subject || len(w.chain) == 0 {
		w.version = s.Version()
		w.subject = s.Selected.String()
		w.chain = []question{{element: s.Selected, at: s.Now()}}
		w.top = 0
	}
	q := &w.chain[len(w.chain)-1]
	switch {
	case q.element.Name == "":
		return q, errors.New("put the cursor on a value")
	case s.Speed > SlowSpeed:
		return q, errors.New("pause, or slow down, to see why " + q.element.String() + " has its value")
	case q.answer == nil:
		answer, err := s.Why(q.element, q.at)
		if err != nil {
			return q, err
		}
		q.answer = &answer
	}
	return q, nil
}

func (w *Why) Draw(s Scene, c draw.Canvas) Caption {
	q, err := w.ask(s)
	if err != nil {
		return notReady(c, err)
	}
	why := q.answer
	names := 0
	values := make([]string, len(q.answer.Operands))
	width := 0
	for i, operand := range why.Operands {
		values[i] = brief(operand.Value, 10)
		if signal, err := s.Signal(operand.Ref); err == nil && signal.Fixed.Bits > 0 && s.Radix != Real {
			values[i] = s.Radix.format(signal, operand.Value)
		}
		names = max(names, c.Width(operand.Ref.String()))
		width = max(width, len(values[i]))
	}
	if width > 0 {
		width = min(names+width+4, c.W/2)
	}
	w.operands = draw.Rect(c.W-width, 1, width, c.H-1)
	x := c.Text(1, 0, why.Subject(), c.Strong)
	c.Text(x, 0, "  written at tick "+why.Written.String(), c.Dim)

	working := Reader{top: w.top}
	for i, line := range append([]string{why.Equation, why.Note}, why.Working...) {
		if span := (draw.Span{Text: line}); line != "" {
			if i == 0 {
				span.Style = c.Accent
			}
			working.Lines = append(working.Lines, []draw.Span{span})
		}
	}
	caption := Caption{Key: dim(c, why.Place.String())}
	if rest := working.Draw(s, c.Sub(0, 1, c.W-width, c.H-1)); rest.Key != nil {
		caption.Key = append(dim(c, "→ more working  "), caption.Key...)
	}
	w.top = working.top
	if width > 0 {
		c.Sub(c.W-width-1, 1, 1, c.H).Fill('│', c.Rule)
		q.draw(s, c.Part(w.operands), len(values), func(i int, line draw.Canvas) {
			line.Text(0, 0, why.Operands[i].Ref.String(), c.Plain)
			line.Right(line.W, 0, values[i], c.Dim)
		})
		if len(values) > w.operands.Dy() {
			c.Right(c.W-1, 0, fmt.Sprintf(" %d of %d", q.cursor+1, len(values)), c.Dim)
		}
		caption.Help = "enter asks why of " + why.Operands[q.cursor].Ref.String() + "; esc goes back"
	}
	var path []string
	for _, step := range w.chain[max(len(w.chain)-4, 0):] {
		path = append(path, step.element.String())
	}
	caption.Note = strings.Join(path, " ← ")
	return caption
}

func (w *Why) Handle(s Scene, in Input) Action {
	q, err := w.ask(s)
	if err != nil || in.Kind == Click && !in.In(w.operands) {
		return Action{}
	}
	if in.Kind == Click {
		in.Y -= w.operands.Min.Y
	} else {
		w.top = max(w.top+in.X, 0)
	}
	if q.handle(in, len(q.answer.Operands)) {
		operand := q.answer.Operands[q.cursor]
		w.chain = append(w.chain, question{element: operand.Ref, at: q.answer.Read(operand)})
		w.top = 0
	}
	return Action{}
}

// Back returns to the question before, and reports whether there was one.
func (w *Why) Back() bool {
	w.chain = w.chain[:max(len(w.chain)-1, 0)]
	return len(w.chain) > 0
}
