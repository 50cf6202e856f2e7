package leabra

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/synaptick/synaptick/internal/text"
	"github.com/synaptick/synaptick/models/leabra/kernel"
	"github.com/synaptick/synaptick/sim"
)

// The types below are emergent's .wts file: effective weights in JSON, grouped by receiver.
type (
	wtsNetwork struct {
		Network string
		Layers  []wtsLayer
	}
	wtsLayer struct {
		Layer    string
		MetaData map[string]string
		Prjns    []wtsProjection
		Paths    []wtsProjection // version 2's name for Prjns
	}
	wtsProjection struct {
		From     string
		MetaData map[string]string
		Rs       []wtsReceiver
	}
	wtsReceiver struct {
		Ri, N int
		Si    []int
		Wt    []wtsWeight
	}
)

// The keys of a file's metadata. Emergent passes over those that it does not know, which are ours.
const (
	activityKey   = "ActPAvg"
	scaleKey      = "GScale"
	nameKey       = "Name" // of a projection that is not named after its layers
	biasesKey     = "Biases"
	inhibitoryKey = "Inhibitory"
	maskedKey     = "Masked" // the links are meant to be only some
)

// ownNetwork is the name that our exports give the network.
const ownNetwork = "Synaptick"

// layerKeys gives the layer's parameter that each of these keys holds.
var layerKeys = map[string]string{"Shape": "shape", "Role": "role", "K": "k", "Inhibition": "inhibition"}

// projections returns those that have any receiver. A file that has them under both names has the same twice.
func (l *wtsLayer) projections() []wtsProjection {
	listed := l.Paths
	if len(listed) == 0 {
		listed = l.Prjns
	}
	return slices.DeleteFunc(slices.Clone(listed), func(p wtsProjection) bool { return len(p.Rs) == 0 })
}

// senders returns one more than the highest sender.
func (p *wtsProjection) senders() (n int) {
	for _, r := range p.Rs {
		for _, i := range r.Si {
			n = max(n, min(i, mostUnits)+1)
		}
	}
	return n
}

// wtsWeight reads anything but a number as NaN. A plain float32 would take null for 0.
type wtsWeight float32

func (w *wtsWeight) UnmarshalJSON(word []byte) error {
	v, err := strconv.ParseFloat(string(word), 32)
	if err != nil {
		v = math.NaN() // importLinks knows which link to blame
	}
	*w = wtsWeight(v)
	return nil
}

// Formats implements sim.Formatter.
func (m *model) Formats() []sim.Format {
	return []sim.Format{{
		Name: "weights", Help: "every effective weight, as emergent reads and writes them", Extensions: weightExtensions,
		Export: func(job sim.Export) error {
			return job.Create(job.Path, func(w io.Writer) error {
				if !strings.HasSuffix(strings.ToLower(job.Path), ".gz") {
					return json.NewEncoder(w).Encode(m.weights())
				}
				packed := gzip.NewWriter(w)
				return errors.Join(json.NewEncoder(packed).Encode(m.weights()), packed.Close())
			})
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

func (m *model) weights() wtsNetwork {
	network := wtsNetwork{Network: ownNetwork}
	for l := range m.eachLayer {
		activity, meta := l.expected, map[string]string{"Shape": l.shape.String(), "Role": roleNames[l.role]}
		if m.variant == classic {
			activity = l.alpha()
			meta["K"] = fmt.Sprint(l.k)
			meta[biasesKey] = strings.Trim(fmt.Sprint(l.bias[:l.n]), "[]")
		} else {
			meta["Inhibition"] = fmt.Sprint(l.inhibition)
		}
		meta["ActMAvg"] = fmt.Sprint(l.expecting(activity))
		meta[activityKey] = meta["ActMAvg"]
		var listed []wtsProjection
		senders := map[*layer]bool{}
		for _, p := range l.in {
			listed = append(listed, p.exported())
			senders[p.from] = true
		}
		// Emergent matches projections by position if their number is its own, and else by their senders' names.
		// So an empty one is added, unless two have the same sender, which only their positions tell apart.
		if len(listed) > 1 && len(senders) == len(listed) {
			listed = append(listed, wtsProjection{From: listed[0].From, Rs: []wtsReceiver{}})
		}
		network.Layers = append(network.Layers, wtsLayer{Layer: l.name, MetaData: meta, Prjns: listed, Paths: listed})
	}
	return network
}

func (p *projection) exported() wtsProjection {
	links := wtsProjection{From: p.from.name, MetaData: map[string]string{scaleKey: fmt.Sprint(p.scale)}}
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
		links.Rs = append(links.Rs, wtsReceiver{Ri: j, Si: []int{}, Wt: []wtsWeight{}})
	}
	for l := range p.eachLink {
		r := &links.Rs[l.j]
		r.N++
		r.Si = append(r.Si, l.i)
		r.Wt = append(r.Wt, wtsWeight(p.effective[l.at]))
	}
	return links
}

// decodeWeights refuses more text than limit, so that a small packed file cannot fill the memory.
func decodeWeights(raw []byte, limit int64) (network wtsNetwork, err error) {
	if packed, err := gzip.NewReader(bytes.NewReader(raw)); err == nil {
		if raw, err = io.ReadAll(io.LimitReader(packed, limit+1)); err != nil {
			return network, fmt.Errorf("the packed file is damaged: %w", err)
		}
	}
	if int64(len(raw)) > limit {
		return network, fmt.Errorf("it holds over %d bytes, which is too many for this network's weights", limit)
	}
	if raw, err = text.Decode(raw); err != nil {
		return network, err
	}
	if err = json.Unmarshal(raw, &network); err == nil {
		return network, nil
	}
	offset := int64(len(raw))
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		offset = syntax.Offset
	} else if mistyped, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		offset = mistyped.Offset
	}
	return network, fmt.Errorf("line %d is not the JSON of a .wts file: %w", 1+bytes.Count(raw[:offset], []byte("\n")), err)
}

func (m *model) importWeights(raw []byte) error {
	const textPerLink = 128
	limit := int64(4 << 20)
	for p := range m.eachProjection {
		limit += textPerLink * int64(p.senders) * int64(p.receivers)
	}
	network, err := decodeWeights(raw, min(limit, bytesPerLink*int64(m.mostLinks)/4))
	if err != nil {
		return err
	}
	return m.importNetwork(&network)
}

// importNetwork matches projections by their senders, and several from one sender in their order.
func (m *model) importNetwork(network *wtsNetwork) error {
	filled := map[*projection]bool{}
	for _, entry := range network.Layers {
		i := m.findLayer(ownName(entry.Layer))
		if i < 0 && len(entry.projections()) == 0 {
			continue
		}
		if i < 0 {
			return text.Unknown("layer", entry.Layer, m.layerNames)
		}
		l := &m.layers[i]
		for _, links := range entry.projections() {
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

// check refuses links that the layers cannot have. It sorts the receivers.
func (f *wtsProjection) check(p *projection) error {
	if len(f.Rs) != p.receivers {
		return fmt.Errorf("layer %s has %d units, but the file has %d: change %s.shape", p.to.name, p.receivers, len(f.Rs), p.to.name)
	}
	slices.SortStableFunc(f.Rs, func(a, b wtsReceiver) int { return cmp.Compare(a.Ri, b.Ri) })
	senders, links := f.senders(), 0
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
		links += len(r.Si)
	}
	// All the links from a smaller layer are far likelier a mistake than a mask, unless the network has that very mask.
	if senders < p.senders && links == senders*p.receivers && links != p.count && senders > 0 && f.MetaData[maskedKey] == "" {
		return fmt.Errorf("layer %s has %d units, but the file has %d: change %s.shape", p.from.name, p.senders, senders, p.from.name)
	}
	return nil
}

// importLinks gives the projection the file's links and weights.
func (m *model) importLinks(p *projection, file *wtsProjection) error {
	if err := file.check(p); err != nil {
		return err
	}
	k, err := newMask(p.senders, p.receivers, p.from == p.to, func(yield func(j, i int) bool) {
		for _, r := range file.Rs {
			for _, i := range r.Si {
				if !yield(r.Ri, i) {
					return
				}
			}
		}
	}, m.mostLinks)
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
