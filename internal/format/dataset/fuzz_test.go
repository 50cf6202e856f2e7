package dataset

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/synaptick/synaptick/internal/text"
)

// checkUsable asserts what a model relies on in any data set that loads.
func checkUsable(t *testing.T, d *Dataset, err error) {
	if err != nil {
		if message := strings.ReplaceAll(err.Error(), "\n", " "); message != text.Plain(message) { // each fault has a line
			t.Fatalf("%q is not safe to print", err)
		}
		return
	}
	if report := strings.Join(d.Report(), " "); report != text.Plain(report) {
		t.Fatalf("%q is not safe to print", report)
	}
	if d.Train.Len() == 0 || d.Test.Len() == 0 || len(d.Features) == 0 {
		t.Fatalf("something is empty: %q", d.Report())
	}
	values := make([]int32, len(d.Features)+len(d.Targets))
	for _, set := range []*Set{d.Train, d.Test} {
		for row := range set.Len() {
			set.Features(row, values)
			set.Targets(row, values[len(d.Features):])
			if slices.Min(values) < 0 || slices.Max(values) > One {
				t.Fatalf("line %d has the values %v", set.Line(row), values)
			}
			if class := set.Class(row); class >= len(d.Classes) || class == NoClass && set == d.Train && d.Classes != nil {
				t.Fatalf("line %d has the class %d", set.Line(row), class)
			}
		}
	}
}

func options(choice uint8) Options {
	return Options{Task: []Task{Classify, Regress, Anomaly}[choice%3], Split: Split(Splits[int(choice/3)%len(Splits)])}
}

func FuzzFromTable(f *testing.F) {
	for choice := range uint8(15) {
		f.Add(five, "", choice)
		f.Add("00,\n,0,A\n,,B\n0,", "A,A,0", choice)
		f.Add(five, "y,x\n1,8\n", choice)
		f.Add("time,c,x,y\n5,u,1e308,1\n4,v,-1e308,0\n3,u,0,1\n2,v,5,0\n1,u,6,1\n", "", choice)
	}
	f.Fuzz(func(t *testing.T, train, test string, choice uint8) {
		d, err := load(train, test, options(choice))
		checkUsable(t, d, err)
	})
}

func FuzzFromSeries(f *testing.F) {
	var rows strings.Builder
	for row := range 80 {
		fmt.Fprintf(&rows, "%d,%d,%c\n", row%50, row*row%7, 'a'+row/20%2)
	}
	for choice := range uint8(15) {
		f.Add("time,x,y\n"+rows.String(), "", choice)
		f.Add(rows.String(), rows.String(), choice)
	}
	f.Fuzz(func(t *testing.T, train, test string, choice uint8) {
		o := options(choice)
		o.Window = leastWindow
		d, err := load(train, test, o)
		checkUsable(t, d, err)
	})
}

// FuzzFromFolder changes one training file and the test file, which is the same.
func FuzzFromFolder(f *testing.F) {
	var files []File
	paths, _ := filepath.Glob("../sound/testdata/*.wav")
	for i, path := range paths {
		data, err := os.ReadFile(path)
		if err != nil {
			f.Fatal(err)
		}
		files = append(files, File{Name: path, Class: fmt.Sprint(i % 2), Data: data})
		f.Add(data, uint8(2*i), i%3 == 0)
	}
	f.Fuzz(func(t *testing.T, data []byte, choice uint8, windows bool) {
		o := options(choice)
		if windows {
			o.Window = 32
		}
		changed := []File{{Name: "new.wav", Class: "0", Data: data}}
		d, err := FromFolder(slices.Concat(changed, files), false, o)
		checkUsable(t, d, err)
		if d, err = FromFolder(files, true, o); err == nil {
			d, err = d.WithTestFolder(changed, false)
			checkUsable(t, d, err)
		}
	})
}

func FuzzFromIDX(f *testing.F) {
	f.Add(threeImages, threeLabels, uint8(0), true)
	f.Add(zipped(threeImages), zipped(threeLabels), uint8(2), true)
	f.Add(idx([]byte{1, 2, 3, 4, 5, 6}, 6, 1, 1), idx([]byte{0, 1, 0, 1, 0, 1}, 6), uint8(0), false)
	withTest := idxFolder(nil, nil)[2:]
	f.Fuzz(func(t *testing.T, images, labels []byte, choice uint8, testFiles bool) {
		files := slices.Clone(withTest)
		files[0].Data, files[1].Data = images, labels
		if !testFiles {
			files = files[:2]
		}
		d, err := FromIDX(files, options(choice))
		checkUsable(t, d, err)
	})
}
