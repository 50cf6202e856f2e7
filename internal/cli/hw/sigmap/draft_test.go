package sigmap

import (
	"strings"
	"testing"

	"github.com/synaptick/synaptick/internal/format/vcd"
)

func TestAnIdleClockIsNotDrafted(t *testing.T) {
	const dump = `$scope module spare $end $var wire 1 a clk $end $upscope $end $scope module tb $end $var wire 1 b clk $end $upscope $end
$enddefinitions $end #0 za 0b #5 1b #10 0b #15 1b `
	r, err := vcd.NewReader("", strings.NewReader(dump))
	if err != nil {
		t.Fatal(err)
	}
	if draft := Draft(Survey(r)); !strings.Contains(draft, `clock  = "tb.clk"`) {
		t.Error(draft)
	}
}

func TestFoldAndDraft(t *testing.T) {
	const dump = `$scope module TOP $end $var wire 1 a sys_clk $end $var wire 1 b rstn $end
$var wire 1 c in_valid $end $var wire 1 d step_done $end
$scope module layer0 $end $var reg 10 e u_q(0) [9:0] $end $var reg 10 f u_q(1) [9:0] $end
$var wire 1 g spikes [1] $end $var wire 1 h spikes [0] $end
$var reg 10 i w_0 [9:0] $end $var reg 10 j w_1 [9:0] $end $upscope $end
$scope module layer1 $end $var reg 20 k v_flat [19:0] $end $var reg 3 l sha256 [2:0] $end $upscope $end $upscope $end $enddefinitions $end`
	r, err := vcd.NewReader("", strings.NewReader(dump))
	if err != nil {
		t.Fatal(err)
	}
	groups := Fold(&r.Header)
	var paths []string
	for _, g := range groups[4:] {
		paths = append(paths, strings.TrimPrefix(g.Path, "TOP."))
	}
	if got := strings.Join(paths, " "); got != "layer0.u_q[0..1] layer0.w_{0..1} layer1.v_flat layer1.sha256 layer0.spikes" {
		t.Error(got)
	}
	m, err := Parse("draft", []byte(Draft(groups)))
	if err != nil || m.Clock != "TOP.sys_clk" || m.Strobe != "TOP.step_done" || m.Reset.Signal != "TOP.rstn" || *m.Reset.Active != 0 ||
		len(m.Signals) != 4 {
		t.Fatal(err, Draft(groups))
	}
	for name, path := range map[string]string{
		"l1.U": "layer0.u_q[{j}]", "l1.X": "layer0.spikes", "l1.W": "layer0.w_{j*inputs+i}", "l2.V": "layer1.v_flat",
	} {
		if m.Signals[name].Path != "TOP."+path {
			t.Errorf("%s is at %q", name, m.Signals[name].Path)
		}
	}
}
