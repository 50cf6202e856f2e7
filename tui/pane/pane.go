// Package pane holds the app's panes. Each looks at a scene and fills a canvas, and answers the user with an Action.
// A pane never changes the run, and keeps only its cursor and what it needs to read a click.
package pane

import (
	"cmp"
	"image"

	"github.com/synaptick/synaptick/sim"
	"github.com/synaptick/synaptick/sim/lesson"
	"github.com/synaptick/synaptick/sim/session"
	"github.com/synaptick/synaptick/tui/draw"
)

// SlowSpeed is the most ticks a second at which the eye can follow single values.
const SlowSpeed = 30

// Scene is what a pane looks at. It is valid only on the simulation's goroutine.
type Scene struct {
	session.ReadOnly
	View     sim.View
	Page     sim.Page
	Selected sim.Ref // the element that the user last put a cursor on
	Radix    Radix
	Focused  bool
	Speed    float64 // ticks per second, or 0 while paused
}

// Pane is one box on the screen.
type Pane interface {
	// Draw fills the inside of the box, whatever its size.
	Draw(s Scene, c draw.Canvas) Caption
	Handle(s Scene, in Input) Action
}

// Selector is a pane whose cursor lies on an element of a signal.
type Selector interface {
	// Cursor returns the zero Ref if the page has no elements.
	Cursor(s Scene) sim.Ref
}

// Finite is a pane that has no use for more than some height.
type Finite interface {
	Height(s Scene) int
}

// Caption is what a pane has to say outside its box.
type Caption struct {
	Note string      // in the top border
	Key  []draw.Span // in the bottom border: what the colours or the axes mean
	Help string      // on the message line, while the pane has the focus
}

// addKey puts a further part into the bottom border.
func (c *Caption) addKey(part []draw.Span) {
	if len(c.Key) > 0 && len(part) > 0 {
		c.Key = append(c.Key, blank(2))
	}
	c.Key = append(c.Key, part...)
}

// Input is something that the user does in a pane.
type Input struct {
	Kind        InputKind
	image.Point // how far to move, or where the click is on the pane's canvas
}

// InputKind says what an Input is.
type InputKind int

const (
	Move InputKind = iota
	Click
	Enter
	Delete
)

// Action is what a pane asks of the app. The zero Action asks nothing.
type Action struct {
	Run    string         // a command line
	Prompt string         // a command line for the user to finish
	Hint   string         // what to type there
	Lesson *lesson.Lesson // to open
	Flip   int            // pages to turn
	Select Selection      // a unit to select, and to move the other panes to
}

// For returns a new pane for a kind of view.
func For(kind sim.ViewKind) Pane {
	switch kind {
	case sim.PlotView:
		return &Plot{}
	case sim.RasterView:
		return &Raster{}
	case sim.GridView:
		return &Grid{}
	case sim.BarsView:
		return &Bars{}
	case sim.TableView:
		return &Table{}
	case sim.WaveView:
		return &Wave{}
	case sim.TraceView:
		return &Trace{}
	case sim.SimilarityView:
		return &Similarity{}
	case sim.TreeView:
		return &Tree{}
	case sim.ScatterView:
		return &Scatter{}
	case sim.TimingView:
		return &Timing{}
	case sim.SurfaceView:
		return &Surface{}
	case sim.NetworkView:
		return &Network{}
	}
	return &Registers{}
}

// flip is the answer of a pane that has no cursor: the arrows turn its pages.
func flip(in Input) Action {
	if in.Kind != Move {
		return Action{}
	}
	return Action{Flip: cmp.Compare(in.X+in.Y, 0)}
}

func dim(c draw.Canvas, s string) []draw.Span {
	if s == "" {
		return nil
	}
	return []draw.Span{{Text: s, Style: c.Dim}}
}

func empty(c draw.Canvas) Caption {
	c.Notice("nothing to show")
	return Caption{}
}
