package sim

import (
	"fmt"
	"image"
	"math"
	"strconv"
	"strings"
)

// Signal is a named, shaped view of a model's state. Panes, breakpoints and export know signals, never models.
//
// A signal changes at most once in a tick. That lets a breakpoint look once a tick and still stop at the exact sub-step.
// Only a Whole may change more often, and then always in one direction, as a count of overflows does.
type Signal struct {
	Name  string // ASCII letters, digits and "_", with "." between the parts: "l1.W"
	Label string // a short heading, where the name would not do: "θ"
	Help  string // one line
	Unit  string // "mV"
	Kind  Kind
	Axes  []Axis // none for a single value; elements are numbered with the last axis moving fastest

	// At returns one element as a real value, or NaN where it has none. It is cheap: a signal that is costly to derive
	// keeps the result, outside the state, until the model changes. A signal of words has Text and no At.
	At   func(i int) float64
	Text func(i int) string
	// Set, if there is one, writes an element. The session has checked that the value is finite and fits Fixed.
	// It changes nothing if it fails. If it succeeds the model's tables stay in use, so it drops what was derived from the element.
	Set func(i int, value float64) error
	// Follow, if there is one, bounds the values over many ticks. Without it, a breakpoint stops the model after each tick.
	Follow Follow

	Fixed     Fixed   // the register's format; zero for floating point
	Low, High float64 // the range of a colour scale or a bar; both 0 to follow the values
	Every     Level   // a Series is recorded after each step of this level, unless it is NaN
	Knob      string  // "eta", "mu" or "theta", where that key moves the selected element of this signal
	Nudge     float64 // how far a nudge moves an element

	Counterpart *Counterpart // what it is compared with, if anything
	Regions     []Region     // the parts of an Image that is made of several
}

// Region is a named part of an image, in its columns and rows.
type Region struct {
	image.Rectangle
	Name, Words string // "cH", "horizontal"
}

// Counterpart names a signal of the same shape that should hold the same values, such as a measurement of them.
// The registers pane shows the two side by side, and marks where they differ. A NaN in it is not compared.
type Counterpart struct {
	Signal  string
	Heading string // over its column: a few letters
	Source  string // where its values come from, as in "SOURCE differs"
	Time    string // a signal of words with the same shape, which says when each value was taken; or ""
	Invalid string // the Text of an element that holds no valid value, and so always differs
}

// Kind says what a signal's values are.
type Kind int

const (
	Number Kind = iota // registers, variables and grids of them
	Whole              // counts and indices
	Spikes             // 1 in a tick with a spike, else 0
	Image              // grey levels from Low to High
	Series             // a single value whose past is kept as a curve
	Table              // rows and columns of text, with At too where the cells are numbers
)

// Axis is one dimension of a signal.
type Axis struct {
	Name     string // "neuron"
	Len      int
	Label    func(i int) string // a position's name, where its index would not do
	Fold     int                // the columns of the grid that the axis is drawn as, or 0 for a line
	Upward   bool               // that grid has its first row at the bottom of the screen
	From, To float64            // the coordinates of the first and last position, where it has any
}

// LabelledAxis returns an axis with one position for each label.
func LabelledAxis(name string, labels ...string) Axis {
	return Axis{Name: name, Len: len(labels), Label: func(i int) string { return labels[i] }}
}

// Heading returns the name of position i.
func (a Axis) Heading(i int) string {
	if a.Label != nil {
		return a.Label(i)
	}
	return strconv.Itoa(i)
}

// Len returns the number of elements.
func (s Signal) Len() int {
	n := 1
	for _, axis := range s.Axes {
		n *= axis.Len
	}
	return n
}

// Index returns the position along each axis of element i.
func (s Signal) Index(i int) []int {
	index := make([]int, len(s.Axes))
	for a := len(s.Axes) - 1; a >= 0; a-- {
		index[a] = i % s.Axes[a].Len
		i /= s.Axes[a].Len
	}
	return index
}

// Cell returns element i as text, with every digit that tells it from its neighbours.
func (s Signal) Cell(i int) string {
	if s.Text != nil {
		return s.Text(i)
	}
	return s.Fixed.Format(s.At(i))
}

// FormatNumber writes v in the fewest digits that read back as v, and whole numbers without an exponent.
func FormatNumber(v float64) string {
	if v == math.Trunc(v) && math.Abs(v) < 1e15 {
		return strconv.FormatFloat(v, 'f', -1, 64)
	}
	return strconv.FormatFloat(v, 'g', -1, 64)
}

// Scalar returns a signal with a single value.
func Scalar(name, help string, kind Kind, value func() float64) Signal {
	return Signal{Name: name, Help: help, Kind: kind, At: func(int) float64 { return value() }}
}

// Curve returns a Series that is recorded after each step of a level.
func Curve(name, help string, every Level, value func() float64) Signal {
	s := Scalar(name, help, Series, value)
	s.Every = every
	return s
}

// Shape returns the length of each axis.
func (s Signal) Shape() []int {
	shape := make([]int, len(s.Axes))
	for a, axis := range s.Axes {
		shape[a] = axis.Len
	}
	return shape
}

// Dimensions describes the shape: "32 x 64 (neuron x input)".
func (s Signal) Dimensions() string {
	if len(s.Axes) == 0 {
		return "one value"
	}
	names := make([]string, len(s.Axes))
	for a, axis := range s.Axes {
		names[a] = axis.Name
	}
	return JoinSizes(s.Shape()) + " (" + strings.Join(names, " x ") + ")"
}

// JoinSizes writes a shape: "32 x 64".
func JoinSizes(shape []int) string {
	return strings.ReplaceAll(strings.Trim(fmt.Sprint(shape), "[]"), " ", " x ")
}
