package samact

import (
	"fmt"
	"slices"

	"github.com/synaptick/synaptick/internal/format/dataset"
	"github.com/synaptick/synaptick/internal/relay"
	"github.com/synaptick/synaptick/models/samact/core"
)

// thermometer is the neuron-focus code: each value fills its lines in turn, up to a spike in every tick.
// With one line it is the rate code.
type thermometer struct{ values, lines, ticks int }

// counts writes the spikes of each line, given values from 0 to dataset.One.
func (t thermometer) counts(values []int32, counts []uint16) {
	const half = dataset.One / 2
	if t.lines == 1 {
		for i, q := range values {
			counts[i] = uint16(uint32(q*int32(t.ticks)+half) / dataset.One)
		}
		return
	}
	for i, q := range values {
		total := (int64(q)*int64(t.lines*t.ticks) + half) / dataset.One
		for line := range t.lines {
			counts[i*t.lines+line] = uint16(min(max(total-int64(line*t.ticks), 0), int64(t.ticks)))
		}
	}
}

// thermometerValue returns the ith value, from 0 to 1, that counts stand for.
func thermometerValue[T uint16 | int32](counts []T, i, lines, ticks int) float64 {
	total := 0
	for _, count := range counts[i*lines:][:lines] {
		total += int(count)
	}
	return float64(total) / float64(lines*ticks)
}

// code returns the trains of every row, whose values read writes.
func (t thermometer) code(rows int, read func(row int, values []int32), threads int) []core.Trains {
	const slabLen = 1 << 19 // rows share slabs, since their length is not known beforehand
	trains := make([]core.Trains, rows)
	longest := core.TrainsLen(t.values*t.lines, t.ticks)
	relay.InParallel(rows, min(threads, 1+rows*longest/slabLen), func(_, from, to int) {
		values := make([]int32, t.values)
		counts := make([]uint16, t.values*t.lines)
		grouper := core.NewGrouper(t.ticks)
		var slab core.Trains
		for row := from; row < to; row++ {
			if cap(slab) < longest {
				slab = make(core.Trains, 0, min(slabLen, (to-row)*longest))
			}
			read(row, values)
			t.counts(values, counts)
			slab = grouper.Append(slab, counts)
			trains[row], slab = slab, slab[len(slab):]
		}
	})
	return trains
}

// outputs returns the number of output neurons that the task needs.
func (c *config) outputs(source *dataset.Dataset) (int, error) {
	switch {
	case c.task == regress:
		return len(source.Targets) * c.outLines, nil
	case c.task == anomaly:
		return len(source.Features) * c.lines, nil
	case c.decoder == majority:
		return len(source.Classes), nil
	case len(source.Classes) != 2:
		return 0, fmt.Errorf("the binary decoder tells two classes apart, and the data has %d: set decoder=majority", len(source.Classes))
	}
	return 1, nil
}

// classTeachers returns a teacher for each training row: its class's neuron spikes in every tick, and no other does.
func (c *config) classTeachers(source *dataset.Dataset) []core.Trains {
	byClass := make([]core.Trains, len(source.Classes))
	for class := range byClass {
		byClass[class] = core.Steady(class, c.ticks)
	}
	if c.decoder == binary {
		byClass = []core.Trains{nil, core.Steady(0, c.ticks)}
	}
	teachers := make([]core.Trains, source.Train.Len())
	for row := range teachers {
		teachers[row] = byClass[source.Train.Class(row)]
	}
	return teachers
}

// classOf returns the class that the output counts stand for. A tie goes to the first.
func (c *config) classOf(counts []int32) int {
	switch {
	case c.decoder == majority:
		return firstLargest(counts)
	case 2*int(counts[0]) > c.ticks:
		return 1
	}
	return 0
}

// firstLargest returns an index. It has no branch on the counts, which the processor would mispredict in every sample.
func firstLargest(counts []int32) int {
	var best int64
	for j, count := range counts {
		best = max(best, int64(count)<<32|int64(^uint32(j)))
	}
	return int(^uint32(best))
}

// confidenceOf returns the answer's share of the output spikes, or with one output neuron its share of the ticks.
func (c *config) confidenceOf(counts []int32) float64 {
	if c.decoder == binary {
		return float64(max(int(counts[0]), c.ticks-int(counts[0]))) / float64(c.ticks)
	}
	var total int32
	for _, count := range counts {
		total += count
	}
	if total == 0 {
		return 1 / float64(len(counts))
	}
	return float64(slices.Max(counts)) / float64(total)
}

// answerLen returns how many numbers make up an answer.
func (m *Model) answerLen() int {
	switch m.task {
	case regress:
		return len(m.data.source.Targets)
	case counts:
		return m.layers[m.last()].neurons
	}
	return 1
}

// decode writes the answer that the output counts stand for: a class, the targets in their own units,
// an anomaly score, or the counts themselves.
func (m *Model) decode(output []int32, rows *samples, row int, answer []float64) {
	switch m.task {
	case classify:
		answer[0] = float64(m.classOf(output))
	case regress:
		for k, target := range m.data.source.Targets {
			answer[k] = target.Value(thermometerValue(output, k, m.outLines, m.ticks))
		}
	case anomaly:
		answer[0] = m.anomalyScore(output, rows, row)
	case counts:
		for j, c := range output {
			answer[j] = float64(c)
		}
	}
}

// anomalyScore is the mean squared error of the auto-encoder's counts. Spikes cannot carry how far a value lies beyond the training values,
// so that is added: a length of the range counts as much as a feature that is rebuilt at the wrong end of it.
func (m *Model) anomalyScore(output []int32, rows *samples, row int) float64 {
	var squares int64 // Σ (c - k)² = Σ c² + Σ k·(k - 2c), whose second sum skips the silent lines
	for _, c := range output {
		squares += int64(c) * int64(c)
	}
	for k, lines := range rows.input[row].Groups() {
		for _, i := range lines {
			squares += int64(k) * int64(k-2*int(output[i]))
		}
	}
	total := float64(squares)
	if !m.Before(2) {
		total += float64(rows.set.Beyond(row) * float64(m.lines*m.ticks*m.ticks))
	}
	return total / float64(len(output))
}
