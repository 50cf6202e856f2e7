package session

import (
	"encoding/json"
	"math"

	"github.com/synaptick/synaptick/sim"
)

// Value is what a program gets in place of a reply's prose: one cell, or an array of them. The zero Value is none.
type Value struct {
	Shape []int  // none for a single cell
	Cells []Cell // with the last axis moving fastest
}

// Cell is a number, or else a word. A NaN without a word is not known.
type Cell struct {
	Number float64
	Word   string
}

// NumberValue returns a single number.
func NumberValue(v float64) Value { return Value{Cells: []Cell{{Number: v}}} }

// WordValue returns a single word.
func WordValue(word string) Value { return Value{Cells: []Cell{{math.NaN(), word}}} }

// WordsValue returns a list of words.
func WordsValue(words []string) Value {
	v := Value{Shape: []int{len(words)}}
	for _, word := range words {
		v.Cells = append(v.Cells, Cell{math.NaN(), word})
	}
	return v
}

// MarshalJSON writes nested arrays. JSON has no NaN and no infinity, so those are null.
func (v Value) MarshalJSON() ([]byte, error) {
	if v.Shape == nil && v.Cells == nil {
		return []byte("null"), nil
	}
	return appendNested(nil, v.Shape, v.Cells), nil
}

func appendNested(to []byte, shape []int, cells []Cell) []byte {
	if len(shape) == 0 {
		return cells[0].appendJSON(to)
	}
	to = append(to, '[')
	for i := range shape[0] {
		if i > 0 {
			to = append(to, ',')
		}
		size := len(cells) / shape[0]
		to = appendNested(to, shape[1:], cells[i*size:][:size])
	}
	return append(to, ']')
}

func (c Cell) appendJSON(to []byte) []byte {
	switch {
	case !math.IsNaN(c.Number) && !math.IsInf(c.Number, 0):
		return append(to, sim.FormatNumber(c.Number)...)
	case c.Word == "":
		return append(to, "null"...)
	}
	quoted, _ := json.Marshal(c.Word) // every string has a JSON form
	return append(to, quoted...)
}

// Notation says how a fixed-point register's values are given. Other values are always real.
type Notation int

const (
	Real    Notation = iota // -0.5
	Raw                     // the signed integer that the register holds: -64
	Pattern                 // its bits: 0xfc0
)

// inNotation returns a signal whose numbers are those of a notation.
func inNotation(s sim.Signal, notation Notation) sim.Signal {
	if notation == Real || s.Fixed.Bits == 0 {
		return s
	}
	return sim.Signal{Axes: s.Axes, At: func(i int) float64 {
		v := s.At(i)
		switch {
		case math.IsNaN(v):
			return v
		case notation == Raw:
			return float64(s.Fixed.Raw(v))
		}
		return float64(s.Fixed.Pattern(v))
	}}
}

// Value returns all of what Print shows a corner of.
func (s *Session) Value(expression string, notation Notation) (Value, error) {
	t, err := s.evaluate(expression)
	switch {
	case err != nil:
		return Value{}, err
	case t.Param != nil:
		return paramValue(*t.Param), nil
	}
	return signalValue(inNotation(t.Signal, notation)), nil
}

func paramValue(p sim.Param) Value {
	if p.Unused != "" {
		return Value{}
	}
	if v, ok := p.Value.Number(); ok {
		return NumberValue(v)
	}
	return WordValue(p.Value.Get())
}

func signalValue(s sim.Signal) Value {
	v := Value{Shape: s.Shape(), Cells: make([]Cell, s.Len())}
	for i := range v.Cells {
		cell := Cell{Number: math.NaN()}
		if s.At != nil {
			cell.Number = s.At(i)
		}
		if s.Text != nil && math.IsNaN(cell.Number) {
			cell.Word = s.Text(i)
		}
		v.Cells[i] = cell
	}
	return v
}
