package cli

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/synaptick/synaptick/internal/cli/autosave"
)

func TestTheFirstReleasesAutosavesLeaveTheCache(t *testing.T) {
	saved := readFile(t, "../../presets/testdata/saved/1/pumps.synaptick")
	ownConfigFolder(t)
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	t.Setenv("LocalAppData", t.TempDir())
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	former := autosave.FormerFolder()
	path := filepath.Join(string(former), "samact%2Fclassify,123,0123456789abcdef.synaptick")
	then := time.Now().Add(-50 * time.Hour)
	must(os.MkdirAll(string(former), 0o700))
	must(os.WriteFile(path, []byte(saved), 0o600))
	must(os.Chtimes(path, then, then))
	mustOffer := func() {
		t.Helper()
		folder, err := autosaveFolder()
		must(err)
		runs := savedRuns(folder, former)
		if len(runs) != 1 || runs[0].Label != "samact/classify at tick 123, saved 2 days ago" || readFile(t, runs[0].Path) != saved {
			t.Fatalf("offered %+v", runs)
		}
		var out strings.Builder
		if Main([]string{"run", runs[0].Path, "-e", "back 1; step 1"}, strings.NewReader(""), &out, &out) != 0 {
			t.Error(out.String())
		}
	}

	config, err := configFolder()
	must(err)
	must(os.MkdirAll(filepath.Dir(config), 0o700))
	must(os.WriteFile(config, nil, 0o600)) // no folder can be made here
	mustOffer()

	must(os.Remove(config))
	mustOffer()
	must(os.RemoveAll(string(former))) // as a cleaner does
	mustOffer()
}
