package autosave

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"unicode/utf8"

	"github.com/synaptick/synaptick/internal/disk"
	"github.com/synaptick/synaptick/presets"
	"github.com/synaptick/synaptick/sim"
	"github.com/synaptick/synaptick/sim/command"
	"github.com/synaptick/synaptick/sim/session"
)

// work runs commands on a workspace whose runs are kept in a folder, and then ends as the app does.
func work(t *testing.T, folder Folder, commands string) *session.Workspace {
	return workWith(t, folder.Store, commands)
}

func workWith(t *testing.T, store func(*session.Copy) error, commands string) *session.Workspace {
	w := &session.Workspace{Catalog: presets.Catalog{}, Files: disk.Files{}, Keeper: session.NewKeeper(store)}
	_, err := command.Exec(w, commands)
	w.Keep()
	if err = errors.Join(err, w.Keeper.Flush()); err != nil {
		t.Error(err)
	}
	return w
}

func listed(folder Folder) (runs []string) {
	for _, run := range folder.List() {
		runs = append(runs, fmt.Sprint(run.Preset, " ", run.Tick))
	}
	slices.Sort(runs)
	return runs
}

func TestSavesWhatWasTouchedAndResumesIt(t *testing.T) {
	folder := Folder(filepath.Join(t.TempDir(), "autosave"))
	w := work(t, folder, "load samact/sine; load samact/iris; set eta 5; load samact/xor; step 40")
	runs := folder.List()
	if len(runs) != 2 || runs[0].Preset != "samact/xor" || runs[0].Tick != 40 || runs[1].Preset != "samact/iris" {
		t.Fatalf("listed %+v", runs)
	}
	resumed := work(t, folder, "open "+command.Quote(runs[0].Path))
	if sim.Checksum(resumed.Session().Model()) != sim.Checksum(w.Session().Model()) || len(folder.List()) != 2 {
		t.Error("the resumed run differs, or was saved again unchanged")
	}
	for _, path := range []string{string(folder), runs[0].Path} {
		if info, err := os.Stat(path); err != nil || info.Mode().Perm()&0o077 != 0 && runtime.GOOS != "windows" {
			t.Errorf("%s is open to others, or missing: %v", path, err)
		}
	}
}

func TestAReplacedRunIsKept(t *testing.T) {
	const table = "../../../presets/testdata/samact/classify.csv"
	load := "load samact/classify --data " + table
	for commands, want := range map[string][]string{
		"load samact/xor; step 40; restart; restart; step 7":      {"samact/xor 40", "samact/xor 7"},
		"load samact/xor; step 40; restore":                       {"samact/xor 40"},
		"load samact/xor; step 40; restart; step 7; undo":         {"samact/xor 40", "samact/xor 7"},
		"load samact/xor; step 9; set eta 5; step 31; undo":       {"samact/xor 40", "samact/xor 9"},
		"load samact/xor; set eta 5; undo; restart; step 8; undo": {"samact/xor 8"},
		load + "; step 40; " + load + " --seed 2; step 7":         {"samact/classify 40", "samact/classify 7"},
	} {
		folder := Folder(t.TempDir())
		work(t, folder, commands)
		if got := listed(folder); !slices.Equal(got, want) {
			t.Errorf("%s kept %q, not %q", commands, got, want)
		}
	}
}

func TestAppsThatQuitAtOnceKeepEachOthersRuns(t *testing.T) {
	folder := Folder(t.TempDir())
	var apps sync.WaitGroup
	for range 4 {
		apps.Go(func() { work(t, folder, "load samact/xor; step 9") })
	}
	apps.Wait()
	if len(folder.List()) != 4 {
		t.Errorf("listed %+v", folder.List())
	}
}

func TestARunHasOneFileAndNoOtherRunIsRemoved(t *testing.T) {
	folder := Folder(t.TempDir())
	const runs = 60
	w := work(t, folder, "load samact/xor"+strings.Repeat("; restart; step", runs))
	if _, err := command.Exec(w, "step 5"); err != nil {
		t.Fatal(err)
	}
	w.Keep()
	if err := w.Keeper.Flush(); err != nil {
		t.Fatal(err)
	}
	if kept := folder.List(); len(kept) != runs || kept[0].Tick != 6 {
		t.Errorf("%d runs are kept, the newest at tick %d", len(kept), kept[0].Tick)
	}
}

func TestACopiedRunKeepsItsBytesAndItsTime(t *testing.T) {
	from, to := Folder(t.TempDir()), Folder(t.TempDir())
	w := work(t, from, "load samact/xor; step 40")
	run := from.List()[0]
	path := filepath.Join(string(to), filepath.Base(run.Path))
	if err := run.copyTo(path); err != nil {
		t.Fatal(err)
	}
	resumed := work(t, to, "open "+command.Quote(path))
	if sim.Checksum(resumed.Session().Model()) != sim.Checksum(w.Session().Model()) || !to.List()[0].Saved.Equal(run.Saved) {
		t.Errorf("%+v became %+v", run, to.List())
	}
}

// Whatever its preset is called, a stored run is listed once, with its tick and the end of that name.
func FuzzNames(f *testing.F) {
	for _, preset := range []string{"samact/xor", "", "a,1,b.synaptick", "../up", ".hidden", "100%", "\xff", strings.Repeat("η", 200)} {
		f.Add(preset)
	}
	f.Fuzz(func(t *testing.T, preset string) {
		folder := Folder(t.TempDir())
		storeRenamed := func(run *session.Copy) error {
			run.Preset = preset
			return folder.Store(run)
		}
		workWith(t, storeRenamed, "load samact/xor; step 9")
		runs := folder.List()
		if len(runs) != 1 || runs[0].Tick != 9 {
			t.Fatalf("listed %+v", runs)
		}
		if utf8.ValidString(preset) && !strings.HasSuffix(preset, runs[0].Preset) {
			t.Errorf("%q is listed as %q", preset, runs[0].Preset)
		}
	})
}
