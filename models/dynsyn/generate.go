package dynsyn

import (
	"fmt"
	"math"

	"github.com/synaptick/synaptick/internal/portable"
	"github.com/synaptick/synaptick/internal/splitmix"
	"github.com/synaptick/synaptick/models/dynsyn/internal/fitting"
	"github.com/synaptick/synaptick/models/dynsyn/internal/recording"
	"github.com/synaptick/synaptick/models/dynsyn/paper"
)

const (
	// The scored samples of a generated test record. A filter's output is correlated and has a long tail,
	// so its variance over 2,000 samples would still swing by a sixth from seed to seed.
	teacherTestSamples = 2000
	filterTestSamples  = 20_000
)

// teacherRecord drives the teacher synapse with white noise.
func teacherRecord(c *config, n int, random *splitmix.Source) *recording.Record {
	r := recording.New(n, c.DT)
	for i := range r.X {
		r.X[i] = random.Normal()
	}
	fitting.Follow(r, c.teacher.beta, func(i int, s, _ float64) {
		r.D[i] = float64(paper.Weight(c.teacher.alpha, c.teacher.gamma, s)*r.X[i]) + float64(c.noise*random.Normal())
	})
	return r.Seal()
}

// filterRecord drives a task's filter with uniform noise, for n scored samples.
func filterRecord(c *config, n int, random *splitmix.Source) *recording.Record {
	r := recording.New(recording.WarmUpSamples+n, c.DT)
	for i := range r.X {
		r.X[i] = random.Uniform(0, 1)
	}
	centred := func(i int) float64 {
		if i < 0 {
			return 0
		}
		return 2*r.X[i] - 1
	}
	if c.task == taskQuadratic {
		quadraticFilter(centred, r.D)
	} else {
		backTsoiFilter(centred, r.D)
	}
	for i := range r.D {
		r.D[i] += float64(c.noise * random.Normal())
		if i < recording.WarmUpSamples {
			r.D[i] = math.NaN()
		}
	}
	return r.Seal()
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
func teacherTrains(teacher []float64, n int, noise float64, random *splitmix.Source) *recording.Record {
	const pulses = 10
	frequencies := []float64{5, 10, 20, 50}
	r := recording.NewPulses("s")
	for i := range max(n/pulses, len(frequencies)) {
		hertz := frequencies[i%len(frequencies)]
		stimuli := make([]recording.Pulse, pulses)
		for k := range stimuli {
			stimuli[k] = recording.Pulse{Time: float64(k) / hertz, Row: recording.Absent}
		}
		r.AddTrain(recording.Train{Name: fmt.Sprint(hertz, " Hz")}, stimuli, 1)
	}
	for n, y := range fitting.Outputs(fitting.NewTsodyksMarkram(r.Seal(), true), teacher) {
		r.D[n] = y + float64(noise*random.Normal())
	}
	return r.Seal()
}
