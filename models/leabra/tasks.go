package leabra

import (
	"slices"

	"github.com/synaptick/synaptick/internal/splitmix"
	"github.com/synaptick/synaptick/models/leabra/tasks"
)

type task int

const (
	randomTask task = iota
	easy
	hardTask
	impossible
	lines
	familyTrees
	necker
)

var taskNames = []string{"random", "easy", "hard", "impossible", "lines", "family-trees", "necker"}

// fixedTasks makes the patterns of every task but the random one.
var fixedTasks = map[task]func() tasks.Set{
	easy: tasks.Easy, hardTask: tasks.Hard, impossible: tasks.Impossible,
	lines: tasks.LinePairs, familyTrees: tasks.FamilyTrees, necker: tasks.NeckerCube,
}

// drawPatterns turns on k units of each pool, at random.
func drawPatterns(l *layerConfig, rows int, random *splitmix.Source) []float32 {
	size := l.poolSize()
	values := make([]float32, rows*l.shape.units())
	places := counting[int](size)
	for pool := range slices.Chunk(values, size) {
		splitmix.Shuffle(random, places)
		for _, j := range places[:l.k] {
			pool[j] = 1
		}
	}
	return values
}

// lineFields returns the projection that can hold line detectors, or nil.
func (m *model) lineFields() *projection {
	for p := range m.eachProjection {
		if m.task == lines && p.from.role == input && p.from.n == tasks.Pixels {
			return p
		}
	}
	return nil
}

// detectors counts the lines for which some receiver has a weight above 0.5 from that line's pixels and no others.
func (p *projection) detectors() (found int) {
	for line := range tasks.Lines {
		for j := range p.to.n {
			pixel := 0
			for pixel < p.from.n && (p.effective[p.at(j, pixel)] > 0.5) == tasks.OnLine(line, pixel) {
				pixel++
			}
			if pixel == p.from.n {
				found++
				break
			}
		}
	}
	return found
}

// cube returns the activity of the first or the second half of the first layer.
func (m *model) cube(which int) []float32 {
	l := &m.layers[0]
	return m.activity(l)[which*l.n/2 : (which+1)*l.n/2]
}

// winner returns 1 or 2 when all of that cube's units are on and none of the other's, or else 0.
func (m *model) winner() int64 {
	for which := range 2 {
		if own := m.cube(which); countOn(own) == len(own) && countOn(m.cube(1-which)) == 0 {
			return int64(which + 1)
		}
	}
	return 0
}

func (m *model) watchCubes() {
	if winner := m.winner(); winner != 0 && winner != m.view {
		if m.view != 0 {
			m.flips++
		}
		m.view = winner
	}
}
