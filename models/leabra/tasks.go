package leabra

import (
	"fmt"
	"slices"

	"github.com/synaptick/synaptick/internal/splitmix"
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

// builtIn returns the names and grids of a task whose patterns are fixed.
func builtIn(t task) ([]string, []grid) {
	switch t {
	case easy:
		return twoAnswers("1000", "0100", "0010", "0001")
	case hardTask:
		return twoAnswers("1110", "0111", "0101", "0110")
	case impossible:
		return twoAnswers("1010", "0101", "1100", "0011")
	case lines:
		return linePairs()
	case familyTrees:
		return familyFacts()
	}
	return []string{"cube"}, []grid{{layer: "NeckerCube", shape: shape{4, 4}, values: slices.Repeat([]float32{1}, 2*cubeCorners)}}
}

// twoAnswers asks for the first output unit on the first half of the inputs, and for the second on the rest.
func twoAnswers(inputs ...string) (names []string, grids []grid) {
	in := grid{layer: "Input", shape: shape{1, 4}}
	out := grid{layer: "Output", shape: shape{1, 2}}
	for row, digits := range inputs {
		in.add(func(j int) bool { return digits[j] == '1' })
		out.add(func(j int) bool { return j == 2*row/len(inputs) })
		names = append(names, fmt.Sprint("p", row))
	}
	return names, []grid{in, out}
}

// drawPatterns turns on k units of each pool, at random.
func drawPatterns(l *layerConfig, rows int, random *splitmix.Source) []float32 {
	size := l.poolSize()
	values := make([]float32, rows*l.shape.units())
	places := make([]int, size)
	for i := range places {
		places[i] = i
	}
	for pool := range slices.Chunk(values, size) {
		splitmix.Shuffle(random, places)
		for _, j := range places[:l.k] {
			pool[j] = 1
		}
	}
	return values
}

const (
	gridSide  = 5
	lineCount = 2 * gridSide // the vertical lines, then the horizontal ones
)

func onLine(line, pixel int) bool { return pixel%gridSide == line || pixel/gridSide == line-gridSide }

func linePairs() (names []string, grids []grid) {
	name := func(line int) string { return fmt.Sprintf("%c%d", "VH"[line/gridSide], line%gridSide) }
	in := grid{layer: "Input", shape: shape{gridSide, gridSide}}
	for a := range lineCount {
		for b := a + 1; b < lineCount; b++ {
			in.add(func(pixel int) bool { return onLine(a, pixel) || onLine(b, pixel) })
			names = append(names, name(a)+"_"+name(b))
		}
	}
	return names, []grid{in}
}

// lineFields returns the projection that can hold line detectors, or nil.
func (m *model) lineFields() *projection {
	for p := range m.eachProjection {
		if m.task == lines && p.from.role == input && p.from.n == gridSide*gridSide {
			return p
		}
	}
	return nil
}

// detectors counts the lines for which some receiver has a weight above 0.5 from that line's pixels and no others.
func (p *projection) detectors() (found int) {
	for line := range lineCount {
		for j := range p.to.n {
			pixel := 0
			for pixel < p.from.n && (p.effective[p.at(j, pixel)] > 0.5) == onLine(line, pixel) {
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
