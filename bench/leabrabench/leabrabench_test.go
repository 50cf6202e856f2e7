package leabrabench

import (
	"bytes"
	"math"
	"testing"

	"github.com/synaptick/synaptick/bench/measure"
	"github.com/synaptick/synaptick/sim"
)

func TestEmerAgreesOnExportedWeights(t *testing.T) {
	if gap, err := chains[0].disagreement(); err != nil || !(gap <= tolerance) {
		t.Fatalf("the activations differ by %g: %v", gap, err)
	}
}

// Ours lists each layer's feedback first, and the peer its forward projection, so matching by position would swap them.
func TestEmerGivesEachProjectionItsOwnWeights(t *testing.T) {
	m, err := load("associator-modern", 1, nil, "epochs=2", "projections=Hidden2 <-> Output, Hidden1 <-> Hidden2, Input -> Hidden1")
	if err != nil {
		t.Fatal(err)
	}
	m.Advance(sim.End, sim.Never)
	weights, err := exportWeights(m)
	if err != nil {
		t.Fatal(err)
	}
	p, err := quietPeer(chains[0])
	if err != nil {
		t.Fatal(err)
	}
	if err := p.ReadWtsJSON(weights); err != nil {
		t.Fatal(err)
	}
	for _, l := range p.layers {
		for _, theirs := range l.RcvPrjns {
			ours, err := sim.FindSignal(m.Signals(), sim.Ref{Name: theirs.Name() + ".W"})
			if err != nil {
				t.Fatal(err)
			}
			for n := range ours.Len() {
				if at := ours.Index(n); float64(theirs.SynVal("Wt", at[1], at[0])) != ours.At(n) {
					t.Fatalf("%s%v is %v in emer/leabra, and %v here", ours.Name, at, theirs.SynVal("Wt", at[1], at[0]), ours.At(n))
				}
			}
		}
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

func TestTheCPeerSendsTheSameBits(t *testing.T) {
	t.Cleanup(func() { _ = measure.Clean() })
	s := newSending(20)
	peer, err := s.peer()
	if err != nil {
		t.Fatal(err)
	}
	cost, err := peer.Cost()
	if ours, _ := s.ours(); err != nil || cost.Checksum != ours {
		t.Fatalf("the checksum is %s in C, and %s here: %v", cost.Checksum, ours, err)
	}
}
