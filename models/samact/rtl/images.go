package rtl

import (
	"fmt"
	"io"
	"path/filepath"
	"slices"

	"github.com/synaptick/synaptick/internal/format/memimage"
	"github.com/synaptick/synaptick/models/samact/core"
	"github.com/synaptick/synaptick/models/samact/rtl/trace"
	"github.com/synaptick/synaptick/sim"
)

// File is a file that is yet to be written.
type File struct {
	Name  string
	Write func(io.Writer) error
}

// layout is one way of keeping W or θ in a memory.
type layout struct {
	trace.Key
	name, about string
	shape       memimage.Shape
	element     func(place int) int // which element of the register lies at a place in the memory
}

// layouts returns every layer's memories. Where a register has several, the plain one comes first.
func layouts(s *core.Settings) (all []layout) {
	for layer, l := range s.Layers {
		inputs := s.FanIn(layer)
		add := func(r core.Register, suffix, about string, depth, lanes int, element func(int) int) {
			k := trace.Key{Layer: layer, Register: r}
			all = append(all, layout{k, fmt.Sprintf("l%d_%s", layer+1, suffix), fmt.Sprintf("%s, %d fractional bits, %s", k, s.Frac, about),
				memimage.Shape{Depth: depth, Lanes: lanes, Bits: s.Width(layer, r), Signed: true}, element})
		}
		inOrder := func(place int) int { return place }
		add(core.W, "w", fmt.Sprintf("from input i to neuron j at address j*%d + i", inputs), l.Neurons*inputs, 1, inOrder)
		add(core.W, "w_transposed", fmt.Sprintf("from input i to neuron j at address i*%d + j", l.Neurons), l.Neurons*inputs, 1,
			func(place int) int { return place%l.Neurons*inputs + place/l.Neurons })
		add(core.W, "w_rows", fmt.Sprintf("a word for each neuron, %d bits for each input, input 0 lowest", s.Width(layer, core.W)), l.Neurons, inputs, inOrder)
		add(core.Theta, "theta", "neuron j at address j", l.Neurons, 1, inOrder)
	}
	return all
}

// ImageNames returns the names of the files that ReadImages looks for.
func ImageNames(s *core.Settings) (names []string) {
	for _, l := range layouts(s) {
		names = append(names, l.name+".hex")
	}
	return names
}

// ImageFiles returns W and θ in every layout, for $readmemh and as COE.
func ImageFiles(net *core.Network) (files []File) {
	for _, l := range layouts(net.Settings()) {
		image := memimage.Image{Shape: l.shape, Layout: l.about, At: func(place int) int64 { return net.Read(l.Layer, l.Register, l.element(place)) }}
		files = append(files, File{l.name + ".hex", image.WriteHex}, File{l.name + ".coe", image.WriteCOE})
	}
	return files
}

// ReadImages takes W and θ from those of the files that have an image's name.
func ReadImages(s *core.Settings, files []sim.File) (trace.Start, error) {
	start, from := trace.Start{}, map[trace.Key]string{}
	for _, l := range layouts(s) {
		i := slices.IndexFunc(files, func(f sim.File) bool { return filepath.Base(f.Name) == l.name+".hex" })
		if i < 0 {
			continue
		}
		placed, err := memimage.Read(files[i].Name, files[i].Bytes, l.shape)
		if err != nil {
			return nil, err
		}
		values := make([]int64, len(placed))
		for place, v := range placed {
			values[l.element(place)] = v
		}
		if earlier := start[l.Key]; earlier != nil && !slices.Equal(earlier, values) {
			return nil, fmt.Errorf("%s and %s hold different weights: remove the images that are out of date", from[l.Key], files[i].Name)
		}
		start[l.Key], from[l.Key] = values, files[i].Name
	}
	if len(start) == 0 {
		return nil, fmt.Errorf("there is no image of weights here: name them l1_w.hex (or l1_w_transposed.hex, l1_w_rows.hex) and l1_theta.hex, up to l%d", len(s.Layers))
	}
	return start, nil
}

// Load writes starting values into a network.
func Load(net *core.Network, start trace.Start) {
	for k, values := range start {
		for element, v := range values {
			net.Write(k.Layer, k.Register, element, v)
		}
	}
}
