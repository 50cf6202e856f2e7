package samact

import v "github.com/synaptick/synaptick/tools/vector"

// heldLayer is a layer whose neurons stay in registers from tick to tick.
type heldLayer struct {
	layer
	lanes    int
	neurons  []neurons
	sums     []exactVar
	history  []v.VecVar // H, if the inputs are held too
	spikes   v.IntVar
	ofU, ofV overflows
}

func hold(l layer, lanes int) *heldLayer {
	h := &heldLayer{layer: l, lanes: lanes, spikes: zero.Var(), ofU: overflowsOf(l.Place, "u"), ofV: overflowsOf(l.Place, "v")}
	rows := l.rowsFrom(zero)
	for _, offset := range offsets(lanes) {
		h.neurons = append(h.neurons, rows.load(offset))
		h.sums = append(h.sums, exactVar{number(0).Var(), number(0).Var()})
	}
	return h
}

// A held layer's spikes are the inputs of the one above.

func (h *heldLayer) eachWord(body func(v.Int)) { body(h.spikes.Int) }

func (h *heldLayer) eachColumn(body func(v.Int)) {
	for first := 0; first < h.lanes; first += columnLanes {
		body(h.spikes.RotateRight(first))
	}
}

// integrate runs INTEGRATE, FIRE and RESIDUE, but for H.
func (h *heldLayer) integrate() {
	fireAll := func(step fire, sum func(k int) exact) {
		var spikes v.Int
		for k, offset := range offsets(h.lanes) {
			spikes = step(h.neurons[k], sum(k)).Bits().ShiftLeft(offset).Or(spikes)
		}
		h.spikes.Set(spikes)
	}
	v.IfElse(h.isFree().Not(), func() {
		for k, sum := range h.sumCarefully(wholeRow(h.lanes)) {
			h.sums[k].set(sum.value(true))
		}
		h.eachCare(func(c care) {
			fireAll(h.fireCarefully(c, h.ofU, h.ofV), func(k int) exact { return h.sums[k].value(c.wide) })
		})
	}, func() {
		sums := zeros(h.lanes)
		h.addRows(sums, wholeRow(h.lanes))
		for k, sum := range sums {
			h.sums[k].low.Set(sum.Vec)
		}
		fireAll(h.fireFreely(), func(k int) exact { return h.sums[k].value(false) })
	})
}

// store brings the layer's memory up to date, as far as a gauge may read it.
func (h *heldLayer) store() {
	rows, sums := h.rowsFrom(zero), longsOf(h.Field("sum"))
	for k, offset := range offsets(h.lanes) {
		rows.store(offset, h.neurons[k])
		sums.at(offset).store(h.sums[k].value(true))
	}
	storeRow(row(h.Place, "lines", "h"), h.history)
}

// finish stores all.
func (h *heldLayer) finish() {
	h.store()
	row(h.Place, "x").SetInt(h.spikes.Int)
	row(h.Place, "passed").SetInt(h.spikes.Int)
	v.If(h.isFree().Not(), func() {
		h.ofU.finish()
		h.ofV.finish()
	})
}

// playhead is a tick's place in a script.
type playhead struct {
	v.Cursor
	step v.Int
}

func follow(script v.Place, t v.Int) playhead {
	return playhead{scriptAt(script, t).Cursor(), script.Field("step").Int()}
}

func runSmall() {
	first := network().Field("layers").Elements()
	v.IfElse(first.Field("stride").Int().Equal(v.N(columnLanes)),
		func() { runHeld(first, columnLanes) },
		func() { runHeld(first, 2*columnLanes) })
}

// runHeld is runTicks for a hidden layer of so many lanes, and an output layer of one column.
func runHeld(first v.Place, lanes int) {
	t := v.Param("from").Int().Var()
	again, done := v.NewLabel("again"), v.NewLabel("done")
	again.Here()
	hidden, output, teacher := runUntilError(first, lanes, t)
	v.GotoIf(t.AtLeast(v.Param("to").Int()), done)
	v.GotoIf(isSet(network().Field("routine")).Not(), done)
	for _, l := range []*heldLayer{hidden, output} {
		v.GotoIf(l.Field("lease").Int().Equal(zero), done)
	}
	learnRoutinely(hidden, output, teacher.Int(), network().Field("tick").Int().Add(t.Sub(v.Param("from").Int())))
	v.Goto(again)
	done.Here()
	v.Result(0).SetInt(t.Int)
}

// runUntilError moves t past the next tick whose output differs from the teacher, or to the end. It leaves all in memory.
func runUntilError(first v.Place, lanes int, t v.IntVar) (hidden, output *heldLayer, teacher playhead) {
	hidden = hold(layer{Place: first}, lanes)
	summed, remembered := follow(hidden.summed().Field("script"), t.Int), follow(hidden.remembered().Field("script"), t.Int)
	teacher = follow(network().Field("teaching"), t.Int)
	hidden.in = scripted{hidden.summed, func() v.Place { return summed.Place }}
	learns := learning()
	output = hold(layer{Place: first.At(v.N(1)), in: hidden}, columnLanes)
	for _, offset := range offsets(lanes) {
		output.history = append(output.history, row(output.Place, "lines", "h").At(offset).Load().Var())
	}
	stop := v.NewLabel("stop")
	v.Repeat(func() v.Condition {
		hidden.integrate()
		v.If(learns, func() { hidden.stepHistory(remembered.Place) }) // while the output's sum waits for its spikes
		output.integrate()
		v.If(learns, func() {
			output.eachHistory(func(step remember) {
				for k, n := range hidden.neurons {
					output.history[k].Set(step(output.history[k].Vec, n.potential.AtLeast(n.theta), number(1)))
				}
			})
		})
		v.If(isFilled(network().Field("gauges")), func() {
			for index, l := range []*heldLayer{hidden, output} {
				v.If(network().Field("gauged").Int().And(v.N(1<<index)).Differs(zero), l.store)
			}
			widenGauges()
		})
		t.Advance(v.N(1))
		v.If(learns, func() { v.GotoIf(output.spikes.Differs(teacher.Int()), stop) })
		for _, script := range []playhead{summed, remembered, teacher} {
			script.Advance(script.step)
		}
		return t.Less(v.Param("to").Int())
	})
	stop.Here()
	hidden.finish()
	output.finish()
	return hidden, output, teacher
}
