package leabra

import (
	"bytes"
	"math"
	"strings"
	"testing"

	"github.com/synaptick/synaptick/sim"
)

// reopened builds a network from a weights file, with patterns and settings as setupOf takes them.
func reopened(t *testing.T, file []byte, data, settings string) *model {
	t.Helper()
	setup := setupOf(data, settings)
	setup.Data = append(setup.Data, sim.File{Name: "w.wts", Bytes: file})
	m, err := newModel(setup)
	check(t, err)
	return m
}

// asEmergents drops what only our exports hold of the inhibition and of their origin.
func asEmergents(file []byte) []byte {
	return []byte(strings.NewReplacer(`"Inhibition"`, `"Other"`, ownNetwork, "Other").Replace(string(file)))
}

const gentleNet = threeLayers + "; variant=modern; Hidden.shape=4x4; Hidden.inhibition=1.4; Output.inhibition=1.1; stop_after=0; epochs=60"

func TestInhibitionIsFittedToTheActivity(t *testing.T) {
	trained := build(t, emergentTable, gentleNet)
	trained.Advance(sim.End, sim.Never)
	file := asEmergents(exported(t, trained, "w.wts"))
	m := reopened(t, file, emergentTable, "eta=0")
	if m.testAccuracy(1) != 1 || reopened(t, file, emergentTable, "Output.inhibition=1.8").testAccuracy(1) == 1 {
		t.Errorf("the fit gets %g right, and should be needed for that", m.testAccuracy(1))
	}
	if got, want := m.meanActivities()[1], trained.layers[1].expected; math.Abs(float64(got-want)) > 0.03 {
		t.Errorf("the hidden layer's activity is %g, want %g", got, want)
	}
	for _, settings := range []string{"Hidden.lesion=0.5", "gbar_i=2", "Hidden.inhibition=3"} {
		if got := reopened(t, file, emergentTable, settings).layers[2].inhibition; got != m.layers[2].inhibition {
			t.Errorf("%s moves the output's inhibition from %g to %g", settings, m.layers[2].inhibition, got)
		}
	}
}

func TestAnExportOpensAsItWas(t *testing.T) {
	const twice = "; projections=Input->Hidden<->Output,Extra:Input->Hidden"
	file := exported(t, build(t, plainTable, gentleNet+twice), "w.wts")
	m := reopened(t, file, plainTable, "eta=0")
	if m.layers[1].inhibition != 1.4 || m.layers[2].inhibition != 1.1 || m.layers[2].role != target || m.findProjection("Extra") < 0 {
		t.Errorf("it has the layers %+v and the projections %v", m.layerConfigs, m.projectionList)
	}
	if reopened(t, file, "", "eta=0").supervised {
		t.Error("without patterns it is scored against random targets")
	}
}

func TestEmergentsFilesAreDrawnUpward(t *testing.T) {
	ours := build(t, plainTable, tinyNet)
	file := exported(t, ours, "w.wts")
	theirs := build(t, emergentTable, tinyNet)
	for m, want := range map[*model]bool{
		ours: false, theirs: true, reopened(t, file, plainTable, "eta=0"): false, reopened(t, asEmergents(file), "", "eta=0"): true,
	} {
		if signal(t, m, "Input.y").Axes[0].Upward != want || signal(t, m, "InputToOutput.W[0]").Axes[0].Upward != want {
			t.Errorf("%v: upward should be %v", m.notes, want)
		}
	}
	if !bytes.Equal(sim.EncodeState(ours), sim.EncodeState(theirs)) {
		t.Error("the state depends on the way up")
	}
}
