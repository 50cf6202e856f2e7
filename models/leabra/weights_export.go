package leabra

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/synaptick/synaptick/internal/format/wts"
	"github.com/synaptick/synaptick/internal/text"
	"github.com/synaptick/synaptick/sim"
)

// The keys of a file's metadata. Emergent passes over those that it does not know, which are ours.
const (
	activityKey   = "ActPAvg"
	scaleKey      = "GScale"
	nameKey       = "Name"  // of a projection that is not named after its layers
	unitsKey      = "Units" // their names, with tabs between them
	biasesKey     = "Biases"
	inhibitoryKey = "Inhibitory"
	maskedKey     = "Masked" // the links are meant to be only some
)

// ownNetwork is the name that our exports give the network.
const ownNetwork = "Synaptick"

// layerKeys gives the layer's parameter that each of these keys holds.
var layerKeys = map[string]string{"Shape": "shape", "Role": "role", "K": "k", "Inhibition": "inhibition"}

// Formats implements sim.Formatter.
func (m *model) Formats() []sim.Format {
	return []sim.Format{{
		Name: "weights", Help: "every effective weight, as emergent reads and writes them", Extensions: wts.Extensions,
		Export: func(job sim.Export) error {
			return job.Create(job.Path, func(w io.Writer) error { return m.weights().Encode(w, job.Path) })
		},
		Import: func(files []sim.File) error {
			if len(files) != 1 {
				return errors.New("weights come in one .wts or .wts.gz file, not a folder")
			}
			if err := m.importWeights(files[0].Bytes); err != nil {
				return fmt.Errorf("%s: %w", text.Plain(files[0].Name), err)
			}
			return m.sendAfresh()
		},
	}}
}

func (m *model) weights() *wts.Network {
	network := &wts.Network{Network: ownNetwork}
	for l := range m.eachLayer {
		activity, meta := l.expected, map[string]string{"Shape": l.shape.String(), "Role": roleNames[l.role]}
		if m.variant == classic {
			activity = l.alpha()
			meta["K"] = fmt.Sprint(l.k)
			meta[biasesKey] = strings.Trim(fmt.Sprint(l.bias[:l.n]), "[]")
		} else {
			meta["Inhibition"] = fmt.Sprint(l.inhibition)
		}
		if l.unitNames != nil {
			meta[unitsKey] = strings.Join(l.unitNames, "\t")
		}
		meta["ActMAvg"] = fmt.Sprint(l.expecting(activity))
		meta[activityKey] = meta["ActMAvg"]
		var listed []wts.Projection
		senders := map[*layer]bool{}
		for _, p := range l.in {
			listed = append(listed, p.exported())
			senders[p.from] = true
		}
		// Emergent matches projections by position if their number is its own, and else by their senders' names.
		// So an empty one is added, unless two have the same sender, which only their positions tell apart.
		if len(listed) > 1 && len(senders) == len(listed) {
			listed = append(listed, wts.Projection{From: listed[0].From, Rs: []wts.Receiver{}})
		}
		network.Layers = append(network.Layers, wts.Layer{Layer: l.name, MetaData: meta, Prjns: listed, Paths: listed})
	}
	return network
}

func (p *projection) exported() wts.Projection {
	links := wts.Projection{From: p.from.name, MetaData: map[string]string{scaleKey: fmt.Sprint(p.scale)}}
	if p.name != p.from.name+"To"+p.to.name {
		links.MetaData[nameKey] = p.name
	}
	if p.inhibits() {
		links.MetaData[inhibitoryKey] = "true"
	}
	if p.sparse() {
		links.MetaData[maskedKey] = "true"
	}
	for j := range p.receivers {
		links.Rs = append(links.Rs, wts.Receiver{Ri: j, Si: []int{}, Wt: []wts.Weight{}})
	}
	for l := range p.eachLink {
		r := &links.Rs[l.j]
		r.N++
		r.Si = append(r.Si, l.i)
		r.Wt = append(r.Wt, wts.Weight(p.effective[l.at]))
	}
	return links
}
