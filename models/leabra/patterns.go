package leabra

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/synaptick/synaptick/internal/splitmix"
	"github.com/synaptick/synaptick/models/internal/tables"
	"github.com/synaptick/synaptick/sim"
)

// patterns never change once they are made, so copies of a model share them.
type patterns struct {
	names  []string
	values [][]float32 // for each layer, its patterns one after another, or nil

	notes     []rowNote // or nil, if they are not from a table
	listNames []string
	sequences bool

	// A set of endings keeps the set that it came from, and the row of that at which each sequence starts.
	whole  *patterns
	firsts []int
}

func (s *patterns) pattern(layer, row int) []float32 {
	n := len(s.values[layer]) / len(s.names)
	return s.values[layer][row*n:][:n]
}

func (s *patterns) subset(rows []int) *patterns {
	part := &patterns{values: make([][]float32, len(s.values)), listNames: s.listNames}
	for _, row := range rows {
		part.names = append(part.names, s.names[row])
		part.notes = append(part.notes, s.note(row))
		for i := range s.values {
			part.values[i] = append(part.values[i], s.pattern(i, row)...)
		}
	}
	return part
}

// loadPatterns reads or makes the patterns, and settles the layers' shapes, roles and k where those were left open.
func (m *model) loadPatterns(setup *sim.Setup, files *dataFiles) (err error) {
	drawn := len(files.tables) == 0 && (m.task == randomTask || files.pictures != nil)
	source := "the " + taskNames[m.task] + " task"
	switch {
	case files.pictures != nil && len(files.tables) > 0:
		return errors.New("the data has both pictures and tables of patterns: give one kind")
	case drawn:
		m.train = &patterns{names: make([]string, m.randomPairs), values: make([][]float32, len(m.layerConfigs))}
	case len(files.tables) > 0:
		source = files.tables[0].Name
		m.train, err = m.readPatterns(setup, tables.Data, files.tables, input, target)
	default:
		m.train, err = m.builtInPatterns()
	}
	if err != nil {
		return err
	}
	for i := range m.layerConfigs {
		if err := m.settleLayer(i, drawn, source); err != nil {
			return err
		}
	}
	if err := m.findUneven(setup); err != nil {
		return err
	}
	if !slices.ContainsFunc(m.layerConfigs, func(l layerConfig) bool { return !l.fixed() }) {
		return errors.New("every layer is a clamped input, so nothing can happen: add a layer, or give one clamp = soft")
	}
	for _, p := range m.projectionConfigs {
		if err := p.checkLinks(&m.layerConfigs[p.sender], &m.layerConfigs[p.receiver]); err != nil {
			return err
		}
	}
	if err := errors.Join(m.findResponder(), m.checkOpponents()); err != nil {
		return err
	}
	if m.sequences && m.train.notes == nil {
		return errors.New("sequences = true needs patterns from a table with a Group column")
	}
	m.test = m.train
	if m.heldOut > 0 {
		if err := m.holdOut(setup, drawn); err != nil {
			return err
		}
	}
	if len(setup.NewRows) > 0 {
		m.test, err = m.readPatterns(setup, tables.NewRows, setup.NewRows, input)
	} else if len(setup.Test) > 0 {
		m.test, err = m.readPatterns(setup, tables.Test, setup.Test, input)
	}
	if err != nil {
		return err
	}
	m.test = m.test.endings()
	if err := m.reserve(setup, nil, max(len(m.train.names), len(m.test.names))); err != nil || !drawn {
		return err
	}
	for row := range m.train.names {
		m.train.names[row] = fmt.Sprint("p", row)
	}
	if files.pictures != nil {
		return m.cutPatches(setup, files.pictures)
	}
	for i, l := range m.layerConfigs {
		if l.role != hidden {
			m.train.values[i] = drawPatterns(&l, m.randomPairs, &m.random)
		}
	}
	return nil
}

func (m *model) builtInPatterns() (*patterns, error) {
	made := fixedTasks[m.task]()
	set := &patterns{names: made.Names, values: make([][]float32, len(m.layerConfigs))}
	for _, g := range made.Grids {
		i := m.findLayer(g.Layer)
		if i < 0 {
			return nil, fmt.Errorf("the %s task needs a layer named %s: add it to layers, or give --data", taskNames[m.task], g.Layer)
		}
		if err := m.layerConfigs[i].fit(g.Shape); err != nil {
			return nil, fmt.Errorf("the %s task: %w", taskNames[m.task], err)
		}
		set.values[i] = g.Values
		m.layerConfigs[i].unitNames = g.UnitNames
	}
	return set, nil
}

// holdOut takes some patterns, chosen by the seed, out of the training, and makes them the test patterns.
func (m *model) holdOut(setup *sim.Setup, drawn bool) error {
	rows := len(m.train.names)
	held := int(math.Round(float64(m.heldOut) * float64(rows)))
	switch {
	case drawn || m.sequences || len(setup.Test) > 0:
		return errors.New("held_out takes single patterns from a table or a task: it goes with no random patterns, sequences or --test")
	case held < 1 || held >= rows:
		return fmt.Errorf("held_out = %g would hold out %d of %d patterns: keep at least one on each side", m.heldOut, held, rows)
	}
	order, err := sim.Derive(setup, "held out", func() ([]int, error) {
		order, random := counting[int](rows), m.streamFor("held out")
		splitmix.Shuffle(&random, order)
		return order, nil
	})
	if err == nil && !slices.Equal(slices.Sorted(slices.Values(order)), counting[int](rows)) {
		err = errors.New("the run's record of the patterns that it held out does not fit its data")
	}
	if err != nil {
		return err
	}
	slices.Sort(order[:held])
	slices.Sort(order[held:])
	m.test, m.train = m.train.subset(order[:held]), m.train.subset(order[held:])
	m.notes = append(m.notes, fmt.Sprintf("%d of the %d patterns are held out for testing", held, rows))
	return nil
}
