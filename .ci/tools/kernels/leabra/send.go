package leabra

import v "github.com/synaptick/synaptick/tools/vector"

func changes() {
	c := loadSettings()
	s := over("y", "sent", "delta", "who")
	count := v.N(0).Var()
	s.each(func() {
		y, old := s.load("y"), s.load("sent")
		next := y.Sub(old).Abs().Greater(c.get("Delta")).Choose(y, old).Where(y.Greater(c.get("Threshold")))
		s.store("sent", next)
		s.store("delta", next.Sub(old))
		v.EachBit(next.Equal(old).Not().Bits(), func(lane v.Int) {
			s.rows["who"].At(count.Int).SetInt(lane.Add(s.index))
			count.Advance(v.N(1))
		})
	})
	v.Result(0).SetInt(count.Int)
}

// send takes several senders in each pass over the receivers, which saves loads and stores, and keeps several rows streaming in.
func send() {
	s := over("inflow", "weights", "delta", "raw")
	who := v.Param("who").Elements().Cursor()
	left := v.Param("who").Len().Var()
	scale := v.Param("scale").Splat()
	for _, together := range []int{6, 2, 1} {
		v.While(left.AtLeast(v.N(together)), func() {
			rows := make([]v.Place, together)
			gains := make([]v.Vec, together)
			for i := range rows {
				sender := who.At(v.N(i)).Int()
				gains[i] = scale.Mul(s.rows["delta"].At(sender).Splat())
				rows[i] = s.rows["weights"].At(sender.Mul(s.length)).Cursor().Place
			}
			s.each(func() {
				inflow := s.load("inflow")
				for i, row := range rows {
					inflow = inflow.Add(gains[i].Mul(row.At(s.index).Load()))
				}
				s.store("inflow", inflow)
			})
			who.Advance(v.N(together))
			left.Advance(v.N(-together))
		})
	}
	s.each(func() {
		s.store("raw", s.load("raw").Add(s.load("inflow")))
		s.store("inflow", number(0))
	})
}
