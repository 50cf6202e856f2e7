package leabra

import (
	"fmt"
	"math"
	"slices"

	"github.com/synaptick/synaptick/sim"
)

// This file settles what the parameters leave open of each layer: its shape, role, k and inhibition.

// fit checks patterns of a shape against the layer. A layer without a shape takes theirs.
func (l *layerConfig) fit(s shape) error {
	if len(l.shape) == 0 {
		l.shape = s
	}
	if l.shape.units() != s.units() {
		return fmt.Errorf("layer %s has %d units (%v), but the pattern has %d: use --set %s.shape=%v, or patterns that fit", l.name,
			l.shape.units(), l.shape, s.units(), l.name, s)
	}
	return nil
}

// fed reports whether another layer feeds forward into layer i.
func (c *config) fed(i int) bool {
	return slices.ContainsFunc(c.projectionConfigs, func(p projectionConfig) bool {
		back := p.returning || c.byPosition && p.sender > i
		return p.receiver == i && p.sender != i && !back
	})
}

func (m *model) settleLayer(i int, drawn bool, source string) error {
	l, values := &m.layerConfigs[i], m.train.values[i]
	if l.role == autoRole {
		switch {
		case !m.fed(i):
			l.role = input
		case values != nil || drawn && i == len(m.layerConfigs)-1 && !m.byPosition && m.opponents == nil:
			l.role = target
		default:
			l.role = hidden
		}
	}
	m.supervised = m.supervised || l.role == target
	switch {
	case l.role != hidden && values == nil && !drawn:
		return missingLayer(source, l)
	case l.role == hidden && values != nil:
		m.notes = append(m.notes, fmt.Sprintf("%s is a hidden layer, so its patterns are not used", l.name))
		m.train.values[i], values = nil, nil
	}
	if len(l.shape) == 0 && l.filed > 0 {
		l.shape = squarish(l.filed)
	}
	if len(l.shape) == 0 {
		return fmt.Errorf("layer %s has no shape: give it one, such as %s.shape = \"5x5\"", l.name, l.name)
	}
	if size := l.poolSize(); l.k == 0 {
		l.k = size / 4
		if activity := l.own.over(m.tuning).activity; !sim.IsAuto(activity) {
			l.k = min(size-1, int(math.Round(float64(activity)*float64(size))))
		}
		if values != nil {
			l.k = min(size-1, int(math.RoundToEven(float64(countOn(values))*float64(size)/float64(len(values)))))
		}
		l.k = max(l.k, 1)
	}
	return m.checkK(l)
}

// gentleInhibition lets over a third of a modern layer come on, which the usual gain seldom does.
const gentleInhibition = 1.5

// findUneven fits the default inhibition to targets with unlike numbers of active units.
// On those, basic kWTA, with its exactly k winners, could never be right.
func (m *model) findUneven(setup *sim.Setup) error {
	names, err := sim.Derive(setup, "uneven targets", func() (names []string, _ error) {
		for i, l := range m.layerConfigs {
			if l.role == target && !m.firstEdition && uneven(m.train.values[i], l.poolSize()) {
				names = append(names, l.name)
			}
		}
		return names, nil
	})
	for i := range m.layerConfigs {
		l := &m.layerConfigs[i]
		l.uneven = slices.Contains(names, l.name)
		crowded := func(pool []float32) bool { return 3*countOn(pool) > len(pool) }
		if l.uneven && m.variant == modern && setup.Given(l.name+".inhibition") == "" &&
			slices.ContainsFunc(slices.Collect(slices.Chunk(m.train.values[i], l.poolSize())), crowded) {
			l.inhibition = gentleInhibition
		}
	}
	return err
}

// uneven reports whether the pools in some patterns have unlike numbers of active units.
func uneven(values []float32, size int) bool {
	for pool := range slices.Chunk(values, size) {
		if countOn(pool) != countOn(values[:size]) {
			return true
		}
	}
	return false
}

func missingLayer(source string, l *layerConfig) error {
	return fmt.Errorf("%s has no patterns for the %s layer %s: name its columns %s0, %s1 and so on, or change %s.role", source,
		roleNames[l.role], l.name, l.name, l.name, l.name)
}
