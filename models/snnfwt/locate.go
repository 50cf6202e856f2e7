package snnfwt

import (
	"math"
	"strings"

	"github.com/synaptick/synaptick/sim"
)

// place returns the row and column of an element of a grid, if it has them.
func place(element sim.Ref, h, w int) (y, x int, ok bool) {
	if len(element.Index) < 2 {
		return 0, 0, false
	}
	y, x = element.Index[0], element.Index[1]
	return y, x, y >= 0 && y < h && x >= 0 && x < w
}

// arrayOf returns the array and the variable that a signal such as "l1.Hon.v" names, or nil.
func (w *wiring) arrayOf(signal string) (*array, string) {
	for _, a := range w.arrays {
		if variable, found := strings.CutPrefix(signal, a.name+"."); found {
			return a, variable
		}
	}
	return nil, ""
}

// bandOf returns the level and the band that a signal such as "l1.cH" names.
func (w *wiring) bandOf(signal string) (level int, b band, ok bool) {
	for l := range w.levels {
		for b := range bandCount {
			if signal == bandName(l+1, b) {
				return l + 1, b, true
			}
		}
	}
	return 0, 0, false
}

// carrier returns the neuron that ought to carry a coefficient: the OFF one if it is negative.
func (m *Model) carrier(level int, b band, y, x int) neuron {
	p := m.net.levels[level-1].bands[b]
	if p.off != nil && m.scene.exact[level-1][b].row(y)[x] < 0 {
		return neuron{p.off, y, x}
	}
	return neuron{p.on, y, x}
}

// probe returns the neuron that is shown until the user chooses one: one on a strong horizontal edge, in a lively row.
func (m *Model) probe() neuron { return m.carrier(1, cH, m.scene.edgeY, m.scene.edgeX) }

// busiest returns the place of the largest value in the row whose values are largest, whatever their signs.
func (p plane) busiest() (y, x int) {
	most := 0.0
	for row := range p.h {
		sum := 0.0
		largest := 0
		values := p.row(row)
		for column, value := range values {
			sum += math.Abs(value)
			if math.Abs(value) > math.Abs(values[largest]) {
				largest = column
			}
		}
		if sum > most {
			most = sum
			y = row
			x = largest
		}
	}
	return y, x
}

// neuronAt returns the neuron behind the element under the cursor.
func (m *Model) neuronAt(selected sim.Ref) neuron {
	n := &m.net
	if a, _ := n.arrayOf(selected.Name); a != nil {
		if y, x, ok := place(selected, a.h, a.w); ok {
			return neuron{a, y, x}
		}
	}
	if level, b, ok := n.bandOf(strings.TrimSuffix(selected.Name, ".exact")); ok {
		if y, x, ok := place(selected, m.scene.exact[level-1][b].h, m.scene.exact[level-1][b].w); ok {
			return m.carrier(level, b, y, x)
		}
	}
	if y, x, ok := place(selected, m.tile, m.tile); ok {
		for class, t := range m.textures.examples {
			if selected.Name == exampleName(class) {
				return neuron{n.receptors(), t.top + y, t.left + x}
			}
		}
	}
	y, x, inImage := place(selected, m.scene.image.h, m.scene.image.w)
	switch {
	case selected.Name == "input" && inImage:
		return neuron{n.receptors(), y, x}
	case (selected.Name == rebuiltName(0) || selected.Name == "error") && inImage:
		return m.carrier(m.levels, cA, y>>m.levels, x>>m.levels)
	case selected.Name == "mosaic":
		if p, y, x, found := n.panelAt(y, x); found {
			return m.carrier(p.level, p.band, y, x)
		}
	}
	return m.probe()
}
