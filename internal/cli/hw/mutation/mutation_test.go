package mutation

import (
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/synaptick/synaptick/internal/cli/hw"
	"github.com/synaptick/synaptick/internal/cli/hw/sigmap"
)

// thorough is set by .ci/run.
var thorough = os.Getenv("SYNAPTICK_THOROUGH") == "1"

const slow = "each simulation takes seconds: set SYNAPTICK_THOROUGH=1"

func needIcarus(t *testing.T) {
	if _, err := exec.LookPath("iverilog"); err != nil {
		t.Skip("this needs iverilog, from Debian's iverilog")
	}
}

func serialBench(t *testing.T, seed, samples int64) *Bench {
	needIcarus(t)
	b, err := NewBench(t.Context(), t.TempDir(), Serial, seed, samples)
	if err != nil {
		t.Fatal(err)
	}
	return b
}

func compared(t *testing.T, b *Bench, want hw.Verdict) *hw.Report {
	t.Helper()
	c, err := b.Compare(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	c.Close()
	if c.Verdict != want {
		t.Fatalf("want %s, got\n%s", want, &c.Report)
	}
	return &c.Report
}

// planted are the serial core's named bugs, each with what its cause or its first clue must say.
var planted = map[string]string{
	"abs_missing":   "were only U[j] - old theta[j]",
	"acc_noclr":     "still held the previous neuron's sum",
	"addr_plus1":    "old W[j,i] came from its address + 1, in S",
	"d_noshift":     "(old W[j,i] >> r[j]) were only old W[j,i]",
	"diff_narrow":   "u[j] wrapped around at 14 bits",
	"fire_gt":       "> for >= in the firing test",
	"last_we_lost":  "not written, so that its last value stays, but only for the last input and for the last neuron",
	"leak_logical":  "logical shift in the decay",
	"load_swapped":  "starting W[j,i] came from its address ^ 1",
	"no_reset":      "old V[j] were never reset",
	"no_sext":       "old W[j,i] were read as 14 bits without a sign",
	"no_sext_fwd":   "W is not sign-extended",
	"ram_latency":   "old W[j,i] came from its address - 1",
	"sat_pos_only":  "saturated above the register's range, and wrapped around below it",
	"stale_spk":     "X[j] came from the step before",
	"thr_reset_val": "starting values are not those of seed 1 (6 of 6 in l1.theta",
	"w_wrap":        "only W wrap",
}

func TestEachPlantedBugIsPointedAt(t *testing.T) {
	t.Parallel()
	if !thorough {
		t.Skip(slow)
	}
	long := serialBench(t, 1, 64) // some show only in the usual length of vectors
	short := serialBench(t, 2, 2)
	for name, says := range planted {
		t.Run(name, func(t *testing.T) {
			b := long
			if slices.Contains([]string{"addr_plus1", "load_swapped", "no_reset"}, name) {
				b = short
			}
			b.Simulate(t.Context(), b.Planted(name))
			r := compared(t, b, hw.Diverged)
			if !strings.Contains(r.Finding(), says) && (len(r.Clues) == 0 || !strings.Contains(r.Clues[0].Text, says)) {
				t.Errorf("want %q first in\n%s", says, r)
			}
			suspect := map[string]string{"d_noshift": "l1.D", "no_reset": "l1.V"}[name]
			if suspect != "" && (!slices.Contains(r.Suspects, suspect) || slices.Contains(r.Checked, suspect)) {
				t.Errorf("%s was never seen:\n%s", suspect, r)
			}
			if name == "addr_plus1" && r.Time != "1155 ns" { // when mem_vld is first high, and not the step's end at 2925 ns
				t.Error(r)
			}
		})
	}
}

func TestTheCorrectSerialCorePassesOnlyWhenAllIsSeen(t *testing.T) {
	t.Parallel()
	b := serialBench(t, 2, 2)
	whole := b.Map
	compared(t, b, hw.Match)

	b.Map = strings.Replace(whole, "u_hid.mem_vld", "u_hid.fwd_done", 1)
	r := compared(t, b, hw.Inconclusive)
	u := r.Coverage[slices.IndexFunc(r.Coverage, func(c hw.Coverage) bool { return c.Register == "l1.U" })]
	if u.Seen != r.DumpSteps || u.Missed != 5*r.DumpSteps || u.Never != 5 || !strings.Contains(r.Reason, "l1.U") {
		t.Error(r)
	}

	b.Map = regexp.MustCompile(`steps = \d+`).ReplaceAllString(whole, "")
	if r := compared(t, b, hw.Inconclusive); !strings.Contains(r.Reason, "--samples") {
		t.Error(r)
	}

	_, groups, err := (&hw.Dump{Path: b.path("dump.vcd")}).Survey(t.Context())
	b.Map = fmt.Sprintf("steps = %d\n%s", r.DumpSteps, sigmap.Draft(groups))
	if r := compared(t, b, hw.Match); err != nil || len(r.Unchecked) > 0 {
		t.Error(err, b.Map)
	}

	if !thorough {
		return
	}
	b.Map = `start = "dump"` + "\n" + whole
	b.Simulate(t.Context(), b.Planted("thr_reset_val"))
	compared(t, b, hw.Match)
}

// The testbench joins the layers' write ports into one, as a RAM that they share has, and the dump hides their own.
func TestASharedWritePortIsDraftedWithOffsets(t *testing.T) {
	if !thorough {
		t.Skip(slow)
	}
	b := serialBench(t, 2, 2)
	edit := func(name string, change func(string) string) {
		text, err := os.ReadFile(b.path(name))
		if err != nil || os.WriteFile(b.path(name), []byte(change(string(text))), 0o666) != nil {
			t.Fatal(name, err)
		}
	}
	edit("serial/tb.v", strings.NewReplacer("  integer n,", `  wire wr_en = dut.u_hid.u_ram.we || dut.u_out.u_ram.we;
  wire [7:0] wr_addr = dut.u_out.u_ram.we ? 72 + dut.u_out.u_ram.wa : dut.u_hid.u_ram.wa;
  wire [BITS-1:0] wr_data = dut.u_out.u_ram.we ? dut.u_out.u_ram.wd : dut.u_hid.u_ram.wd;
  integer n,`).Replace)
	b.Simulate(t.Context(), b.Source)
	edit("dump.vcd", strings.NewReplacer(" wd ", " hidden ").Replace)
	_, groups, err := (&hw.Dump{Path: b.path("dump.vcd")}).Survey(t.Context())
	b.Map = sigmap.Draft(groups)
	if err != nil || !strings.Contains(b.Map, `address = "72+j*inputs+i"`) {
		t.Fatal(err, b.Map)
	}
	b.Map = fmt.Sprintf("steps = %d\n%s", compared(t, b, hw.Inconclusive).DumpSteps, b.Map)
	compared(t, b, hw.Match)
}

func TestASampleOfMutants(t *testing.T) {
	needIcarus(t)
	if !thorough {
		t.Skip(slow)
	}
	t.Parallel()
	var log strings.Builder
	tally, err := Study(t.Context(), Reference, 3, 6, &log)
	if err != nil || tally.Mutants != 6 || tally.Passed+tally.Refuted > 0 || tally.Causes+tally.Clues < 5 {
		t.Errorf("%v, %v\n%s", err, tally, &log)
	}
}
