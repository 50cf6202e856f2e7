package cli

import (
	"encoding/json"
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/synaptick/synaptick/internal/cli/hw/size"
)

func sizeJSON(t *testing.T, args ...string) (report size.Report) {
	t.Helper()
	if err := json.Unmarshal([]byte(succeed(t, append([]string{"hw", "size", "--json"}, args...)...)), &report); err != nil {
		t.Fatal(err)
	}
	return report
}

// The worked example's registers are known by hand, for every tick.
func TestSizeMeasuresTheRanges(t *testing.T) {
	report := sizeJSON(t, "worked-example")
	want := map[string][3]float64{"l1.W": {-170, 118, 9}, "l1.U": {-369, 167, 10}, "l1.H": {0, 733, 11}, "l2.theta": {92, 128, 9}}
	for _, r := range report.Registers {
		if got := [3]float64{256 * r.Low, 256 * r.High, float64(r.UsedBits)}; want[r.Register] == got {
			delete(want, r.Register)
		}
	}
	if len(want) > 0 || report.Settings["frac"] != 8 {
		t.Errorf("want %v and the frac of the raw weights, in %+v", want, report)
	}
}

func TestSizeGivesSettingsThatScoreAsItSays(t *testing.T) {
	for _, given := range []string{
		"xor", "iris --set hidden=6 --set lines=2 --set epochs=3 --set overflow=wrap --set accumulator=per-add --set l1.wbits=30",
	} {
		report := sizeJSON(t, strings.Fields(given)...)
		var sum float64
		for seed := range report.Seeds {
			line := fmt.Sprintf("run --json %s %s --seed %d", given, report.Set, seed+1)
			var result struct{ Metrics map[string]float64 }
			if err := json.Unmarshal([]byte(succeed(t, strings.Fields(line)...)), &result); err != nil {
				t.Fatal(err)
			}
			sum += result.Metrics[report.Metric]
		}
		mean := sum / float64(report.Seeds)
		if math.Abs(mean-report.Score) > 1e-9 || mean < report.Given.Score-report.Noise-1e-9 || report.Noise > 0.02+1e-9 {
			t.Errorf("%s: the settings score %v, in %+v", given, mean, report)
		}
		if report.WeightBits > 12 || report.WeightBits != report.Settings["wbits"] || report.RAMBits > report.Given.RAMBits/2 {
			t.Errorf("%s: %+v", given, report.Design)
		}
	}
}

func TestSizeOnOwnDataNeverSeesTheTestRows(t *testing.T) {
	t.Chdir(t.TempDir())
	writeRows(t, "train.csv", "above")
	args := strings.Fields("classify --data train.csv --test test.csv --set epochs=1 --set hidden=4 --set lines=2 --set ticks=8")
	var reports []size.Report
	for _, rows := range []string{"x,y,side\n1,90,above\n90,1,below\n", "x,y,side\n1,90,below\n90,1,above\n"} {
		writeFile(t, "test.csv", rows)
		reports = append(reports, sizeJSON(t, args...))
	}
	if a, b := reports[0], reports[1]; !a.HeldOut || a.Set != b.Set || a.Given.Score != b.Given.Score {
		t.Errorf("%+v\n%+v", a, b)
	}
	if sizeJSON(t, append(args, "--set", "validate=false")...).HeldOut {
		t.Error("validate=false was overruled")
	}
}

func TestWidthsAreRefusedWithTheRemedy(t *testing.T) {
	t.Chdir(t.TempDir())
	succeed(t, "run", "xor", "--set", "frac=16", "-e", "export weights frac16; step; set eta 3; save edited.synaptick")
	succeed(t, "run", "xor", "--set", "l2.wbits=24", "-e", "export weights narrow")
	writeFile(t, "l1_w.hex", readFile(t, "narrow/l1_w_transposed.hex"))
	_, bare, _ := strings.Cut(readFile(t, "frac16/l1_theta.hex"), "\n")
	writeFile(t, "l1_theta.hex", bare)
	writeFile(t, "l2_w.hex", strings.NewReplacer("'", "’", " ", "\u00a0").Replace(readFile(t, "frac16/l2_w.hex")))
	writeFile(t, "l2_theta.hex", "0f3\n")
	for _, c := range []struct{ line, commands, want string }{
		{"run xor", "import weights l2_theta.hex", "its words have 3 digits, and those of l2.theta have 32 bits"},
		{"hw size leabra/easy", "", "only SAMACT"},
		{"hw size edited.synaptick", "", `"set eta 3"`},
		{"run xor --set wbits=11", "", "wbits = 11 does not fit frac = 20: set wbits from 17 to 32, or change frac"},
		{"run xor --set l2.hbits=21", "", "set l2.hbits from 22 to 32"},
		{"run xor --set thetabits=20", "", "or raise thetabits"},
		{"run worked-example --set l2.wbits=8", "", "does not fit l2.wbits = 8"},
		{"run xor --set l1.ubits=22", "set l1.U[0] 2", "Q1.20 runs from -2"},
		{"run xor", "import weights frac16", "--set frac=16"},
		{"run xor", "import weights l2_w.hex", "--set frac=16"},
		{"run xor", "import weights narrow/l2_w_rows.hex", "--set l2.wbits=24"},
		{"run xor", "import weights l1_w.hex", "at address i*16 + j"},
		{"run xor --set hidden=8", "import weights narrow", "check the layer's size"},
		{"run xor --set frac=16", "import weights frac16", ""},
		{"run xor", "import weights l1_theta.hex", ""},
	} {
		args := strings.Fields(c.line)
		if c.commands != "" {
			args = append(args, "-e", c.commands)
		}
		status, _, errOut := synaptick(args...)
		if (status == 0) != (c.want == "") || !strings.Contains(errOut, c.want) {
			t.Errorf("%s %s: status %d: %s", c.line, c.commands, status, errOut)
		}
	}
}
