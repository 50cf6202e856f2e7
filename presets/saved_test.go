package presets_test

import (
	"fmt"
	"path/filepath"

	"testing"

	"github.com/synaptick/synaptick/models"
	"github.com/synaptick/synaptick/sim"
	"github.com/synaptick/synaptick/sim/command"
	"github.com/synaptick/synaptick/sim/session"
)

// TestSavedRunsOfEveryFormatOpen guards users' files. The runs in testdata/saved are never made again:
// a new format gets a new folder, from testdata/saved/make.sh, and the old ones must go on opening.
func TestSavedRunsOfEveryFormatOpen(t *testing.T) {
	for version := 1; version <= session.SaveVersion; version++ {
		for _, family := range models.All {
			name := filepath.Join("testdata", "saved", fmt.Sprint(version), family.Name)
			t.Run(name, func(t *testing.T) {
				w := workspace()
				check(t, w.Load(sim.Request{Name: name + session.SaveExtension}))
				s := w.Session()
				if len(s.Edits()) != 2 || len(s.Pins()) != 1 || len(s.Breakpoints()) != 1 || len(s.Trail("loss").Points) < 2 {
					t.Errorf("%d edits, %d pins, %d breakpoints, %d points", len(s.Edits()), len(s.Pins()), len(s.Breakpoints()), len(s.Trail("loss").Points))
				}
				files, err := w.Files.Read(name+".txt", sim.AnyFile)
				check(t, err)
				script, err := command.ParseFile(files[0])
				check(t, err)
				_, err = script.Run(w)
				check(t, err)
			})
		}
	}
}
