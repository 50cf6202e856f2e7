package kernel

// Contrast turns a linear weight w into the effective weight 1 / (1 + (Offset·(1−w)/w)^Gain).
type Contrast struct {
	Offset float32
	Gain   int
}

const (
	usualGain = 6    // which takes fewer products, and so rounds differently
	faint     = 1e-5 // smaller bases count as 0, so that their sixth powers stay normal numbers
)

// Effective returns the weight that signals use.
func (c *Contrast) Effective(w float32) float32 {
	up, down := c.power(w), c.power(float32(c.Offset*(1-w)))
	return up / (up + down)
}

func (c *Contrast) power(x float32) float32 {
	if !(x > faint) {
		return 0
	}
	if c.Gain == usualGain {
		cube := float32(x*x) * x
		return float32(cube * cube)
	}
	product := x
	for range c.Gain - 1 {
		product = float32(product * x)
	}
	return product
}

// SoftBound shrinks a change as the weight nears the bound that it is moving to.
func SoftBound(change, w float32) float32 {
	if change > 0 {
		return float32(change * (1 - w))
	}
	return float32(change * w)
}

// Move adds a change to a linear weight, and keeps it from 0 to 1.
func Move(w, change float32) float32 { return smaller(flush(w+change), 1) }

// Silent is the activity below which a unit takes no part in learning.
const Silent = 0.01

// CHL is classic learning for one sender: contrastive Hebbian learning mixed with CPCA.
type CHL struct {
	Contrast
	Rate, Hebb  float32
	Correction  float32 // for the sender's sparseness
	Minus, Plus float32 // the sender's activations
}

// Skips reports whether a receiver was too quiet to learn.
func (*CHL) Skips(minus, plus float32) bool { return !(larger(minus, plus) > Silent) }

// Terms returns the Hebbian term, and the error term before its soft bound.
func (c *CHL) Terms(w, minus, plus float32) (hebb, e float32) {
	return float32(plus * (float32(c.Correction*c.Plus) - w)), float32(c.Plus*plus) - float32(c.Minus*minus)
}

// Change mixes the two terms.
func (c *CHL) Change(w, hebb, e float32) float32 {
	return float32(c.Rate * (float32(c.Hebb*hebb) + float32((1-c.Hebb)*SoftBound(e, w))))
}

// Row updates the sender's links, from their receivers' activations.
func (c *CHL) Row(w, effective, minus, plus []float32) {
	n := len(w)
	chl(c, w, effective[:n], minus[:n], plus[:n])
}

func chlGo(c *CHL, w, effective, minus, plus []float32) {
	for j, old := range w {
		if !c.Skips(minus[j], plus[j]) {
			hebb, e := c.Terms(old, minus[j], plus[j])
			w[j] = Move(old, c.Change(old, hebb, e))
			effective[j] = c.Effective(w[j])
		}
	}
}

// XCAL is modern learning for one sender.
//
// Every link of a sender ends a trial with the same norm, the largest among them, so one number stands for the row.
type XCAL struct {
	Contrast
	Rate, Momentum float32
	Floor, Ceiling float32 // of the divisor; both 1 to switch normalisation off
	Mix, M         float32 // the sender's averages
	Norm           float32 // the row's, already decayed
	Ahead          int     // how many links further on the next row to learn starts; it is fetched meanwhile
}

// Check is the check-mark function of a coproduct u and its floating threshold.
func Check(u, threshold float32) float32 {
	switch {
	case u < 0.0001:
		return 0
	case u > float32(threshold*0.1):
		return u - threshold
	}
	return float32(u * -9)
}

// Drive returns d, the sum of the error-driven and the self-organising term, from the receiver's averages.
func (c *XCAL) Drive(mix, m, long, share float32) float32 {
	u := float32(c.Mix * mix)
	return Check(u, float32(c.M*m)) + float32(share*Check(u, long))
}

// Moment returns a link's momentum after this trial.
func (c *XCAL) Moment(moment, d float32) float32 {
	moment = float32(c.Momentum*moment) + d
	if Abs(moment) > tiny {
		return moment
	}
	return 0
}

// Divisor returns what a link's change is divided by.
func (c *XCAL) Divisor(d float32) float32 {
	return smaller(larger(Abs(d), larger(c.Norm, c.Floor)), c.Ceiling)
}

// Change returns Δ, before its soft bound.
func (c *XCAL) Change(moment, d float32) float32 { return float32(c.Rate*moment) / c.Divisor(d) }

// Row updates the sender's links, and returns the largest |d|.
func (c *XCAL) Row(w, effective, moment, mix, m, long, share, scratch []float32) float32 {
	n := len(w)
	return xcal(c, w, effective[:n], moment[:n], mix[:n], m[:n], long[:n], share[:n], scratch[:n])
}

func xcalGo(c *XCAL, w, effective, moment, mix, m, long, share, scratch []float32) (largest float32) {
	for j, old := range w {
		d := c.Drive(mix[j], m[j], long[j], share[j])
		largest = larger(Abs(d), largest)
		moment[j] = c.Moment(moment[j], d)
		if moment[j] != 0 {
			w[j] = Move(old, SoftBound(c.Change(moment[j], d), old))
			effective[j] = c.Effective(w[j])
		}
	}
	return largest
}
