package leabra

import (
	"fmt"
	"slices"

	"github.com/synaptick/synaptick/internal/format/picture"
	"github.com/synaptick/synaptick/internal/splitmix"
	"github.com/synaptick/synaptick/internal/text"
	"github.com/synaptick/synaptick/models/leabra/retina"
	"github.com/synaptick/synaptick/sim"
)

// This file cuts patterns from photographs, as the retina would pass them on.

const (
	longestPicture = 512 // larger ones are averaged down
	testPatches    = 16
)

func (c *config) checkOpponents() error {
	if c.opponents == nil {
		return nil
	}
	for _, name := range c.opponents {
		if c.findLayer(name) < 0 {
			return fmt.Errorf("opponents: %w", text.Unknown("layer", name, c.layerNames))
		}
	}
	on, off := &c.layerConfigs[c.findLayer(c.opponents[0])], &c.layerConfigs[c.findLayer(c.opponents[len(c.opponents)-1])]
	if len(c.opponents) != 2 || on == off || on.role != input || off.role != input || len(on.shape) != 2 ||
		!slices.Equal(on.shape, off.shape) {
		return fmt.Errorf(`opponents names two input layers with the same rows and columns, as in opponents = ["On", "Off"]`)
	}
	return nil
}

// retinal returns how much lighter each pixel of a picture is than its surround.
func retinal(setup *sim.Setup, file sim.File, patch shape) (s retina.Sheet, note string, err error) {
	name := text.Plain(file.Name)
	opened, err := picture.Open(name, file.Bytes)
	if err != nil {
		return s, "", err
	}
	s.Width, s.Height = opened.Fit(longestPicture)
	if s.Height < patch[0] || s.Width < patch[1] {
		return s, "", fmt.Errorf("%s is smaller than a patch of %v", name, patch)
	}
	if err := setup.Reserve(opened.DecodingBytes(), name); err != nil {
		return s, "", err
	}
	grey, err := opened.Decode(s.Width, s.Height)
	if err != nil {
		return s, "", err
	}
	grey.Depth.Stretch(grey.Levels)
	s.Values = grey.Levels
	return s.Contrast(), opened.Describe(s.Width, s.Height), nil
}

// cutPatches fills the opponent layers' patterns with patches from random places, each scaled to a strongest response of 1.
// Unless there are test patterns, some further patches are those.
func (m *model) cutPatches(setup *sim.Setup, files []sim.File) error {
	if m.opponents == nil {
		return fmt.Errorf(`%s is a picture: name the layers that see its light and its dark, as in opponents = ["On", "Off"]`,
			text.Plain(files[0].Name))
	}
	on, off := m.findLayer(m.opponents[0]), m.findLayer(m.opponents[1])
	for i := range m.layerConfigs {
		if l := &m.layerConfigs[i]; l.role != hidden && i != on && i != off {
			return missingLayer("a picture", l)
		}
	}
	sets := []*patterns{m.train}
	if m.test == m.train {
		m.test = &patterns{names: make([]string, testPatches), values: make([][]float32, len(m.layerConfigs))}
		sets = append(sets, m.test)
	}
	streams := [...]splitmix.Source{m.streamFor("patches"), m.streamFor("test patches")}
	size := m.layerConfigs[on].shape
	for _, set := range sets {
		set.values[on] = make([]float32, len(set.names)*size.units())
		set.values[off] = make([]float32, len(set.names)*size.units())
	}
	for n, file := range files { // one at a time, so that a folder of them takes little memory
		s, note, err := retinal(setup, file, size)
		if err != nil {
			return err
		}
		m.notes = append(m.notes, note)
		for which, set := range sets {
			for row := n; row < len(set.names); row += len(files) {
				top, left := s.CutPatch(&streams[which], size[0], size[1], set.pattern(on, row), set.pattern(off, row))
				set.names[row] = fmt.Sprintf("%s %d,%d", stem(text.Plain(file.Name)), left, top)
			}
		}
	}
	return nil
}
