package leabra

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/synaptick/synaptick/sim"
)

// This file finds the inhibition that a weights file leaves out, from how active each layer should be.

// fitInhibition sets that of each layer for which neither the file nor the settings give any.
func (m *model) fitInhibition(setup *sim.Setup, files *dataFiles) error {
	if !m.byPosition || m.variant != modern || files.tables == nil {
		return nil
	}
	outlined := files.outline(setup)
	var open []*layer
	for i, name := range m.layerNames {
		if m.wantedActivity(i) > 0 && outlined.Given(name+".inhibition") == "" {
			open = append(open, &m.layers[i])
		}
	}
	if open == nil {
		return nil
	}
	gains, err := sim.Derive(setup, "inhibition", func() (map[string]float32, error) {
		plain, err := assemble(m.withoutLiveSettings(setup), *files)
		if err != nil {
			return nil, err
		}
		return plain.searchInhibition(), nil
	})
	if err != nil {
		return err
	}
	var fitted []string
	for _, l := range open {
		if gain, found := gains[l.name]; found {
			l.inhibition = min(max(gain, 0), mostInhibition)
			fitted = append(fitted, fmt.Sprintf("%s %g", l.name, l.inhibition))
		}
	}
	m.notes = append(m.notes, "the file holds no inhibition, so it is fitted to each layer's usual activity: "+strings.Join(fitted, ", "))
	return nil
}

// withoutLiveSettings leaves out what could be an edit, such as a lesion. The fit would otherwise make up for it.
func (m *model) withoutLiveSettings(setup *sim.Setup) *sim.Setup {
	plain, params := *setup, m.Params()
	plain.Settings = slices.DeleteFunc(slices.Clone(setup.Settings), func(s sim.Setting) bool {
		p, err := sim.FindParam(params, s.Name)
		return err == nil && p.Live
	})
	return &plain
}

// wantedActivity returns a target's mean over all patterns, or the average that the file recorded, or 0 if neither tells.
func (m *model) wantedActivity(i int) float32 {
	switch l := &m.layers[i]; {
	case l.role == target:
		return mean(m.train.values[i])
	case l.role == hidden && l.expected != startingActivity: // which a network that never ran still has
		return l.expected
	}
	return 0
}

// searchInhibition steps each gain toward the wanted activity, and halves its step whenever it has gone too far.
// The layers move together, since each one's activity depends on the others'.
func (m *model) searchInhibition() map[string]float32 {
	const rounds, firstStep, least = 16, 0.4, 0.1
	steps := make([]float32, len(m.layers))
	for range rounds {
		for i, activity := range m.meanActivities() {
			l := &m.layers[i]
			wanted := m.wantedActivity(i)
			if wanted == 0 {
				continue
			}
			direction := float32(cmp.Compare(activity, wanted))
			if steps[i] == 0 {
				steps[i] = direction * firstStep
			} else if direction*steps[i] < 0 {
				steps[i] /= -2
			}
			l.inhibition = max(l.inhibition+steps[i], least)
		}
	}
	gains := map[string]float32{}
	for l := range m.eachLayer {
		gains[l.name] = float32(math.Round(100*float64(l.inhibition)) / 100)
	}
	return gains
}

// meanActivities returns each layer's, over evenly spaced training patterns: the larger the network, the fewer.
func (m *model) meanActivities() []float32 {
	const fewest, most, linkBudget = 2, 64, 1 << 23
	links := 1
	for p := range m.eachProjection {
		links += p.count
	}
	rows := len(m.train.names)
	tried := min(max(linkBudget/links, fewest), most, rows)
	probe, activities := m.probe(), make([]float32, len(m.layers))
	for n := range tried {
		probe.restUnits()
		probe.ask(m.train, n*rows/tried)
		for i, l := range probe.layers {
			activities[i] += mean(l.y[:l.n]) / float32(tried)
		}
	}
	return activities
}
