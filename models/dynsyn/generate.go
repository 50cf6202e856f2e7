package dynsyn

import (
	"fmt"
	"math"

	"github.com/synaptick/synaptick/internal/portable"
	"github.com/synaptick/synaptick/internal/splitmix"
	"github.com/synaptick/synaptick/models/dynsyn/paper"
)

const (
	warmUp = 50 // samples without a target at the start of a network's record, while its synapses fill

	// The scored samples of a generated test record. A filter's output is correlated and has a long tail,
	// so its variance over 2,000 samples would still swing by a sixth from seed to seed.
	teacherTestSamples = 2000
	filterTestSamples  = 20_000
)

// teacherRecord drives the teacher synapse with white noise.
func teacherRecord(c *config, n int, random *splitmix.Source) *record {
	r := newRecord(n, c.dt)
	for i := range r.x {
		r.x[i] = random.Normal()
	}
	r.follow(c.teacher.beta, func(i int, s, _ float64) {
		r.d[i] = float64(paper.Weight(c.teacher.alpha, c.teacher.gamma, s)*r.x[i]) + float64(c.noise*random.Normal())
	})
	return r.seal()
}

// filterRecord drives a task's filter with uniform noise, for n scored samples.
func filterRecord(c *config, n int, random *splitmix.Source) *record {
	r := newRecord(warmUp+n, c.dt)
	for i := range r.x {
		r.x[i] = random.Uniform(0, 1)
	}
	centred := func(i int) float64 {
		if i < 0 {
			return 0
		}
		return 2*r.x[i] - 1
	}
	if c.task == taskQuadratic {
		quadraticFilter(centred, r.d)
	} else {
		backTsoiFilter(centred, r.d)
	}
	for i := range r.d {
		r.d[i] += float64(c.noise * random.Normal())
		if i < warmUp {
			r.d[i] = math.NaN()
		}
	}
	return r.seal()
}

// quadraticFilter squares a triangular average of the last ten inputs.
func quadraticFilter(input func(int) float64, d []float64) {
	for n := range d {
		var sum float64
		for k := range 10 {
			sum += float64((1 - float64(k)/10) * input(n-k))
		}
		d[n] = float64(sum * sum / 2)
	}
}

// backTsoiFilter is the sine of a third-order low-pass filter.
func backTsoiFilter(input func(int) float64, d []float64) {
	var z1, z2, z3 float64
	for n := range d {
		drive := float64(0.0154*(input(n)+input(n-3))) + float64(0.0462*(input(n-1)+input(n-2)))
		next := float64(1.99*z1) - float64(1.572*z2) + float64(0.4583*z3) + 2*drive
		z3, z2 = z2, z1
		z1 = next
		d[n] = portable.Sin(z1)
	}
}

// teacherTrains drives a Tsodyks-Markram teacher with sweeps of ten pulses at four frequencies, for about n pulses.
func teacherTrains(teacher []float64, n int, noise float64, random *splitmix.Source) *record {
	const pulses = 10
	frequencies := []float64{5, 10, 20, 50}
	r := newPulseRecord("s")
	c := newTerminal(teacher)
	for i := range max(n/pulses, len(frequencies)) {
		hertz := frequencies[i%len(frequencies)]
		stimuli := make([]pulse, pulses)
		gap := 0.0
		for k := range stimuli {
			c.move(remaining(gap, c.recoveryRate), remaining(gap, c.facilitationRate))
			gap = 1 / hertz
			stimuli[k] = pulse{time: float64(k) / hertz, response: c.response() + float64(noise*random.Normal()), row: absent}
		}
		r.addTrain(train{name: fmt.Sprint(hertz, " Hz")}, stimuli, 1)
	}
	return r.seal()
}
