package leabra

import (
	"testing"

	"github.com/synaptick/synaptick/internal/simd/simdtest"
	"github.com/synaptick/synaptick/sim"
)

func TestBackendsGiveTheSameRuns(t *testing.T) {
	const network = "layers=Input,Hidden,Output; projections=Input->Hidden<->Output, Hidden->Hidden; " +
		"Input.shape=5x5; Hidden.shape=3x3x3x5; Output.shape=3x4; Output.role=target; patterns=3; epochs=2; "
	const modern = "variant=modern; "
	runs := map[string]string{
		"contrast_gain=3; noise=0.005; accommodation=true; fatigue_rate=0.1":                         "27fdee66",
		"output=spikes; Hidden.lesion=0.2; minus_cycles=50; plus_cycles=50":                          "edb139b2",
		"InputToHidden.links=random; HiddenToHidden.links=groups; HiddenToHidden.inhibitory=true":    "42009432",
		"Output.role=hidden; hebb=1; InputToHidden.links=tiles; InputToHidden.field=3x3":             "bf877b67",
		modern + "Hidden.inhibit_by=layer; HiddenToOutput.lesion=0.3; Input.lesion=0.2":              "4bd0d01e",
		modern + "gain=40; contrast_gain=1; HiddenToOutput.links=random; HiddenToOutput.density=0.3": "58c1b298",
		modern + "InputToHidden.links=random; InputToHidden.density=0.05; noise=0.01":                "39d7d8ca",
	}
	simdtest.Each(t, func(t *testing.T) {
		for settings, want := range runs {
			m := build(t, "", network+settings)
			m.Advance(sim.End, sim.Never)
			if got := sim.Checksum(m); got != want {
				t.Errorf("%s: the checksum is %s, want %s", settings, got, want)
			}
		}
	})
}
