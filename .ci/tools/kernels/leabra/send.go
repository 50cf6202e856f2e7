package leabra

import v "github.com/synaptick/synaptick/tools/vector"

func changes() {
	c := loadSettings()
	s := overUnits("Y", "Sent", "Delta", "Changed")
	least, threshold := c.get("Delta"), c.get("Threshold")
	s.list("Changed", func() v.Mask {
		y, old := s.load("Y"), s.load("Sent")
		next := y.Sub(old).Abs().Greater(least).Choose(y, old).Where(y.Greater(threshold))
		s.store("Sent", next)
		s.store("Delta", next.Sub(old))
		return next.Equal(old).Not()
	})
}

// flow is a sweep over the receivers of a kernel.Flow.
type flow struct {
	*sweep
	who   v.Cursor
	end   v.Int // of who
	scale v.Vec
}

func loadFlow() flow {
	c := loadSettings()
	who := c.Field("Who").Elements()
	rows := overSlices(c.Field, "Raw", "Inflow", "Weights", "Delta")
	return flow{rows, who.Cursor(), who.At(c.Field("Who").Len()).Address(), c.get("Scale")}
}

func (f flow) gain(sender v.Int) v.Vec { return f.scale.Mul(f.rows["Delta"].At(sender).Splat()) }

func (f flow) eachSender(body func(sender v.Int)) {
	v.While(f.who.Before(f.end), func() {
		body(f.who.Int())
		f.who.Advance(v.N(1))
	})
}

func (f flow) deliver() {
	zero := number(0)
	f.each(func() {
		f.store("Raw", f.load("Raw").Add(f.load("Inflow")))
		f.store("Inflow", zero)
	})
}

// mostHeld is how many vectors of inflow fit in registers.
const mostHeld = 13

func send() {
	f := loadFlow()
	var byWidth func(least, most int)
	byWidth = func(least, most int) {
		if least < most {
			middle := (least + most) / 2
			v.If(f.length.AtMost(v.N(middle*lanes)), func() { byWidth(least, middle) })
			byWidth(middle+1, most)
			return
		}
		f.sendHeld(most)
		v.Return()
	}
	v.If(f.length.AtMost(v.N(mostHeld*lanes)), func() { v.Narrow(func() { byWidth(1, mostHeld) }) })
	f.sendWide()
}

// sendHeld keeps the inflow of some vectors of receivers in registers.
func (f flow) sendHeld(vectors int) {
	inflow := make([]v.VecVar, vectors)
	for n := range inflow {
		inflow[n] = number(0).Var()
	}
	f.eachSender(func(sender v.Int) {
		gain, row := f.gain(sender), f.rows["Weights"].At(sender.Mul(f.length)).Cursor()
		for n, sum := range inflow {
			sum.Set(sum.Add(gain.Mul(row.At(v.N(n * lanes)).Load())))
		}
	})
	for n, sum := range inflow {
		raw := f.rows["Raw"].At(v.N(n * lanes))
		raw.Store(sum.Add(raw.Load()))
	}
}

// sendWide takes several senders in each pass over the receivers, which saves loads and stores. Meanwhile it fetches the
// rows of the next pass, since each row is too short for the processor to notice in time.
func (f flow) sendWide() {
	const senderBytes = 4
	row := func(sender v.Int) v.Cursor { return f.rows["Weights"].At(sender.Mul(f.length)).Cursor() }
	last := f.end.Sub(v.N(senderBytes))
	for _, together := range []int{4, 1} {
		v.While(f.who.Before(f.end.Sub(v.N(senderBytes*(together-1)))), func() {
			var rows, next []v.Cursor
			var gains []v.Vec
			for i := range together {
				sender := f.who.At(v.N(i)).Int()
				gains = append(gains, f.gain(sender))
				rows = append(rows, row(sender))
				ahead := f.who.At(v.N(i + together))
				beyond := ahead.Address().Sub(last)
				next = append(next, row(ahead.Past(beyond.Greater(v.N(0)).Choose(v.N(0).Sub(beyond), v.N(0))).Int()))
			}
			add := func(j v.Int) {
				inflow := f.rows["Inflow"].At(j).Load()
				for i, row := range rows {
					inflow = inflow.Add(gains[i].Mul(row.At(j).Load()))
				}
				f.rows["Inflow"].At(j).Store(inflow)
			}
			lines := f.length.And(v.N(-2 * lanes)) // two vectors fill a line of the cache
			v.For(v.N(0), lines, v.N(2*lanes), func(j v.Int) {
				for _, row := range next {
					row.At(j).Prefetch()
				}
				for first := 0; first < 2*lanes; first += v.Lanes(v.F32) {
					add(j.Add(v.N(first)))
				}
			})
			v.If(lines.Less(f.length), func() { v.Narrow(func() { add(lines) }) })
			f.who.Advance(v.N(together))
		})
	}
	f.deliver()
}

// eachBlock runs body for a sender's blocks in the parameter s, and moves a cursor on by each one's links.
func eachBlock(sender v.Int, packed v.Cursor, body func(first, set v.Int)) {
	links := v.Param("s").Deref()
	starts, blocks := links.Field("blockStarts").Elements().At(sender), links.Field("blocks").Elements()
	block := blocks.At(starts.Int()).Cursor()
	v.While(block.Before(blocks.At(starts.At(v.N(1)).Int()).Address()), func() {
		body(block.Field("first").Int(), block.Field("lanes").Int())
		packed.Advance(block.Field("links").Int())
		block.Advance(v.N(1))
	})
}

func scatter() {
	f := loadFlow()
	starts := v.Param("s").Deref().Field("Starts").Elements()
	unpacking, none := laneTable("unpacking"), v.Constant(v.I32, -1)
	f.eachSender(func(sender v.Int) {
		gain, weights := f.gain(sender), f.rows["Weights"].At(starts.At(sender).Int()).Cursor()
		eachBlock(sender, weights, func(first, set v.Int) {
			order, inflow := unpacking(set), f.rows["Inflow"].At(first)
			inflow.Store(gain.Mul(weights.Load().Permute(order)).Where(order.Greater(none)).Add(inflow.Load()))
		})
	})
	f.deliver()
}

func gather() {
	row, into := v.Param("row").Elements(), v.Param("into").Elements().Cursor()
	packing := laneTable("packing")
	eachBlock(v.Param("i").Int(), into, func(first, set v.Int) { into.Store(row.At(first).Load().Permute(packing(set))) })
	into.Store(number(0))
}

func strongest() {
	s := over("y", "weights")
	largest := newLargest()
	s.each(func() { largest.add(s.load("y").Mul(s.load("weights"))) })
	v.Result(0).SetInt(largest.result())
}
