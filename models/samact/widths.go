package samact

import (
	"cmp"
	"fmt"

	"github.com/synaptick/synaptick/models/samact/core"
	"github.com/synaptick/synaptick/sim"
)

func widthValue(widths *core.Widths, r core.Register) sim.Value {
	_, most := (&core.Profile{}).WidthRange(r)
	return sim.Int(&widths[r], 0, most)
}

// widthParams give each register a width in every layer that has none of its own.
func (m *Model) widthParams() (params []sim.Param) {
	for _, r := range core.Sized() {
		help := fmt.Sprintf("the width of %s; 0 follows bits", symbol(r))
		if r == core.S {
			help = "the width of the sum S; 0 keeps it exact, or follows bits with accumulator=per-add"
		}
		params = append(params, sim.Param{Name: r.WidthName(), Help: help, Advanced: true, Value: widthValue(&m.widths, r)})
	}
	return params
}

func (l *layerConfig) widthParams() (params []sim.Param) {
	for _, r := range core.Sized() {
		help := fmt.Sprintf("the width of %s in this layer; 0 follows %s", symbol(r), r.WidthName())
		params = append(params, sim.Param{Name: r.WidthName(), Help: help, Value: widthValue(&l.widths, r)})
	}
	return params
}

// widthsOf returns a layer's own widths, and the network's where it has none.
func (c *config) widthsOf(layer int) (widths core.Widths) {
	for r, own := range c.layers[layer].widths {
		widths[r] = cmp.Or(own, c.widths[r])
	}
	return widths
}

// widthSetting returns the parameter that decides the width of a layer's register, and its value.
func (c *config) widthSetting(layer int, r core.Register) (name string, bits int) {
	switch own := c.layers[layer].widths[r]; {
	case own != 0:
		return fmt.Sprintf("l%d.%s", layer+1, r.WidthName()), own
	case c.widths[r] != 0:
		return r.WidthName(), c.widths[r]
	}
	return "bits", c.profile.Bits
}

// validateWidths checks that each register has a width that goes with frac, and that every θ can start at theta.
func (c *config) validateWidths() error {
	for layer := range c.layers {
		for _, r := range core.Sized() {
			name, bits := c.widthSetting(layer, r)
			if err := c.profile.CheckWidth(name, r, bits); err != nil {
				return err
			}
		}
		name, bits := c.widthSetting(layer, core.Theta)
		format := sim.Fixed{Bits: bits, Frac: c.profile.Frac}
		if low, high := format.Limits(); c.theta < low || c.theta > high {
			return fmt.Errorf("theta = %g does not fit %s: give a number from %g to %g, or raise %s", c.theta, format, low, high, name)
		}
	}
	return nil
}

// OwnWidths returns the settings that give a register a width of its own.
func (c *config) OwnWidths() (settings []sim.Setting) {
	list := func(prefix string, widths core.Widths) {
		for _, r := range core.Sized() {
			if widths[r] != 0 {
				settings = append(settings, sim.Setting{Name: prefix + r.WidthName(), Value: fmt.Sprint(widths[r])})
			}
		}
	}
	list("", c.widths)
	for layer, l := range c.layers {
		list(fmt.Sprintf("l%d.", layer+1), l.widths)
	}
	return settings
}

// describeFormats returns the registers' format, with any widths that depart from it.
func (c *config) describeFormats() string {
	text := c.format().String()
	for _, own := range c.OwnWidths() {
		text += ", " + own.Name + "=" + own.Value
	}
	return text
}
