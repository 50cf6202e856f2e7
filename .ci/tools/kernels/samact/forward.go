package samact

import v "github.com/synaptick/synaptick/tools/vector"

func network() v.Place { return v.Param("n").Deref() }

func learning() v.Condition { return isSet(network().Field("reads")).Not() }

func runTicks() {
	t := v.Param("from").Int().Var()
	layers := network().Field("layers")
	last := layers.Elements().At(layers.Len().Sub(v.N(1))).Address()
	v.Repeat(func() v.Condition {
		at := network().Field("layers").Elements().At(v.N(-1)).Cursor()
		v.Repeat(func() v.Condition {
			at.Advance(v.N(1))
			l := layer{Place: at.Place}
			l.in = scripted{l.summed, func() v.Place { return scriptAt(l.summed().Field("script"), t.Int) }}
			// H comes first, since it can be worked out while the sum waits for its spikes.
			v.If(learning(), func() { l.stepHistory(scriptAt(l.remembered().Field("script"), t.Int)) })
			v.IfElse(l.isFree(), l.integrateFreely, l.integrateCarefully)
			return at.Before(last)
		})
		widenGauges()

		teacher := scriptAt(network().Field("teaching"), t.Int)
		t.Advance(v.N(1))
		v.If(learning(), func() {
			x := row(at.Place, "x")
			count(at.Field("x").Len(), 1, func(w v.Int) {
				v.If(x.At(w).Int().Differs(teacher.At(w).Int()), func() {
					v.Result(0).SetInt(t.Int)
					v.Return()
				})
			})
		})
		return t.Less(v.Param("to").Int())
	})
	v.Result(0).SetInt(t.Int)
}

func scriptAt(script v.Place, t v.Int) v.Place {
	return row(script, "spikes").At(t.Mul(script.Field("step").Int())).Cursor().Place
}

func widenGauges() {
	gauges := network().Field("gauges")
	v.For(zero, gauges.Len(), v.N(1), func(i v.Int) { widen(gauges.Elements().At(i), zero, v.N(columnLanes)) })
}

func widen(gauge v.Place, from, step v.Int) {
	values, low, high := row(gauge, "values"), row(gauge, "low"), row(gauge, "high")
	v.For(from, gauge.Field("values").Len(), step, func(first v.Int) {
		for _, offset := range offsets(columnLanes) {
			x := values.At(first).At(offset).Load()
			low.At(first).At(offset).Store(x.Min(low.At(first).At(offset).Load()))
			high.At(first).At(offset).Store(x.Max(high.At(first).At(offset).Load()))
		}
	})
}

// pass stores a word of X, and gives the layer above its input.
func (l layer) pass(index, spikes v.Int) {
	x, passed := row(l.Place, "x").At(index), row(l.Place, "passed").At(index)
	v.IfElse(isSet(field(l.Place, "rules", "delayed")), func() { passed.SetInt(x.Int()) }, func() { passed.SetInt(spikes) })
	x.SetInt(spikes)
}

// fireAt fires a vector of neurons that lie in memory.
func (r neuronRows) fireAt(j v.Int, sum exact, step fire) v.Mask {
	n := r.load(j)
	fired := step(n, sum)
	r.store(j, n)
	return fired
}

// integrateFreely takes S from its registers straight into U.
func (l layer) integrateFreely() {
	eachChunk(l.Field("stride").Int(), wordLanes, func(c chunk) {
		sums := zeros(c.lanes)
		l.addRows(sums, c)
		rows, step := l.rowsFrom(c.first), l.fireFreely()
		var spikes v.Int
		for k, offset := range offsets(c.lanes) {
			spikes = rows.fireAt(offset, exactly(sums[k].Vec, false), step).Bits().ShiftLeft(offset).Or(spikes)
		}
		l.pass(c.word(), spikes)
		storeRow(row(l.Place, "sum", "low").At(c.first), sums) // runKernels has cleared the carries
	})
}

func (l layer) integrateCarefully() {
	eachChunk(l.Field("stride").Int(), shortChunk(), func(c chunk) {
		sums := l.sumCarefully(c)
		to := longsOf(l.Field("sum")).at(c.first)
		for k, offset := range offsets(c.lanes) {
			to.at(offset).store(sums[k].value(true))
		}
	})
	l.eachCare(func(c care) {
		ofU, ofV := overflowsOf(l.Place, "u"), overflowsOf(l.Place, "v")
		rows, sums, step := l.rowsFrom(zero), longsOf(l.Field("sum")), l.fireCarefully(c, ofU, ofV)
		packBits(l.Field("stride").Int(), func(j v.Int) v.Mask { return rows.fireAt(j, sums.at(j).load(c.wide), step) }, l.pass)
		ofU.finish()
		ofV.finish()
	})
}

// stepHistory steps an H that lies in memory.
func (l layer) stepHistory(in v.Place) {
	l.eachHistory(func(step remember) {
		bank := l.remembered()
		history, sizes := row(bank, "h"), row(bank, "size")
		count(bank.Field("h").Len(), columnLanes, func(first v.Int) {
			spikes := in.Past(first.ShiftRight(v.N(3)))
			for k, offset := range offsets(columnLanes) {
				h := history.At(first).At(offset)
				h.Store(step(h.Load(), spikes.Past(v.N(k)).LoadMask(v.I32), sizes.At(first).At(offset).Load()))
			}
		})
	})
}
