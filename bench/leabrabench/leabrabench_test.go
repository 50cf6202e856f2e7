package leabrabench

import (
	"bytes"
	"math"
	"testing"

	"github.com/synaptick/synaptick/sim"
)

func TestEmerAgreesOnExportedWeights(t *testing.T) {
	if gap, err := chains[0].disagreement(); err != nil || !(gap <= tolerance) {
		t.Fatalf("the activations differ by %g: %v", gap, err)
	}
}

func TestEmersWeightsImport(t *testing.T) {
	p, err := quietPeer(chains[0])
	if err != nil {
		t.Fatal(err)
	}
	var file bytes.Buffer
	if err := p.WriteWtsJSON(&file); err != nil {
		t.Fatal(err)
	}
	m, err := chains[0].ours()
	if err != nil {
		t.Fatal(err)
	}
	if err := m.(sim.Formatter).Formats()[0].Import([]sim.File{{Name: "emer.wts", Bytes: file.Bytes()}}); err != nil {
		t.Fatal(err)
	}
	ours, err := sim.FindSignal(m.Signals(), sim.Element("InputToHidden1.W", 30, 4))
	if theirs := p.layers[1].RcvPrjns[0].SynVal("Wt", 4, 30); err != nil || math.Abs(ours.At(0)-float64(theirs)) > 1e-4 {
		t.Fatalf("the weight should be %v: %v", theirs, err)
	}
}
