package dataset

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

var auto = Scaling{Method: AutoScaling}

func TestGapsAreFilledFromTheTrainingRowsAndFlagged(t *testing.T) {
	d := mustLoad(t, "x,c,k\n0,red,a\n2,,b\nNA,blue,a\n8,red,b\n99,red,\n", "x,c\n?,\n4,NA\n", Options{})
	if want := []string{"x", "x missing", "c=blue", "c=red", "c missing"}; !slices.Equal(d.Features, want) {
		t.Fatalf("features %q", d.Features)
	}
	if got := show(d, d.Test); got != "2:[16384 65536 0 0 65536]: 3:[32768 0 0 0 0]:" || !slices.Equal(lines(d.Train), []int{2, 3, 4, 5}) {
		t.Errorf("got %s, and the training lines %v", got, lines(d.Train))
	}
	wantReport(t, d, "median: x 1 (flagged)", "for want of a label: 1 row (line 6)", "b.csv: a text feature has a new value")
}

func TestAWordIsMissingOnlyAmongNumbers(t *testing.T) {
	d := mustLoad(t, "x,area,ion\n1,NA,Na\n3,EU,K\n2,NA,Ca\n", "", Options{Split: None})
	if !slices.Equal(d.Classes, []string{"Ca", "K", "Na"}) || !slices.Contains(d.Features, "area=NA") {
		t.Errorf("classes %q, features %q", d.Classes, d.Features)
	}
	for _, task := range []Task{Classify, Regress} {
		if d := mustLoad(t, "x,y\n1,0\n3,NA\n2,1\n", "", Options{Task: task, Split: None}); !slices.Equal(lines(d.Train), []int{2, 4}) {
			t.Errorf("%s trains on the lines %v", task, lines(d.Train))
		}
	}
}

func TestColumnsThatFollowTheRows(t *testing.T) {
	for _, c := range []struct {
		name, format string
		task         Task
		isFeature    bool
	}{
		{"dose", "%d", Classify, true},
		{"year", "19%02d", Regress, true},
		{"time", "%d.5", Regress, true},
		{"time", "%d.5", Classify, false},
		{"year", "19%02d", Anomaly, false},
		{"PassengerId", "%d", Classify, false},
		{"Sample No.", "%d", Regress, false},
		{"X", "%d", Classify, false},
		{`""`, `"%d.1"`, Classify, false},
		{"at", "17145576%02d", Regress, false},
	} {
		content := rows(c.name+",w,label", 40, func(i int) string { return fmt.Sprintf(c.format+",%d,%d", i+1, i%7, i/20) })
		d := mustLoad(t, content, "", Options{Task: c.task})
		if (len(d.Features) == 2) != c.isFeature {
			t.Errorf("%s in %s: the features are %q", c.name, c.task, d.Features)
		}
		if !c.isFeature {
			wantReport(t, d, "--keep ")
		}
		if d := mustLoad(t, content, "", Options{Task: c.task, Keep: []string{"1"}}); len(d.Features) != 2 {
			t.Errorf("%s is not kept in %s", c.name, c.task)
		}
	}
}

func TestAWildCellLeavesItsColumnItsRange(t *testing.T) {
	content := rows("x,y", 50, func(i int) string { return fmt.Sprintf("%d.5,%[1]d.5", i) })
	content = strings.Replace(content, "\n7.5,7.5", "\n9999,-9999", 1)
	for _, method := range []ScalingMethod{TameRange, Quantiles} {
		d := mustLoad(t, content, "", Options{Task: Regress, Split: None, Scaling: Scaling{Method: method}})
		if want := (Scale{0.5, 49.5}); d.schema.inputs[0].Scale != want || d.Targets[0].Scale != want {
			t.Errorf("the ranges are %v and %v", d.schema.inputs[0].Scale, d.Targets[0].Scale)
		}
		wantReport(t, d, "y is wild in 1 training row")
	}
}

func TestASkewedColumnIsSpreadOut(t *testing.T) {
	content := rows("x,k", 17, func(i int) string { return fmt.Sprintf("%d,%d", 1<<i, i%2) })
	d := mustLoad(t, content, "", Options{Split: None, Scaling: auto})
	median := make([]int32, 1)
	d.Train.Features(8, median)
	if want := int32(One/2+255) / 2; median[0] != want+1 {
		t.Errorf("the median is at %d", median[0])
	}
}

func TestQuantilesKeepTheOrderOfValues(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		values := rapid.SliceOfN(rapid.Float64Range(-1e308, 1e308), 1, 60).Draw(t, "values")
		values = slices.DeleteFunc(values, func(v float64) bool { return math.Abs(v) < 1e-300 }) // whose slopes are past any float
		values = append(values, 0, 0, 1)
		slices.Sort(values)
		c := newCurve(quantilesOf(values))
		levels := make([]int32, len(values))
		for i, value := range values {
			levels[i] = c.quantise(value)
		}
		if !slices.IsSorted(levels) || levels[0] != 0 || levels[len(levels)-1] != One {
			t.Fatalf("levels %v", levels)
		}
	})
}

func TestARareValueOutsideTheSampleStillCounts(t *testing.T) {
	content := rows("x,rare,k", 9000, func(i int) string { return fmt.Sprintf("%d,%d,%d", i%11, i/8999, i%2) })
	if d := mustLoad(t, content, "", Options{Split: None, Scaling: auto}); d.schema.inputs[1].Scale != (Scale{0, 1}) {
		t.Errorf("the range is %v", d.schema.inputs[1].Scale)
	}
}

func TestDistanceBeyondTheRange(t *testing.T) {
	d := mustLoad(t, "mode,temp,volts\na,60,5\nb,90,5\na,70,5\n", "mode,temp,volts\nb,75,5\n,150,5\nc,30,10\n", Options{Task: Anomaly})
	for row, want := range []float64{0, 4, 3} {
		if got := d.Test.Beyond(row); got != want {
			t.Errorf("row %d lies %g beyond, not %g", row, got, want)
		}
	}
}
