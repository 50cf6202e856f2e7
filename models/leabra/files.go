package leabra

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/synaptick/synaptick/internal/format/picture"
	"github.com/synaptick/synaptick/internal/format/wts"
	"github.com/synaptick/synaptick/internal/text"
	"github.com/synaptick/synaptick/models/internal/tables"
	"github.com/synaptick/synaptick/sim"
)

func dataLimit(path string) sim.SizeLimit {
	if sim.HasExtension(path, wts.Extensions) || picture.IsName(path) {
		return sim.AnyFile
	}
	return tables.Limit(path)
}

// dataFiles is a run's data, sorted by what each file is for.
type dataFiles struct {
	tables   []sim.File // of patterns
	pictures []sim.File
	masks    map[int]*sim.File // by projection

	weights     *wts.Network // to start from, or nil
	weightsName string
}

func sortFiles(setup *sim.Setup) (*dataFiles, error) {
	files := &dataFiles{masks: map[int]*sim.File{}}
	for _, file := range setup.Data {
		name := text.Plain(file.Name)
		switch {
		case picture.IsName(name):
			files.pictures = append(files.pictures, file)
		case !sim.HasExtension(name, wts.Extensions):
			files.tables = append(files.tables, file)
		case files.weights != nil:
			return nil, fmt.Errorf("%s and %s both hold weights: give one", files.weightsName, name)
		default:
			network, err := wts.Decode(file.Bytes, setup.Room()/4)
			if err == nil {
				err = checkOutline(network)
			}
			if err != nil {
				return nil, fmt.Errorf("%s: %w", name, err)
			}
			files.weights, files.weightsName = network, name
		}
	}
	return files, nil
}

// outlines reports whether the weights file gives the network, because the settings name no layers.
func (f *dataFiles) outlines(setup *sim.Setup) bool {
	return f.weights != nil && setup.Given("layers") == ""
}

// outline returns the setup, with what the weights file says of the network before its own settings.
func (f *dataFiles) outline(setup *sim.Setup) *sim.Setup {
	if !f.outlines(setup) {
		return setup
	}
	outlined := *setup
	outlined.Settings = slices.Concat(outlineSettings(f.weights, f.weightsName, f.tables == nil), setup.Settings)
	return &outlined
}

// inform gives the layers their sizes in the weights file, and takes the masks out of the tables.
func (f *dataFiles) inform(c *config) {
	if f.weights != nil {
		if f.weights.Network != ownNetwork {
			c.drawUpward()
		}
		for name, size := range layerSizes(f.weights) {
			if i := c.findLayer(name); i >= 0 {
				c.layerConfigs[i].filed = size
			}
		}
	}
	for i, p := range c.projectionConfigs {
		at := slices.IndexFunc(f.tables, func(file sim.File) bool { return strings.EqualFold(stem(file.Name), p.name) })
		if p.links == fromFile && at >= 0 {
			mask := f.tables[at]
			f.masks[i] = &mask
			f.tables = slices.Concat(f.tables[:at], f.tables[at+1:])
		}
	}
}

// stem returns a file's name without its folder and extensions.
func stem(path string) string {
	name, _, _ := strings.Cut(filepath.Base(path), ".")
	return name
}

// startFrom takes the starting weights and links from the weights file, if there is one.
func (m *model) startFrom(f *dataFiles) error {
	if f.weights == nil {
		return nil
	}
	if err := m.importNetwork(f.weights); err != nil {
		return fmt.Errorf("%s: %w", f.weightsName, err)
	}
	links := 0
	for p := range m.eachProjection {
		p.rewired = false // the setup gives these links again
		links += p.count
	}
	note := fmt.Sprintf("%s: %d links among %s", f.weightsName, links, strings.Join(m.layerNames, ", "))
	m.notes = slices.Insert(m.notes, 0, note)
	if m.byPosition && f.tables == nil && f.pictures == nil && m.task == randomTask {
		m.notes = append(m.notes, "the patterns are random: give the network's own with --data")
	}
	return nil
}
