package hw

import (
	"fmt"

	"github.com/synaptick/synaptick/models/samact/core"
	"github.com/synaptick/synaptick/models/samact/rtl/trace"
)

// evidence is the first wrong value, with the model as it was before and after that step.
// Each method says what the value shows of one mistake, or returns "" if it shows that only indirectly.
type evidence struct {
	*core.Settings
	trace.Key
	j, i          int
	rtl           int64
	before, after *core.Network
}

func (e evidence) isSum() bool { return e.Register == core.S || e.Register == core.U }

func (e evidence) logicalShift() string {
	if e.Register != core.U {
		return ""
	}
	pattern := e.before.Read(e.Layer, core.V, e.j) & (1<<e.Width(e.Layer, core.V) - 1)
	a := e.Layers[e.Layer].A
	return fmt.Sprintf("%#x >> %d = %d", pattern, a, pattern>>a)
}

func (e evidence) subtracted() string {
	if e.Register != core.V {
		return ""
	}
	return fmt.Sprintf("%d was subtracted, and p is %d", e.after.Read(e.Layer, core.U, e.j)-e.rtl, e.Layers[e.Layer].P)
}

func leftOver(r core.Register) func(evidence) string {
	return func(e evidence) string {
		if r == core.V && e.Register != core.U || r == core.H && e.Register != core.H {
			return ""
		}
		return fmt.Sprintf("%d was left over", e.before.Read(e.Layer, r, max(e.j, e.i)))
	}
}

func (e evidence) staleHistory() string {
	if e.Register != core.W {
		return ""
	}
	return fmt.Sprintf("H was %d, and is now %d", e.before.Read(e.Layer, core.H, e.i), e.after.Read(e.Layer, core.H, e.i))
}

func (e evidence) addresses() string {
	if e.isSum() {
		return fmt.Sprintf("it read i*%d + %d for %[2]d*%d + i", e.Layers[e.Layer].Neurons, e.j, e.FanIn(e.Layer))
	} else if (e.Register == core.T || e.Register == core.D) && e.Has(e.Layer, core.D) {
		return fmt.Sprintf("it read %d*%d + k for k*%d + %[1]d", e.j, e.Layers[e.Layer+1].Neurons, e.Layers[e.Layer].Neurons)
	}
	return ""
}

func slopeFrom(r core.Register) func(evidence) string {
	return func(e evidence) string {
		if !e.Learned() {
			return ""
		}
		v := e.after.Read(e.Layer, r, e.j)
		return fmt.Sprintf("%s = %d gives s = %d, and u = %d gives s = %d", r, v, e.Layers[e.Layer].Grad.Shift(&e.Profile, v),
			e.after.Read(e.Layer, core.Margin, e.j), e.after.Read(e.Layer, core.GradShift, e.j))
	}
}

func (e evidence) weight(i int) int64 { return e.before.Read(e.Layer, core.W, e.j*e.FanIn(e.Layer)+i) }

func (e evidence) lastWeight() string {
	if !e.isSum() {
		return ""
	}
	last := e.FanIn(e.Layer) - 1
	return fmt.Sprintf("W[%d,%d] = %d is missing", e.j, last, e.weight(last))
}

func (e evidence) partialSum() string {
	var sum int64
	bits := e.Width(e.Layer, core.S)
	for i := 0; e.isSum() && i < e.FanIn(e.Layer); i++ {
		sum += e.after.Read(e.Layer, core.In, i) * e.weight(i)
		if e.Fit(sum, bits) != sum {
			return fmt.Sprintf("at input %d the sum reached %d, past %d bits", i, sum, bits)
		}
	}
	return ""
}
