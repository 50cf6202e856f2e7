package presets_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/synaptick/synaptick/internal/cli/export"
)

// writeRows makes a table in the current folder.
func writeRows(t *testing.T, name, header string, rows int, row func(i int) string) {
	lines := []string{header}
	for i := range rows {
		lines = append(lines, row(i))
	}
	writeFile(t, name, []byte(strings.Join(lines, "\n")))
}

func hasNote(result export.Result, part string) bool {
	return strings.Contains(strings.Join(result.Notes, "\n"), part)
}

func TestWildTrainingRowsDoNotRaiseTheThreshold(t *testing.T) {
	t.Chdir(t.TempDir())
	random := rand.New(rand.NewPCG(1, 1))
	writeRows(t, "train.csv", "temp,rpm", 200, func(i int) string {
		if i%60 == 0 {
			return "-9999,1400"
		}
		return fmt.Sprintf("%.2f,%.0f", 20+random.NormFloat64(), 1400+50*random.NormFloat64())
	})
	writeFile(t, "new.csv", []byte("temp,rpm\n20.1,1410\n30,1400\n20,900\n"))
	inFolder(t, `load anomaly --data train.csv --test new.csv --set epochs=4; goto 1e9
		expect predictions[0,2] == "0" && predictions[1,2] == "1" && predictions[2,2] == "1"`)
}

func TestAGlitchDoesNotEraseATimeSeries(t *testing.T) {
	t.Chdir(t.TempDir())
	writeRows(t, "gait.csv", "x,gait", 4000, func(i int) string {
		gait := i / 200 % 2
		if i == 100 {
			return "-999999,0"
		}
		return fmt.Sprintf("%.3f,%d", math.Sin(float64(i*(1+gait))/2), gait)
	})
	result := carryOut(t, onDisk(), "load classify --data gait.csv --set window=32 --set epochs=8; continue")
	if score := *result.Metrics["test_accuracy"]; score < 1 || !hasNote(result, "x has a wild value, such as -999999, in 2 training windows") {
		t.Errorf("%v, with the notes %q", score, result.Notes)
	}
}

func TestASpellingDoesNotCutARecording(t *testing.T) {
	t.Chdir(t.TempDir())
	var checksums []string
	for _, odd := range []string{"walk", "WALK", "Walk."} {
		writeRows(t, "gait.csv", "x,gait", 800, func(i int) string {
			gait := []string{"walk", "run"}[i/200%2]
			if i == 50 {
				gait = odd
			}
			return fmt.Sprintf("%d,%s", i*i%7, gait)
		})
		result := carryOut(t, onDisk(), "load classify --data gait.csv --set window=32 --set epochs=1; continue")
		checksums = append(checksums, result.Checksum)
		if result.Checksum != checksums[0] || !hasNote(result, "label: gait\ncolumns: x") {
			t.Errorf("%s gives %v, with the notes %q", odd, checksums, result.Notes)
		}
	}
}

func TestWhichSoundsAreNormal(t *testing.T) {
	t.Chdir(t.TempDir())
	random := rand.New(rand.NewPCG(1, 1))
	for i := range 6 {
		writeFile(t, fmt.Sprintf("pump/normal/%d.wav", i), chirp(8000, 0.1, 600, 600, 1, random))
		writeFile(t, fmt.Sprintf("pump/abnormal/%d.wav", i), chirp(8000, 0.1, 600, 2000, 1, random))
	}
	for data, want := range map[string]string{"pump": "normal: normal;", "pump/normal --test pump": "subfolders are not scored"} {
		if result := carryOut(t, onDisk(), "load anomaly --data "+data); !hasNote(result, want) {
			t.Errorf("%s: %q is not in %q", data, want, result.Notes)
		}
	}
}

func TestTestRowsThatAreLearnedAreReported(t *testing.T) {
	driftFiles(t)
	carryOut(t, onDisk(), "load classify --data first.csv --set epochs=1; continue; save first.synaptick")
	for commands, want := range map[string]bool{
		"classify --data first.csv --test first.csv":        true,
		"classify --data first.csv --test check.csv":        false,
		"first.synaptick --test first.csv":                  true,
		"first.synaptick --data first.csv --test check.csv": true, // the earlier test rows are learned
		"first.synaptick --data check.csv --test check.csv": true,
		"first.synaptick --data later.csv --test check.csv": false,
		"first.synaptick --data later.csv":                  false,
	} {
		if result := carryOut(t, onDisk(), "load "+commands); hasNote(result, "may flatter their score") != want {
			t.Errorf("%s: the notes are %q", commands, result.Notes)
		}
	}
}

func TestLogsOfSeveralDevicesAreNotShuffledTogether(t *testing.T) {
	t.Chdir(t.TempDir())
	writeRows(t, "logs.csv", "stamp,millis,x,gait", 2000, func(i int) string {
		gait := i / 200 % 2
		return fmt.Sprintf("2024-01-01 10:%02d:%02d,%d,%.3f,%d", i%200/60, i%200%60, 10*i+i%2, math.Sin(float64(i*(1+gait))/2), gait)
	})
	result := carryOut(t, onDisk(), "load classify --data logs.csv --set window=32 --set epochs=8; continue")
	if *result.Metrics["test_accuracy"] < 1 || !hasNote(result, "read as 10 recordings") || !hasNote(result, "columns: x\n") {
		t.Errorf("%v, with the notes %q", *result.Metrics["test_accuracy"], result.Notes)
	}
	if kept := carryOut(t, onDisk(), "load classify --data logs.csv --set window=32 --keep millis"); !hasNote(kept, "columns: millis, x") {
		t.Errorf("--keep gives %q", kept.Notes)
	}
}

func TestACopyOfAFileIsNotTestedBesideIt(t *testing.T) {
	t.Chdir(t.TempDir())
	random := rand.New(rand.NewPCG(1, 1))
	for i := range 10 {
		clip := chirp(8000, 0.1, 600, 600, 1, random)
		writeFile(t, fmt.Sprintf("clips/%d/%d.wav", i%2, i), clip)
		writeFile(t, fmt.Sprintf("clips/%d/%d copy.wav", i%2, i), clip)
	}
	result := carryOut(t, onDisk(), "load classify --data clips")
	if !hasNote(result, "8 training and 2 test rows") || !hasNote(result, "passed over 10 files with the same bytes") {
		t.Errorf("the notes are %q", result.Notes)
	}
}
