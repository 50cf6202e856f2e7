package leabra

import (
	"bytes"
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
		Paths    []wtsProjection `json:",omitempty"` // version 2's name for Prjns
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
		Name: "weights", Help: "every effective weight, as emergent reads and writes them", Extensions: []string{".wts", ".wts.gz"},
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
	network := wtsNetwork{Network: "Synaptick"}
	for l := range m.eachLayer {
		activity, meta := l.expected, map[string]string{}
		if m.variant == classic {
			// The format has no place for biases, and emergent passes over metadata that it does not know.
			activity = l.alpha()
			meta["Biases"] = strings.Trim(fmt.Sprint(l.bias[:l.n]), "[]")
		}
		meta["ActMAvg"] = fmt.Sprint(activity)
		meta["ActPAvg"] = fmt.Sprint(activity)
		entry := wtsLayer{Layer: l.name, MetaData: meta}
		for _, p := range l.in {
			links := wtsProjection{From: p.from.name, MetaData: map[string]string{"GScale": fmt.Sprint(p.scale)}}
			for j := range l.n {
				r := wtsReceiver{Ri: j, N: p.fanIn()}
				for i := range p.from.n {
					if p.linked(j, i) {
						r.Si = append(r.Si, i)
						r.Wt = append(r.Wt, wtsWeight(p.effective[p.at(j, i)]))
					}
				}
				links.Rs = append(links.Rs, r)
			}
			entry.Prjns = append(entry.Prjns, links)
		}
		network.Layers = append(network.Layers, entry)
	}
	return network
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
	const bytesPerLink = 128
	limit := int64(4 << 20)
	for p := range m.eachProjection {
		limit += bytesPerLink * int64(len(p.w))
	}
	network, err := decodeWeights(raw, limit)
	if err != nil {
		return err
	}
	filled := map[*projection]bool{}
	for _, entry := range network.Layers {
		i := m.findLayer(entry.Layer)
		if i < 0 {
			return text.Unknown("layer", entry.Layer, m.layerNames)
		}
		l := &m.layers[i]
		for _, links := range slices.Concat(entry.Prjns, entry.Paths) {
			at := slices.IndexFunc(l.in, func(p *projection) bool { return strings.EqualFold(p.from.name, links.From) })
			if at < 0 || filled[l.in[at]] {
				return fmt.Errorf("it has a projection from %.40q to %s that the network lacks: match projections to the file", links.From, l.name)
			}
			if err := m.importLinks(l.in[at], links.Rs); err != nil {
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
	if activity, given := meta["ActPAvg"]; given && m.variant == modern {
		if err := sim.Real(&l.expected, 0, 1).Set(activity); err != nil {
			return fmt.Errorf("ActPAvg = %.40q: %w", activity, err)
		}
	}
	biases := strings.Fields(meta["Biases"])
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

func (m *model) importLinks(p *projection, receivers []wtsReceiver) error {
	if len(receivers) != p.to.n {
		return fmt.Errorf("layer %s has %d units, but the file has %d: change %s.shape", p.to.name, p.to.n, len(receivers), p.to.name)
	}
	seen := make([]bool, len(p.w))
	for _, r := range receivers {
		if len(r.Si) != p.fanIn() || len(r.Wt) != len(r.Si) {
			return fmt.Errorf("receiver %d has %d links, but the file gives %d senders and %d weights: change %s.shape or %s.links", r.Ri, p.fanIn(), len(r.Si), len(r.Wt), p.from.name, p.name)
		}
		for n, i := range r.Si {
			switch j, weight := r.Ri, float32(r.Wt[n]); {
			case j < 0 || j >= p.to.n || i < 0 || i >= p.from.n || !p.linked(j, i):
				return fmt.Errorf("the network has no link to receiver %d from sender %d", j, i)
			case seen[p.at(j, i)]:
				return fmt.Errorf("the link to receiver %d from sender %d is given twice", j, i)
			case !(weight >= 0 && weight <= 1):
				return fmt.Errorf("the link to receiver %d from sender %d has weight %g: give a number from 0 to 1", j, i, weight)
			default:
				m.setEffective(p, p.at(j, i), weight)
				seen[p.at(j, i)] = true
			}
		}
	}
	copy(p.previous, p.w)
	clear(p.moment)
	clear(p.norm)
	return nil
}
