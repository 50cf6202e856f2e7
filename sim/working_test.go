package sim_test

import (
	"math"
	"reflect"
	"testing"

	"github.com/synaptick/synaptick/sim"
)

func TestWorkingWritesNumbersInItsNotation(t *testing.T) {
	for _, c := range []struct {
		notation sim.Notation
		format   string
		values   []any
		want     string
	}{
		{sim.Notation{}, "%v + %v", []any{1.0 / 3, -2.0}, "0.333333 + -2"},
		{sim.Notation{}, "bits %0*b of %v", []any{4, 5, 1234567}, "bits 0101 of 1234567"},
		{sim.Notation{Digits: 2}, "%v, %.4g, %d%% of %s", []any{float32(1.0 / 3), 1.0 / 3, 125, "%v"}, "0.33, 0.3333, 125% of %v"},
		{sim.Notation{Negatives: sim.Bracketed}, "%v·%v + f(%v) = %v", []any{-1.0, -2.0, -3.0, -4.0}, "-1·(-2) + f(-3) = -4"},
		{sim.Notation{Negatives: sim.Folded}, "%v + %v - %v", []any{-1.0, -2.0, -3.0}, "-1 - 2 + 3"},
		{sim.Notation{Negatives: sim.Typeset}, "%v + %v − %v", []any{math.Copysign(0, -1), -2.0, -3.0}, "0 − 2 + 3"},
	} {
		w := sim.Working[float64]{Notation: c.notation}
		w.Show(c.format, c.values...)
		if w.Working[0] != c.want {
			t.Errorf("%q gives %q, not %q", c.format, w.Working[0], c.want)
		}
	}
}

func TestWorkingGathersAnExplanation(t *testing.T) {
	var w sim.Working[float32]
	v := w.ReadEarlier(sim.Element("v", 1), 0.5)
	in := w.Read(sim.Element("in"), 2)
	w.Conclude("v += in", v+in, "%v + %v", v, in)
	w.ShowFirst("no leak")
	want := sim.Explanation{
		Equation: "v += in", Working: []string{"no leak", "0.5 + 2 = 2.5"}, Result: 2.5,
		Operands: []sim.Operand{{Ref: sim.Element("v", 1), Value: 0.5, Earlier: true}, {Ref: sim.Element("in"), Value: 2}},
	}
	if !reflect.DeepEqual(w.Explanation, want) {
		t.Errorf("%+v", w.Explanation)
	}
}
