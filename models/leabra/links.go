package leabra

import (
	"errors"
	"fmt"
	"slices"

	"github.com/synaptick/synaptick/internal/splitmix"
	"github.com/synaptick/synaptick/models/internal/tables"
	"github.com/synaptick/synaptick/models/leabra/wiring"
	"github.com/synaptick/synaptick/sim"
)

// This file turns a projection's parameters into its mask.

type linking int

const (
	autoLinks linking = iota
	allToAll
	oneToOne
	groupToGroup
	randomLinks
	tiles
	circle
	fromFile
)

var linkingNames = []string{"auto", "all", "one-to-one", "groups", "random", "tiles", "circle", "file"}

// bytesPerLink is what a sparse link takes, nearly: two weights, a momentum and its receiver.
const bytesPerLink = 16

// kind returns the linking in force, for a projection that does not follow its forward half.
func (p *projectionConfig) kind() linking { return max(p.links, allToAll) }

// follows reports whether projection i is the returning half of a pair, and takes the forward half's links in reverse.
func (c *config) follows(i int) bool {
	p := &c.projectionConfigs[i]
	if !p.returning || p.links != autoLinks || p.weights.listed() {
		return false
	}
	forward := &c.projectionConfigs[i-1]
	return forward.links >= randomLinks || forward.weights.listed()
}

// buildMasks makes each projection's mask. One that is about to be read from a weights file starts without links.
func (m *model) buildMasks(setup *sim.Setup, files *dataFiles) ([]*mask, error) {
	var masks []*mask
	room := m.mostLinks
	for i := range m.projectionConfigs {
		p := &m.projectionConfigs[i]
		from, to := &m.layerConfigs[p.sender], &m.layerConfigs[p.receiver]
		var links wiring.Pairs
		var err error
		switch {
		case files.weights != nil:
			links = func(func(j, i int) bool) {}
		case m.follows(i):
			links = masks[i-1].reversed
		case p.kind() == allToAll && !p.weights.listed():
			masks = append(masks, fullMask(from.shape.units(), to.shape.units(), from == to && !p.self))
			continue
		case p.links == fromFile:
			links, err = tabledLinks(setup, p, files.masks[i], from, to)
		default:
			links, err = p.pattern(from, to, m.streamFor(p.name+".links"))
		}
		if err != nil {
			return nil, err
		}
		k, err := newMask(from.shape.units(), to.shape.units(), from == to, links, room)
		if errors.Is(err, errTooManyLinks) {
			return nil, fmt.Errorf("%s would have over %d links, which do not fit in memory: give it fewer", p.name, room)
		}
		room -= k.count
		masks = append(masks, k)
	}
	return masks, nil
}

// streamFor returns random numbers that depend on the seed and a purpose alone, and leave the run's own untouched.
func (m *model) streamFor(purpose string) splitmix.Source {
	source := splitmix.Source{State: m.seed}
	for _, letter := range []byte(purpose) {
		source.State = source.Uint64() ^ uint64(letter)
	}
	return source
}

func (p *projectionConfig) checkLinks(from, to *layerConfig) error {
	rows, columns := from.shape.sheet()
	switch {
	case p.links == oneToOne && from.shape.units() != to.shape.units():
		return fmt.Errorf("%s.links = one-to-one needs layers of one size, but %s has %d units and %s has %d",
			p.name, from.name, from.shape.units(), to.name, to.shape.units())
	case p.links == groupToGroup && from.shape.groups() != to.shape.groups():
		return fmt.Errorf("%s.links = groups needs as many groups in each layer, but %s has %d and %s has %d",
			p.name, from.name, from.shape.groups(), to.name, to.shape.groups())
	case p.links == tiles && (len(p.field) != 2 || p.field[0] > rows || p.field[1] > columns):
		return fmt.Errorf("%s.links = tiles needs %s.field, in rows x columns, of at most %dx%d", p.name, p.name, rows, columns)
	case p.start == cubeEdges && (from != to || from.shape.units()%cubeCorners != 0 || p.kind() != allToAll):
		return fmt.Errorf("%s.start = cubes needs all the links from a layer to itself, with %d units for each cube", p.name, cubeCorners)
	case p.weights.listed() && p.kind() != allToAll:
		return fmt.Errorf("%s.weights lists the links, so leave out %[1]s.links", p.name)
	case p.weights.listed() && len(p.weights.values) != from.shape.units()*to.shape.units():
		return fmt.Errorf("%s.weights has %d entries: give %d rows, one for each unit of %s, of %d each",
			p.name, len(p.weights.values), to.shape.units(), to.name, from.shape.units())
	}
	return nil
}

// pattern returns the links that a rule gives.
func (p *projectionConfig) pattern(from, to *layerConfig, seeded splitmix.Source) (wiring.Pairs, error) {
	senders, receivers := from.shape.units(), to.shape.units()
	var links wiring.Pairs
	switch {
	case p.weights.listed():
		return wiring.Matching(senders, receivers, func(j, i int) bool { return p.weights.values[j*senders+i] != noLink }), nil
	case p.links == oneToOne:
		return wiring.Blocks(senders, receivers, senders), nil
	case p.links == groupToGroup:
		links = wiring.Blocks(senders, receivers, from.shape.groups())
	case p.links == randomLinks:
		return wiring.Drawn(senders, receivers, p.density, from == to && !p.self, seeded), nil
	case p.links == tiles:
		links = wiring.Tiled(from.shape.places(), to.shape.places(), p.field[0], p.field[1])
	default:
		links = wiring.Circular(from.shape.places(), to.shape.places(), float64(p.radius), p.wrap)
	}
	if from != to || p.self {
		return links, nil
	}
	return wiring.WithoutSelf(links), nil
}

// counting returns 0 to n-1.
func counting[T int | int32](n int) []T {
	numbers := make([]T, n)
	for i := range numbers {
		numbers[i] = T(i)
	}
	return numbers
}

// sheet returns the rows and columns of a layer's places. A place is a group, or in a layer without groups a unit.
func (s shape) sheet() (rows, columns int) {
	if len(s) == 1 {
		return 1, s[0]
	}
	return s[0], s[1]
}

func (s shape) places() wiring.Sheet {
	rows, columns := s.sheet()
	return wiring.Sheet{Rows: rows, Columns: columns, Size: s.units() / (rows * columns)}
}

// tabledLinks reads a table with a row for each receiver and a column for each sender, where 0 means no link.
func tabledLinks(setup *sim.Setup, p *projectionConfig, file *sim.File, from, to *layerConfig) (wiring.Pairs, error) {
	if file == nil {
		return nil, fmt.Errorf("%s.links = file needs a table named %[1]s.csv among the data", p.name)
	}
	t, err := tables.Read(setup, p.name, *file)
	if err != nil {
		return nil, err
	}
	senders, receivers := from.shape.units(), to.shape.units()
	first := t.Columns() - senders // a first column may name the rows
	if t.Rows() != receivers || first < 0 || first > 1 || first == 1 && t.IsNumber(0, 0) && !t.IsRowNumber(0) {
		return nil, fmt.Errorf("%s has %d rows of %d: give %d rows, one for each unit of %s, of %d each",
			t.Name(), t.Rows(), t.Columns(), receivers, to.name, senders)
	}
	columns := make([][]float64, senders)
	for i := range columns {
		if columns[i], err = t.Numbers(first + i); err != nil {
			return nil, err
		}
		if j := slices.IndexFunc(columns[i], func(v float64) bool { return v != 0 && v != 1 }); j >= 0 {
			return nil, t.Errorf(j, first+i, "a mask holds 1 for a link and 0 for none, not %g", columns[i][j])
		}
	}
	return wiring.Matching(senders, receivers, func(j, i int) bool { return columns[i][j] == 1 }), nil
}
