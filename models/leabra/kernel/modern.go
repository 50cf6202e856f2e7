package kernel

import "math"

// Rate is the modern variant's activation, which follows the excitation above what would hold the unit at threshold.
type Rate struct {
	Dt, Theta, Ee, El, Ei float32
	Ge, Gl, Gi            float32 // conductance scales

	gain, foot, rise float32 // of F: its foot's height, and its ramp's rise from half of that
	usual            bool    // the gain is UsualRateGain
}

// UsualRateGain is the gain at which F rounds as emer/leabra's does.
const UsualRateGain = 100

// SetGain shapes F.
func (c *Rate) SetGain(gain float32) {
	c.gain, c.usual = gain, gain == UsualRateGain
	if c.usual {
		c.foot = 0.18953523 // 0.33 × 0.5^0.8
		c.rise = 0.38439906 // up to 0.92/1.92
		return
	}
	c.foot = float32(0.33 * math.Pow(float64(gain)*0.005, 0.8))
	c.foot = min(c.foot, 2*c.saturating(rampEnd)) // at a high gain the foot would rise above the ramp's end
	c.rise = c.saturating(rampEnd) - c.foot/2
}

// Quiet is the activation below which a unit under threshold follows its potential.
const Quiet = 0.01

// Excess returns the argument of F.
func (c *Rate) Excess(y, vm, ge, gi float32) float32 {
	if y < Quiet && vm <= c.Theta {
		return vm - c.Theta
	}
	return float32(ge*c.Ge) - (float32(float32(c.Gi*gi)*(c.Ei-c.Theta))+float32(c.Gl*(c.El-c.Theta)))/(c.Theta-c.Ee)
}

// Next returns the activation after one step.
func (c *Rate) Next(y, excess float32) float32 { return flush(Toward(y, c.F(excess), c.Dt)) }

const (
	footEnd = -0.05 // below this F is under 2e-14, and counts as 0
	rampEnd = 0.01
)

// F returns the activation that an excess of excitation leads to: a logistic foot, a straight ramp, then gx/(gx+1).
func (c *Rate) F(x float32) float32 {
	switch {
	case !(x > footEnd):
		return 0
	case x < 0:
		return c.foot / (exp(float32(x*-600)) + 1)
	case x >= rampEnd:
		return c.saturating(x)
	case c.usual:
		return float32((1-(rampEnd-x)/rampEnd)*c.rise) + c.foot/2
	}
	return float32(x/rampEnd*c.rise) + c.foot/2
}

func (c *Rate) saturating(x float32) float32 {
	shortfall := larger((10-x/0.005)/10, 0) // the gain is nine tenths at x = 0, and whole from 0.05 on
	gx := float32(float32(c.gain*(1-float32(0.1*shortfall))) * x)
	return gx / (gx + 1)
}

// expSeries is Taylor's, from 1/10! down to 1/0!.
var expSeries = [...]float64{1.0 / 3628800, 1.0 / 362880, 1.0 / 40320, 1.0 / 5040, 1.0 / 720, 1.0 / 120, 1.0 / 24, 1.0 / 6, 0.5, 1, 1}

// exp returns e^z for z from 0 to 30. Its error is 3e-13 before rounding, so it nearly always rounds as math.Exp does.
func exp(z float32) float32 {
	twos := int32(float32(z*math.Log2E) + 0.5)
	r := math.FMA(float64(twos), -math.Ln2, float64(z))
	p := expSeries[0]
	for _, term := range expSeries[1:] {
		p = math.FMA(p, r, term)
	}
	return math.Float32frombits(math.Float32bits(float32(p)) + uint32(twos)<<23)
}

// Step updates every activation.
func (c *Rate) Step(u *Units) { rate(c, u) }

func rateGo(c *Rate, u *Units) {
	for j, y := range u.Y {
		u.Y[j] = c.Next(y, c.Excess(y, u.Vm[j], u.Ge[j], u.Gi[j])) * u.Live[j]
	}
}

// The rates of the running averages of activation.
const (
	ShortRate  = 0.5
	MediumRate = 0.1
)

// Average updates the cascade of running averages y → ss → s → m.
func (u *Units) Average() { average(u) }

func averageGo(u *Units) {
	for j, y := range u.Y {
		u.SuperShort[j] = Follow(u.SuperShort[j], y, ShortRate)
		u.Short[j] = Follow(u.Short[j], u.SuperShort[j], ShortRate)
		u.Medium[j] = Follow(u.Medium[j], u.Short[j], MediumRate)
	}
}
