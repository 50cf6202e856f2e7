package leabra

import (
	"math"
	"math/cmplx"

	"github.com/synaptick/synaptick/sim"
)

// receptiveFields is the two projections from the opponent layers into a layer that hears both.
type receptiveFields struct{ on, off *projection }

// fields returns those of the first such layer, if there is one.
func (m *model) fields() (receptiveFields, bool) {
	if m.opponents == nil {
		return receptiveFields{}, false
	}
	for _, on := range m.layers[m.findLayer(m.opponents[0])].out {
		for _, off := range m.layers[m.findLayer(m.opponents[1])].out {
			if on.to == off.to {
				return receptiveFields{on, off}, true
			}
		}
	}
	return receptiveFields{}, false
}

// at returns how much unit j prefers light to dark at pixel i.
func (f receptiveFields) at(j, i int) float64 {
	return float64(f.on.effective[f.on.at(j, i)] - f.off.effective[f.off.at(j, i)])
}

// orientation sums the squared gradients of a unit's field, with their angles doubled, over the sum of their sizes.
// The result's size is 1 for stripes and near 0 for noise or a spot. Half its angle is that of the gradients.
func (f receptiveFields) orientation(j int) complex128 {
	rows, columns := f.on.from.shape.sheet()
	var sum complex128
	energy := 0.0
	for y := range rows - 1 {
		for x := range columns - 1 {
			i := y*columns + x
			a, b, c, d := f.at(j, i), f.at(j, i+1), f.at(j, i+columns), f.at(j, i+columns+1)
			gradient := complex(b+d-a-c, c+d-a-b)
			sum += gradient * gradient
			energy += cmplx.Abs(gradient * gradient)
		}
	}
	if energy == 0 {
		return 0
	}
	return sum / complex(energy, 0)
}

// orientedAbove is the selectivity from which a field counts as oriented.
const orientedAbove = 0.4

func (f receptiveFields) oriented() (units int) {
	for j := range f.on.to.n {
		if cmplx.Abs(f.orientation(j)) >= orientedAbove {
			units++
		}
	}
	return units
}

// topography returns the mean correlation between the fields of units that lie side by side.
func (f receptiveFields) topography() float64 {
	l := f.on.to
	field := func(j int) []float32 {
		values := make([]float32, f.on.senders)
		for i := range values {
			values[i] = float32(f.at(j, i))
		}
		return values
	}
	total, pairs, columns := 0.0, 0, l.shape.columns()
	for j := range l.n {
		for _, next := range [...]int{j + 1, j + columns} {
			if next < l.n && (next == j+columns || next%columns != 0) {
				total += float64(correlation(field(j), field(next)))
				pairs++
			}
		}
	}
	return known(total/float64(pairs), pairs > 0)
}

func (m *model) fieldSignals() []sim.Signal {
	f, found := m.fields()
	if !found {
		return nil
	}
	l, pixels := f.on.to, f.on.senders
	units := []sim.Axis{l.axis("unit")}
	oriented := sim.Curve("oriented", "units whose receptive field has an orientation", epochLevel, func() float64 {
		return float64(f.oriented())
	})
	oriented.High = float64(l.n)
	signals := []sim.Signal{
		oriented,
		{
			Name: l.name + ".field", Help: "receptive field: the weight from the light layer minus that from the dark one",
			Axes: []sim.Axis{units[0], f.on.from.axis("pixel")}, At: func(i int) float64 { return f.at(i/pixels, i%pixels) },
		},
		{
			Name: l.name + ".selectivity", Help: "how far the field's edges share one orientation", Axes: units, High: 1,
			At: func(j int) float64 { return cmplx.Abs(f.orientation(j)) },
		},
		{
			Name: l.name + ".angle", Help: "that orientation, clockwise from upright", Unit: "degrees", Axes: units, High: 180,
			At: func(j int) float64 { return math.Mod(cmplx.Phase(f.orientation(j))*90/math.Pi+180, 180) },
		},
	}
	for i, s := range signals {
		signals[i] = m.ofWeights(s)
	}
	return signals
}
