package hw_test

import (
	"fmt"
	"io"
	"regexp"
	"strings"
	"testing"

	"github.com/synaptick/synaptick/internal/cli/hw"
	"github.com/synaptick/synaptick/models/samact"
	"github.com/synaptick/synaptick/models/samact/core"
	"github.com/synaptick/synaptick/sim/command"
)

func TestAnOpenPipeIsAnsweredAtItsFirstMismatch(t *testing.T) {
	_, f := exported(t, small+" --set rounding=zero", "step 64", "export trace DIR/t.vcd", "export trace DIR/t.csv")
	for _, name := range []string{"t.vcd", "t.csv"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			want := compare(t, reference(small), f.request(name), hw.Diverged)
			in, out := io.Pipe()
			defer out.Close()
			text := f.read(name)
			go io.WriteString(out, text[:len(text)/2])
			request := f.request(name)
			request.Dump = &hw.Dump{Path: "-", Stdin: in}
			got := compare(t, reference(small), request, hw.Diverged)
			wantCause(t, got, "rounding=zero")
			if got.Headline() != want.Headline() || got.Causes[0].ExplainsEverything ||
				!strings.Contains(got.Report.String(), "still open") {
				t.Error(&got.Report)
			}
		})
	}
}

// capture is a logic analyser's, without a clock: the strobe, and three clocks later l2.U of samact/xor.
func capture(steps, period int, dense bool) string {
	w := workspace("xor")
	text := "$var reg 1 ! done $end $var reg 32 # U [31:0] $end $enddefinitions $end\n#0 0! b0 #\n"
	for step := range steps {
		must(command.Exec(w, "step"))
		u := w.Session().Model().(*samact.Model).Network().Read(1, core.U, 0)
		for clock, change := range []string{"1!", "0!", "", fmt.Sprintf("b%b #", uint32(u)), "", "", "", ""} {
			if dense || change != "" {
				text += fmt.Sprintf("#%d %s\n", period*(1+8*step+clock), change)
			}
		}
	}
	return text
}

func TestACaptureMayLeaveOutRowsThatDidNotChange(t *testing.T) {
	f := folder(t.TempDir())
	f.write("map.toml", "strobe = 'done'\nsteps = 16\n[signals]\n'l2.U' = { path = 'U', delay = 5 }\n")
	for _, dump := range []string{capture(16, 1, true), capture(16, 1, false), capture(16, 10, false)} {
		f.write("dump", dump)
		if c := compare(t, reference("xor"), f.request("dump"), hw.Match); c.Values != 16 {
			t.Error(&c.Report)
		}
	}
}

func TestMigenAndPyMTLSpellings(t *testing.T) {
	_, f := exported(t, small, "step 16", "export trace DIR/t.vcd")
	want := compare(t, reference(small), f.request("t.vcd"), hw.Match).Values
	for pattern, with := range map[string]string{`(?m)^#\d+$`: "$0.0", `(?m)^#(\d+)5$`: "#${1}2.5", `(?m)^b([01]+ )`: "b0b$1"} {
		f.write("other.vcd", regexp.MustCompile(pattern).ReplaceAllString(f.read("t.vcd"), with))
		if c := compare(t, reference(small), f.request("other.vcd"), hw.Match); c.Values != want {
			t.Error(with, &c.Report)
		}
	}
}

func TestAMapGivesTheRatesAndALearnEnable(t *testing.T) {
	_, f := exported(t, small, "step 16", "set eta 6", "set iota 2", "step 16", "set l1.frozen true", "set l2.frozen true", "step 16",
		"set l1.frozen false", "set l2.frozen false", "step 16", "export trace DIR/t.vcd W")
	f.edit(t, "t.vcd", "$enddefinitions", "$var wire 4 ETA eta $end $var wire 4 IOTA iota $end $var wire 1 HOLD hold $end $enddefinitions",
		"$dumpvars\n", "$dumpvars\nb100 ETA b100 IOTA 0HOLD\n", "\n#160\n", "\n#160\nb110 ETA b10 IOTA\n",
		"\n#320\n", "\n#320\n1HOLD\n", "\n#480\n", "\n#480\n0HOLD\n")
	controls := []string{"eta.path = 'eta'\n", "iota.path = 'iota'\n", "learn.path = '!hold'\n"}
	whole := ownMap + "'l1.W'.path = 'l1.n{j}.w_{i}'\n'l2.theta'.path = 'l2.n{j}.theta'\n" + strings.Join(controls, "")
	// The more is mapped, the shorter is the search for clues.
	for _, register := range []string{"l1.i{i}.H", "l2.i{i}.H", "l1.n{j}.V", "l2.n{j}.V", "l1.n{j}.theta"} {
		whole += fmt.Sprintf("'%s%s'.path = '%s'\n", register[:3], register[8:], register)
	}
	whole += "'l2.W'.path = 'l2.n{j}.w_{i}'\n"
	f.write("map.toml", whole)
	compare(t, reference(small), f.request("t.vcd"), hw.Match)
	if !thorough {
		controls = controls[:1]
	}
	for _, line := range controls {
		f.write("map.toml", strings.Replace(whole, line, "", 1))
		compare(t, reference(small), f.request("t.vcd"), hw.Diverged)
	}
}

func TestATraceMustStartRightAndHaveNoGap(t *testing.T) {
	_, f := exported(t, small, "step 32", "export trace DIR/t.csv")
	csv := f.read("t.csv")
	f.write("start.csv", csv+"0,-1,2,theta,0,,64\n0,-1,2,theta,1,,65\n0,-1,2,theta,2,,64\n")
	if c := compare(t, reference(small), f.request("start.csv"), hw.Diverged); *c.Signal != "l2.theta[1]" || c.Causes[0].Name != "start" {
		t.Error(&c.Report)
	}
	for _, rows := range []string{`0,7,1,U,3,.*`, `1,2,2,V,.*`, `1,\d+,2,W,.*`} {
		f.write("gap.csv", regexp.MustCompile(`(?m)^`+rows+"\n").ReplaceAllString(csv, ""))
		request := f.request("gap.csv")
		request.Partial = true
		if c := compare(t, reference(small), request, hw.Inconclusive); !strings.Contains(c.Reason, "gap") {
			t.Error(&c.Report)
		}
	}
}

// gtkwaveScript prints the marker, and each trace with its value there.
const gtkwaveScript = `puts "marker [gtkwave::getMarker] [gtkwave::getTimeDimension]"
for {set n 0} {$n < [gtkwave::getTotalNumTraces]} {incr n} {
  puts "trace [gtkwave::getTraceNameFromIndex $n] [gtkwave::getTraceValueAtMarkerFromIndex $n]"
}
gtkwave::/File/Quit
`

func TestGTKWaveShowsTheWrongValueAtItsMarker(t *testing.T) {
	need(t, "gtkwave", "gtkwave")
	need(t, "xvfb-run", "xvfb")
	_, f := exported(t, small+" --set rounding=zero", "step 32", "export trace DIR/t.vcd")
	f.edit(t, "t.vcd", "1ns", "10ps")
	c := compare(t, reference(small), f.request("t.vcd"), hw.Diverged)
	f.create(c.Waves(t.Context(), "waves.vcd"))
	f.write("show.tcl", gtkwaveScript)
	shown := f.run(t, "xvfb-run -a sh -c 'gtkwave -S show.tcl waves.vcd waves.gtkw; gtkwave -S show.tcl t.vcd t.gtkw'")
	const one = 1 << 7
	for _, want := range []string{
		"marker " + strings.TrimSuffix(c.Time, " ps") + " p", "mismatch 1\n",
		fmt.Sprintf("U %v\n", float64(c.Divergence.Model)/one), fmt.Sprintf("U %v\n", float64(*c.RTL)/one), "theta 0.5",
	} {
		if !strings.Contains(shown, want) {
			t.Errorf("want %q in\n%s", want, shown)
		}
	}
}
