package leabra

import (
	"errors"
	"math/bits"
	"slices"
	"strings"
	"unicode"

	"github.com/synaptick/synaptick/models/leabra/kernel"
	"github.com/synaptick/synaptick/sim"
)

type startingWeights int

const (
	mirrored startingWeights = iota
	independent
	cubeEdges
)

// givenWeights is a projection's own starting weights: a range to draw from, or every weight, receiver by receiver.
type givenWeights struct {
	text      string // as it was written, or "" to leave them to weight_low and weight_high
	low, high float32
	values    []float32 // never changed, so copies share it
}

// noLink stands among listed weights for a link that does not exist.
const noLink = -1

func (g *givenWeights) listed() bool { return g.values != nil }

func (g *givenWeights) value() sim.Value {
	const accepts = `auto, 0.3, 0.2..0.4, or a row of weights for each receiver, with - for no link`
	get := func() string {
		if g.text == "" {
			return "auto"
		}
		return g.text
	}
	set := func(text string) error {
		if !g.parse(text) {
			return errors.New("give weights from 0 to 1, as " + accepts)
		}
		return nil
	}
	return sim.Value{Range: accepts, Get: get, Set: set}
}

func (g *givenWeights) parse(text string) bool {
	*g = givenWeights{}
	if strings.EqualFold(text, "auto") {
		return true
	}
	words := strings.FieldsFunc(text, func(r rune) bool { return r == ',' || unicode.IsSpace(r) })
	read := func(word string, into *float32) bool { return sim.Real(into, 0, 1).Set(word) == nil }
	g.text = strings.Join(words, " ")
	if len(words) == 1 {
		low, high, ranged := strings.Cut(words[0], "..")
		if !ranged {
			high = low
		}
		return read(low, &g.low) && read(high, &g.high) && g.low <= g.high
	}
	g.values = slices.Repeat([]float32{noLink}, len(words))
	for n, word := range words {
		if word != "-" && !read(word, &g.values[n]) {
			return false
		}
	}
	return len(words) > 0
}

const cubeCorners = 8

// mirrorOf returns the projection whose weights projection n starts with, or nil. A layer's links to itself mirror each other.
func (m *model) mirrorOf(n int) *projection {
	p := &m.projections[n]
	switch {
	case p.start != mirrored:
		return nil
	case p.from == p.to:
		return p
	case p.weights.text != "":
		return nil
	}
	for i := range m.projections[:n] {
		q := &m.projections[i]
		alike := q.kind() == p.kind() || m.follows(n) && i == n-1
		if q.from == p.to && q.to == p.from && alike && q.start == mirrored && q.inhibits() == p.inhibits() {
			return q
		}
	}
	return nil
}

// startWeights draws effective weights and derives the linear ones. Drawn the other way round, most would start near 0.
func (m *model) startWeights(n int) {
	p, mirror := &m.projections[n], m.mirrorOf(n)
	if mirror != nil && mirror != p && !mirror.sparse() && !p.sparse() {
		kernel.Transpose(p.effective, p.stride, mirror.effective, mirror.stride, p.receivers, p.senders)
		kernel.Transpose(p.w, p.stride, mirror.w, mirror.stride, p.receivers, p.senders)
	} else {
		m.startEffective(p, mirror)
		m.contrast.LinearRow(p.w, p.effective)
	}
	copy(p.previous, p.w)
}

func (m *model) startEffective(p, mirror *projection) {
	low, high := m.weightLow, m.weightHigh
	if p.weights.text != "" {
		low, high = p.weights.low, p.weights.high
	}
	switch {
	case p.weights.listed():
		for l := range p.eachLink {
			p.effective[l.at] = p.weights.values[l.j*p.senders+l.i]
		}
	case p.start == cubeEdges:
		for l := range p.eachLink {
			p.effective[l.at] = float32(flag(l.i^l.j < cubeCorners && bits.OnesCount(uint(l.i^l.j)) == 1))
		}
	case mirror == nil && !p.skipsSelf && !p.sparse():
		for i := range p.senders {
			m.draw(p.effective[p.rowOf(i):][:p.receivers], low, high)
		}
	default:
		for l := range p.eachLink {
			if mirror != nil && (mirror != p || l.j < l.i) && mirror.linked(l.i, l.j) {
				p.effective[l.at] = mirror.effective[mirror.at(l.i, l.j)]
			} else {
				m.draw(p.effective[l.at:][:1], low, high)
			}
		}
	}
}

func (m *model) draw(weights []float32, low, high float32) {
	random := m.random
	for j := range weights {
		weights[j] = float32(random.Uniform(float64(low), float64(high)))
	}
	m.random = random
}
