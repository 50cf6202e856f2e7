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
		var links pairs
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
func (p *projectionConfig) pattern(from, to *layerConfig, seeded splitmix.Source) (pairs, error) {
	senders, receivers := from.shape.units(), to.shape.units()
	var links pairs
	switch {
	case p.weights.listed():
		return matching(senders, receivers, func(j, i int) bool { return p.weights.values[j*senders+i] != noLink }), nil
	case p.links == oneToOne:
		return blocks(senders, receivers, senders), nil
	case p.links == groupToGroup:
		links = blocks(senders, receivers, from.shape.groups())
	case p.links == randomLinks:
		return drawn(senders, receivers, p.density, from == to && !p.self, seeded), nil
	case p.links == tiles:
		links = tiled(from.shape, to.shape, p.field)
	default:
		links = circular(from.shape, to.shape, float64(p.radius), p.wrap)
	}
	if from != to || p.self {
		return links, nil
	}
	return func(yield func(j, i int) bool) {
		for j, i := range links {
			if j != i && !yield(j, i) {
				return
			}
		}
	}, nil
}

func matching(senders, receivers int, linked func(j, i int) bool) pairs {
	return func(yield func(j, i int) bool) {
		for j := range receivers {
			for i := range senders {
				if linked(j, i) && !yield(j, i) {
					return
				}
			}
		}
	}
}

// blocks links each of n blocks of senders to the like-numbered block of receivers.
func blocks(senders, receivers, n int) pairs {
	return func(yield func(j, i int) bool) {
		for j := range receivers {
			first := j / (receivers / n) * (senders / n)
			for i := first; i < first+senders/n; i++ {
				if !yield(j, i) {
					return
				}
			}
		}
	}
}

// drawn gives each receiver the same number of senders, chosen at random.
func drawn(senders, receivers int, density float32, skipsSelf bool, seeded splitmix.Source) pairs {
	if skipsSelf {
		senders--
	}
	each := min(senders, max(1, int(math.Round(float64(density)*float64(senders)))))
	return func(yield func(j, i int) bool) {
		random := seeded
		deck := counting[int32](senders)
		for j := range receivers {
			for n := range each {
				other := n + random.Below(senders-n)
				deck[n], deck[other] = deck[other], deck[n]
				i := int(deck[n])
				if skipsSelf && i >= j {
					i++
				}
				if !yield(j, i) {
					return
				}
			}
		}
	}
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

// byPlace links each receiver to every unit in the places that near yields for the receiver's own row and column.
func byPlace(from, to shape, near func(row, column int) pairs) pairs {
	fromRows, fromColumns := from.sheet()
	toRows, toColumns := to.sheet()
	fromSize, toSize := from.units()/(fromRows*fromColumns), to.units()/(toRows*toColumns)
	return func(yield func(j, i int) bool) {
		for j := range to.units() {
			for row, column := range near(j/toSize/toColumns, j/toSize%toColumns) {
				for n := range fromSize {
					if !yield(j, (row*fromColumns+column)*fromSize+n) {
						return
					}
				}
			}
		}
	}
}

// tiled gives each receiver a rectangle of senders. The rectangles are spread evenly from one edge of the sender to the other.
func tiled(from, to shape, field []int) pairs {
	fromRows, fromColumns := from.sheet()
	toRows, toColumns := to.sheet()
	offset := func(at, places, room int) int {
		if places == 1 {
			return room / 2
		}
		return int(math.Round(float64(at) * float64(room) / float64(places-1)))
	}
	return byPlace(from, to, func(row, column int) pairs {
		top, left := offset(row, toRows, fromRows-field[0]), offset(column, toColumns, fromColumns-field[1])
		return func(yield func(row, column int) bool) {
			for n := range field[0] * field[1] {
				if !yield(top+n/field[1], left+n%field[1]) {
					return
				}
			}
		}
	})
}

// circular gives each receiver the senders within a radius of the point that lies under it.
func circular(from, to shape, radius float64, wrap bool) pairs {
	fromRows, fromColumns := from.sheet()
	toRows, toColumns := to.sheet()
	type neighbour struct {
		place    int
		distance float64
	}
	// along lists, for each of the receiver's rows or columns, the sender's that lie within the radius.
	along := func(at, places, length int) (near []neighbour) {
		centre := (float64(at)+0.5)*float64(length)/float64(places) - 0.5
		low, high := int(math.Ceil(centre-radius)), int(math.Floor(centre+radius))
		if wrap {
			half := float64(length) / 2
			low = max(low, int(math.Ceil(centre-half)))
			high = min(high, int(math.Ceil(centre+half))-1)
		} else {
			low, high = max(low, 0), min(high, length-1)
		}
		for place := low; place <= high; place++ {
			near = append(near, neighbour{(place + length) % length, float64(place) - centre})
		}
		return near
	}
	return byPlace(from, to, func(row, column int) pairs {
		return func(yield func(row, column int) bool) {
			across := along(column, toColumns, fromColumns)
			for _, y := range along(row, toRows, fromRows) {
				for _, x := range across {
					if math.Hypot(x.distance, y.distance) <= radius && !yield(y.place, x.place) {
						return
					}
				}
			}
		}
	})
}

// tabledLinks reads a table with a row for each receiver and a column for each sender, where 0 means no link.
func tabledLinks(setup *sim.Setup, p *projectionConfig, file *sim.File, from, to *layerConfig) (pairs, error) {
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
	return matching(senders, receivers, func(j, i int) bool { return columns[i][j] == 1 }), nil
}
