// Package tasks holds the fixed patterns of the textbook's classic exercises.
package tasks

import (
	"fmt"
	"slices"
)

// Set is a task's patterns.
type Set struct {
	Names []string // one for each pattern
	Grids []Grid
}

// Grid is the patterns of one layer.
type Grid struct {
	Layer     string
	Shape     []int     // rows and columns
	Values    []float32 // one pattern after another
	UnitNames []string  // or nil
}

// add appends a pattern.
func (g *Grid) add(on func(unit int) bool) {
	for j := range g.Shape[0] * g.Shape[1] {
		var value float32
		if on(j) {
			value = 1
		}
		g.Values = append(g.Values, value)
	}
}

// Easy has inputs that do not overlap, so that Hebbian learning solves it.
func Easy() Set { return twoAnswers("1000", "0100", "0010", "0001") }

// Hard has inputs that overlap, so that it takes error-driven learning.
func Hard() Set { return twoAnswers("1110", "0111", "0101", "0110") }

// Impossible has each input unit on as often for one answer as for the other, so that it takes a hidden layer.
func Impossible() Set { return twoAnswers("1010", "0101", "1100", "0011") }

// twoAnswers asks for the first output unit on the first half of the inputs, and for the second on the rest.
func twoAnswers(inputs ...string) Set {
	var names []string
	in := Grid{Layer: "Input", Shape: []int{1, 4}}
	out := Grid{Layer: "Output", Shape: []int{1, 2}}
	for row, digits := range inputs {
		in.add(func(j int) bool { return digits[j] == '1' })
		out.add(func(j int) bool { return j == 2*row/len(inputs) })
		names = append(names, fmt.Sprint("p", row))
	}
	return Set{names, []Grid{in, out}}
}

// The lines lie on a square of pixels. The vertical ones are numbered first, then the horizontal ones.
const (
	side   = 5
	Pixels = side * side
	Lines  = 2 * side
)

// OnLine reports whether a pixel belongs to a line.
func OnLine(line, pixel int) bool { return pixel%side == line || pixel/side == line-side }

// LinePairs has a pattern for every two lines, and no targets.
func LinePairs() Set {
	var names []string
	name := func(line int) string { return fmt.Sprintf("%c%d", "VH"[line/side], line%side) }
	in := Grid{Layer: "Input", Shape: []int{side, side}}
	for a := range Lines {
		for b := a + 1; b < Lines; b++ {
			in.add(func(pixel int) bool { return OnLine(a, pixel) || OnLine(b, pixel) })
			names = append(names, name(a)+"_"+name(b))
		}
	}
	return Set{names, []Grid{in}}
}

// NeckerCube has one pattern, which excites every corner of both readings of the cube alike.
func NeckerCube() Set {
	return Set{[]string{"cube"}, []Grid{{Layer: "NeckerCube", Shape: []int{4, 4}, Values: slices.Repeat([]float32{1}, 16)}}}
}
