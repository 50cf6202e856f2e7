package samact

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/synaptick/synaptick/models/samact/core"
	"github.com/synaptick/synaptick/sim"
)

// working adds the core's integer arithmetic to sim.Working. Its lines give the sum in real values, then in raw integers,
// and then what was shifted out, cleared or clipped on the way.
type working struct {
	sim.Working[float64]
	*core.Settings
	before, after *core.Network
}

// read returns an operand as it was before the phase.
func (w *working) read(layer int, r core.Register, i int) int64 {
	return w.operand(w.before, layer, r, i)
}

// fresh returns an operand that the same phase wrote.
func (w *working) fresh(layer int, r core.Register, i int) int64 {
	return w.operand(w.after, layer, r, i)
}

func (w *working) operand(net *core.Network, layer int, r core.Register, i int) int64 {
	raw := net.Read(layer, r, i)
	ref := sim.Element(r.Name(layer), i)
	if r == core.W {
		ref.Index = []int{i / w.FanIn(layer), i % w.FanIn(layer)}
	}
	value := w.Format(layer, r).Real(raw)
	if net == w.before {
		w.ReadEarlier(ref, value)
	} else {
		w.Read(ref, value)
	}
	return raw
}

// carried returns an operand from the last tick, which the first tick of a sample may read as 0.
func (w *working) carried(layer int, r core.Register, i int) int64 {
	if w.after.Clearing() {
		w.Show("a new sample starts, so the old %s reads as 0", r)
		return 0
	}
	return w.read(layer, r, i)
}

func (w *working) real(raw int64) string {
	return sim.Notation{Digits: 5}.Number(sim.Fixed{Frac: w.Frac}.Real(raw))
}

// add shows the sum of the addends, and returns it.
func (w *working) add(name string, addends ...int64) (sum int64) {
	for _, v := range addends {
		sum += v
	}
	w.showSum(name, addends, sum)
	return sum
}

func (w *working) showSum(name string, addends []int64, sum int64) {
	const mostShown = 12
	spell := func(number func(int64) string) string {
		var b strings.Builder
		for i, v := range addends[:min(len(addends), mostShown)] {
			switch {
			case i == 0:
				b.WriteString(number(v))
			case v < 0:
				b.WriteString(" - " + number(-v))
			default:
				b.WriteString(" + " + number(v))
			}
		}
		if len(addends) > mostShown {
			fmt.Fprintf(&b, " + %d more", len(addends)-mostShown)
		}
		if len(addends) > 1 {
			b.WriteString(" = ")
		} else {
			b.Reset()
		}
		return b.String() + number(sum)
	}
	w.ShowFirst(name+" = "+spell(w.real), "raw: "+spell(func(v int64) string { return strconv.FormatInt(v, 10) }))
}

// shift returns v >> n, and notes the bits that fall off.
func (w *working) shift(name string, v int64, n int) int64 {
	result := w.Shr(v, n)
	if n <= 0 || v == 0 {
		return result
	}
	kept := min(n, 62)
	if dropped := v & (1<<kept - 1); dropped != 0 {
		rounding := [...]string{"rounding down", "rounding toward zero", "rounding to the nearest"}[w.Rounding]
		w.Show("%s >> %d: %d >> %d = %d, dropping the bits %0*b and %s", name, n, v, n, result, kept, dropped, rounding)
	}
	return result
}

// leak returns what a value from the last tick loses.
func (w *working) leak(layer int, r core.Register, v int64) int64 {
	lost := w.shift(r.String(), v, w.Layers[layer].A)
	if lost == 0 && v != 0 {
		w.Show("%s is too small to decay any further; that is how the shift works, and no fault", r)
	}
	return lost
}

// term returns e·(v >> n), in the profile's order of sign and shift.
func (w *working) term(name string, e, v int64, n int) int64 {
	if w.SignOrder == core.SignFirst {
		return w.shift("e·"+name, e*v, n)
	}
	return e * w.shift(name, v, n)
}

// termText writes what term works out.
func (w *working) termText(name, shift string) string {
	if w.SignOrder == core.SignFirst {
		return fmt.Sprintf("(e·%s >> %s)", name, shift)
	}
	return fmt.Sprintf("e·(%s >> %s)", name, shift)
}

// fit returns what a register holds after v is written to it, and notes any clipping.
func (w *working) fit(v int64, layer int, r core.Register) int64 {
	bits := w.Width(layer, r)
	fitted := w.Fit(v, bits)
	if fitted != v {
		fate := [...]string{"saturates at", "wraps around to"}[w.Overflow]
		w.Show("%d does not fit %d bits, so it %s %d, which is %s", v, bits, fate, fitted, w.real(fitted))
	}
	return fitted
}

// decide shows a comparison, and returns 1 if a >= b.
func (w *working) decide(name, left string, a, b int64) int64 {
	result := int64(0)
	relation := "<"
	if a >= b {
		result = 1
		relation = ">="
	}
	w.ShowFirst(fmt.Sprintf("%s = %s %s %s, so %s = %d", left, w.real(a), relation, w.real(b), name, result),
		fmt.Sprintf("raw: %d %s %d", a, relation, b))
	return result
}
