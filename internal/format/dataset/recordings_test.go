package dataset

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestNoRowOfATableLiesOnBothSidesOfASplit(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var table strings.Builder
		table.WriteString("x,label\n")
		stretches := rapid.SliceOfN(rapid.IntRange(60, 200), 2, 9).Draw(t, "stretches")
		for stretch, rows := range stretches {
			for row := range rows {
				fmt.Fprintf(&table, "%d,%c\n", row*row%7, 'a'+stretch%2)
			}
		}
		d, err := load(table.String(), "", Options{
			Task:  rapid.SampledFrom([]Task{Classify, Anomaly}).Draw(t, "task"),
			Split: rapid.SampledFrom([]Split{Auto, Stratified, Ordered, EveryFifth}).Draw(t, "split"),
			Seed:  rapid.Uint64().Draw(t, "seed"), Validate: rapid.Bool().Draw(t, "validate"),
			Window: rapid.IntRange(8, 11).Draw(t, "window"),
		})
		if err != nil {
			t.Fatal(err)
		}
		pieces := d.Train.from.pieces
		for _, trained := range d.Train.rows {
			for _, tested := range d.Test.rows {
				a, b := pieces[trained], pieces[tested]
				if a.from <= b.to && b.from <= a.to {
					t.Fatalf("%v trains and %v tests", a, b)
				}
				if a.recording == b.recording && d.Task == Classify && len(stretches) > 7 {
					t.Fatalf("the recording of %v is on both sides", a)
				}
			}
		}
	})
}

func TestFoldersThatCannotBeUsed(t *testing.T) {
	wav, err := os.ReadFile("../sound/testdata/16-bit.wav")
	if err != nil {
		t.Fatal(err)
	}
	in := func(folder, name string) File {
		return File{Name: "data/" + folder + "/" + name, Folder: folder, Data: wav}
	}
	for want, files := range map[string][]File{
		`data has only the class "a", and classify needs`: {in("a", "1.wav"), in("a", "2.wav")},
		"data has the subfolder test, which is no class":  {in("test/a", "1.wav"), in("train/b", "1.wav")},
		"data/b/1.mp3 is not a WAV file":                  {in("a", "1.wav"), {Name: "data/b/1.mp3", Folder: "b", Data: []byte("ID3")}},
		"data/a/1.png is not a PNG":                       {in("a", "1.png"), in("b", "1.png")},
	} {
		if _, err := FromFolder(files, false, Options{Window: AutoWindow}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q is not in %v", want, err)
		}
	}
}
