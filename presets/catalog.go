// Package presets holds the built-in presets with their data, and loads them and users' own.
package presets

import (
	"cmp"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/synaptick/synaptick/internal/text"
	"github.com/synaptick/synaptick/models"
	"github.com/synaptick/synaptick/sim"
)

// Default is the preset that opens when none is named.
const Default = "samact/digits"

//go:embed */*.toml data
var embedded embed.FS

// Catalog is the sim.Catalog of the built-in presets and models.
type Catalog struct{}

// builtIn is an embedded preset.
type builtIn struct {
	sim.Entry
	doc *document
}

// readBuiltIn panics on an embedded preset that does not parse, which the tests rule out.
func readBuiltIn(family sim.Family, file string) builtIn {
	source, err := embedded.ReadFile(file)
	doc, malformed := parse(file, source)
	if err = errors.Join(err, malformed); err != nil {
		panic(err)
	}
	return builtIn{sim.Entry{
		Name: strings.TrimSuffix(file, ".toml"), Model: family.Name, ModelTitle: family.Title,
		Description: doc.Description, NeedsData: doc.NeedsData != "", DataHint: doc.NeedsData,
	}, doc}
}

func filesOf(family sim.Family) []string {
	files, _ := fs.Glob(embedded, family.Name+"/*.toml") // the pattern is well formed
	return files
}

var builtIns = sync.OnceValue(func() (all []builtIn) {
	for _, family := range models.All {
		first := len(all)
		for _, file := range filesOf(family) {
			all = append(all, readBuiltIn(family, file))
		}
		slices.SortStableFunc(all[first:], func(a, b builtIn) int { return cmp.Compare(a.doc.Order, b.doc.Order) })
	}
	return all
})

// List returns the presets, model by model.
func (Catalog) List() []sim.Entry {
	entries := make([]sim.Entry, len(builtIns()))
	for i, b := range builtIns() {
		entries[i] = b.Entry
	}
	return entries
}

// Family returns a model by name.
func (Catalog) Family(name string) (sim.Family, error) {
	var known []string
	for _, family := range models.All {
		if strings.EqualFold(family.Name, name) {
			return family, nil
		}
		known = append(known, family.Name)
	}
	return sim.Family{}, text.Unknown("model", name, known)
}

// notPreset is an unknown name's error, which also counts as sim.ErrNotPreset.
type notPreset struct{ error }

func (notPreset) Is(target error) bool { return target == sim.ErrNotPreset }

// find takes a preset's whole name, its last part alone, or a model's name for that model's first preset.
func find(name string) (builtIn, error) {
	for _, family := range models.All { // a short run is over in the time that it takes to read them all
		for _, file := range filesOf(family) {
			if wanted := strings.ToLower(name) + ".toml"; wanted == file || wanted == path.Base(file) {
				return readBuiltIn(family, file), nil
			}
		}
	}
	var known []string
	for _, b := range builtIns() {
		if b.Model == strings.ToLower(name) {
			return b, nil
		}
		known = append(known, b.Name)
		if !strings.Contains(name, "/") {
			known[len(known)-1] = path.Base(b.Name)
		}
	}
	return builtIn{}, notPreset{fmt.Errorf("%w (synaptick list shows the presets)", text.Unknown("preset", name, known))}
}

// Source returns a built-in preset's commented TOML.
func Source(name string) ([]byte, error) {
	b, err := find(name)
	if err != nil {
		return nil, err
	}
	return embedded.ReadFile(b.Name + ".toml")
}
