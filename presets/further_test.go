package presets_test

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/synaptick/synaptick/internal/cli/export"
	"github.com/synaptick/synaptick/sim"
	"github.com/synaptick/synaptick/sim/session"
)

// driftFiles cuts the drift preset's table into files from before and after the drift, in the test's own folder.
func driftFiles(t *testing.T) {
	content, err := os.ReadFile("data/drift.csv")
	check(t, err)
	lines := strings.SplitAfter(string(content), "\n")
	t.Chdir(t.TempDir())
	for name, rows := range map[string][]string{"first.csv": lines[1:201], "later.csv": lines[1101:1161], "check.csv": lines[2001:2201]} {
		check(t, os.WriteFile(name, []byte(lines[0]+strings.Join(rows, "")), 0o666))
	}
}

func onDisk() *session.Workspace {
	w := workspace()
	w.Exporter = export.Exporter{}
	return w
}

func TestLearningGoesOnAndShowsWhatItForgets(t *testing.T) {
	driftFiles(t)
	first := carryOut(t, onDisk(), "load samact/classify --data first.csv; continue; save first.synaptick")
	before := carryOut(t, onDisk(), "load first.synaptick --test check.csv")
	w := onDisk()
	after := carryOut(t, w, "load first.synaptick --data later.csv --test check.csv; continue")
	score := func(r export.Result) float64 { return *r.Metrics["test_accuracy"] }
	if old := *after.Metrics["old_accuracy"]; score(before) > 0.5 || score(after) < 0.9 || old >= score(first) {
		t.Errorf("from %v to %v, and on the old rows %v", score(before), score(after), old)
	}
	effect, err := w.Session().Effect(session.LastTweak)
	check(t, err)
	if !effect.IsComparable() || effect.Without.Value != score(before) {
		t.Errorf("%q does not judge both networks on check.csv, where the first scores %v", effect, score(before))
	}
	if want := first.Ticks + 60*40*32; after.Ticks != want {
		t.Errorf("%d ticks, not the %d of 40 epochs on all the new rows", after.Ticks, want)
	}
	if undone := carryOut(t, w, "undo"); undone.Checksum != first.Checksum || undone.Metrics["old_accuracy"] != nil {
		t.Error("undo did not bring the first run back")
	}
	if undone := carryOut(t, w, "continue"); score(undone) != score(first) {
		t.Errorf("after undo the score is %v, and not the %v of the first test rows", score(undone), score(first))
	}
}

func TestFurtherDataIsAnEditLikeAnyOther(t *testing.T) {
	driftFiles(t)
	for i, options := range []string{
		"classify", "classify --set balance=true", "classify --set stream=true", "regress --label s1", "anomaly",
	} {
		w := onDisk()
		carryOut(t, w, "load samact/"+options+" --data first.csv --set hidden=8; goto 1000+3; import data later.csv --header yes")
		for _, stop := range []string{"goto 1010", "goto 1500; import data check.csv; goto 2000"} {
			carryOut(t, w, stop)
			var saved bytes.Buffer
			check(t, w.Session().Save(&saved))
			reopened := onDisk()
			check(t, reopened.Reopen(sim.File{Name: "run", Bytes: saved.Bytes()}))
			for _, commands := range []string{"step 400", "goto 990", "goto 1100"} {
				carryOut(t, w, commands)
				carryOut(t, reopened, commands)
				if !bytes.Equal(sim.EncodeState(w.Session().Model()), sim.EncodeState(reopened.Session().Model())) {
					t.Errorf("%s: saved after %q, the run differs after %q", options, stop, commands)
				}
			}
		}
		folder := fmt.Sprint("results", i)
		want := carryOut(t, w, "goto 2000; export results "+folder)
		if got := carryOut(t, onDisk(), "load "+filepath.Join(folder, "preset.toml")+"; goto 2000"); got.Checksum != want.Checksum {
			t.Errorf("%s: the exported preset gives another run", options)
		}
	}
}

func TestFurtherDataMayLackAClassButNotAddOne(t *testing.T) {
	driftFiles(t)
	carryOut(t, onDisk(), "load samact/classify --data first.csv; save first.synaptick")
	for content, want := range map[string]string{
		"1,0,0,0,0,0,acetone\n":                     "",
		"1,0,0,0,0,0,acetone\n0,1,0,0,0,0,xylene\n": "no output for: xylene",
		"1,0,0,0,0,0\n":                             "no labels to learn from",
	} {
		check(t, os.WriteFile("new.csv", []byte(content), 0o666))
		err := onDisk().Load(sim.Request{Name: "first.synaptick", Data: "new.csv"})
		if (err == nil) != (want == "") || !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%q: got %v, want %q", content, err, want)
		}
	}
}

func TestImagesCanBeFurtherData(t *testing.T) {
	const folder = " testdata/samact/fashion"
	result := carryOut(t, onDisk(), "load samact/fashion --set hidden=4 --data"+folder+"; step 50; import data"+folder+"; step 50")
	if result.Metrics["old_accuracy"] == nil || !hasNote(result, "train-images-idx3-ubyte.gz: learning goes on") {
		t.Errorf("the notes are %q", result.Notes)
	}
}

func TestTheDriftPresetFallsAndRecovers(t *testing.T) {
	const learn, freeze = "goto 32000", "goto 32000; set l1.frozen true; set l2.frozen true"
	carryOut(t, workspace(), "load samact/drift; "+learn+"; expect stream_accuracy > 0.9;"+
		"goto 35200; expect stream_accuracy < 0.8; continue; expect stream_accuracy > 0.9")
	carryOut(t, workspace(), "load samact/drift; "+freeze+"; continue; expect stream_accuracy < 0.5")
}

func TestNewTestRowsAreNoTweak(t *testing.T) {
	driftFiles(t)
	const start = "load samact/classify --data first.csv --set hidden=8; goto 320; "
	want := carryOut(t, onDisk(), start+"goto 3200; import test check.csv")
	w := onDisk()
	carryOut(t, w, start+"set eta 3; goto 3200; effect; import test check.csv")
	effect, err := w.Session().Effect(session.LastTweak)
	check(t, err)
	if len(effect.Tweak) != 1 || effect.Tweak[0].Name != "eta" || effect.Without.Value != *want.Metrics["test_accuracy"] {
		t.Errorf("%q, and without the change to eta check.csv scores %v", effect, *want.Metrics["test_accuracy"])
	}
}

func TestAnEffectIsJudgedOnTheSameRows(t *testing.T) {
	driftFiles(t)
	const start = "load samact/classify --data first.csv --set hidden=8 --set epochs=2 --set period=2; "
	for commands, rows := range map[string]string{
		"continue; import data later.csv; continue":                        "later.csv",
		"goto 320; import data later.csv; goto 3200":                       "later.csv",
		"continue; import data later.csv; continue; import test check.csv": "check.csv",
	} {
		w := onDisk()
		carryOut(t, w, start+commands)
		effect, err := w.Session().Effect(session.LastTweak)
		check(t, err)
		want := carryOut(t, onDisk(), fmt.Sprintf("%sgoto %d; import test %s", start, min(w.Session().Now().At.Tick, 2*160*32), rows))
		_, ghost, _ := w.Session().KnownEffect()
		if !effect.IsComparable() || sim.Checksum(ghost) != want.Checksum || effect.Without.Value != *want.Metrics[effect.Without.Curve] {
			t.Errorf("%s: %q, and the first network scores %v on %s", commands, effect, *want.Metrics["test_accuracy"], rows)
		}
	}
	w := onDisk()
	carryOut(t, w, start+"import data check.csv; effect")
	if effect, _, _ := w.Session().KnownEffect(); !effect.IsComparable() || effect.Gain() != 0 {
		t.Errorf("one network on the rows that are held out of check.csv gives %q", effect)
	}
}

func TestStreamsOfOtherRowsAreNotCompared(t *testing.T) {
	driftFiles(t)
	w := onDisk()
	carryOut(t, w, "load samact/classify --data first.csv --set hidden=8 --set stream=true; continue; import data later.csv; continue")
	if effect, err := w.Session().Effect(session.LastTweak); err != nil || !strings.Contains(effect.String(), "cannot be judged") {
		t.Errorf("got %q, %v", effect, err)
	}
}

func TestAFaultInNewRowsIsNotBlamedOnTheSavedRun(t *testing.T) {
	driftFiles(t)
	carryOut(t, onDisk(), "load samact/classify --data first.csv --set hidden=8; save first.synaptick")
	check(t, os.WriteFile("new.csv", []byte("a,b\n1,2\n"), 0o666))
	for _, request := range []sim.Request{
		{Data: "new.csv"}, {Test: "new.csv"}, {Data: "none.csv"}, {Settings: sim.ParseSettings("eta=x")},
	} {
		request.Name = "first.synaptick"
		if err := onDisk().Load(request); err == nil || strings.Contains(err.Error(), "cannot open") {
			t.Errorf("%+v gives %v", request, err)
		}
	}
}

func TestAStreamOfFurtherDataLearnsMoreSlowlyUnlessEtaIsSet(t *testing.T) {
	driftFiles(t)
	const start = "load samact/classify --data first.csv --set hidden=8; expect eta == 9; "
	carryOut(t, onDisk(), start+"set stream true; expect eta == 9; import data later.csv; expect eta == 12; save run.synaptick")
	carryOut(t, onDisk(), "open run.synaptick; expect eta == 12; set stream false; expect eta == 9")
	carryOut(t, onDisk(), start+"set eta 9; set stream true; import data later.csv; expect eta == 9")
}
