package kernel

import "math"

// Graded is the modern activation at any gain. The vector loops are written for UsualRateGain, and the others run in Go.
type Graded struct {
	Rate
	gain, foot, rise float32
}

// UsualRateGain is the gain of F.
const UsualRateGain = 100

// NewGraded shapes F for a gain.
func NewGraded(rate Rate, gain float32) Graded {
	c := Graded{Rate: rate, gain: gain, foot: float32(0.33 * math.Pow(float64(gain)*0.005, 0.8))}
	c.foot = min(c.foot, 2*c.saturating(rampEnd)) // at a high gain the foot would rise above the ramp's end
	c.rise = c.saturating(rampEnd) - c.foot/2
	return c
}

func (c *Graded) saturating(x float32) float32 {
	shortfall := larger((10-x/0.005)/10, 0)
	gx := float32(float32(c.gain*(1-float32(0.1*shortfall))) * x)
	return gx / (gx + 1)
}

// F returns the activation that an excess of excitation leads to.
func (c *Graded) F(x float32) float32 {
	switch {
	case c.gain == UsualRateGain || !(x > footEnd):
		return F(x)
	case x < 0:
		return c.foot / (exp(float32(x*-600)) + 1)
	case x < rampEnd:
		return float32(x/rampEnd*c.rise) + c.foot/2
	}
	return c.saturating(x)
}

// Next returns the activation after one step.
func (c *Graded) Next(y, excess float32) float32 { return flush(Toward(y, c.F(excess), c.Dt)) }

// Step is Rate.Step at this gain.
func (c *Graded) Step(y, vm, ge, gi, live, scratch []float32) {
	if c.gain == UsualRateGain {
		c.Rate.Step(y, vm, ge, gi, live, scratch)
		return
	}
	for j, old := range y {
		y[j] = c.Next(old, c.Excess(old, vm[j], ge[j], gi[j])) * live[j]
	}
}
