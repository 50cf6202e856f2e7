package kernel

// Gate decides what a unit has told its receivers. Only changes to that travel.
type Gate struct {
	Threshold float32 // an activation up to this counts as 0
	Delta     float32 // a change up to this waits
}

// Next returns what a unit with activation y sends, when it last sent sent.
func (c *Gate) Next(y, sent float32) float32 {
	switch {
	case !(y > c.Threshold):
		return 0
	case Abs(y-sent) > c.Delta:
		return y
	}
	return sent
}

// Changes brings Sent up to date, and puts each unit's change in Delta. It returns the units that changed, in the front of Changed.
func (c *Gate) Changes(u *Units) []int32 { return u.Changed[:changes(c, u, packing)] }

func changesGo(c *Gate, u *Units, packing *laneTable) int {
	n := 0
	for i, old := range u.Sent {
		next := c.Next(u.Y[i], old)
		u.Sent[i], u.Delta[i] = next, next-old
		if next != old {
			u.Changed[n] = int32(i)
			n++
		}
	}
	return n
}

// Receive adds one sender's change to a receiver's inflow.
func Receive(inflow, weight, delta, scale float32) float32 {
	return inflow + float32(float32(scale*delta)*weight)
}

// Flow is one cycle's signals through a projection.
type Flow struct {
	Raw, Inflow []float32 // the receivers'; Inflow is all 0 before and after
	Weights     []float32
	Delta       []float32 // the senders'
	Who         []int32   // those that have changed, in rising order
	Scale       float32
}

// Send gathers each receiver's inflow and adds it to Raw. The weights hold a row as long as that for each sender.
func (c *Flow) Send() { send(c) }

func sendGo(c *Flow) {
	inflow, who := c.Inflow, c.Who
	row := func(i int32) []float32 { return c.Weights[int(i)*len(inflow):] }
	for ; len(who) >= 2; who = who[2:] {
		a := row(who[0])[:len(inflow)]
		b := row(who[1])[:len(inflow)]
		da := float32(c.Scale * c.Delta[who[0]])
		db := float32(c.Scale * c.Delta[who[1]])
		for j := range inflow {
			inflow[j] = inflow[j] + float32(da*a[j]) + float32(db*b[j])
		}
	}
	for _, i := range who {
		for j, weight := range row(i)[:len(inflow)] {
			inflow[j] = Receive(inflow[j], weight, c.Delta[i], c.Scale)
		}
	}
	c.deliver()
}

func (c *Flow) deliver() {
	for j, sum := range c.Inflow {
		c.Raw[j], c.Inflow[j] = c.Raw[j]+sum, 0
	}
}

// Strongest returns the largest y[j]·weights[j], or 0.
func Strongest(y, weights []float32) float32 { return strongest(y, weights[:len(y)]) }

func strongestGo(y, weights []float32) (largest float32) {
	for j, weight := range weights {
		largest = larger(y[j]*weight, largest)
	}
	return largest
}
