package autosave

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"sync"
	"testing"

	"github.com/synaptick/synaptick/internal/disk"
	"github.com/synaptick/synaptick/presets"
	"github.com/synaptick/synaptick/sim"
	"github.com/synaptick/synaptick/sim/command"
	"github.com/synaptick/synaptick/sim/session"
)

func workspace(t *testing.T, commands string) *session.Workspace {
	w := &session.Workspace{Catalog: presets.Catalog{}, Files: disk.Files{}}
	if _, err := command.Exec(w, commands); err != nil {
		t.Fatal(err)
	}
	return w
}

func TestSavesWhatWasTouchedAndResumesIt(t *testing.T) {
	folder := Folder(filepath.Join(t.TempDir(), "autosave"))
	w := workspace(t, "load samact/sine; load samact/iris; set eta 5; load samact/xor; step 40")
	if saved, err := folder.Save(w.Sessions()); saved != 2 || err != nil {
		t.Fatalf("saved %d runs: %v", saved, err)
	}
	runs := folder.List()
	if len(runs) != 2 || runs[0].Preset != "samact/xor" || runs[0].Tick != 40 || runs[1].Preset != "samact/iris" {
		t.Fatalf("listed %+v", runs)
	}
	if resumed := workspace(t, "open "+command.Quote(runs[0].Path)); sim.Checksum(resumed.Session().Model()) != sim.Checksum(w.Session().Model()) {
		t.Error("the resumed run differs")
	}
	for _, path := range []string{string(folder), runs[0].Path} {
		if info, err := os.Stat(path); err != nil || info.Mode().Perm()&0o077 != 0 && runtime.GOOS != "windows" {
			t.Errorf("%s is open to others, or missing: %v", path, err)
		}
	}
}

func TestAppsThatQuitAtOnceKeepEachOthersRuns(t *testing.T) {
	folder := Folder(t.TempDir())
	var apps sync.WaitGroup
	for _, eta := range []int{4, 5, 6, 6} { // the last two are the same run
		w := workspace(t, fmt.Sprint("load samact/xor; step 9; set eta ", eta))
		apps.Go(func() {
			if _, err := folder.Save(w.Sessions()); err != nil {
				t.Error(err)
			}
		})
	}
	apps.Wait()
	if len(folder.List()) != 3 {
		t.Errorf("listed %+v", folder.List())
	}
}

func TestOnlyOurOldestRunsGo(t *testing.T) {
	folder := Folder(t.TempDir())
	theirs := filepath.Join(string(folder), "mine.synaptick")
	if err := os.WriteFile(theirs, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	w := workspace(t, "load samact/xor")
	for range MaxRuns + 2 {
		_, _ = w.Session().Step(1, w.Session().StepLevel)
		if _, err := folder.Save(w.Sessions()); err != nil {
			t.Fatal(err)
		}
	}
	if runs := folder.List(); len(runs) != MaxRuns || runs[0].Tick != MaxRuns+2 || runs[MaxRuns-1].Tick != 3 {
		t.Errorf("listed %+v", runs)
	}
	if _, err := os.Stat(theirs); err != nil {
		t.Error(err)
	}
}
