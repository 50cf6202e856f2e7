package leabra

import (
	"fmt"
	"testing"

	"github.com/synaptick/synaptick/sim"
)

func TestClassicWorkedExample(t *testing.T) {
	m := build(t, "Input0,Input1,Output0,Output1\n1,0,0,1\n", twoLayers)
	write(t, m, "InputToOutput.W", 0.6, 0.5, 0.4, 0.5)
	expect(t, m, "InputToOutput.w", 1e-6, 0.572173, 0.555556, 0.538813)
	for _, row := range []struct {
		cycle           int64
		ge, hold, vm, y []float64
		gi              float64
	}{
		{1, []float64{0.399, 0.266}, []float64{2.8925, 1.895}, []float64{0.21783, 0.19522}, []float64{0, 0}, 2.144375},
		{2, []float64{0.5187, 0.3458}, []float64{3.79025, 2.4935}, []float64{0.25939, 0.22449}, []float64{0.82457, 0}, 2.817688},
		{15, []float64{0.57, 0.38}, []float64{4.175, 2.75}, []float64{0.27830, 0.24007}, []float64{0.94356, 0.00072}, 3.10625},
	} {
		runTo(m, row.cycle)
		expect(t, m, "Output.ge", 1e-6, row.ge...)
		expect(t, m, "Output.t", 1e-6, row.hold...)
		expect(t, m, "Output.gi", 1e-6, row.gi)
		expect(t, m, "Output.Vm", 5e-6, row.vm...) // given to five places
		expect(t, m, "Output.y", 5e-6, row.y...)
	}
	if m.stage != betweenPhases {
		t.Fatal("the minus phase did not stop at cycle 15")
	}
	m.Advance(sim.End, trialLevel)
	expect(t, m, "Output.plus", 1e-6, 0, 0.95)
	expect(t, m, "Output.bias", 1e-6, -0.009436, 0.009493)
	expect(t, m, "InputToOutput.w[:,0]", 1e-6, 0.567095, 0.542970)
	expect(t, m, "InputToOutput.w[1,1]", 1e-6, 0.555503)
	expect(t, m, "InputToOutput.W[:,0]", 5e-6, 0.56984, 0.42433)
	expect(t, m, "InputToOutput.W[1,1]", 5e-6, 0.49968)
}

// The modern reference values are those of emer/leabra's tests.

func referenceNetwork(t *testing.T, settings string) *model {
	m := build(t, "Input0,Input1,Input2,Input3,Output0,Output1,Output2,Output3\n"+
		"1,0,0,0,1,0,0,0\n0,1,0,0,0,1,0,0\n0,0,1,0,0,0,1,0\n0,0,0,1,0,0,0,1\n",
		threeLayers+"; variant=modern; gbar_l=0.2; Hidden.shape=4; weight_low=0.5; weight_high=0.5;"+
			"InputToHidden.links=one-to-one; HiddenToOutput.links=one-to-one; OutputToHidden.links=one-to-one; order=listed;"+settings)
	return m
}

func TestModernReferenceActivations(t *testing.T) {
	m := referenceNetwork(t, "mu=0.9")
	for _, c := range []struct {
		cycle int64
		name  string
		want  float64
	}{
		{25, "Hidden.y", 0.9427379}, {25, "Hidden.ge", 0.4741736}, {25, "Hidden.gi", 0.4575286},
		{25, "Output.y", 0.9414468}, {25, "Output.ge", 0.4710785}, {25, "Output.gi", 0.4553469},
		{100, "Hidden.y", 0.9431544}, {100, "Hidden.s", 0.9431543}, {100, "Hidden.m", 0.9430822},
	} {
		runTo(m, c.cycle)
		expect(t, m, c.name, 1e-6, c.want)
	}
}

func TestModernReferenceLearning(t *testing.T) {
	for settings, changes := range map[string][]float64{
		"mu=0; normalise=false":  {3.376007e-6, 1.110586e-5, 9.811188e-6, 8.455711e-6},
		"mu=0.9; normalise=true": {5.064011e-5, 1.665879e-4, 1.471678e-4, 1.268357e-4},
	} {
		m := referenceNetwork(t, settings)
		for i, change := range changes {
			m.Advance(sim.End, trialLevel)
			// The soft bound halves Δ at w = 0.5, where a float32 has steps of 6e-8.
			expect(t, m, fmt.Sprintf("InputToHidden.dw[%d,%d]", i, i), 6e-8, change/2)
		}
	}
}

func TestModernLoneUnit(t *testing.T) {
	m := build(t, "Input0\n0\n", twoLayers+"; variant=modern; gbar_l=0.2; Output.shape=1; Output.inhibition=0")
	m.present(m.train, 0, true)
	for _, raw := range []float64{0.01, 0.03, 0.06, 0.1, 0.15, 0.25, 0.45, 0.75} {
		write(t, m, "Output.raw", raw)
		m.step()
	}
	expect(t, m, "Output.ge", 1e-6, 0.6451976)
	expect(t, m, "Output.Vm", 1e-6, 0.5918249)
	expect(t, m, "Output.y", 1e-6, 0.5022214)
}
