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

// Changes brings sent up to date. It returns the units that changed, in the front of who, and puts the change of unit i in delta[i].
func (c *Gate) Changes(y, sent, delta []float32, who []int32) []int32 {
	n := len(y)
	return who[:changes(c, y, sent[:n], delta[:n], who[:n])]
}

func changesGo(c *Gate, y, sent, delta []float32, who []int32) int {
	count := 0
	for i, old := range sent {
		next := c.Next(y[i], old)
		sent[i], delta[i] = next, next-old
		if next != old {
			who[count] = int32(i)
			count++
		}
	}
	return count
}

// Receive adds one sender's change to a receiver's inflow.
func Receive(inflow, weight, delta, scale float32) float32 {
	return inflow + float32(float32(scale*delta)*weight)
}

// Send gathers each receiver's inflow from the senders in who, which is in rising order, and adds it to raw.
// The weights hold a row as long as raw for each sender. Inflow is all 0 before and after.
func Send(raw, inflow, weights, delta []float32, who []int32, scale float32) {
	if len(who) > 0 {
		senders := int(who[len(who)-1]) + 1
		send(raw, inflow[:len(raw)], weights[:senders*len(raw)], delta[:senders], who, scale)
	}
}

func sendGo(raw, inflow, weights, delta []float32, who []int32, scale float32) {
	row := func(i int32) []float32 { return weights[int(i)*len(inflow):] }
	for ; len(who) >= 2; who = who[2:] {
		a := row(who[0])[:len(inflow)]
		b := row(who[1])[:len(inflow)]
		da := float32(scale * delta[who[0]])
		db := float32(scale * delta[who[1]])
		for j := range inflow {
			inflow[j] = inflow[j] + float32(da*a[j]) + float32(db*b[j])
		}
	}
	for _, i := range who {
		for j, weight := range row(i)[:len(inflow)] {
			inflow[j] = Receive(inflow[j], weight, delta[i], scale)
		}
	}
	for j, sum := range inflow {
		raw[j], inflow[j] = raw[j]+sum, 0
	}
}

// Integrate moves each ge toward raw + drive.
func Integrate(ge, raw, drive []float32, rate float32) {
	integrate(ge, raw[:len(ge)], drive[:len(ge)], rate)
}

func integrateGo(ge, raw, drive []float32, rate float32) {
	for j := range ge {
		ge[j] = Toward(ge[j], raw[j]+drive[j], rate)
	}
}
