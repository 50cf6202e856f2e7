package hw_test

import (
	"math"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/synaptick/synaptick/internal/cli/hw"
	"github.com/synaptick/synaptick/internal/format/memimage"
	"github.com/synaptick/synaptick/sim"
)

func TestVectorsTheTestRows(t *testing.T) {
	const rows, ticks, classes = 30, 16, 3
	run := workspace(small, "step 2 epoch").Session()
	r := must(hw.NewReference(run))
	f := folder(t.TempDir())
	v := must(r.Vectors(t.Context(), hw.Content{TestRows: math.MaxInt64}))
	if !regexp.MustCompile(`hidden T differs from X +0 `).MatchString(v.Summary()) {
		t.Error("steps with learning off test no teacher:\n", v.Summary())
	}
	f.create(v.Files)

	// The spikes that a core must give are those behind the run's own answers.
	spikes := must(memimage.Read("", []byte(f.read("output.hex")), memimage.Shape{Depth: rows * ticks, Lanes: classes, Bits: 1}))
	confusion := must(run.Signal(sim.Ref{Name: "confusion"}))
	answered := make([]float64, classes)
	for i := range confusion.Len() {
		answered[i%classes] += confusion.At(i)
	}
	for row := range slices.Chunk(spikes, ticks*classes) {
		counts := make([]int64, classes)
		for i, spike := range row {
			counts[i%classes] += spike
		}
		answered[slices.Index(counts, slices.Max(counts))]--
	}
	if slices.Max(answered) != 0 {
		t.Errorf("the vectors' answers differ from the run's, class by class, by %v", answered)
	}

	if out := f.icarus(t); !strings.Contains(out, "PASS") {
		t.Error(out)
	}
	compare(t, r, f.request("dump.vcd"), hw.Match)
	f.edit(t, "map.toml", `"learn" `, `# "learn" `, `"l1.in" `, `# "l1.in" `)
	compare(t, r, f.request("dump.vcd"), hw.Match)
	if !thorough {
		return
	}
	f.edit(t, "samact_layer.v", "learn && !FROZEN", "!FROZEN")
	f.icarus(t)
	compare(t, r, f.request("dump.vcd"), hw.Diverged)
}

func TestANarrowRegisterInOneLayerIsNamed(t *testing.T) {
	r := reference(small + " --set wbits=9 --set l2.ubits=11 --set vbits=13")
	f := vectors(t, r, 4)
	f.edit(t, "params.vh", "L2_V_BITS = 13", "L2_V_BITS = 9")
	f.icarus(t)
	wantCause(t, compare(t, r, f.request("dump.vcd"), hw.Diverged), "l2.width=9,saturate(V)")
}
