package presets_test

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/synaptick/synaptick/sim"
	"github.com/synaptick/synaptick/sim/session"
)

func writeFile(t *testing.T, path string, content []byte) {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, content, 0o600); err != nil {
		t.Fatal(err)
	}
}

// chirp returns a WAV file of a tone that glides from one pitch to another, in noise.
func chirp(rate int, seconds, from, to, loudness float64, random *rand.Rand) []byte {
	samples := make([]int16, int(seconds*float64(rate)))
	phase := 0.0
	for i := range samples {
		phase += 2 * math.Pi * (from + (to-from)*float64(i)/float64(len(samples))) / float64(rate)
		samples[i] = int16(loudness * (math.Sin(phase) + 0.1*random.NormFloat64()) * 10000)
	}
	order := binary.LittleEndian
	format := []uint32{16, 1<<16 | 1, uint32(rate), uint32(2 * rate), 16<<16 | 2} // one channel of 16-bit integers
	file, _ := binary.Append([]byte("RIFF\xff\xff\xff\xffWAVEfmt "), order, format)
	file, _ = binary.Append(order.AppendUint32(append(file, "data"...), uint32(2*len(samples))), order, samples)
	return file
}

// stripes returns a PNG of dark lines on white, which run across or down.
func stripes(side int, across bool, random *rand.Rand) []byte {
	img := image.NewGray(image.Rect(0, 0, side, side))
	for y := range side {
		for x := range side {
			along := x
			if across {
				along = y
			}
			level := 255 - random.IntN(30)
			if along*8/side%4 == 0 {
				level -= 200
			}
			img.SetGray(x, y, color.Gray{Y: uint8(level)})
		}
	}
	var file bytes.Buffer
	_ = png.Encode(&file, img) // a buffer cannot fail
	return file.Bytes()
}

// inFolder runs commands on the files of the current folder, and returns the workspace.
func inFolder(t *testing.T, commands string) *session.Workspace {
	t.Helper()
	w := onDisk()
	carryOut(t, w, commands)
	return w
}

func TestClipsAreToldApartByTheirCourseLengthAndLoudness(t *testing.T) {
	t.Chdir(t.TempDir())
	random := rand.New(rand.NewPCG(1, 1))
	for k, part := range []string{"train", "test", "later"} {
		rate := []int{8000, 22050, 8000}[k]
		for i := range 12 {
			pitch := 600 + 200*random.Float64()
			clip := func(class string, seconds, glide, loudness float64) {
				writeFile(t, fmt.Sprintf("%s/%s/%d.wav", part, class, i), chirp(rate, seconds, pitch, pitch*glide, loudness, random))
			}
			clip("up", 0.2, 3, 1)
			clip("down", 0.2, 0.3, 1)
			clip("up, long", 0.6, 3, 1)
			clip("up & soft", 0.2, 3, 0.05)
		}
	}
	writeFile(t, "train/README.txt", []byte("notes"))
	writeFile(t, "train/up/Thumbs.db", []byte("thumbnails"))
	w := inFolder(t, `load classify --data train --test test --set epochs=12; goto 1e9; expect test_accuracy > 0.9
		expect predictions[0,0] == "down/0.wav"; import data later; step 500; save run.synaptick; export results out`)
	want := sim.Checksum(w.Session().Model())
	for _, folder := range []string{"train", "test", "later"} {
		if err := os.RemoveAll(folder); err != nil {
			t.Fatal(err)
		}
	}
	fromPreset := fmt.Sprint("load out/preset.toml; goto ", w.Session().Now().At)
	for _, again := range []string{"open run.synaptick; back 600; step 600", fromPreset} {
		if w := inFolder(t, again); sim.Checksum(w.Session().Model()) != want {
			t.Errorf("%s ends in other bits", again)
		}
	}
	notes := strings.Join(inFolder(t, "open run.synaptick").Session().Model().Describe().Notes, "\n")
	if !strings.Contains(notes, "test rows from test") || !strings.Contains(notes, "later: learning goes on") {
		t.Errorf("the saved run has lost the names of its folders:\n%s", notes)
	}
}

func TestFoldersOfPicturesOfAnySize(t *testing.T) {
	t.Chdir(t.TempDir())
	random := rand.New(rand.NewPCG(1, 1))
	for i := range 10 {
		writeFile(t, fmt.Sprintf("pictures/across/%d.png", i), stripes(16+16*(i%3), true, random))
		writeFile(t, fmt.Sprintf("pictures/down/more/%d.PNG", i), stripes(16+16*(i%3), false, random))
	}
	inFolder(t, "load classify --data pictures --set image_width=8; goto 1e9; expect test_accuracy == 1")
	inFolder(t, `load textures --data pictures --set tile=16 --set ms=60; goto 1e9; expect picture_accuracy == 1
		expect verdicts[3,1] == "down" && verdicts[3,2] == "down"`)
}

func TestATablesWindowsShowWhatItsRowsCannot(t *testing.T) {
	t.Chdir(t.TempDir())
	random := rand.New(rand.NewPCG(1, 1))
	var table strings.Builder
	table.WriteString("n,x,site,gait\n")
	for row := range 4000 {
		gait := row / 200 % 2
		fmt.Fprintf(&table, "%d,%.3f,%c,%d\n", row, math.Sin(float64(row*(1+gait))/2)+0.2*random.NormFloat64(), 'a'+row/2000, gait)
	}
	writeFile(t, "gait.csv", []byte(table.String()))
	w := inFolder(t, `load classify --data gait.csv --set window=32 --set epochs=8; goto 1e9; expect test_accuracy == 1
		expect predictions[0,0] == "3202" && predictions[0,1] == "3233"; save run.synaptick`)
	reopened := inFolder(t, "open run.synaptick; back 100; step 100")
	if sim.Checksum(reopened.Session().Model()) != sim.Checksum(w.Session().Model()) {
		t.Error("the saved run ends in other bits")
	}
	inFolder(t, "load classify --data gait.csv --ignore n --set epochs=1; goto 1e9; expect test_accuracy < 0.7")
}

func TestTheWearingBearingIsFlagged(t *testing.T) {
	inFolder(t, "load vibration --set epochs=8; goto 1e9; expect test_auc > 0.85; expect min(test_score[100:]) > 2 * test_threshold")
}

func TestOtherPeoplesSounds(t *testing.T) {
	t.Parallel()
	const folder = "../../shared/data/outside/sound/"
	if _, err := os.Stat(folder); err != nil {
		t.Skip("the recordings of other people are not here")
	}
	for name, least := range map[string]float64{"spoken-digits": 0.95, "bearings": 0.97} {
		total := 0.0
		for seed := 1; seed <= 3; seed++ {
			w := inFolder(t, fmt.Sprintf("load classify --data %s/train --test %[1]s/test --seed %d; goto 1e9", folder+name, seed))
			total += w.Session().Model().Metrics()[0].Value
		}
		if total/3 < least {
			t.Errorf("%s: the mean accuracy is %.3f", name, total/3)
		}
	}
}

func TestAFolderStreamsItsClassesMixedAndWithoutCopies(t *testing.T) {
	t.Chdir(t.TempDir())
	for i := range 20 {
		for class, pitch := range map[string]float64{"high": 2000, "low": 500} {
			sound := chirp(8000, 0.05, pitch, pitch+float64(i), 1, rand.New(rand.NewPCG(1, uint64(i))))
			writeFile(t, fmt.Sprintf("tones/%s/%d.wav", class, i), sound)
			writeFile(t, fmt.Sprintf("tones/%s/%d copy.wav", class, i), sound)
		}
	}
	w := inFolder(t, "load classify --data tones --set stream=true --set hidden=4")
	for _, start := range []string{"step 0", "goto 1e9; import data tones"} {
		carryOut(t, w, start)
		seen := map[bool]bool{}
		for range 10 {
			carryOut(t, w, "step 1 sample")
			seen[w.Session().Expect("class == 0") == nil] = true
		}
		if len(seen) != 2 {
			t.Errorf("after %q, ten rows in a row have one class", start)
		}
	}
	if notes := strings.Join(w.Session().Model().Describe().Notes, "\n"); !strings.Contains(notes, "goes on with 40 rows") {
		t.Errorf("the copies among the further files are learned:\n%s", notes)
	}
}

func TestANetworkAdaptsToALowerSampleRate(t *testing.T) {
	t.Chdir(t.TempDir())
	for folder, rate := range map[string]int{"studio": 16000, "phone": 8000, "check": 8000} {
		for i := range 6 {
			random := rand.New(rand.NewPCG(uint64(folder[0]), uint64(i)))
			writeFile(t, fmt.Sprintf("%s/up/%d.wav", folder, i), chirp(rate, 0.1, 500, 3000, 1, random))
			writeFile(t, fmt.Sprintf("%s/down/%d.wav", folder, i), chirp(rate, 0.1, 3000, 500, 1, random))
		}
	}
	w := inFolder(t, `load classify --data studio --set hidden=16; goto 1e9; import test check; import data phone
		goto 1e9; expect test_accuracy == 1`)
	if notes := strings.Join(w.Session().Model().Describe().Notes, "\n"); !strings.Contains(notes, "check: the sample rate of 12 files") {
		t.Errorf("the lower rate is not noted:\n%s", notes)
	}
}

func TestALowerSampleRateIsNoAnomaly(t *testing.T) {
	t.Chdir(t.TempDir())
	random := rand.New(rand.NewPCG(1, 1))
	writeFile(t, "train/good/1.wav", chirp(16000, 4, 500, 500, 1, random))
	writeFile(t, "test/good/1.wav", chirp(14000, 1, 500, 500, 1, random))
	writeFile(t, "test/worn/1.wav", chirp(14000, 1, 2000, 2000, 1, random))
	inFolder(t, "load anomaly --data train --set epochs=4; goto 1e9; save run.synaptick")
	inFolder(t, `open run.synaptick; import test test
		expect min(test_score[:7]) < test_threshold && min(test_score[7:]) > test_threshold`)
}

func TestNothingThatComesWithAFolderIsDroppedInSilence(t *testing.T) {
	t.Chdir(t.TempDir())
	random := rand.New(rand.NewPCG(1, 1))
	for i := range 10 {
		writeFile(t, fmt.Sprintf("sounds/%d/%d.wav", i%2, i), chirp(8000, 0.1, 500, 600, 1, random))
		writeFile(t, fmt.Sprintf("pictures/%d/%d.png", i%2, i), stripes(32, i%2 == 0, random))
	}
	writeFile(t, "sounds/2/a.xyz", []byte("unknown"))
	writeFile(t, "pictures/2/a.xyz", []byte("unknown"))
	for _, commands := range []string{
		"load textures --data pictures", "load classify --data sounds; save run.synaptick; export results out",
		"open run.synaptick", "load out/preset.toml",
	} {
		if result := carryOut(t, onDisk(), commands); !hasNote(result, "2/a.xyz") {
			t.Errorf("%s: the notes are %q", commands, result.Notes)
		}
	}
	for name, settings := range map[string]string{
		"sounds": "label=x ignore=x keep=x header=yes decimal=, image_width=8", "pictures": "label=none window=16",
	} {
		for _, setting := range sim.ParseSettings(settings) {
			err := onDisk().Load(sim.Request{Name: "anomaly", Data: name, Settings: []sim.Setting{setting}})
			if !strings.Contains(fmt.Sprint(err), setting.Name+" does not apply to "+name) {
				t.Errorf("%s with %v gives %v", name, setting, err)
			}
		}
	}
	if err := onDisk().Load(sim.Request{Name: "run.synaptick", Data: "sounds", Settings: sim.ParseSettings("header=yes")}); err == nil {
		t.Error("further sounds take a header")
	}
}
