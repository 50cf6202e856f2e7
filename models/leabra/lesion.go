package leabra

import (
	"fmt"
	"math"
	"slices"

	"github.com/synaptick/synaptick/internal/splitmix"
	"github.com/synaptick/synaptick/models/leabra/kernel"
)

// A lesion is a parameter, so it is an edit like any other. Which units or links a share takes depends on the seed alone,
// and a larger share takes those of a smaller one and more.

// lesioned returns a share of the places, and reorders them.
func (m *model) lesioned(owner string, places []int32, share float32) []int32 {
	random := m.streamFor(owner + ".lesion")
	splitmix.Shuffle(&random, places)
	return places[:int(math.Round(float64(share)*float64(len(places))))]
}

// lesionUnits silences the units that the layer's parameters name, and revives the rest.
func (m *model) lesionUnits(l *layer) error {
	kernel.Fill(l.live[:l.n], 1)
	if l.lesion > 0 {
		for _, j := range m.lesioned(l.name, counting[int32](l.n), l.lesion) {
			l.live[j] = 0
		}
	}
	for _, j := range l.lesionedUnits {
		if j >= l.n {
			return fmt.Errorf("layer %s has no unit %d: give 0 to %d", l.name, j, l.n-1)
		}
		l.live[j] = 0
	}
	l.damaged = countOn(l.live) < l.n
	return nil
}

// silence sets the lesioned units' values in a row to 0.
func (l *layer) silence(row []float32) {
	if l.damaged {
		for j, live := range l.live {
			row[j] *= live
		}
	}
}

// lesionLinks cuts the share of links that the projection's parameter names, and heals the rest.
// A cut link sends nothing, and keeps its linear weight for when it is healed.
func (m *model) lesionLinks(p *projection) {
	for _, at := range p.cut {
		p.effective[at] = m.contrast.Effective(p.w[at])
	}
	m.chooseCut(p)
	for _, at := range p.cut {
		p.effective[at] = 0
	}
}

func (m *model) chooseCut(p *projection) {
	p.cut, p.spare = nil, nil
	if p.lesion == 0 {
		return
	}
	places := make([]int32, 0, p.count)
	for l := range p.eachLink {
		places = append(places, int32(l.at))
	}
	p.cut = m.lesioned(p.name, places, p.lesion)
	slices.Sort(p.cut) // every update goes through them
	p.spare = make([]float32, len(p.cut))
}

// spareCut and restoreCut go round an update of the weights, which knows nothing of lesions.
func (p *projection) spareCut() {
	for n, at := range p.cut {
		p.spare[n] = p.w[at]
	}
}

func (p *projection) restoreCut() {
	for n, at := range p.cut {
		p.w[at], p.effective[at] = p.spare[n], 0
		if p.moment != nil {
			p.moment[at] = 0
		}
	}
}
