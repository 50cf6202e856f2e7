package sweep

import (
	"slices"
	"strings"

	"github.com/synaptick/synaptick/sim"
)

// This file holds what the first release's fingerprints took in, so that its sweeps go on.

// firstPrograms are the versions under which it was built.
var firstPrograms = []string{"(devel)", "v0.0.0-20270102164017-d3410c9c861f", "v0.0.0-20270102164017-d3410c9c861f+dirty"}

// firstSettings leaves out the period of samact/anomaly's digits, which was then the default.
func firstSettings(setup *sim.Setup) []sim.Setting {
	return slices.DeleteFunc(slices.Clone(setup.Settings), func(setting sim.Setting) bool {
		return setup.Preset == "samact/anomaly" && setting.Name == "period" && strings.HasPrefix(setting.Origin, setup.Preset)
	})
}

// firstSums puts the sum of iris.csv with numbered classes in the place of the one with named classes.
func firstSums(sums []string) (first []string) {
	const (
		named    = "e2e59531f2c1e97d2b1c7c20fe969d19a3c92c231c3e34176a40d92f45541167"
		numbered = "874d28c2148c94ac8bed1b98ab1d93d27a473f72b2a712b06833f49b3259e54d"
	)
	for _, sum := range sums {
		first = append(first, strings.Replace(sum, named, numbered, 1))
	}
	return first
}
