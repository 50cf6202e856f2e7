// Package pane holds the app's panes. Each looks at a scene and fills a canvas, and answers the user with an Action.
// A pane never changes the run, and keeps only its cursor and what it needs to read a click.
package pane

import (
	"cmp"
	"fmt"
	"image"
	"strings"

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

// shown is a signal on a page.
type shown struct {
	sim.Signal
	ref   sim.Ref
	title string
}

// signals returns the page's signals that exist, hold something and suit the pane.
func (s Scene) signals(suits func(sim.Signal) bool) (found []shown) {
	for _, ref := range s.Page.Signals {
		if signal, err := s.Signal(ref); err == nil && signal.Len() > 0 && suits(signal) {
			found = append(found, shown{signal, ref, signal.Label})
		}
	}
	entitle(found)
	return found
}

// entitle gives each signal the shortest title that tells it from the others: "U" for l1.U among the signals of l1.
func entitle(signals []shown) {
	names := map[string]int{}
	prefixes := map[string]bool{}
	ends := map[string]bool{}
	labels := map[string]int{}
	for _, s := range signals {
		dot := strings.LastIndex(s.Name, ".") + 1
		names[s.Name]++
		labels[s.Label]++
		prefixes[s.Name[:dot]], ends[s.Name[dot:]] = true, true
	}
	for i, s := range signals {
		dot := strings.LastIndex(s.Name, ".") + 1
		switch {
		case names[s.Name] > 1:
			signals[i].title = s.ref.String()
		case s.Label != "" && labels[s.Label] == 1:
		case len(signals) > 1 && len(prefixes) == 1:
			signals[i].title = s.Name[dot:]
		case len(signals) > 1 && len(ends) == 1:
			signals[i].title = strings.TrimSuffix(s.Name[:dot], ".")
		default:
			signals[i].title = s.Name
		}
	}
}

func (s shown) element(i int) sim.Ref { return s.ref.Within(s.Index(i)) }

func numbers(axes ...int) func(sim.Signal) bool {
	return func(s sim.Signal) bool {
		return s.At != nil && len(s.Axes) >= axes[0] && len(s.Axes) <= axes[len(axes)-1]
	}
}

// describe returns an element's exact value and its help.
func (s Scene) describe(element sim.Ref) string {
	signal, err := s.Signal(element)
	if err != nil || signal.Len() != 1 {
		return ""
	}
	value := strings.TrimSpace(signal.Cell(0) + " " + signal.Unit)
	if signal.Fixed.Bits > 0 {
		value += " (" + signal.Fixed.Hex(signal.At(0)) + ")"
	}
	return fmt.Sprintf("%v = %s: %s", element, value, signal.Help)
}

// edit opens the prompt on an element's value.
func (s Scene) edit(element sim.Ref) Action {
	signal, err := s.Signal(element)
	switch {
	case err != nil:
		return Action{}
	case signal.Set == nil:
		return Action{Run: "print " + element.String()}
	}
	hint := "now " + signal.Cell(0)
	if signal.Fixed.Bits > 0 {
		hint += fmt.Sprintf("; give a real value that fits %v, or raw bits such as %s", signal.Fixed, signal.Fixed.Hex(signal.At(0)))
	}
	return Action{Prompt: "set " + element.String() + " ", Hint: hint}
}

// flip is the answer of a pane that has no cursor: the arrows turn its pages.
func flip(in Input) Action {
	if in.Kind != Move {
		return Action{}
	}
	return Action{Flip: cmp.Compare(in.X+in.Y, 0)}
}

// clamp returns the index nearest to i among n, or 0 if there are none.
func clamp(i, n int) int { return max(min(i, n-1), 0) }

// scroll returns the first of n items to show in some room, moved from first as little as brings the cursor into view.
func scroll(first, cursor, room, n int) int {
	return max(min(max(first, cursor-room+1), cursor, n-room), 0)
}

func ceilDiv(a, b int) int { return (a + b - 1) / max(b, 1) }

// portion says which of n items are in view, unless all are.
func portion(name string, first, room, n int) string {
	if n <= room || room < 1 {
		return ""
	}
	return strings.TrimSpace(fmt.Sprintf("%s %d-%d of %d", name, first, min(first+room, n)-1, n))
}

// more shows in which directions a list goes on.
func more(first, room, n int) string {
	arrows := ""
	if first > 0 {
		arrows += "↑"
	}
	if first+room < n {
		arrows += "↓"
	}
	if arrows == "" {
		return ""
	}
	return arrows + " more"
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
