package trace

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/synaptick/synaptick/models/samact/core"
)

var settings = &core.Settings{
	Profile: core.Profile{Bits: 10, Frac: 4, HBits: 10}, Inputs: 300, Ticks: 4, Layers: []core.LayerSettings{{Neurons: 2}, {Neurons: 1}},
}

// read returns a trace CSV's values as "step register[element]=value".
func read(csv string) (string, error) {
	t, err := New()
	if err != nil {
		return "", err
	}
	defer t.Close()
	if err := t.ReadCSV("t.csv", strings.NewReader(csv), settings); err != nil {
		return "", err
	}
	var values []string
	for _, column := range t.Columns {
		for step, c := t.First, column.Cursor(); step < min(t.End(), t.First+100); step++ {
			for element := 0; c.Find(step) && element < len(c.Values); element++ {
				if v := c.Values[element]; v != Unseen {
					values = append(values, strings.Replace(fmt.Sprintf("%d %s[%d]=%d", step, c.Key, element, v),
						fmt.Sprint(Unknown), "x", 1))
				}
			}
		}
	}
	return strings.Join(values, ", "), nil
}

const header = "sample,step,layer,reg,j,i,value\n"

var spellings = []string{
	header + "0,1,1,U,0,,-5\n0,1,1,W,1,2,7\n1,0,1,U,1,,x\n",
	"# samact-trace 1\rstep,layer,reg,j,i,value\r1,1,U,0,,-5\r1,1,W,1,2,7\r4,1,U,1,,x\r",
	"sep=,\nVCD info: dumpfile opened\n,step,layer,reg,j,i,value\n0,1,1,U,0.0,,-5\n1,1,1,W,1.0,2.0,7\n2,4,1,U,1.0,,x\n",
	"# by hand\r\n value, reg,layer ,step,sample,i,j,time\r\n 0x3FB,U,l1,   1,0, ,0,15\r\n\r\n" +
		"7,W,1,1,0,2,1,15 # learned\r\n7,W,1,1,0,2,1,16\r\n0x3Xb,U,1,0,1,,1,20",
	"step;layer;reg;j;i;value\n\"1\";1;\"U\";0;;-5\n4;1;U;1;;X\n1;1;W;1;2;+7\n;;;;;\n",
}

func TestSpellingsOfOneTrace(t *testing.T) {
	for _, csv := range spellings {
		if got, err := read(csv); err != nil || got != "1 l1.U[0]=-5, 4 l1.U[1]=x, 1 l1.W[302]=7" {
			t.Errorf("%q: got %s, %v", csv, got, err)
		}
	}
}

func TestErrorsNameTheLine(t *testing.T) {
	for rows, want := range map[string]string{
		"0,0,1,U,0,,1\n0,0,1,U,0,,2\n": "t.csv:3: l1.U[0] has two values",
		"0,1,1,U,0,,1\n0,0,1,U,0,,2\n": "t.csv:3: l1.U goes back",
		"0,4,1,U,0,,1\n":               "ticks = 4",
		"0,0,3,U,0,,1\n":               `unknown register "l3.U"`,
		"0,0,1,U,2,,1\n":               `j is "2"`,
		"0,0,1,U,0,,0x400\n":           "its 10 bits",
		"0,0,1,U,0,,1.5\n":             `is "1.5"`,
		"0,0,1,U,0\n":                  "has 5 fields",
		"0,-1,1,theta,0,,1\n":          "only some of l1.theta",
	} {
		if _, err := read(header + rows); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", rows, err, want)
		}
	}
}

func TestCursorsFindAnyRow(t *testing.T) {
	spool, err := New()
	if err != nil {
		t.Fatal(err)
	}
	defer spool.Close()
	column := spool.Add(settings, Key{0, core.H})
	rows := map[int64][]int64{}
	for step := int64(3); step < 3000; step += 1 + step%2 {
		for n := range step % 40 {
			column.Set(int(n*step%300), step-n)
		}
		column.Commit(step, uint64(10*step))
		rows[step] = slices.Clone(column.Row())
	}
	if err := spool.Finish(settings); err != nil || len(column.chunks) < 3 {
		t.Fatal(err, len(column.chunks))
	}
	c := column.Cursor()
	rapid.Check(t, func(t *rapid.T) {
		step := rapid.Int64Range(0, 3010).Draw(t, "step")
		found := c.Find(step)
		if found != (rows[step] != nil) || found && (!slices.Equal(c.Values, rows[step]) || c.Time != uint64(10*step)) {
			t.Fatalf("found %v: %v", found, c.Values)
		}
	})
}

// FuzzCSV holds line endings to make no difference.
func FuzzCSV(f *testing.F) {
	for _, csv := range spellings {
		f.Add(csv)
	}
	f.Fuzz(func(t *testing.T, csv string) {
		plain, err := read(csv)
		windows, other := read(strings.ReplaceAll(csv, "\n", "\r\n"))
		if plain != windows || (err == nil) != (other == nil) {
			t.Fatalf("%s, %v; with CRLF %s, %v", plain, err, windows, other)
		}
	})
}

func TestAStartingValueMustFitItsRegister(t *testing.T) {
	_, err := read(header + "0,-1,2,theta,0,,512\n")
	if err == nil || !strings.Contains(err.Error(), "give -512 to 511") {
		t.Errorf("got %v", err)
	}
}
