package rtl

import (
	"fmt"
	"io"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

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
	name, order string // of its file, and of its words
	shape       memimage.Shape
	element     func(place int) int // which element of the register lies at a place in the memory
}

// layouts returns every layer's memories. Where a register has several, the plain one comes first.
func layouts(s *core.Settings) (all []layout) {
	for layer, l := range s.Layers {
		inputs := s.FanIn(layer)
		add := func(r core.Register, suffix, order string, depth, lanes int, element func(int) int) {
			k := trace.Key{Layer: layer, Register: r}
			all = append(all, layout{k, fmt.Sprintf("l%d_%s", layer+1, suffix), order,
				memimage.Shape{Depth: depth, Lanes: lanes, Bits: s.Width(layer, r), Signed: true}, element})
		}
		inOrder := func(place int) int { return place }
		add(core.W, "w", fmt.Sprintf("from input i to neuron j at address j*%d + i", inputs), l.Neurons*inputs, 1, inOrder)
		add(core.W, "w_transposed", fmt.Sprintf("from input i to neuron j at address i*%d + j", l.Neurons), l.Neurons*inputs, 1,
			func(place int) int { return place%l.Neurons*inputs + place/l.Neurons })
		packed := fmt.Sprintf("a word for each neuron, %d bits for each input, input 0 lowest", s.Width(layer, core.W))
		add(core.W, "w_rows", packed, l.Neurons, inputs, inOrder)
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
		about := fmt.Sprintf("%s, %d fractional bits, %s", l.Key, net.Settings().Frac, l.order)
		at := func(place int) int64 { return net.Read(l.Layer, l.Register, l.element(place)) }
		image := memimage.Image{Shape: l.shape, Layout: about, At: at}
		files = append(files, File{l.name + ".hex", image.WriteHex}, File{l.name + ".coe", image.WriteCOE})
	}
	return files
}

// ReadImages takes W and θ from those of the files that have an image's name.
// It refuses an image whose header gives another format than its register has.
func ReadImages(s *core.Settings, files []sim.File) (trace.Start, error) {
	for _, l := range layouts(s) {
		if i := slices.IndexFunc(files, l.isIn); i >= 0 {
			if err := l.checkHeader(s, files[i]); err != nil {
				return nil, fmt.Errorf("%s: %w", files[i].Name, err)
			}
		}
	}
	return readWords(s, files)
}

func (l layout) isIn(f sim.File) bool { return filepath.Base(f.Name) == l.name+".hex" }

var described = regexp.MustCompile(`(\d{1,2}) fractional bits, (.*)`)

// checkHeader holds an image to what its header says, if it has one: the same words in another format are other numbers.
func (l layout) checkHeader(s *core.Settings, file sim.File) error {
	header, found := memimage.ReadHeader(file.Bytes)
	if !found {
		return l.checkDigits(file)
	}
	if header.Depth != l.shape.Depth || header.Width%l.shape.Lanes != 0 {
		return fmt.Errorf("its header says %d words of %d bits, and %s needs %d of %d: check the layer's size",
			header.Depth, header.Width, l.Key, l.shape.Depth, l.shape.Lanes*l.shape.Bits)
	}
	written := sim.Fixed{Bits: header.Width / l.shape.Lanes, Frac: s.Frac}
	order := ""
	if parts := described.FindStringSubmatch(header.Layout); parts != nil {
		written.Frac, _ = strconv.Atoi(parts[1])
		order = parts[2]
	}
	if own := s.Format(l.Layer, l.Register); written != own {
		return fmt.Errorf("its header says %d bits with frac = %d, and %s has %d bits with frac = %d: "+
			"load the run with --set l%d.%s=%[1]d --set frac=%[2]d",
			written.Bits, written.Frac, l.Key, own.Bits, own.Frac, l.Layer+1, l.Register.WidthName())
	}
	if strings.Contains(order, " at address ") && order != l.order {
		return fmt.Errorf("its header says %q, and an image of this name is read as %q: check its name and the layer's size",
			order, l.order)
	}
	return nil
}

// checkDigits refuses an image from a narrower memory, whose negative words would be read as positive.
func (l layout) checkDigits(file sim.File) error {
	digits := memimage.PaddedDigits(file.Bytes)
	width := l.shape.Lanes * l.shape.Bits
	if digits == 0 || 4*digits >= width {
		return nil
	}
	return fmt.Errorf("its words have %d digits, and those of %s have %d bits: load the run with their width and frac, "+
		"as in --set l%d.%s=N, or extend their sign", digits, l.Key, width, l.Layer+1, l.Register.WidthName())
}

// readWords is ReadImages without a look at the headers.
func readWords(s *core.Settings, files []sim.File) (trace.Start, error) {
	start := trace.Start{}
	from := map[trace.Key]string{}
	for _, l := range layouts(s) {
		i := slices.IndexFunc(files, l.isIn)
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
		start[l.Key] = values
		from[l.Key] = files[i].Name
	}
	if len(start) == 0 {
		return nil, fmt.Errorf("there is no image of weights here: "+
			"name them l1_w.hex (or l1_w_transposed.hex, l1_w_rows.hex) and l1_theta.hex, up to l%d", len(s.Layers))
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
