package dynsyn

import (
	"fmt"
	"math"
	"regexp"
	"slices"

	"github.com/dustin/go-humanize/english"
)

var (
	networkInputs  = regexp.MustCompile(`^(x|u|input|in|stimulus)( |\d|$)`)
	networkTargets = regexp.MustCompile(`^(y|target|output|out|response)( |\d|$)`)
)

// sequenceColumns finds a network's inputs and targets: as named, or by their usual names, or else the last number is
// the target and the others are inputs. A table to score has the training table's columns.
func (rd *reader) sequenceColumns(s *sheet) (found columns, err error) {
	clock := role{given: rd.time, usual: timeNames, optional: rd.fitted != nil}
	if found.Time, err = s.takeGiven(clock); err != nil {
		return found, err
	}
	inputs, targets, err := rd.namedSequences(s)
	if err != nil {
		return found, err
	}
	if err := rd.takeGroups(s, &found); err != nil {
		return found, err
	}
	if found.Time == absent {
		found.Time = s.takeUsual(clock)
	}
	if targets == nil {
		targets = s.take(s.named(networkTargets)...)
	}
	if inputs == nil {
		commands := slices.DeleteFunc(s.named(commandNames), func(col int) bool { return !s.holdsSignal(col) })
		inputs = s.take(slices.Sorted(slices.Values(append(s.named(networkInputs), commands...)))...)
	}
	left := s.free(func(col int) bool { return s.numeric(col) && !s.countsUp(col) })
	if targets == nil && len(left) > 0 {
		targets, left = s.take(left[len(left)-1]), left[:len(left)-1]
	}
	if inputs == nil {
		inputs = left
	}
	if len(inputs) == 0 || len(targets) == 0 {
		return found, fmt.Errorf("%s: a network needs a column of numbers for an input and one for a target: "+
			"name them with --set input=COLUMN,COLUMN and --label COLUMN,COLUMN", s.Name())
	}
	found.Pair = [2]int{inputs[0], targets[0]}
	found.Inputs, found.Responses = inputs[1:], slices.DeleteFunc(targets[1:], func(col int) bool { return col == absent })
	return found, nil
}

func (rd *reader) namedSequences(s *sheet) (inputs, targets []int, err error) {
	if rd.fitted == nil {
		if inputs, err = s.takeListed(role{given: rd.input}); err != nil {
			return nil, nil, err
		}
		targets, err = s.takeListed(role{given: rd.label})
		return inputs, targets, err
	}
	if inputs, err = s.takeAll(rd.inputNames); err != nil {
		return nil, nil, err
	}
	if _, scored := s.Find(rd.targetNames[0]); !scored {
		return inputs, []int{absent}, nil
	}
	targets, err = s.takeAll(rd.targetNames)
	return inputs, targets, err
}

// sequences reads a network's inputs and targets, in the table's own units.
func (rd *reader) sequences(s *sheet, found columns) (*record, error) {
	line, err := rd.timeline(s, found)
	if err != nil {
		return nil, err
	}
	inputCols, targetCols := found.inputs(), found.responses()
	if rd.fitted == nil {
		for _, col := range inputCols {
			rd.inputNames = append(rd.inputNames, s.ColumnName(col))
		}
		for _, col := range targetCols {
			rd.targetNames = append(rd.targetNames, s.ColumnName(col))
		}
	}
	if found.Pair[1] == absent {
		targetCols = slices.Repeat([]int{absent}, len(rd.targetNames))
	}
	if len(inputCols) != len(rd.inputNames) || len(targetCols) != len(rd.targetNames) {
		return nil, fmt.Errorf("%s lacks a column that was recorded for it", s.Name())
	}
	cols, err := s.fillAll(slices.Concat(inputCols, targetCols))
	if err != nil {
		return nil, err
	}
	r := line.newRecord(1)
	r.trains = line.sweeps
	for _, column := range cols[:len(inputCols)] {
		x, bridged := bridge(line.pick(column))
		r.inputs = append(r.inputs, x)
		r.bridged = append(r.bridged, bridged...)
	}
	for _, column := range cols[len(inputCols):] {
		r.targets = append(r.targets, line.pick(column))
	}
	r.x, r.d = r.inputs[0], r.targets[0]
	slices.Sort(r.bridged)
	r.bridged = slices.Compact(r.bridged)
	rd.note("%s: %s from %s to %s, %s", s.Name(), english.Plural(s.Rows(), "sample", ""), s.names(inputCols), s.names(targetCols),
		line.spacing())
	used := slices.Concat(inputCols, targetCols, found.Trains, []int{found.Time})
	var unused []int
	for col := range s.Columns() {
		if !slices.Contains(used, col) && !slices.Contains(rd.ignore, s.ColumnName(col)) && s.holdsSignal(col) {
			unused = append(unused, col)
		}
	}
	if unused != nil {
		rd.note("left out: %s (--set input=A,B and --label C,D choose the columns)", s.names(unused))
	}
	if len(r.bridged) > 0 {
		rd.note("%s without an input: bridged with its mean, and not scored", english.Plural(len(r.bridged), "sample", ""))
	}
	return r, nil
}

// warmUp leaves unscored the start of each sequence and what follows each gap, while the synapses fill.
func (r *record) warmUp() {
	breaks := slices.Clone(r.bridged)
	for _, t := range r.trains {
		breaks = append(breaks, t.start)
	}
	slices.Sort(breaks)
	r.settle(breaks, min(warmUp, len(r.x)/len(r.trains)/10))
}

// between returns a copy of the samples from start to end, after at most lead earlier ones that are not scored.
func (r *record) between(start, end, lead int) *record {
	from := max(start-lead, 0)
	part := &record{dt: r.dt, unit: r.unit, timed: r.timed, rows: []int{}}
	for _, x := range r.inputs {
		part.inputs = append(part.inputs, slices.Clone(x[from:end]))
	}
	for _, target := range r.targets {
		part.targets = append(part.targets, slices.Concat(slices.Repeat([]float64{math.NaN()}, start-from), target[start:end]))
	}
	for _, n := range r.rows {
		if n >= start && n < end {
			part.rows = append(part.rows, n-from)
		}
	}
	part.x, part.d = part.inputs[0], part.targets[0]
	return part.seal()
}
