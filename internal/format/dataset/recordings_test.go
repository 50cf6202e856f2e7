package dataset

import (
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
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
		class, _, _ := strings.Cut(folder, "/")
		return File{Name: "data/" + folder + "/" + name, Within: folder + "/" + name, Class: class, Data: wav}
	}
	for want, files := range map[string][]File{
		`data has only the class "a", and classify needs`: {in("a", "1.wav"), in("a", "2.wav")},
		"data has the subfolder test, which is no class":  {in("test/a", "1.wav"), in("train/b", "1.wav")},
		"data/b/1.mp3 is not a WAV file":                  {in("a", "1.wav"), {Name: "data/b/1.mp3", Class: "b", Data: []byte("ID3")}},
		"data/a/1.png is not a PNG":                       {in("a", "1.png"), in("b", "1.png")},
	} {
		if _, err := FromFolder(files, false, Options{Window: AutoWindow}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q is not in %v", want, err)
		}
	}
}

func TestWholeFilesAreSplitByClassWithoutCopies(t *testing.T) {
	files := func(words string) (all []File) { // "a1" is a file of the class a, with the bytes "1"
		for word := range strings.FieldsSeq(words) {
			all = append(all, File{Class: word[:1], Data: []byte(word[1:])})
		}
		return all
	}
	tested := map[string]bool{}
	for seed := range uint64(8) {
		split := SplitWhole(files("a1 a1 a2 b0 b1 b2 b3 b4 b5 b6 b7 b8 b9"), seed)
		used := slices.Sorted(slices.Values(slices.Concat(split.Train, split.Test)))
		if len(split.Test) != 3 || split.Test[0] > 2 || split.Test[1] < 3 || len(slices.Compact(used)) != 12 || slices.Contains(used, 1) {
			t.Errorf("%+v: want one of a and two of b tested, and the copy left out", split)
		}
		tested[fmt.Sprint(split.Test)] = true
	}
	if len(tested) == 1 {
		t.Error("the seed changes nothing")
	}
	if split := SplitWhole(files("a1 a2 b1 b1"), 1); split.Test != nil || !slices.Equal(split.Train, []int{0, 1, 2}) {
		t.Errorf("%+v: a class with one file and its copy can spare none", split)
	}
}

func TestAStrayFileDoesNotChooseTheMedium(t *testing.T) {
	for want, names := range map[string]string{"a/1.png": "a/1.png a/2.wav b/1.png", "a/2.wav": "a/1.png a/2.wav b/1.png b/2.wav"} {
		files := []File{{Name: "notes.txt", Within: "notes.txt"}}
		for name := range strings.FieldsSeq(names) {
			files = append(files, File{Name: "data/" + name, Within: name, Class: name[:1]})
		}
		if f, err := openFolder(files, 1); err != nil || f.name != "data" || len(f.files) != 2 || f.files[0].Within != want {
			t.Errorf("%s gives %+v, %v", names, f, err)
		}
	}
}

func TestDevicesThatTakeTurnsAreCutApart(t *testing.T) {
	const rows = 256 // of each of two devices
	log := func(header, prefix string, place func(i int) (device, tick int)) string {
		for i := range 2 * rows {
			device, tick := place(i)
			header += fmt.Sprintf("\n%d,%s%d,%d,%c", tick, prefix, device, tick*tick%7+100*device, 'a'+tick/64%2)
		}
		return header
	}
	inTurns := func(i int) (int, int) { return i % 2, i / 2 }
	inBlocks := func(i int) (int, int) { return i / rows, i % rows }
	features := func(table string, devices ...string) (all []int32) {
		t.Helper()
		d, err := load(table, table, Options{Window: 16, Devices: devices})
		if err != nil {
			t.Fatal(err)
		}
		plan := d.Plan()
		if d, err = load(table, table, Options{Window: 16, Plan: &plan}); err != nil {
			t.Fatal(err)
		}
		for _, set := range []*Set{d.Train, d.Test} {
			for row := range set.Len() {
				values := make([]int32, d.Width*d.Height)
				set.Features(row, values)
				all = append(all, values...)
			}
		}
		return all
	}
	want := features(log("time,wrist,x,label", "d", inBlocks), oneDevice)
	for header, prefix := range map[string]string{"time,device,x,label": "", "time,Sensor,x,label": "s", "t,Sensor ID,x,label": ""} {
		if !slices.Equal(features(log(header, prefix, inTurns)), want) {
			t.Errorf("%s gives other windows than one device after the other", header)
		}
	}
	unnamed := log("time,wrist,x,label", "w", inTurns)
	if _, err := load(unnamed, "", Options{Window: 16}); !strings.Contains(fmt.Sprint(err), "--set device=COLUMN") {
		t.Errorf("repeated timestamps give %v", err)
	}
	if !slices.Equal(features(unnamed, "wrist"), want) || slices.Equal(features(unnamed, oneDevice), want) {
		t.Error("the devices that the user names are not heeded")
	}
}

func TestWordsThatTakeTurnsAreAskedAbout(t *testing.T) {
	log := func(word func(row int) int) string {
		table := "pump,x,label"
		for row := range 600 {
			table += fmt.Sprintf("\np%d,%d,%c", word(row), row*row%7, 'a'+row/100%2)
		}
		return table
	}
	random := rand.New(rand.NewPCG(1, 2))
	for name, c := range map[string]struct {
		word  func(row int) int
		asked bool
	}{
		"two in turn":        {func(row int) int { return row % 2 }, true},
		"five with dropouts": {func(row int) int { return (row + row/50) % 5 }, true},
		"in blocks":          {func(row int) int { return row / 300 }, false},
		"at random":          {func(int) int { return random.IntN(3) }, false},
	} {
		table := log(c.word)
		_, err := load(table, "", Options{Window: 16})
		if (err != nil) != c.asked || c.asked && !strings.Contains(err.Error(), `of "pump" take turns`) {
			t.Errorf("%s: %v", name, err)
		}
		for _, device := range []string{"pump", oneDevice} {
			if _, err := load(table, "", Options{Window: 16, Devices: []string{device}}); err != nil {
				t.Errorf("%s, with device=%s: %v", name, device, err)
			}
		}
	}
}
