package size

import (
	"fmt"
	"slices"

	"github.com/synaptick/synaptick/models/samact/core"
	"github.com/synaptick/synaptick/sim"
)

// stored are the registers that a core keeps in memory. S lives in an adder, for one neuron at a time.
var stored = []core.Register{core.W, core.Theta, core.U, core.V, core.H}

// design is a binary point, and the width of each layer's registers. A width of 0 leaves S exact.
type design struct {
	frac   int
	layers []core.Widths
}

func designOf(s *core.Settings) design {
	d := design{frac: s.Frac, layers: make([]core.Widths, len(s.Layers))}
	for layer := range d.layers {
		for _, r := range core.Sized() {
			if r != core.S || s.ClipsSum(layer) {
				d.layers[layer][r] = s.Width(layer, r)
			}
		}
	}
	return d
}

// with returns a copy in which change has given every register its width.
func (d design) with(change func(layer int, r core.Register, bits int) int) design {
	d.layers = slices.Clone(d.layers)
	profile := core.Profile{Frac: d.frac}
	for layer := range d.layers {
		for _, r := range core.Sized() {
			if bits := &d.layers[layer][r]; *bits != 0 {
				least, most := profile.WidthRange(r)
				*bits = min(max(change(layer, r, *bits), least), most)
			}
		}
	}
	return d
}

// widest returns the most bits that a register has in any layer.
func (d design) widest(r core.Register) (bits int) {
	for _, widths := range d.layers {
		bits = max(bits, widths[r])
	}
	return bits
}

// ramBits returns the bits of memory that a network of this design takes.
func (d design) ramBits(s *core.Settings) (bits int64) {
	for layer, widths := range d.layers {
		for _, r := range stored {
			bits += int64(widths[r]) * int64(s.Len(layer, r))
		}
	}
	return bits
}

// settings returns what turns the run of a setup into one of this design.
func (d design) settings(setup *sim.Setup) (settings []sim.Setting) {
	add := func(name string, value int) {
		settings = append(settings, sim.Setting{Name: name, Value: fmt.Sprint(value)})
	}
	const leastBits = 6
	add("bits", max(d.widest(core.U), d.frac+2, leastBits))
	add("frac", d.frac)
	for _, r := range core.Sized() {
		usual := d.widest(r)
		if usual == 0 {
			continue
		}
		if slices.ContainsFunc(d.layers, func(widths core.Widths) bool { return widths[r] == 0 }) {
			usual = 0
		}
		add(r.WidthName(), usual)
		for layer, widths := range d.layers {
			if name := fmt.Sprintf("l%d.%s", layer+1, r.WidthName()); widths[r] != usual || setup.Given(name) != "" {
				add(name, widths[r])
			}
		}
	}
	return settings
}
