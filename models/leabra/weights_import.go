package leabra

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/synaptick/synaptick/internal/format/table"
	"github.com/synaptick/synaptick/internal/format/wts"
	"github.com/synaptick/synaptick/internal/text"
	"github.com/synaptick/synaptick/models/leabra/kernel"
	"github.com/synaptick/synaptick/sim"
)

func (m *model) importWeights(raw []byte) error {
	const textPerLink = 128
	limit := int64(4 << 20)
	for p := range m.eachProjection {
		limit += textPerLink * int64(p.senders) * int64(p.receivers)
	}
	network, err := wts.Decode(raw, min(limit, bytesPerLink*int64(m.mostLinks)/4))
	if err != nil {
		return err
	}
	return m.importNetwork(network)
}

// importNetwork matches projections by their senders, and several from one sender in their order.
func (m *model) importNetwork(network *wts.Network) error {
	filled := map[*projection]bool{}
	for _, entry := range network.Layers {
		i := m.findLayer(ownName(entry.Layer))
		if i < 0 && len(entry.Projections()) == 0 {
			continue
		}
		if i < 0 {
			return text.Unknown("layer", entry.Layer, m.layerNames)
		}
		l := &m.layers[i]
		for _, links := range entry.Projections() {
			at := slices.IndexFunc(l.in, func(p *projection) bool {
				return !filled[p] && strings.EqualFold(p.from.name, ownName(links.From))
			})
			if at < 0 {
				return fmt.Errorf("it has a projection from %.40q to %s that the network lacks: match projections to the file",
					links.From, l.name)
			}
			if err := m.importLinks(l.in[at], &links); err != nil {
				return fmt.Errorf("%s: %w", l.in[at].name, err)
			}
			filled[l.in[at]] = true
		}
		if err := m.importLayer(l, entry.MetaData); err != nil {
			return fmt.Errorf("layer %s: %w", l.name, err)
		}
	}
	for p := range m.eachProjection {
		if !filled[p] {
			return fmt.Errorf("it has no weights from %s to %s: match projections to the file", p.from.name, p.to.name)
		}
	}
	return nil
}

func (m *model) importLayer(l *layer, meta map[string]string) error {
	if err := l.checkOrder(strings.Split(meta[unitsKey], "\t")); err != nil {
		return err
	}
	if activity, given := meta[activityKey]; given && m.variant == modern {
		if err := sim.Real(&l.expected, 0, 1).Set(activity); err != nil {
			return fmt.Errorf("ActPAvg = %.40q: %w", activity, err)
		}
	}
	biases := strings.Fields(meta[biasesKey])
	clear(l.bias)
	if len(biases) != 0 && len(biases) != l.n {
		return fmt.Errorf("the file has %d biases for %d units", len(biases), l.n)
	}
	for j, word := range biases {
		bias, err := strconv.ParseFloat(word, 32)
		switch {
		case err != nil || !(kernel.Abs(float32(bias)) <= widest):
			return fmt.Errorf("%.40q is no bias: give a number from %d to %d", word, -widest, widest)
		case m.variant == classic:
			l.bias[j] = float32(bias)
		case bias != 0:
			return errors.New("the file has biases, which the modern variant lacks: set variant = classic")
		}
	}
	return nil
}

// checkOrder refuses weights that were learned with the layer's named units in other places.
func (l *layer) checkOrder(filed []string) error {
	places := map[string]int{}
	for j, name := range l.unitNames {
		places[table.Key(name)] = j
	}
	for j, name := range filed[:min(len(filed), len(l.unitNames))] {
		if place, named := places[table.Key(name)]; named && table.Key(name) != table.Key(l.unitNames[j]) {
			return fmt.Errorf("%s is unit %d in the weights, but %d in the patterns: put the columns in the order %.200q",
				l.unitNames[place], j, place, filed)
		}
	}
	return nil
}

// checkFiled refuses links that the layers cannot have. It sorts the receivers.
func (p *projection) checkFiled(f *wts.Projection) error {
	if len(f.Rs) != p.receivers {
		return fmt.Errorf("layer %s has %d units, but the file has %d: change %s.shape", p.to.name, p.receivers, len(f.Rs), p.to.name)
	}
	slices.SortStableFunc(f.Rs, func(a, b wts.Receiver) int { return cmp.Compare(a.Ri, b.Ri) })
	senders, links := f.Senders(), f.Links()
	heardBy := slices.Repeat([]int{-1}, p.senders) // the last receiver of each sender
	for n, r := range f.Rs {
		switch {
		case r.Ri < 0 || r.Ri >= p.receivers:
			return fmt.Errorf("the network has no link to receiver %d", r.Ri)
		case n > 0 && r.Ri == f.Rs[n-1].Ri:
			return fmt.Errorf("receiver %d is given twice", r.Ri)
		case len(r.Wt) != len(r.Si):
			return fmt.Errorf("for receiver %d the file gives %d senders and %d weights", r.Ri, len(r.Si), len(r.Wt))
		}
		for n, i := range r.Si {
			switch weight := r.Wt[n]; {
			case i < 0 || i >= p.senders:
				return fmt.Errorf("the network has no link to receiver %d from sender %d: change %s.shape", r.Ri, i, p.from.name)
			case heardBy[i] == r.Ri:
				return fmt.Errorf("the link to receiver %d from sender %d is given twice", r.Ri, i)
			case !(weight >= 0 && weight <= 1):
				return fmt.Errorf("the link to receiver %d from sender %d has weight %g: give a number from 0 to 1", r.Ri, i, weight)
			}
			heardBy[i] = r.Ri
		}
	}
	// All the links from a smaller layer are far likelier a mistake than a mask, unless the network has that very mask.
	if senders < p.senders && links == senders*p.receivers && links != p.count && senders > 0 && f.MetaData[maskedKey] == "" {
		return fmt.Errorf("layer %s has %d units, but the file has %d: change %s.shape", p.from.name, p.senders, senders, p.from.name)
	}
	return nil
}

// importLinks gives the projection the file's links and weights.
func (m *model) importLinks(p *projection, file *wts.Projection) error {
	if err := p.checkFiled(file); err != nil {
		return err
	}
	k, err := newMask(p.senders, p.receivers, p.from == p.to, file.Pairs, m.mostLinks)
	if err != nil {
		return err
	}
	p.rewired = p.rewired || !k.equal(p.mask)
	p.allocate(k, m.variant)
	for _, r := range file.Rs {
		for n, i := range r.Si {
			m.setEffective(p, p.at(r.Ri, i), float32(r.Wt[n]))
		}
	}
	copy(p.previous, p.w)
	m.lesionLinks(p)
	return nil
}
