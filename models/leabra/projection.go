package leabra

import (
	"fmt"
	"math"
	"math/bits"
	"slices"

	"github.com/synaptick/synaptick/models/leabra/kernel"
)

// mostRemembered is the size, in links, up to which a projection keeps its weights from before the last update.
const mostRemembered = 1 << 16

// projection holds a padded row of receivers for each sender. A link that does not exist has weight 0 and never learns.
type projection struct {
	*projectionConfig
	from, to *layer
	stride   int

	w, effective []float32
	previous     []float32 // w before the last update, or nil
	moment, norm []float32 // modern; there is one norm for each sender
	scale        float32
}

func (c *config) checkLinks(p *projectionConfig) error {
	from := &c.layerConfigs[p.sender]
	to := &c.layerConfigs[p.receiver]
	switch {
	case p.links == oneToOne && from.shape.units() != to.shape.units():
		return fmt.Errorf("%s.links = one-to-one needs layers of one size, but %s has %d units and %s has %d", p.name, from.name, from.shape.units(), to.name, to.shape.units())
	case p.links == groupToGroup && from.shape.groups() != to.shape.groups():
		return fmt.Errorf("%s.links = groups needs as many groups in each layer, but %s has %d and %s has %d", p.name, from.name, from.shape.groups(), to.name, to.shape.groups())
	case p.start == cubeEdges && (from != to || from.shape.units()%cubeCorners != 0 || p.links != allToAll):
		return fmt.Errorf("%s.start = cubes needs all the links from a layer to itself, with %d units for each cube", p.name, cubeCorners)
	}
	return nil
}

func (p *projection) allocate(v variant) {
	p.stride = kernel.Padded(p.to.n)
	size := p.from.n * p.stride
	p.w = make([]float32, size)
	p.effective = make([]float32, size)
	if v == modern {
		p.moment = make([]float32, size)
		p.norm = make([]float32, p.from.n)
	}
	if p.from.n*p.to.n <= mostRemembered {
		p.previous = make([]float32, size)
	}
}

func (p projection) clone() projection {
	for _, array := range []*[]float32{&p.w, &p.effective, &p.previous, &p.moment, &p.norm} {
		*array = slices.Clone(*array)
	}
	return p
}

// at returns where the link to receiver j from sender i is kept.
func (p *projection) at(j, i int) int { return i*p.stride + j }

// span is the receivers from first up to end.
type span struct{ first, end int }

// blocks returns into how many blocks the links fall: block b of the senders reaches block b of the receivers.
func (p *projection) blocks() int {
	switch p.links {
	case oneToOne:
		return p.from.n
	case groupToGroup:
		return p.from.shape.groups()
	}
	return 1
}

// skipsSelf reports whether a unit's link to itself is left out.
func (p *projection) skipsSelf() bool { return p.from == p.to && p.links != oneToOne }

// reach returns the receivers of sender i. Where there is no gap they run on into the padding, which never learns.
func (p *projection) reach(i int) [2]span {
	all := span{0, p.stride}
	if blocks := p.blocks(); blocks > 1 {
		size := p.to.n / blocks
		all.first = i / (p.from.n / blocks) * size
		all.end = all.first + size
	}
	if p.skipsSelf() {
		return [2]span{{all.first, i}, {i + 1, all.end}}
	}
	return [2]span{all}
}

func (p *projection) linked(j, i int) bool {
	r := p.reach(i)
	return j >= r[0].first && j < r[0].end || j >= r[1].first && j < r[1].end
}

// fanIn returns how many links each receiver has.
func (p *projection) fanIn() int {
	if p.skipsSelf() {
		return p.from.n/p.blocks() - 1
	}
	return p.from.n / p.blocks()
}

func (m *model) setEffective(p *projection, at int, effective float32) {
	p.effective[at] = effective
	p.w[at] = m.contrast.Linear(effective)
}

const cubeCorners = 8

// startWeights draws effective weights and derives the linear ones. Drawn the other way round, most would start near 0.
func (m *model) startWeights(p *projection, earlier []projection) {
	reverse := slices.IndexFunc(earlier, func(q projection) bool {
		return q.from == p.to && q.to == p.from && q.links == p.links && q.start == mirrored
	})
	for i := range p.from.n {
		for j := range p.to.n {
			at := p.at(j, i)
			switch {
			case !p.linked(j, i):
			case p.start == cubeEdges:
				if i^j < cubeCorners && bits.OnesCount(uint(i^j)) == 1 {
					m.setEffective(p, at, 1)
				}
			case p.start == mirrored && reverse >= 0:
				q := &earlier[reverse]
				p.effective[at] = q.effective[q.at(i, j)]
				p.w[at] = q.w[q.at(i, j)]
			case p.start == mirrored && p.from == p.to && j < i:
				p.effective[at], p.w[at] = p.effective[p.at(i, j)], p.w[p.at(i, j)]
			default:
				m.setEffective(p, at, float32(m.random.Uniform(float64(m.weightLow), float64(m.weightHigh))))
			}
		}
	}
	copy(p.previous, p.w)
}

func (m *model) relative(p *projection) float32 {
	if p.returning {
		return float32(p.rel * m.feedback)
	}
	return p.rel
}

// scaleOf returns s = abs · rel / Σrel / K, with the sum and K, the number of active links that a receiver expects.
// The sender's recent activity counts in the modern variant only.
func (m *model) scaleOf(p *projection, activity float32) (scale, total, active float32) {
	for _, q := range p.to.in {
		total += m.relative(q)
	}
	links := p.fanIn()
	if m.variant == classic {
		active = max(1, p.from.alpha()*float32(p.from.n/p.blocks()))
	} else {
		expect := func(n int) float32 { return max(1, float32(math.Round(float64(activity*float32(n))))) }
		active = expect(p.from.n)
		if links < p.from.n {
			active = min(active, float32(max(links, 1)), expect(links)+2)
		}
	}
	if total == 0 {
		return 0, total, active
	}
	return p.abs * m.relative(p) * (1 / active) / total, total, active
}
