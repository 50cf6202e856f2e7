package snnfwt

import "math"

const (
	dt          = 0.5 // ms in a tick
	windowTicks = 20
	// traceFloor keeps a silent trace out of the denormal range, where arithmetic is slow.
	traceFloor = 1e-20
)

// physiology is what the user may say about the neurons. Voltages are in mV, times in ms and rates in Hz.
type physiology struct {
	theta            float64 // the threshold above rest, and the drop after a spike
	noise            float64 // on the receptors, per √ms
	gain, base       float64 // a receptor fires at about base + gain·grey
	tauM, tauS, tauI float64
	rest, eEx, eIh   float64
	settle           int // for each level, before the counters are cleared
}

// constants are what the kernels read, each derived in float64 and rounded once.
type constants struct {
	lam, a, aReceptor float32 // the leak of one tick is a - lam·v
	eEx, eIh          float32
	vth, theta        float32
	dS, dI            float32 // what one tick leaves of a trace and of a receptor's current
	noise             float32 // the scale of jitter
}

// vmid is a firing neuron's mean voltage, at which the leak is cancelled and the weights are exact.
func (p physiology) vmid() float64 { return p.rest + float64(p.theta/2) }

func (p physiology) constants() constants {
	lam := dt / p.tauM
	a := float64(lam * p.vmid())
	return constants{
		lam: float32(lam), a: float32(a), aReceptor: float32(a + float64(dt*p.theta*(p.base/1000))),
		eEx: float32(p.eEx), eIh: float32(p.eIh),
		vth: float32(p.rest + p.theta), theta: float32(p.theta),
		dS: float32(decay(dt / p.tauS)), dI: float32(decay(dt / p.tauI)),
		noise: float32(p.noise * math.Sqrt(dt) / jitterSpread),
	}
}

// drivePerGrey is what one grey level adds to a receptor's current in each tick.
func (p physiology) drivePerGrey() float64 {
	return p.gain / 1000 * p.theta * dt * (1 - decay(dt/p.tauI))
}

// weight returns the conductance through which one input spike yields about tap output spikes.
func (p physiology) weight(tap float64) float32 {
	reversal := p.eEx
	if tap < 0 {
		reversal = p.eIh
	}
	return float32(tap * p.theta * (1 - decay(dt/p.tauS)) / (reversal - p.vmid()))
}
