package vcd

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"
	"testing/iotest"

	"pgregory.net/rapid"
)

// history reads a dump, and returns a line with the values of some paths for each timestamp.
func history(in io.Reader, paths ...string) (r *Reader, lines []string, err error) {
	if r, err = NewReader("d.vcd", in); err != nil {
		return nil, nil, err
	}
	var probes []*Probe
	for _, path := range paths {
		s, err := r.Find(path)
		if err != nil {
			return r, nil, err
		}
		probes = append(probes, r.Watch(s))
	}
	for err = r.Next(); err == nil; err = r.Next() {
		line := fmt.Sprint(r.Time())
		for _, p := range probes {
			line += " " + p.Text()
		}
		lines = append(lines, line)
	}
	if err == io.EOF {
		err = nil
	}
	return r, lines, err
}

func TestDumpsOfOtherSimulators(t *testing.T) {
	const folder = "../../../../shared/data/outside/vcd/"
	facts, err := os.ReadFile(folder + "expected.tsv")
	if err != nil {
		t.Skip("the dumps of other simulators are not here: ", err)
	}
	files := map[string]bool{}
	for _, row := range strings.Split(strings.TrimSpace(string(facts)), "\n")[1:] {
		f := strings.Split(row, "\t")
		dump, err := os.ReadFile(folder + f[0])
		if err != nil {
			t.Fatal(err)
		}
		r, lines, err := history(bytes.NewReader(dump), f[4])
		if err != nil {
			t.Errorf("%s: %v", f[0], err)
			continue
		}
		var value string
		until, _ := strconv.ParseUint(f[6], 10, 64)
		for _, line := range lines {
			at, held, _ := strings.Cut(line, " ")
			if time, _ := strconv.ParseUint(at, 10, 64); time <= until {
				value = held
			}
		}
		if f[8] == "real" {
			number, _ := strconv.ParseFloat(value, 64)
			value = fmt.Sprint(number)
		}
		s, _ := r.Find(f[4])
		got := fmt.Sprintln(r.Declarations, r.Identifiers, r.Timescale, s.Path, s.Width, f[6], value, r.CutOff())
		if want := strings.Join(f[1:8], " ") + " false\n"; got != want {
			t.Errorf("%s:\n got %swant %s", f[0], got, want)
		}
		files[f[0]] = true
	}
	if len(files) != 14 {
		t.Errorf("read %d dumps of 14", len(files))
	}
}

const awkward = `$timescale 10 ps $end $var wire 1 $end loose $end
$scope module tb $end $scope begin empty $end $upscope $end
$var reg 10 # \w[0] [9:0] $end $upscope $end $scope module tb $end
$var reg 10 b w(1) [9:0] $end $var wire 1 longer-than-eight c [1] $end $var wire 1 $ c [0] $end
$var wire 2 h s [3:2] $end $var wire 2 l s [1:0] $end $var wire 3 u up[0:2] $end $var real 64 r a.b $end
$upscope $end $enddefinitions $end
b11 # bx1 b 1longer-than-eight 0$ bLH h b10 l r1.5 r
#5 $comment #3 b1 $end 0$end
#7	b1111111011
 # #7 1$ bz b
#9
`

func TestAwkwardDump(t *testing.T) {
	want := []string{
		"0 0000000011 xxxxxxxxx1 10 lh10 1.5 x", "5 0000000011 xxxxxxxxx1 10 lh10 1.5 0",
		"7 1111111011 zzzzzzzzzz 11 lh10 1.5 0", "9 1111111011 zzzzzzzzzz 11 lh10 1.5 0",
	}
	for _, in := range []io.Reader{
		strings.NewReader(awkward), iotest.OneByteReader(strings.NewReader(awkward)),
		strings.NewReader(strings.ReplaceAll(awkward, "\n", "\r\n")), strings.NewReader(awkward + "#1"),
	} {
		r, got, err := history(in, "w[0]", `tb.\w[1]`, "c", "s", "a.b", "loose")
		if err != nil || !slices.Equal(got, want) || r.CutOff() {
			t.Fatalf("got %q, %v", got, err)
		}
		if up, _ := r.Find("up"); up.Left != 0 || up.Right != 2 || r.Timescale.Format(43500) != "435 ns" {
			t.Errorf("up is %+v, and the time %s", up, r.Timescale.Format(43500))
		}
		if _, err := r.Find("b"); err == nil {
			t.Error("the dot within a name was taken for a scope's")
		}
	}
}

func TestCutOffDumpKeepsWholeTimestamps(t *testing.T) {
	for _, tail := range []string{"b10", "b10 ", "b10 #", "1$"} {
		r, lines, err := history(strings.NewReader(awkward+tail), "c")
		if err != nil || len(lines) != 3 || !r.CutOff() {
			t.Errorf("%q: %q, %v", tail, lines, err)
		}
	}
}

func TestErrorsNameLineAndToken(t *testing.T) {
	for dump, want := range map[string]string{
		awkward + "1?\n":               `d.vcd:12: no $var has the identifier "?"`,
		awkward + "b12 #\n":            `d.vcd:12: "b12" is no change`,
		awkward + "\nb11111111111 #\n": `d.vcd:13: "11111111111" has 11 digits`,
		awkward + "#2\n":               "d.vcd:12: #2 goes back",
		awkward + "#1e5\n":             `"#1e5" is no time`,
		"$var wire -1 ! a $end\n":      `"-1" is no width`,
		"$scope module tb $end\n":      "ends before $enddefinitions",
		"time,value\n":                 `d.vcd:1: "time,value" stands where`,
	} {
		if _, _, err := history(strings.NewReader(dump), "w[0]"); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestWhatIsWrittenReadsBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		width := rapid.IntRange(1, 64).Draw(t, "width")
		values := rapid.SliceOfN(rapid.Int64(), 2, 20).Draw(t, "values")
		offset := rapid.IntRange(0, width-1).Draw(t, "offset")
		var dump bytes.Buffer
		w := NewWriter(&dump, "1ns", []Var{{Path: "a.b.idle", Width: 3}, {Path: "a.v", Width: width, Signed: true}})
		for i, v := range values {
			w.At(uint64(i))
			w.Set(1, v, true)
		}
		if err := w.Close(); err != nil {
			t.Fatal(err)
		}
		r, err := NewReader("", &dump)
		if err != nil {
			t.Fatal(err)
		}
		p := r.Watch(&r.Signals[1])
		field := func(i int) uint64 { return uint64(values[max(i, 0)]) << (64 - width) >> (64 - width + offset) }
		for i := range values {
			err := r.Next()
			after, _ := p.Bits(After, offset, width-offset)
			before, known := p.Bits(Before, offset, width-offset)
			if err != nil || after != field(i) || known != (i > 0) || known && before != field(i-1) {
				t.Fatalf("at %d: %b then %b, %v", i, before, after, err)
			}
		}
	})
}

// FuzzReader holds the result to be the same wherever the buffer happens to end.
func FuzzReader(f *testing.F) {
	f.Add(awkward)
	f.Add(awkward + "$dumpoff x$ $end #20 $dumpon b1 u $end sIDLE r")
	f.Fuzz(func(t *testing.T, dump string) {
		r, err := NewReader("d.vcd", strings.NewReader(dump))
		if err != nil {
			return
		}
		var paths []string
		for _, s := range r.Signals {
			if s.Width < 1000 {
				paths = append(paths, s.Path)
			}
		}
		_, whole, err := history(strings.NewReader(dump), paths...)
		_, trickled, other := history(iotest.OneByteReader(strings.NewReader(dump)), paths...)
		if !slices.Equal(whole, trickled) || (err == nil) != (other == nil) {
			t.Fatalf("%q, %v; byte by byte %q, %v", whole, err, trickled, other)
		}
	})
}
