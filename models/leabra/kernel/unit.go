package kernel

import "math"

// MaxLoad bounds a membrane's rate times its total conductance. At 2 the update stops converging,
// so a step that would pass this bound is shortened. The potential at which the unit comes to rest stays the same.
const MaxLoad = 1.5

// Membrane is the point neuron's potential.
type Membrane struct {
	Rate       float32 // dt
	Ee, El, Ei float32 // reversal potentials; accommodation's is 0
	Ge, Gl, Gi float32 // conductance scales
	Ga         float32
	Ceiling    float32 // of the potential
}

// Current returns the net current, and the rate times the total conductance.
func (c *Membrane) Current(vm, ge, gi, ga float32) (current, load float32) {
	e := float32(ge * c.Ge)
	i := float32(gi * c.Gi)
	a := float32(ga * c.Ga)
	current = float32(e*(c.Ee-vm)) + float32(c.Gl*(c.El-vm)) + float32(i*(c.Ei-vm)) - float32(a*vm)
	return current, float32(c.Rate * (e + c.Gl + i + a))
}

// Dt returns the length of the step under a load.
func (c *Membrane) Dt(load float32) float32 { return c.Rate / larger(float32(load*(1/MaxLoad)), 1) }

// Next returns the potential after one step.
func (c *Membrane) Next(vm, current, load, noise float32) float32 {
	return smaller(flush(vm+float32(c.Dt(load)*current)+noise), c.Ceiling)
}

// Step updates every potential and current, and returns the highest load.
func (c *Membrane) Step(vm, current, ge, gi, ga, noise []float32) float32 {
	n := len(vm)
	return membrane(c, vm, current[:n], ge[:n], gi[:n], ga[:n], noise[:n])
}

func membraneGo(c *Membrane, vm, current, ge, gi, ga, noise []float32) (highest float32) {
	for j, v := range vm {
		i, load := c.Current(v, ge[j], gi[j], ga[j])
		vm[j] = c.Next(v, i, load, noise[j])
		current[j] = i
		highest = larger(load, highest)
	}
	return highest
}

// NXX1 is the classic activation function: γx/(γx+1) of x = Vm − θ, smoothed by a Gaussian.
type NXX1 struct {
	Theta, Gain float32
	Table       [tableSteps + 2]float32 // the last entry lets the one before it be interpolated
}

const (
	tableLow     = -0.03
	tableSteps   = 230
	stepsPerUnit = 1000
)

// Tabulate smooths the function by exp(−z²/σ²), for z from −0.05 to 0.05.
func (c *NXX1) Tabulate(gain, sigma float32) {
	const reach = 50
	var bell [2*reach + 1]float64
	total := 0.0
	for i := range bell {
		z := float64(i-reach) / stepsPerUnit / float64(sigma)
		bell[i] = math.Exp(-z * z)
		total += bell[i]
	}
	c.Gain = gain
	for at := range c.Table {
		sum := 0.0
		for i, weight := range bell {
			gx := float64(gain) * max(0, tableLow+float64(at+i-reach)/stepsPerUnit)
			sum += weight * gx / (gx + 1)
		}
		c.Table[at] = flush(float32(sum / total))
	}
}

// At returns the activation at a potential.
func (c *NXX1) At(vm float32) float32 {
	x := vm - c.Theta
	place := float32((x - tableLow) * stepsPerUnit)
	switch {
	case !(place > 0):
		return 0
	case place > tableSteps:
		gx := float32(c.Gain * x)
		return gx / (gx + 1)
	}
	i := int32(place)
	return Toward(c.Table[i], c.Table[i+1], place-float32(i))
}

// Step sets every activation and returns the largest change. Live is 1 for a unit and 0 for padding.
func (c *NXX1) Step(y, vm, live []float32) float32 {
	return nxx1(c, y, vm[:len(y)], live[:len(y)])
}

func nxx1Go(c *NXX1, y, vm, live []float32) (largest float32) {
	for j, old := range y {
		y[j] = float32(c.At(vm[j]) * live[j])
		largest = larger(Abs(y[j]-old), largest)
	}
	return largest
}

// Rate is the modern variant's activation, which follows the excitation above what would hold the unit at threshold.
type Rate struct {
	Dt, Theta, Ee, El, Ei float32
	Ge, Gl, Gi            float32 // conductance scales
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
func (c *Rate) Next(y, excess float32) float32 { return flush(Toward(y, F(excess), c.Dt)) }

const (
	footHeight = 0.18953523 // 0.33 × 0.5^0.8
	footEnd    = -0.05      // below this F is under 2e-14, and counts as 0
	rampEnd    = 0.01
	rampRise   = 0.38439906 // from half the foot's height to 0.92/1.92
)

// F is the modern activation function: a logistic foot, a straight ramp, then gx/(gx+1).
func F(x float32) float32 {
	switch {
	case !(x > footEnd):
		return 0
	case x < 0:
		return footHeight / (exp(float32(x*-600)) + 1)
	case x < rampEnd:
		return float32((1-(rampEnd-x)/rampEnd)*rampRise) + footHeight/2
	}
	shortfall := larger((10-x/0.005)/10, 0) // the gain is 90 at x = 0, and 100 from 0.05 on
	gx := float32(float32(100*(1-float32(0.1*shortfall))) * x)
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

// Step updates every activation. Live is 1 for a unit and 0 for padding, and scratch has room for two rows.
func (c *Rate) Step(y, vm, ge, gi, live, scratch []float32) {
	n := len(y)
	rate(c, y, vm[:n], ge[:n], gi[:n], live[:n], scratch[:2*n])
}

func rateGo(c *Rate, y, vm, ge, gi, live, scratch []float32) {
	for j, old := range y {
		y[j] = c.Next(old, c.Excess(old, vm[j], ge[j], gi[j])) * live[j]
	}
}

// The rates of the running averages of activation.
const (
	ShortRate  = 0.5
	MediumRate = 0.1
)

// Follow returns a running average after one step.
func Follow(average, x, rate float32) float32 { return flush(Toward(average, x, rate)) }

// Average updates the cascade of running averages y → ss → s → m.
func Average(ss, s, m, y []float32) { average(ss, s[:len(ss)], m[:len(ss)], y[:len(ss)]) }

func averageGo(ss, s, m, y []float32) {
	for j := range ss {
		ss[j] = Follow(ss[j], y[j], ShortRate)
		s[j] = Follow(s[j], ss[j], ShortRate)
		m[j] = Follow(m[j], s[j], MediumRate)
	}
}
