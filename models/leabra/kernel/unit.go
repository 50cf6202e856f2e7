package kernel

import "math"

// Excitation is the excitatory conductance, and kWTA's t, the inhibition that would hold a unit at threshold against it.
type Excitation struct {
	Rate          float32 // dt_net
	Slope, Offset float32 // of t
	Ranked        bool    // t is wanted
}

// Holding returns t.
func (c *Excitation) Holding(ge float32) float32 { return float32(c.Slope*ge) + c.Offset }

// Step moves each ge toward raw + drive.
func (c *Excitation) Step(u *Units) { excite(c, u) }

func exciteGo(c *Excitation, u *Units) {
	for j, ge := range u.Ge {
		u.Ge[j] = float32(Toward(ge, u.Raw[j]+u.Drive[j], c.Rate) * u.Live[j])
		if c.Ranked {
			u.Hold[j] = c.Holding(u.Ge[j] - u.BiasInput[j])
		}
	}
}

// AddSynaptic moves the conductance that inhibitory projections cause, which is never below 0, and adds it to gi.
func (u *Units) AddSynaptic(rate float32) { addSynaptic(u, rate) }

func addSynapticGo(u *Units, rate float32) {
	for j, gs := range u.Gs {
		u.Gs[j] = Follow(gs, u.RawI[j], rate)
		u.Gi[j] += u.Gs[j]
	}
}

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
func (c *Membrane) Step(u *Units) float32 { return membrane(c, u) }

func membraneGo(c *Membrane, u *Units) (highest float32) {
	for j, vm := range u.Vm {
		current, load := c.Current(vm, u.Ge[j], u.Gi[j], u.Ga[j])
		u.Vm[j] = c.Next(vm, current, load, u.Noise[j])
		u.Current[j] = current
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

// Step sets every activation and returns the largest change.
func (c *NXX1) Step(u *Units) float32 { return nxx1(c, u) }

func nxx1Go(c *NXX1, u *Units) (largest float32) {
	for j, old := range u.Y {
		u.Y[j] = float32(c.At(u.Vm[j]) * u.Live[j])
		largest = larger(Abs(u.Y[j]-old), largest)
	}
	return largest
}

// SpikeTrace returns what a unit sends in a cycle without a spike.
func SpikeTrace(y float32) float32 { return Follow(y, 0, 0.05) }

// SpikeRate returns the firing rate after a cycle.
func SpikeRate(rate, spike float32) float32 { return smaller(Follow(rate, float32(10*spike), 0.02), 1) }

// Fire makes the units above a threshold spike, and returns their number.
func (u *Units) Fire(theta float32) int { return fire(u, theta) }

func fireGo(u *Units, theta float32) (spikes int) {
	for j, live := range u.Live {
		u.Spike[j], u.Y[j] = 0, SpikeTrace(u.Y[j])*live
		if u.Vm[j] > theta && live > 0 {
			spikes++
			u.Spike[j] = 1
			u.Y[j] = 1
			u.Vm[j] = 0
		}
		u.Rate[j] = SpikeRate(u.Rate[j], u.Spike[j])
	}
	return spikes
}

// GateRate is how fast accommodation's conductance follows its gate.
const GateRate = 0.1

// FatigueGate opens above one level of fatigue and closes below a lower one.
func FatigueGate(gate, fatigue float32) float32 {
	switch {
	case fatigue > 0.5:
		return 1
	case fatigue < 0.1:
		return 0
	}
	return gate
}

// Accommodate tires the active units, at a rate.
func (u *Units) Accommodate(rate float32) { accommodate(u, rate) }

func accommodateGo(u *Units, rate float32) {
	for j, y := range u.Y {
		u.Fatigue[j] = Follow(u.Fatigue[j], y, rate)
		u.Gate[j] = FatigueGate(u.Gate[j], u.Fatigue[j])
		u.Ga[j] = Follow(u.Ga[j], u.Gate[j], GateRate)
	}
}
