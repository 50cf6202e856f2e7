package hw_test

import (
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/synaptick/synaptick/internal/cli/hw"
	"github.com/synaptick/synaptick/sim"
	"github.com/synaptick/synaptick/sim/command"
	"github.com/synaptick/synaptick/sim/session"
)

// exported runs commands on a preset, in which "DIR" stands for a new folder.
func exported(t *testing.T, preset string, commands ...string) (*session.Workspace, folder) {
	f := folder(t.TempDir())
	for i := range commands {
		commands[i] = strings.ReplaceAll(commands[i], "DIR", string(f))
	}
	return workspace(preset, commands...), f
}

func TestTraceHoldsTheWorkedExample(t *testing.T) {
	_, f := exported(t, "worked-example", "step 8", "export trace DIR/t.csv")
	csv := f.read("t.csv")
	for _, row := range []string{
		"# samact-trace 1\nsample,step,layer,reg,j,i,value", "0,1,1,U,0,,-157", "0,2,1,H,,0,400", "0,0,1,W,1,0,68", "0,7,2,theta,0,,108",
	} {
		if !strings.Contains(csv, row+"\n") {
			t.Errorf("no row %s", row)
		}
	}
	if strings.Contains(csv, "\n0,1,1,W") {
		t.Error("a weight was written although it did not change")
	}
}

func TestExportsCompareClean(t *testing.T) {
	w, f := exported(t, small, "step 40", "set l1.W[1] 0.25", "step 3 phase", "set rounding zero", "step 60",
		"export trace DIR/t.vcd", "export trace DIR/all.vcd all", "export trace DIR/t.csv", "export trace DIR/late.vcd W --ticks 30",
		"save DIR/run")
	var zipped bytes.Buffer
	z := gzip.NewWriter(&zipped)
	must(io.WriteString(z, f.read("t.vcd")))
	must(0, z.Close())
	f.write("t.vcd.gz", zipped.String())
	for dump, steps := range map[string]int64{"t.vcd": 100, "all.vcd": 100, "t.csv": 100, "late.vcd": 30, "t.vcd.gz": 100} {
		if c := compare(t, reference(f.path("run")), f.request(dump), hw.Match); c.Report.Steps != steps {
			t.Errorf("%s:\n%s", dump, &c.Report)
		}
	}
	if c := compare(t, reference(small), f.request("all.vcd"), hw.Diverged); *c.Tick != 40 {
		t.Errorf("without the edits:\n%s", &c.Report)
	}
	if !strings.Contains(f.read("t.gtkw"), "[fpshift_count] 7\nsamact.l1.n0.U\n") {
		t.Error(f.read("t.gtkw"))
	}
	need(t, "vcd2fst", "gtkwave")
	f.run(t, "vcd2fst all.vcd t.fst && fst2vcd t.fst > back.vcd")
	r := must(hw.NewReference(w.Session()))
	back := compare(t, r, f.request("back.vcd"), hw.Match)
	own := compare(t, r, f.request("all.vcd"), hw.Match)
	if back.Values != own.Values {
		t.Errorf("%d values of %d came back", back.Values, own.Values)
	}
	if _, err := r.Compare(t.Context(), f.request("t.fst")); err == nil || !strings.Contains(err.Error(), "fst2vcd") {
		t.Error(err)
	}
}

const ownMap = `clock = "clk"
strobe = "valid"
steps = 64
[signals]
"l1.U" = { path = "l1.n{j}.U" }
"l2.X" = { path = "l2.n{j}.X" }
`

func TestTooLittleNeverPasses(t *testing.T) {
	_, f := exported(t, small, "step 64", "export trace DIR/t.vcd", "export trace DIR/t.csv")
	r := reference(small)
	dump := f.read("t.vcd")
	csv := f.read("t.csv")
	half := strings.Index(dump, "#320\n")
	switchedOff := dump[:half] + "#320\n$dumpoff $end\n#330\n$dumpon $end\n" + dump[half+80:]
	const stimulusMap = "clock = 'clk'\nstrobe = 'valid'\n[signals]\ninput.path = 'i{i}.in'\nteacher.path = 'l2.n{j}.T'\n"
	dying := strings.NewReplacer("$enddefinitions", "$var wire 1 early early $end $enddefinitions",
		"#0\n", "#0\n1early\n", "#320\n", "#320\n0early\n").Replace(dump)
	for name, c := range map[string]struct {
		dump, signalMap, says string
		partial               bool // --partial lets it pass
	}{
		"no strobe fires":    {dump, strings.Replace(ownMap, `"valid"`, `"!valid"`, 1), "never fires", false},
		"no strobe named":    {dump, strings.Replace(ownMap, "strobe", "#", 1), "names no strobe", false},
		"one strobe silent":  {dump, strings.Replace(ownMap, `X" }`, `X", strobe = "!valid" }`, 1), "l2.X was never sampled", false},
		"always in reset":    {dump, "reset = { signal = \"valid\", active = 1 }\n" + ownMap, "no clock edge outside reset", false},
		"nothing mapped":     {dump, "clock = \"clk\"\nstrobe = \"valid\"\n", "no register", false},
		"only the stimulus":  {dump, stimulusMap, "no register", false},
		"no values":          {dump[:strings.Index(dump, "#0\n")], ownMap, "no step", false},
		"no rows":            {"sample,step,layer,reg,j,i,value\n", "", "no register", false},
		"a strobe that dies": {dying, strings.Replace(ownMap, `X" }`, `X", strobe = "early" }`, 1), "have 32 steps and others 64", false},
		"no output":          {dump, "clock='clk'\nstrobe='valid'\nsteps=64\n[signals]\n'l1.X'.path='l1.n{j}.X'", "add l2.X or l2.U", true},
		"too few steps":      {dump[:half], ownMap, "has 32 steps, and 64 were expected: the core hung", true},
		"too many steps":     {dump, strings.Replace(ownMap, "64", "60", 1), "has 64 steps, and 60 were expected", true},
		"less than the run":  {dump, strings.Replace(ownMap, "steps", "#", 1), "57600 were expected", true},
		"cut off":            {dump[:half+12], "", "cut off at 320 ns", true},
		"switched off":       {switchedOff, ownMap, "can no longer be counted", true},
		"a short trace":      {csv[:strings.Index(csv, "\n3,15,2,U")+1], "", "has 63 steps", true},
	} {
		t.Run(name, func(t *testing.T) {
			f := folder(t.TempDir())
			f.write("dump", c.dump)
			if c.signalMap != "" {
				f.write("map.toml", c.signalMap)
			}
			request, lenient := f.request("dump"), hw.Inconclusive
			if got := compare(t, r, request, hw.Inconclusive); !strings.Contains(got.Report.String(), c.says) {
				t.Errorf("want %q in\n%s", c.says, &got.Report)
			}
			request.Partial = true
			if c.partial {
				lenient = hw.Match
			}
			compare(t, r, request, lenient)
		})
	}
}

func TestAWeightThatIsNeverSeenDoesNotPass(t *testing.T) {
	f := folder(t.TempDir())
	r := reference("worked-example --set l1.frozen=true")
	const rows = "sample,step,layer,reg,j,i,value\n# steps 1\n%s0,0,1,U,0,,-210\n0,0,1,U,1,,-50\n0,0,1,W,0,0,-40\n"
	f.write("t.csv", fmt.Sprintf(rows, ""))
	request := f.request("t.csv")
	request.Partial = true
	c := compare(t, r, request, hw.Inconclusive)
	if !strings.Contains(c.Reason, "3 of the 4 elements of l1.W were never seen, the first being l1.W[0,1]") {
		t.Error(&c.Report)
	}
	start := strings.Fields(strings.Join(must(command.Exec(workspace("worked-example"), "print --raw l1.W[1]")), " "))
	f.write("t.csv", fmt.Sprintf(rows, "0,-1,1,W,0,0,-40\n0,-1,1,W,0,1,-170\n0,-1,1,W,1,0,"+start[0]+"\n0,-1,1,W,1,1,"+start[1]+"\n"))
	compare(t, r, request, hw.Match)
}

func TestAMatchSaysWhatItDidNotTest(t *testing.T) {
	_, f := exported(t, "worked-example", "step", "export trace DIR/t.vcd")
	request := f.request("t.vcd")
	request.Steps = 8
	request.Partial = true
	c := compare(t, reference("worked-example"), request, hw.Match)
	if !strings.HasSuffix(c.Headline(), "only the first of 8; unchecked: 2 registers") || !slices.Equal(c.Unlearned, []string{"l1: 0"}) {
		t.Error(&c.Report)
	}
}

func TestAValueThatShouldBeClearedIsASuspect(t *testing.T) {
	_, f := exported(t, small+" --set between=keep", "step 32", "export trace DIR/t.vcd")
	f.write("map.toml", strings.Replace(ownMap, `"l2.X" = { path = "l2.n{j}.X" }`, `"l1.V" = { path = "l1.n{j}.V" }`, 1))
	if c := compare(t, reference(small), f.request("t.vcd"), hw.Diverged); *c.Tick != 16 || !slices.Contains(c.Suspects, "l1.V") {
		t.Error(&c.Report)
	}
}

func TestOverflowAdviceNamesTheRegistersOwnWidth(t *testing.T) {
	const preset = small + " --set l1.ubits=8 --set vbits=7"
	_, f := exported(t, preset, "step 4 sample", "export trace DIR/t.vcd")
	health := strings.Join(compare(t, reference(preset), f.request("t.vcd"), hw.Match).Health, "\n")
	if !strings.Contains(health, "raise l1.ubits or") || !strings.Contains(health, "raise vbits or") {
		t.Error(health)
	}
}

func TestLosingTheWrongValueIsNoCause(t *testing.T) {
	_, f := exported(t, small, "step 63", "set l1.V[2] 7", "step", "export trace DIR/t.vcd")
	f.write("map.toml", strings.Replace(ownMap, `"l2.X" = { path = "l2.n{j}.X" }`, `"l1.H" = { path = "l1.i{i}.H" }`, 1))
	if c := compare(t, reference(small), f.request("t.vcd"), hw.Diverged); *c.Tick != 63 || len(c.Causes) > 0 {
		t.Error(&c.Report)
	}
}

func TestBadMapsSayWhere(t *testing.T) {
	_, f := exported(t, small, "step 4", "export trace DIR/t.vcd")
	for _, c := range [][3]string{
		{"strobe", "strob", `map.toml:2: unknown key "strob"`},
		{`"valid"`, `"vaild"`, `map.toml:2: strobe: unknown signal "vaild"`},
		{`"valid"`, `"sample"`, "has 48 bits"},
		{`"l1.U"`, `"l3.U"`, `map.toml:5: l3.U: unknown register`},
		{`"l1.U"`, `l1.U`, "goes in quotes"},
		{"l1.n{j}.U", "n{j}.U", "fits 2 signals"},
		{"l1.n{j}.U", "l1.u[{j}]", "--trace-max-array"},
		{"l1.n{j}.U", "l1.n{k}.U", `unknown index "k"`},
		{"l1.n{j}.U", "l1.n0.U", "6 elements share the 12 bits"},
		{`{j}.U"`, `0.U", lane = 12`, "no room for lane 1"},
		{`{j}.U"`, `{j}.U", bits = "15:4"`, "lies outside"},
	} {
		f.write("map.toml", strings.Replace(ownMap, c[0], c[1], 1))
		if _, err := reference(small).Compare(t.Context(), f.request("t.vcd")); err == nil || !strings.Contains(err.Error(), c[2]) {
			t.Errorf("got %v, want %s", err, c[2])
		}
	}
}

func TestImagesCarryWeights(t *testing.T) {
	trained, f := exported(t, small, "step 5 sample", "export weights DIR")
	want := sim.Checksum(trained.Session().Model())
	if got := sim.Checksum(workspace(small, "import weights "+string(f)).Session().Model()); got != want {
		t.Errorf("the checksum is %s, not %s", got, want)
	}
	for _, layout := range []string{"transposed", "rows"} {
		w := workspace(small, "import weights "+f.path("l1_w_"+layout+".hex"))
		if must(command.Exec(w, "print l1.W"))[0] != must(command.Exec(trained, "print l1.W"))[0] {
			t.Errorf("the %s image gives other weights", layout)
		}
	}
	_, other := exported(t, small, "import weights "+string(f), "step 32", "export trace DIR/t.vcd")
	request := other.request("t.vcd")
	compare(t, reference(small), request, hw.Diverged)
	request.Weights = string(f)
	if c := compare(t, reference(small), request, hw.Match); c.Start != "W and theta from "+string(f) {
		t.Error(c.Start)
	}
}

func TestDirectedSamplesAreRecognisedWithoutTheMap(t *testing.T) {
	f := vectors(t, reference("xor"), 16)
	request := f.request("expected.csv")
	request.Map = ""
	if c := compare(t, reference("xor"), request, hw.Match); len(c.Health) > 0 || len(c.Notes) != 1 {
		t.Error(&c.Report)
	}
}

func TestAMatchStillReportsWhatHindersLearning(t *testing.T) {
	const preset = small + " --set bits=9 --set eta=9 --set gamma=18 --set beta=6 --set epochs=3"
	_, f := exported(t, preset, "step 8 sample", "export trace DIR/t.vcd")
	c := compare(t, reference(preset), f.request("t.vcd"), hw.Match)
	for _, want := range []string{"l1.U overflowed", "updates of l2.W were shifted out", "teacher of l1 stayed silent",
		"try l2.teach=step(0,2,0)"} {
		if !strings.Contains(strings.Join(c.Health, "\n"), want) {
			t.Errorf("want %q in\n%s", want, &c.Report)
		}
	}
	if !slices.Contains(c.Unexposed, "weight-sign") || slices.Contains(c.Unexposed, "logical-shift") {
		t.Errorf("unexposed: %v", c.Unexposed)
	}
}

func TestImpactWeighsCausesAndSettings(t *testing.T) {
	const preset = "iris --set bits=16 --set frac=12 --set epochs=4"
	_, f := exported(t, preset+" --set overflow=wrap", "step 8 sample", "export trace DIR/t.vcd")
	c := compare(t, reference(preset), f.request("t.vcd"), hw.Diverged)
	must(0, c.MeasureImpact(t.Context(), func(float64) {}))
	rows := c.Impact.Rows
	if len(rows) != 3 || rows[1].Name != "with overflow=wrap" || rows[1].Cost < max(0.2, rows[1].Noise) || rows[2].Cost > rows[2].Noise {
		t.Error(&c.Report)
	}
}

func TestDebuggerStepsExplainsAndReloads(t *testing.T) {
	_, f := exported(t, small+" --set rounding=zero", "step 32", "export trace DIR/t.vcd")
	c := compare(t, reference(small), f.request("t.vcd"), hw.Diverged)
	w := workspace("xor")
	must(0, w.Begin(c.Setup()))
	must(0, w.Session().Goto(c.Position()))
	expect := func(line, want string) {
		t.Helper()
		replies, err := must(command.Parse("", line)).Run(w)
		if got := fmt.Sprint(replies, err); err != nil || !strings.Contains(got, want) {
			t.Errorf("%s: got %s, want %s", line, got, want)
		}
	}
	expect(fmt.Sprintf("expect rtl.%s != %[1]s; why %[1]s", *c.Signal), "U = S + V")
	expect("back 1 phase; expect rtl.differences == 0; why l1.W[0,0]; why l1.in[0]", "taken from the dump")
	expect("goto start; break differs; continue; print tick", fmt.Sprint("at tick ", c.Position()))
	next, _, _ := w.Session().Model().(sim.Differ).NextDifference()
	expect("expect rtl.differences > 0; continue; print tick", fmt.Sprint("at tick ", next))
	expect("delete; set rounding zero; restart; continue; expect rtl.differences == 0; expect tick == 32", "")
	if err := w.Session().Save(io.Discard); !errors.Is(err, session.ErrMadeFromFiles) {
		t.Error(err)
	}
	workspace(small, "step 48", "export trace --force "+f.path("t.vcd"))
	expect("reload", "MATCH: all")

	f.create(c.Waves(t.Context(), "waves.vcd"))
	waves := f.read("waves.vcd")
	if !strings.Contains(waves, "\n#15\n") || !strings.Contains(waves, "\n1!\n") || !strings.Contains(f.read("waves.gtkw"), "*-6.0 15\n") {
		t.Error(f.read("waves.gtkw"))
	}
}

// FuzzCompare holds any dump and any map to an error or a verdict, and a match to having compared something.
func FuzzCompare(f *testing.F) {
	const dump = "$var wire 1 c clk $end $var wire 1 v ok $end $var wire 32 u u [31:0] $end $var wire 1 a at $end $enddefinitions $end " +
		"0c 1v 0a b11111111110011101111111100101110 u #1 1c #2 0c 1a bx u #3 1c #4 "
	f.Add(dump, "clock='clk'\nstrobe='ok'\nsteps=1\n[signals]\n'l1.U'={path='u',lane=16}")
	f.Add(dump, "strobe='!clk'\nskip=1\n[signals]\n'l1.theta'={path='u',index='at',strobe='ok',delay=1,bits='15:0',frac=4}\n"+
		"[[directed]]\nwrite=[{to='l1.W[1,1]',value=3}]")
	f.Add("sample,step,layer,reg,j,i,value\n0,-1,2,theta,0,,128\n0,0,1,U,0,,-210\n0,1,1,W,1,0,0x44\n", "")
	r := reference("worked-example")
	f.Fuzz(func(t *testing.T, dump, signalMap string) {
		f := folder(t.TempDir())
		f.write("map.toml", signalMap)
		request := f.request("")
		request.Dump = &hw.Dump{Path: "-", Stdin: strings.NewReader(dump)}
		if c, err := r.Compare(t.Context(), request); err == nil {
			defer c.Close()
			if c.Verdict == hw.Match && c.Values == 0 {
				t.Fatal(&c.Report)
			}
		}
	})
}
