package dataset

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/synaptick/synaptick/internal/format/table"
)

func load(train, test string, o Options) (*Dataset, error) {
	t, err := table.Read("a.csv", []byte(train))
	if err != nil {
		return nil, err
	}
	var other *table.Table
	if test != "" {
		if other, err = table.Read("b.csv", []byte(test)); err != nil {
			return nil, err
		}
	}
	return FromTable(t, other, o)
}

func mustLoad(t testing.TB, train, test string, o Options) *Dataset {
	t.Helper()
	d, err := load(train, test, o)
	if err != nil {
		t.Fatal(err)
	}
	return d
}

// rows returns a header and n generated lines.
func rows(header string, n int, line func(i int) string) string {
	var b strings.Builder
	b.WriteString(header + "\n")
	for i := range n {
		b.WriteString(line(i) + "\n")
	}
	return b.String()
}

// show writes each row as line:features:label.
func show(d *Dataset, s *Set) string {
	var out []string
	features := make([]int32, len(d.Features))
	for row := range s.Len() {
		s.Features(row, features)
		out = append(out, fmt.Sprintf("%d:%v:%s", s.Line(row), features, s.Label(row)))
	}
	return strings.Join(out, " ")
}

func lines(s *Set) []int {
	out := make([]int, s.Len())
	for row := range out {
		out[row] = s.Line(row)
	}
	return out
}

func wantReport(t *testing.T, d *Dataset, parts ...string) {
	t.Helper()
	report := strings.Join(d.Report(), "\n")
	for _, part := range parts {
		if !strings.Contains(report, part) {
			t.Errorf("the report lacks %q:\n%s", part, report)
		}
	}
}

const five = "x,y,kind\n2,1,b\n4,0,a\n8,1,b\n5,0,a\n14,0.5,b\n"

func TestScalings(t *testing.T) {
	for word, want := range map[string]string{
		"train": "2:[0 65536]:b 3:[21845 0]:a 4:[65536 65536]:b 5:[32768 0]:a / 6:[65536 32768]:b",
		"all":   "2:[0 65536]:b 3:[10923 0]:a 4:[32768 65536]:b 5:[16384 0]:a / 6:[65536 32768]:b",
		"0..16": "2:[8192 4096]:b 3:[16384 0]:a 4:[32768 4096]:b 5:[20480 0]:a / 6:[57344 2048]:b",
	} {
		scaling, err := ParseScaling(word)
		if err != nil {
			t.Fatal(err)
		}
		d := mustLoad(t, five, "", Options{Split: EveryFifth, Scaling: scaling})
		if got := show(d, d.Train) + " / " + show(d, d.Test); got != want {
			t.Errorf("%s: got %s", word, got)
		}
	}
	for _, word := range []string{"16", "1..1", "nan..1", "0..inf"} {
		if _, err := ParseScaling(word); err == nil {
			t.Errorf("scaling %q is accepted", word)
		}
	}
}

func TestClassOrder(t *testing.T) {
	d := mustLoad(t, "x,k\n3,run10\n1,10\n4,Run2\n1,9.0\n5,9\n9,-1\n", "", Options{Split: None})
	if want := []string{"-1", "9", "10", "Run2", "run10"}; !slices.Equal(d.Classes, want) || d.Train.Class(0) != 4 || d.Test.Class(3) != 1 {
		t.Errorf("classes %q", d.Classes)
	}
}

func TestSpellingsOfOneWord(t *testing.T) {
	d := mustLoad(t, "c,k\nred,good\nRed,GOOD.\nblue,ｇｏｏｄ\nred,a\nBLUE,A\n", "", Options{Split: None})
	if got := show(d, d.Train); got != "2:[0 65536]:good 3:[0 65536]:good 4:[65536 0]:good 5:[0 65536]:a 6:[65536 0]:A" {
		t.Errorf("got %s", got)
	}
	wantReport(t, d, `"GOOD." is read as "good"`, "only in letter case: A and a")
}

func TestDefaultLabel(t *testing.T) {
	for content, want := range map[string]string{
		"Label,x,y\n1,5,2\n0,3,4\n":                 "label: Label\n",
		"x,k,Remarks\n5,a,ok\n3,b,ok\n":             "label: k\n",
		"x,k,day\n5,a,2024-01-01\n3,b,2024-01-02\n": "label: k\n",
		"x,k\n5,caf\u00e9\n3,cafe\u0301\n4,tea\n":   "classes: 2",
	} {
		wantReport(t, mustLoad(t, content, "", Options{Split: None}), want)
	}
}

func TestStratifiedSplit(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		sizes := rapid.SliceOfN(rapid.IntRange(3, 40), 2, 6).Draw(t, "sizes")
		content, total := "x,k\n", 0
		for class, n := range sizes {
			for range n {
				content += fmt.Sprintf("%d.5,c%d\n", total, class)
				total++
			}
		}
		o := Options{Seed: rapid.Uint64().Draw(t, "seed")}
		d, err := load(content, "", o)
		if err != nil {
			t.Fatal(err)
		}
		for class, n := range d.Test.classCounts() {
			if math.Abs(float64(n)-float64(sizes[class])/5) > 0.5 {
				t.Fatalf("class %d of %d rows has %d test rows", class, sizes[class], n)
			}
		}
		both := append(lines(d.Train), lines(d.Test)...)
		slices.Sort(both)
		if len(both) != total || len(slices.Compact(both)) != total {
			t.Fatal("the sets overlap or lose rows")
		}
		if again, _ := load(content, "", o); !slices.Equal(lines(again.Test), lines(d.Test)) {
			t.Fatal("the same seed gave another split")
		}
	})
}

func TestSeedChangesTheSplit(t *testing.T) {
	content := rows("x,y", 50, func(i int) string { return fmt.Sprintf("%d.5,%d", i, i%2) })
	for _, task := range []Task{Classify, Regress} {
		a := mustLoad(t, content, "", Options{Task: task, Seed: 1})
		b := mustLoad(t, content, "", Options{Task: task, Seed: 2})
		if a.Test.Len() != 10 || slices.Equal(lines(a.Test), lines(b.Test)) {
			t.Errorf("%s: test lines %v and %v", task, lines(a.Test), lines(b.Test))
		}
	}
}

func TestColumnsThatAreNoFeatures(t *testing.T) {
	content := rows("n,when,x,colour,site,blank,leak,kind", 10, func(i int) string {
		return fmt.Sprintf("%d,2024-05-%02d,%d,%s,lab,,%d,k%[5]d", i+1, 20-i, i*i, []string{"red", "blue", "red"}[i%3], i%2)
	})
	d := mustLoad(t, content, "", Options{Ignore: []string{"LEAK,2"}})
	if want := []string{"x", "colour=blue", "colour=red"}; !slices.Equal(d.Features, want) {
		t.Errorf("features %q", d.Features)
	}
	if got := show(d, d.Test); got != "2:[0 0 65536]:k0 3:[0 65536 0]:k1" {
		t.Errorf("the latest rows are %s", got)
	}
	wantReport(t, d, "label: kind", "n (only numbers the rows; --keep n", "blank (empty)", "leak (ignored)", "site (the same text",
		"k0 4+1, k1 4+1", "8 training and 2 test rows (ordered, because when holds timestamps)", "baseline: 50.0%", "clamped, in 2 rows")
}

func TestRegression(t *testing.T) {
	d := mustLoad(t, "u,x,v\n10,3,0.25\n20,1,0.5\n30,4,0.75\n40,1,0.5\n55,5,0.5\n", "",
		Options{Task: Regress, Labels: []string{"u,3"}, Split: Ordered, Scaling: Scaling{Fixed: Scale{0, 8}}})
	if want := []Target{{"u", Scale{10, 40}}, {"v", Scale{0, 8}}}; !slices.Equal(d.Targets, want) {
		t.Errorf("targets %v", d.Targets)
	}
	q := make([]int32, 2)
	d.Test.Targets(0, q)
	if q[0] != One || q[1] != One/16 || d.Test.Target(0, 0) != 55 || d.Targets[0].Value(0.5) != 25 {
		t.Errorf("quantised targets %v", q)
	}
	if b, ok := d.Baseline(); !ok || !slices.Equal(b.RMSE, []float64{30, 0}) {
		t.Errorf("baseline %v", b)
	}
}

func TestAnomaly(t *testing.T) {
	d := mustLoad(t, five, "", Options{Task: Anomaly, Split: EveryFifth})
	if !slices.Equal(lines(d.Train), []int{2, 4}) || !slices.Equal(lines(d.Test), []int{3, 5, 6}) || d.IsNormal(0) || !d.IsNormal(1) {
		t.Errorf("training lines %v, test lines %v", lines(d.Train), lines(d.Test))
	}
	d = mustLoad(t, five, "", Options{Task: Anomaly, Split: None, Normal: []string{"A"}})
	if !slices.Equal(lines(d.Train), []int{3, 5}) || d.Test.Len() != 5 {
		t.Errorf("training lines %v", lines(d.Train))
	}
	d = mustLoad(t, five, "", Options{Task: Anomaly, Ignore: []string{"kind"}})
	if len(d.Features) != 2 || d.Train.Len() != 4 || d.Test.Labelled() || d.Test.Class(0) != NoClass {
		t.Errorf("without a label: %q", d.Report())
	}
}

func TestTestTables(t *testing.T) {
	for test, want := range map[string]string{
		"x,y,kind\n8,1,a\n":              "2:[32768 65536]:a",
		"Kind;extra;Y;X\na;7;1;8\n":      "2:[32768 65536]:a",
		"8,1,a\n":                        "1:[32768 65536]:a",
		"8,1\n":                          "1:[32768 65536]:",
		"y,x\n1,8\n":                     "2:[32768 65536]:",
		"x,y,kind\n8,1,\n":               "2:[32768 65536]:",
		"x,y,kind\n99,-1,a\n8,0.5,new\n": "2:[65536 0]:a 3:[32768 32768]:new",
	} {
		d := mustLoad(t, five, test, Options{})
		if got := show(d, d.Test); got != want || d.Train.Len() != 5 {
			t.Errorf("%q: got %s", test, got)
		}
		if strings.Contains(test, "new") {
			wantReport(t, d, "never trained on: new (1 row)")
			if d.Test.Class(1) != NoClass || len(d.Classes) != 2 {
				t.Error("a new class changed the known ones")
			}
		}
	}
}

func TestRefusals(t *testing.T) {
	measured := rows("x,price", 30, func(i int) string { return fmt.Sprintf("%d,%d.5", i%7, i) })
	names := rows("who,x,k", 9, func(i int) string { return fmt.Sprintf("p%d,%d,%d", i, i%4, i%2) })
	for _, c := range []struct {
		train, test string
		o           Options
		want        string
	}{
		{five + "x,high,a\n7,low,a\n8,1,gr\xfcn\n", "", Options{}, `--ignore "y" (and 1 more faulty cell in that column)`},
		{five + "x,high,a\n8,1,gr\xfcn\n", "", Options{}, "CSV UTF-8\na.csv, line 7, column \"x\""},
		{five + "7,high,a\n", "", Options{}, `"high" is not a finite number`},
		{five + "7,1,gr\xfcn\n", "", Options{}, "CSV UTF-8"},
		{names, "", Options{Ignore: []string{"x"}}, `who (names or free text, such as "p0"; --keep who`},
		{rows("w,k", 9, func(i int) string { return fmt.Sprintf("%d.5 kg,%d", i, i%2) }), "", Options{}, "move the unit to the header"},
		{measured, "", Options{}, "predict a number with regress"},
		{five, "", Options{Task: Regress}, "or use classify"},
		{strings.ReplaceAll(five, ",b", ",a"), "", Options{}, "needs two classes"},
		{"x,k\n1,a\n5,b\n", "", Options{}, "--split none"},
		{"x,k\n1,a\n5,a\n2,a\n7,a\n3,b\n", "", Options{Split: Ordered}, `only the class "a"`},
		{"id,k\n1,a\n2,b\n3,a\n4,b\n5,a\n", "", Options{}, "id (row names; --keep id"},
		{"x,k\n1,a\n1,b\n", "", Options{Split: None}, "no feature (x) varies"},
		{"x,y\n1,3\n2,3\n", "", Options{Task: Regress, Split: None}, "runs from 3 to 3"},
		{five, "", Options{Labels: []string{"knd"}}, "did you mean kind?"},
		{five, "", Options{Labels: []string{"x", "y"}}, "classify takes one"},
		{five, "", Options{Labels: []string{"y"}, Ignore: []string{"y"}}, "two of --label, --ignore"},
		{five, "", Options{Split: "orderd"}, "did you mean ordered?"},
		{five, "", Options{Task: Anomaly, Normal: []string{"c"}}, "choose a or b"},
		{five, "x,kind\n1,a\n", Options{}, `b.csv lacks the feature "y"`},
		{five, "1,2,3,4\n", Options{}, "b.csv has 4 columns"},
		{five, "x,y,kind\n1,2,0\n", Options{}, "write them the same way"},
	} {
		if _, err := load(c.train, c.test, c.o); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v\nwant %s", err, c.want)
		}
	}
}
