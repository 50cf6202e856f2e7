package leabra

import (
	"math"
	"slices"

	"github.com/synaptick/synaptick/internal/bulk"
	"github.com/synaptick/synaptick/models/leabra/kernel"
)

// mostRemembered is the size, in pairs of units, up to which a projection keeps its weights from before the last update.
const mostRemembered = 1 << 16

// projection holds a value for each place of its mask. A link that does not exist has weight 0 and never learns.
type projection struct {
	*projectionConfig
	*mask
	from, to *layer
	rewired  bool // the mask came from a weights file, so it is part of the state

	cells        []float32 // holds w, effective and moment
	w, effective []float32
	previous     []float32 // w before the last update, or nil
	moment, norm []float32 // modern; there is one norm for each sender
	scale        float32
	flow         kernel.Flow

	cut   []int32   // the places of the lesioned links; replaced and never changed
	spare []float32 // their linear weights, kept aside while the rest learn
}

// arrays returns how many values each link has.
func (v variant) arrays() int {
	if v == modern {
		return 3
	}
	return 2
}

// allocate gives the projection a mask, and weights of 0.
func (p *projection) allocate(k *mask, v variant) {
	p.mask = k
	p.carve(bulk.Make[float32](v.arrays() * k.places()))
	if v == modern {
		p.norm = make([]float32, k.senders)
	}
	if k.senders*k.receivers <= mostRemembered {
		p.previous = make([]float32, k.places())
	}
	p.cut, p.spare = nil, nil
}

func (p *projection) carve(cells []float32) {
	n := p.places()
	p.cells = cells
	p.w, p.effective = cells[:n:n], cells[n:2*n:2*n]
	if len(cells) > 2*n {
		p.moment = cells[2*n:]
	}
}

func (p projection) clone() projection {
	p.carve(bulk.Clone(p.cells))
	for _, array := range []*[]float32{&p.previous, &p.norm, &p.spare} {
		*array = slices.Clone(*array)
	}
	return p
}

// inhibits reports whether the projection adds to its receivers' inhibition, and not to their excitation.
func (p *projection) inhibits() bool { return p.inhibitory || p.from.inhibitory }

// send passes on the changes in the sender's activations.
func (p *projection) send() {
	p.flow.Weights = p.effective
	p.flow.Who = p.from.changed
	p.flow.Scale = p.scale
	if p.sparse() {
		p.Send(&p.flow)
	} else {
		p.flow.Send()
	}
}

func (m *model) setEffective(p *projection, at int, effective float32) {
	p.effective[at] = effective
	p.w[at] = m.contrast.Linear(effective)
}

func (m *model) relative(p *projection) float32 {
	if p.returning {
		return float32(p.rel * m.feedback)
	}
	return p.rel
}

// scaleOf returns s = abs · rel / Σrel / K, with the sum and K, the number of active links that a receiver expects.
// The sum is over the receiver's projections of the same sign. The sender's recent activity counts in the modern variant only.
func (m *model) scaleOf(p *projection, recent float32) (scale, total, active float32) {
	for _, q := range p.to.in {
		if q.inhibits() == p.inhibits() {
			total += m.relative(q)
		}
	}
	links := p.fanIn()
	if m.variant == classic {
		active = max(1, p.from.expecting(p.from.alpha())*(links+float32(flag(p.skipsSelf))))
	} else {
		active = expectedLinks(p.from.expecting(recent), p.senders, links)
	}
	if total == 0 {
		return 0, total, active
	}
	return p.abs * m.relative(p) * (1 / active) / total, total, active
}

// expectedLinks returns the modern K. A receiver of only some senders expects two more than its share of the active ones.
func expectedLinks(activity float32, senders int, links float32) float32 {
	expect := func(n float32) float32 { return max(1, float32(math.Round(float64(activity*n)))) }
	active := expect(float32(senders))
	if links < float32(senders) {
		active = min(active, float32(max(int(links), 1)), expect(links)+2)
	}
	return active
}
