package hw_test

import (
	"fmt"
	"io"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/synaptick/synaptick/internal/cli/hw"
	"github.com/synaptick/synaptick/internal/format/vcd"
)

// profiles all have two hidden layers. Between them they take every choice of the hardware profile.
var profiles = map[string]string{
	"default": "iris --set hidden=8,6 --set lines=2",
	"narrow": small + " --set hidden=6,5 --set hbits=10 --set rounding=zero --set accumulator=per-add " +
		"--set teach_weights=after --set latency=1 --set pattern=burst",
	"unlike": small + " --set hidden=6,5 --set wbits=8 --set thetabits=9 --set ubits=11 --set vbits=10 --set sbits=10 --set hbits=13 " +
		"--set l1.wbits=7 --set l2.ubits=9 --set l2.hbits=10 --set l3.wbits=14 --set l3.sbits=40 --set l3.vbits=16",
	"unlike, wrapping": small + " --set hidden=6,5 --set overflow=wrap --set accumulator=per-add " +
		"--set wbits=9 --set thetabits=13 --set vbits=9 --set l1.sbits=10 --set l2.ubits=10 --set l3.hbits=10",
	"wrapping": "xor --set hidden=5,4 --set bits=16 --set frac=10 --set rounding=half-up --set overflow=wrap --set sign_order=sign-first " +
		"--set between=keep --set period=8 --set l2.A=2 --set l3.teach=linear(1) --set l1.grad=step(1,3,2)",
}

func checkProfiles(t *testing.T, simulate func(folder, *testing.T) string) {
	for name, preset := range profiles {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := reference(preset)
			steps := int64(64)
			if thorough {
				steps = 1024
			}
			f := vectors(t, r, steps/r.Ticks())
			if out := simulate(f, t); !strings.Contains(out, "PASS") || strings.Contains(out, "arning:") {
				t.Errorf("the testbench says:\n%s", out)
			}
			if c := compare(t, r, f.request("dump.vcd"), hw.Match); c.Report.Steps < steps || len(c.Unchecked) > 0 {
				t.Errorf("too little was compared:\n%s", &c.Report)
			}
		})
	}
}

func TestReferenceCoreUnderIcarus(t *testing.T) { checkProfiles(t, folder.icarus) }

func TestReferenceCoreUnderVerilator(t *testing.T) {
	if os.Getenv("SYNAPTICK_VERILATOR") != "1" {
		t.Skip("Verilator's builds are slow: set SYNAPTICK_VERILATOR=1")
	}
	need(t, "verilator", "verilator")
	checkProfiles(t, func(f folder, t *testing.T) string {
		f.run(t, "verilator --binary --trace --top-module tb *.v")
		return f.run(t, "obj_dir/Vtb")
	})
}

func TestVectorsOfATrainedRun(t *testing.T) {
	r := reference(small+" --set between=keep", "step 2 epoch", "set p 0.5", "step 3")
	f := vectors(t, r, 4)
	f.icarus(t)
	if c := compare(t, r, f.request("dump.vcd"), hw.Match); strings.Contains(c.Start, "differ") {
		t.Error(c.Start)
	}
}

func TestVectorsReachEveryCorner(t *testing.T) {
	for _, preset := range []string{"xor", small, profiles["wrapping"], profiles["unlike"]} {
		summary := must(reference(preset).Vectors(t.Context(), hw.Content{Samples: 8, Directed: true})).Summary()
		if strings.Contains(summary, "not reached") {
			t.Errorf("%s:\n%s", preset, summary)
		}
	}
}

func TestNamesStayTextInVerilog(t *testing.T) {
	w := workspace("xor")
	w.Session().Setup().Preset = "a\n`include \"x\" */ $finish"
	f := vectors(t, must(hw.NewReference(w.Session())), 1)
	if first, _, _ := strings.Cut(f.read("params.vh"), "\n"); !strings.Contains(first, " a__include__x___/__finish. ") {
		t.Error(first)
	}
}

const (
	weightRead  = "sum = sum + weight[j*INPUTS + i];"
	potentialIs = "potential[j] = fit(sum + decay(residue[j]), U_BITS);"
	residueIs   = "fires ? potential[j] - P"
	historyIs   = "history[i] = fit(decay(history[i]) + (in[i] ? ONE : 0), H_BITS);"
)

// faults are edits of samact_layer.v, under the names of their causes. Those without a cause start with "?".
var faults = []struct {
	cause string
	edits []string
}{
	{"logical-shift", []string{"sum + decay(residue[j])", "sum + residue[j] - $signed({1'b0, residue[j] >> A})"}},
	{"rounding=zero", []string{"ROUNDING == TOWARD_ZERO && v < 0", "v < 0"}},
	{"rounding=half-up(U,H)", []string{"v - shr(v, A)", "v - ((v + (UNIT <<< (A - 1))) >>> A)"}},
	{"sign_order=sign-first", []string{"term = -shr(v, n)", "term = shr(-v, n)"}},
	{"overflow=wrap", []string{"if (WRAP) fit", "if (1) fit"}},
	{"overflow=wrap(W)", []string{"fit(old - term(X[j], history[i], eta + s), W_BITS)", "old - term(X[j], history[i], eta + s)"}},
	{"accumulator=per-add", []string{"if (PER_ADD) sum", "sum"}},
	{"symmetric-limit", []string{"lowest = ~highest", "lowest = -highest"}},
	{"width=10,saturate(U,V)", []string{"decay(residue[j]), U_BITS)", "decay(residue[j]), 10)", "], V_BITS)", "], 10)"}},
	{"unextended-weights", []string{weightRead, "sum = sum + weight[j*INPUTS + i][W_BITS-1:0];"}},
	{"unsigned-compare", []string{"potential[j] >= threshold[j]", "$unsigned(potential[j]) >= threshold[j]"}},
	{"strict-fire", []string{"potential[j] >= threshold[j]", "potential[j] > threshold[j]"}},
	{"strict-window", []string{"<= (ONE >>> gamma)", "< (ONE >>> gamma)"}},
	{"strict-teacher", []string{"demand[i] >= ONE", "demand[i] > ONE"}},
	{"decay-after-sum", []string{"sum + decay(residue[j])", "decay(sum + residue[j])"}},
	{"A=4", []string{"shr(v, A)", "shr(v, A + 1)"}},
	{"eta=5", []string{"eta + s", "eta + s + 1"}},
	{"p=0.5", []string{"potential[j] - P", "potential[j] - 64"}},
	{"reset-to-zero", []string{residueIs, "fires ? 0"}},
	{"reset-by-theta", []string{"potential[j] - P", "potential[j] - threshold[j]"}},
	{"kept-v", []string{"if (clear) residue[j] = 0;", ""}},
	{"kept-h", []string{"if (clear) history[i] = 0;", ""}},
	{"no-reset", []string{"if (clear) residue[j] = 0;", "", "for (j = 0; j < NEURONS; j = j + 1) residue[j] = 0;", ""}},
	{"stale-h", []string{"reg fires;", "reg fires; reg signed [HBITS-1:0] late [0:INPUTS-1];",
		"if (clear) history[i] = 0;", "late[i] = history[i]; if (clear) history[i] = 0;", "history[i], eta", "late[i], eta"}},
	{"transposed-sum", []string{weightRead, "sum = sum + weight[i*NEURONS + j];"}},
	{"transposed-teacher", []string{"reg fires;", "reg fires; reg signed [BITS-1:0] copy [0:NEURONS*INPUTS-1];",
		"end else if (backward) begin", "end else if (backward) begin for (i = 0; i < NEURONS*INPUTS; i++) copy[i] = weight[i];",
		"term(X[j], old, r)", "term(X[j], copy[i*NEURONS + j], r)"}},
	{"teach_weights=after", []string{"if (TEACH_AFTER) old", "old"}},
	{"theta-sign", []string{"threshold[j] + term", "threshold[j] - term"}},
	{"slope-from-v", []string{"u = potential[j] - threshold[j];", "u = residue[j];"}},
	{"skipped-last-input", []string{"if (in[i]) begin", "if (in[i] && i < INPUTS - 1) begin"}},
	{"reversed-inputs", []string{"in[i]", "in[INPUTS-1-i]"}},
	{"l2.reset-to-zero", []string{residueIs, "fires && TEACHES ? 0 : " + residueIs}},
	{"kept-h + theta-sign", []string{"if (clear) history[i] = 0;", "", "threshold[j] + term", "threshold[j] - term"}},
	{"? a stuck bit", []string{potentialIs, potentialIs + " if (j == 2) potential[j][3] = 0;"}},
	{"? the neighbour's history", []string{"history[i], eta", "history[i ^ 1], eta"}},
	{"? a neuron that never learns", []string{"if (X[j] != T[j])", "if (X[j] != T[j] && j != 1)"}},
	{"? a short spike", []string{historyIs, strings.Replace(historyIs, "? ONE", "? ONE - UNIT", 1)}},
}

// usualFaults are one for each way in which a cause is found.
var usualFaults = []string{
	"logical-shift", "overflow=wrap(W)", "width=10,saturate(U,V)", "p=0.5", "no-reset", "l2.reset-to-zero", "kept-h + theta-sign",
}

// firstWrong returns a function that finds the first value in which a dump of the testbench differs from a good one,
// without the model or the map.
func firstWrong(good string) func(bad string) string {
	var names, paths []string
	add := func(layer int, register, path string, count int) {
		for n := range count {
			names = append(names, fmt.Sprintf("l%d.%s[%d]", layer, register, n))
			paths = append(paths, fmt.Sprintf("l%d.", layer)+strings.ReplaceAll(path, "#", strconv.Itoa(n)))
		}
	}
	sizes := []int{8, 6, 3}
	for l := 1; l <= 2; l++ {
		add(l, "H", "line[#].H", sizes[l-1])
		add(l, "U", "neuron[#].U", sizes[l])
		add(l, "X", "X", sizes[l])
		add(l, "V", "neuron[#].V", sizes[l])
	}
	add(1, "T", "T", sizes[1])
	for l := 2; l >= 1; l-- {
		for j := range sizes[l] {
			for i := range sizes[l-1] {
				names = append(names, fmt.Sprintf("l%d.W[%d,%d]", l, j, i))
				paths = append(paths, fmt.Sprintf("l%d.neuron[%d].from[%d].W", l, j, i))
			}
		}
		add(l, "theta", "neuron[#].theta", sizes[l])
	}
	steps := func(dump string) (rows [][]string) {
		r := must(vcd.NewReader("", strings.NewReader(dump)))
		done := r.Watch(must(r.Find("tb.done")))
		probes := []*vcd.Probe{}
		for _, path := range paths {
			probes = append(probes, r.Watch(must(r.Find(path))))
		}
		for r.Next() != io.EOF {
			if done.Is(vcd.Before, 0) && done.Is(vcd.After, 1) {
				row := make([]string, len(probes))
				for n, p := range probes {
					row[n] = p.Text()
					if p.Width < 12 {
						row[n] = string(row[n][p.Width-1-int(names[n][5]-'0')])
					}
				}
				rows = append(rows, row)
			}
		}
		return rows
	}
	right := steps(good)
	return func(bad string) string {
		for tick, row := range steps(bad) {
			for n := range row {
				if row[n] != right[tick][n] {
					return fmt.Sprint(tick, " ", names[n])
				}
			}
		}
		return "none"
	}
}

func TestFaultsAreFoundAndNamed(t *testing.T) {
	r := reference(small)
	good := vectors(t, r, 6)
	good.icarus(t)
	locate := firstWrong(good.read("dump.vcd"))
	for _, fault := range faults {
		t.Run(fault.cause, func(t *testing.T) {
			if !slices.Contains(usualFaults, fault.cause) {
				onlyIfThorough(t)
			}
			f := good.copy(t)
			f.edit(t, "samact_layer.v", fault.edits...)
			f.icarus(t)
			c := compare(t, r, f.request("dump.vcd"), hw.Diverged)
			if got, want := fmt.Sprint(*c.Tick, " ", *c.Signal), locate(f.read("dump.vcd")); got != want {
				t.Errorf("stopped at %s, and the first wrong value is %s", got, want)
			}
			if !strings.HasPrefix(fault.cause, "?") {
				parts := strings.Split(append(c.Causes, hw.Cause{})[0].Name, " + ")
				slices.Sort(parts)
				if strings.Join(parts, " + ") != fault.cause {
					t.Errorf("got %+v in\n%s", c.Causes, &c.Report)
				}
			} else if len(c.Causes) > 0 {
				t.Errorf("a cause was claimed:\n%s", &c.Report)
			}
		})
	}
}

func TestLateSpikesBetweenLayers(t *testing.T) {
	r := reference(small)
	f := vectors(t, r, 8)
	f.edit(t, "samact_core.v", "LATENCY != 0 ? x1_before : x1", "x1_before")
	f.icarus(t)
	wantCause(t, compare(t, r, f.request("dump.vcd"), hw.Diverged), "latency=1")
	compare(t, reference(small+" --set latency=1"), f.request("dump.vcd"), hw.Match)
}

func TestUnseenOperandsAreSuspects(t *testing.T) {
	r := reference(small)
	f := vectors(t, r, 8)
	f.edit(t, "samact_layer.v", "eta + s", "eta + s + 1")
	f.edit(t, "map.toml", `"l1.W"  `, `# `, `"l2.W"  `, `# `)
	f.icarus(t)
	c := compare(t, r, f.request("dump.vcd"), hw.Diverged)
	wantCause(t, c, "eta=5")
	if !slices.Contains(c.Suspects, (*c.Signal)[:2]+".W") || !slices.Contains(c.Checked, (*c.Signal)[:2]+".V") ||
		!slices.Equal(c.Unchecked, []string{"l2.W", "l1.W"}) {
		t.Error(&c.Report)
	}
}

const serialPreset = `worked-example --set input_counts=1,1,1,1,1 --set teacher_counts=1,1,1 --set hidden=4 ` +
	`--set l1.weights= --set l2.weights= --set bits=12 --set eta=4 --set iota=5 --set gamma=0`

func serialCore(t *testing.T) folder {
	f := folder(t.TempDir())
	f.write("serial.v", folder("testdata").read("serial.v"))
	f.write("map.toml", folder("testdata").read("serial.toml"))
	f.icarus(t)
	return f
}

func TestAnotherTestbenchWorksThroughItsMap(t *testing.T) {
	r, f := reference(serialPreset), serialCore(t)
	c := compare(t, r, f.request("dump.vcd"), hw.Match)
	if c.Report.Steps != 400 || c.Values != 400*(5+5*4+20+4*3+12) || !strings.HasPrefix(c.Start, "W and theta from the dump") {
		t.Error(&c.Report)
	}
	f.edit(t, "serial.v", "acc = v - (v >>> 2);", "acc = v - v / 4;")
	f.icarus(t)
	wantCause(t, compare(t, r, f.request("dump.vcd"), hw.Diverged), "rounding=zero")
}

func TestWrongMapsAreCorrected(t *testing.T) {
	r, good := reference(serialPreset), serialCore(t)
	for _, wrong := range []struct{ right, written, cause, advice string }{
		{`, order = "msb"`, ``, "map:order", `order = "msb"`},
		{`delay = 9`, `delay = 5`, "map:delay", `delay = 7`},
		{`frac = 12`, `frac = 8`, "map:frac", `frac = 12`},
		{`"i*3 + j"`, `"i*3 + j", strobe = "hid_ready"`, "map:delay", `delay = 8`},
		{`"front.mem_we"`, `"front.mem_we", signed = false`, "map:signed", `signed = true`},
	} {
		f := good.copy(t)
		f.edit(t, "map.toml", wrong.right, wrong.written)
		request := f.request("dump.vcd")
		request.Dump = &hw.Dump{Path: "-", Stdin: strings.NewReader(f.read("dump.vcd"))}
		c := compare(t, r, request, hw.Diverged)
		wantCause(t, c, wrong.cause)
		if !strings.Contains(c.Causes[0].Advice[0], wrong.advice) {
			t.Errorf("want %s in\n%s", wrong.advice, &c.Report)
		}
	}
}

func TestCoreSynthesisesWithoutMultipliersOrLatches(t *testing.T) {
	onlyIfThorough(t)
	need(t, "yosys", "yosys")
	cells := vectors(t, reference("worked-example"), 1).run(t, `yosys -q -p 'read_verilog -sv samact_core.v samact_layer.v;
		hierarchy -top samact_core; proc; opt; memory; opt; check -assert; tee -o cells.txt stat' 2>&1 >/dev/null; cat cells.txt`)
	if !strings.Contains(cells, "$sshr") || strings.Contains(cells, "$mul") || strings.Contains(cells, "$div") ||
		strings.Contains(cells, "latch") {
		t.Fatal(cells)
	}
}
