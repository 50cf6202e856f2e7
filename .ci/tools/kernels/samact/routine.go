package samact

import v "github.com/synaptick/synaptick/tools/vector"

// This file describes Network.backward for a small network whose learning is routine, as isRoutine says.

func learnRoutinely(hidden, output *heldLayer, teacher, stamp v.Int) {
	outputErrors := output.spikes.Xor(teacher)
	top := output.learner(outputErrors)
	below := wholeRow(hidden.lanes)
	hiddenErrors := hidden.spikes.Xor(top.taught(below, top.demands(below, true, false), hidden.fired()))

	u := update{top, output.Field("lines"), true}
	either(output.plan("weights", "fit"), func(mayClip bool) {
		u.mirrored(mayClip, false)
		u.narrow(mayClip)
	})
	top.conclude(outputErrors, stamp)

	v.If(hiddenErrors.Differs(zero), func() {
		u := update{hidden.learner(hiddenErrors), hidden.summed(), true}
		v.IfElse(hidden.folded(), func() {
			u.folded()
			dirty := row(network(), "fold", "dirty")
			dirty.SetInt(dirty.Int().Or(hiddenErrors))
		}, func() { u.narrow(true) })
		u.conclude(hiddenErrors, stamp)
	})
}

func (h *heldLayer) fired() heldSet { return heldSet{h.spikes.Int, h.lanes} }

func (h *heldLayer) learner(errors v.Int) learner {
	return learner{h.Place, v.N(h.lanes), heldSet{errors, h.lanes}, h.fired()}
}

// conclude does all that follows a layer's new weights.
func (l learner) conclude(wrong, stamp v.Int) {
	l.updateThresholds(false, stamp.Splat(v.I64))
	table := l.Field("table")
	v.If(isFilled(table.Field("sums")), func() { writeTable(table, l.stride, l.wrong, false) })
	errors, vectors := wrong.OnesCount(), l.stride.ShiftRight(v.N(3))
	increase(table.Field("learned"), errors.Less(vectors).Choose(errors, vectors))
	increase(l.Field("errors"), errors)
	increase(l.Field("lease"), v.N(-1))
	increase(field(network(), "revision", "updates"), v.N(1))
}
