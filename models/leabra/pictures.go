package leabra

import (
	"fmt"
	"math"
	"slices"

	"github.com/synaptick/synaptick/internal/format/picture"
	"github.com/synaptick/synaptick/internal/splitmix"
	"github.com/synaptick/synaptick/internal/text"
	"github.com/synaptick/synaptick/sim"
)

// This file cuts patterns from photographs, as the retina would pass them on.

const (
	longestPicture = 512 // larger ones are averaged down
	testPatches    = 16

	// The widths of the retina's centre and surround, in pixels.
	centreSigma   = 1.0
	surroundSigma = 2.0

	// faintestPatch is the strongest response, in grey levels, that a patch must have to be used.
	faintestPatch = 4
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

// sheet is a picture's values, row by row.
type sheet struct {
	width, height int
	values        []float64
}

// blurred returns the sheet smoothed by a Gaussian, with its edges repeated.
func (s sheet) blurred(sigma float64) sheet {
	reach := int(3 * sigma)
	bell, total := make([]float64, 2*reach+1), 0.0
	for n := range bell {
		z := float64(n-reach) / sigma
		bell[n] = math.Exp(-z * z / 2)
		total += bell[n]
	}
	for range 2 { // each pass smooths the rows and turns them into columns
		turned := sheet{s.height, s.width, make([]float64, len(s.values))}
		for y := range s.height {
			for x := range s.width {
				sum := 0.0
				for n, weight := range bell {
					sum += float64(weight * s.values[y*s.width+min(max(x+n-reach, 0), s.width-1)])
				}
				turned.values[x*s.height+y] = sum / total
			}
		}
		s = turned
	}
	return s
}

// retinal returns how much lighter each pixel of a picture is than its surround.
func retinal(setup *sim.Setup, file sim.File, patch shape) (s sheet, note string, err error) {
	name := text.Plain(file.Name)
	opened, err := picture.Open(name, file.Bytes)
	if err != nil {
		return s, "", err
	}
	s.width, s.height = opened.Fit(longestPicture)
	if s.height < patch[0] || s.width < patch[1] {
		return s, "", fmt.Errorf("%s is smaller than a patch of %v", name, patch)
	}
	if err := setup.Reserve(opened.DecodingBytes(), name); err != nil {
		return s, "", err
	}
	grey, err := opened.Decode(s.width, s.height)
	if err != nil {
		return s, "", err
	}
	grey.Depth.Stretch(grey.Levels)
	s.values = grey.Levels
	centre := s.blurred(centreSigma)
	for at, surround := range s.blurred(surroundSigma).values {
		centre.values[at] -= surround
	}
	return centre, opened.Describe(s.width, s.height), nil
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
				top, left := cutPatch(&streams[which], s, size, set.pattern(on, row), set.pattern(off, row))
				set.names[row] = fmt.Sprintf("%s %d,%d", stem(text.Plain(file.Name)), left, top)
			}
		}
	}
	return nil
}

// cutPatch tries places until it finds one with some contrast. In a blank picture it gives up, and leaves the patterns empty.
func cutPatch(random *splitmix.Source, s sheet, size shape, on, off []float32) (top, left int) {
	const tries = 50
	for range tries {
		top, left = random.Below(s.height-size[0]+1), random.Below(s.width-size[1]+1)
		at := func(j int) float64 { return s.values[(top+j/size[1])*s.width+left+j%size[1]] }
		strongest := 0.0
		for j := range on {
			strongest = max(strongest, math.Abs(at(j)))
		}
		if strongest >= faintestPatch {
			for j := range on {
				on[j], off[j] = float32(max(at(j), 0)/strongest), float32(max(-at(j), 0)/strongest)
			}
			break
		}
	}
	return top, left
}
