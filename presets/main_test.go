package presets_test

import (
	"os"
	"slices"
	"testing"

	"github.com/synaptick/synaptick/models"
	"github.com/synaptick/synaptick/models/example"
	"github.com/synaptick/synaptick/presets"
	"github.com/synaptick/synaptick/sim"
)

// TestMain lists the example, which the program leaves out, so that every test of the presets holds it too.
func TestMain(m *testing.M) {
	models.All = append(models.All, example.Family)
	os.Exit(m.Run())
}

// A model with no preset would pass the other tests unseen.
func TestEveryModelHasAPreset(t *testing.T) {
	for _, family := range models.All {
		if !slices.ContainsFunc(presets.Catalog{}.List(), func(e sim.Entry) bool { return e.Model == family.Name }) {
			t.Errorf("%s has no preset: write presets/%[1]s/first.toml", family.Name)
		}
	}
}
