package hw_test

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/synaptick/synaptick/internal/cli/hw"
	"github.com/synaptick/synaptick/internal/cli/hw/sigmap"
)

// simdPreset is the network of testdata/simd.v.
const simdPreset = "iris --set lines=3 --set hidden=6 --set ticks=32 --set eta=6 --set iota=5 " +
	"--set bits=11 --set frac=7 --set wbits=7 --set l1.wbits=5 --set thetabits=8 --set hbits=10"

// draft writes the map that hw signals drafts from the folder's dump, with a count of 64 steps.
func (f folder) draft(t *testing.T) string {
	_, groups, err := (&hw.Dump{Path: f.path("dump.vcd")}).Survey(t.Context())
	must(0, err)
	f.write("map.toml", "steps = 64\n"+sigmap.Draft(groups))
	return f.read("map.toml")
}

func TestACoreWhoseLayersShareEverything(t *testing.T) {
	need(t, "iverilog", "iverilog")
	r := reference(simdPreset)
	good := folder(t.TempDir())
	good.create(must(r.Vectors(t.Context(), hw.Content{Samples: 2})).Files)
	good.write("simd.v", folder("testdata").read("simd.v"))
	simulate := func(t *testing.T, edits ...string) folder {
		f := good.copy(t)
		f.edit(t, "simd.v", edits...)
		f.run(t, "iverilog -g2012 -o sim simd.v && vvp sim")
		return f
	}
	good = simulate(t)
	drafted := good.draft(t)

	t.Run("the draft matches", func(t *testing.T) {
		if c := compare(t, r, good.request("dump.vcd"), hw.Match); !slices.Equal(c.Unchecked, []string{"l2.X", "l1.T"}) {
			t.Error(drafted, &c.Report)
		}
	})
	t.Run("a path selects bits", func(t *testing.T) {
		f := good.copy(t)
		f.edit(t, "map.toml", `wram[{12+i}]", lane = 7`, `wram[{12+i}][{7*j+6}:{7*j}]"`, `dut.hid"`, `lane[{j}].p.fired", bits = "0"`,
			"bench.lane", "lane", "[signals]", "[signals]\n'l2.X'.path = 'lane[{j}].p.fired[1]'")
		compare(t, r, f.request("dump.vcd"), hw.Match)
		f.edit(t, "map.toml", "hist[{i}]", "row[{i}]")
		if _, err := r.Compare(t.Context(), f.request("dump.vcd")); err == nil || !strings.Contains(err.Error(), "one bus of 42 bits") {
			t.Error(err)
		}
	})
	t.Run("registers wider than the model's", func(t *testing.T) {
		c := compare(t, reference(simdPreset+" --set ubits=8 --set vbits=8"), good.request("dump.vcd"), hw.Diverged)
		wantCause(t, c, "l1.ubits=9,l1.vbits=9,l2.ubits=9,l2.vbits=9")
		if want := fmt.Sprintf("rtl %d (0x%03x,", *c.RTL, *c.RTL&0x1ff); !strings.Contains(c.Report.String(), want) {
			t.Errorf("want %s in\n%s", want, &c.Report)
		}
	})
	t.Run("an image loaded without its sign", func(t *testing.T) {
		f := simulate(t, "$signed(w1[j*12+i][4:0])", "w1[j*12+i]")
		c := compare(t, r, f.request("dump.vcd"), hw.Diverged)
		wantCause(t, c, "start")
		if c.Causes[0].ExplainsEverything || !strings.Contains(c.Clues[0].Text, "read as 5 bits without a sign") {
			t.Error(&c.Report)
		}
		if f.draft(t) != drafted {
			t.Error(f.read("map.toml"))
		}
	})
	t.Run("an accumulator that is not cleared between layers", func(t *testing.T) {
		c := compare(t, r, simulate(t, "state == IDLE || state == FIRE", "state == IDLE").request("dump.vcd"), hw.Diverged)
		if !strings.Contains(c.Finding(), "still held the sum of the layer below") {
			t.Error(&c.Report)
		}
	})
}

func TestAPipelinedCoreWithBankedMemories(t *testing.T) {
	r := reference("iris --set lines=3 --set hidden=12 --set ticks=32 --set eta=8 --set iota=5 --set bits=10 --set frac=6 " +
		"--set wbits=6 --set l1.wbits=5 --set thetabits=7 --set l2.ubits=9 --set l2.vbits=9")
	need(t, "iverilog", "iverilog")
	f := folder(t.TempDir())
	f.create(must(r.Vectors(t.Context(), hw.Content{Samples: 2})).Files)
	f.write("pipelined.v", folder("testdata").read("pipelined.v"))
	const simulate = "iverilog -g2012 -o sim pipelined.v && vvp sim"
	f.run(t, simulate)
	drafted := f.draft(t)
	for _, want := range []string{"lane[{j%4}].pe.res[{j/4}]", "pot[{3+j/4}]", "wbank[{36+j/4*inputs+i}]", "you add them: l2.X"} {
		if !strings.Contains(drafted, want) {
			t.Errorf("want %s in\n%s", want, drafted)
		}
	}
	compare(t, r, f.request("dump.vcd"), hw.Match)

	f.edit(t, "pipelined.v", "SUM: if (x_spike)", "SUM: if (spike)")
	f.run(t, simulate)
	if c := compare(t, r, f.request("dump.vcd"), hw.Diverged); !strings.Contains(c.Finding(), "in[i] came from input i + 1") {
		t.Error(&c.Report)
	}
}

// The layers of an exported trace are renamed into flat memories, in which the second follows the first.
func TestFlatMemoriesAreDraftedWithTheirOffsets(t *testing.T) {
	_, f := exported(t, small, "step 64", "export trace DIR/dump.vcd W")
	f.write("dump.vcd", flattened(f.read("dump.vcd")))
	drafted := f.draft(t)
	for _, want := range []string{"a[{8+i}]", "b[{6+j}]", "c[{6+j}]", "d[{6+j}]", "e[{48+j*inputs+i}]"} {
		if !strings.Contains(drafted, want) {
			t.Errorf("want %s in\n%s", want, drafted)
		}
	}
	compare(t, reference(small), f.request("dump.vcd"), hw.Match)
}

// FuzzDraft holds the draft of any dump to being a map.
func FuzzDraft(f *testing.F) {
	dump := folder(f.TempDir())
	workspace(small, "step 12", "export trace "+dump.path("t.vcd")+" W")
	f.Add(dump.read("t.vcd"))
	f.Add(flattened(dump.read("t.vcd")))
	f.Add("$var wire 1 a clk $end $var reg 4 b l1_u\x01\xff[0] $end $var wire 1 c \a.done $end $enddefinitions $end #0 0a b1 b #1 1a 1c ")
	f.Fuzz(func(t *testing.T, dump string) {
		_, groups, err := (&hw.Dump{Path: "-", Stdin: strings.NewReader(dump)}).Survey(t.Context())
		if err != nil {
			return
		}
		if _, err := sigmap.Parse("draft", []byte(sigmap.Draft(groups))); err != nil {
			t.Fatal(err, sigmap.Draft(groups))
		}
	})
}

// flattened declares a dump's signals again in one scope, under names that give nothing away.
func flattened(dump string) string {
	header, values, _ := strings.Cut(dump, "$enddefinitions")
	memories := map[string]string{"H": "a", "U": "b", "V": "c", "theta": "d", "w": "e", "in": "f", "X": "g", "clk": "clk", "valid": "valid"}
	counts := map[string]int{}
	var b strings.Builder
	for _, found := range regexp.MustCompile(`(\$var \w+ \d+ \S+) ([a-zA-Z]+)`).FindAllStringSubmatch(header, -1) {
		name := memories[found[2]]
		if name == "g" && counts[name] == 6 || name == "f" && counts[name] == 8 || name == "" {
			name = "other_" + found[2]
		}
		index := counts[name]
		counts[name]++
		if name != "clk" && name != "valid" {
			name = fmt.Sprintf("%s[%d]", name, index)
		}
		fmt.Fprintf(&b, "%s %s $end\n", found[1], name)
	}
	return b.String() + "$enddefinitions" + values
}
