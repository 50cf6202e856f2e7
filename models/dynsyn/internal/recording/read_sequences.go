package recording

import (
	"fmt"
	"math"
	"slices"

	"github.com/dustin/go-humanize/english"

	"github.com/synaptick/synaptick/internal/text"
)

var (
	networkInputs  = text.Pattern(`^(x|u|input|in|stimulus)( |\d|$)`)
	networkTargets = text.Pattern(`^(y|target|output|out|response)( |\d|$)`)
)

// WarmUpSamples have no target at the start of a network's record, while its synapses fill.
const WarmUpSamples = 50

// sequenceColumns finds a network's inputs and targets: as named, or by their usual names, or else the last number is
// the target and the others are inputs. A table to score has the training table's columns.
func (rd *Reader) sequenceColumns(s *sheet) (found columns, err error) {
	clock := role{given: rd.Time, usual: timeNames(), optional: rd.Fitted != nil}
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
	if found.Time == Absent {
		found.Time = s.takeUsual(clock)
	}
	if targets == nil {
		targets = s.take(s.named(networkTargets())...)
	}
	if inputs == nil {
		commands := slices.DeleteFunc(s.named(commandNames()), func(col int) bool { return !s.holdsSignal(col) })
		inputs = s.take(slices.Sorted(slices.Values(append(s.named(networkInputs()), commands...)))...)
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
	found.Inputs, found.Responses = inputs[1:], slices.DeleteFunc(targets[1:], func(col int) bool { return col == Absent })
	return found, nil
}

func (rd *Reader) namedSequences(s *sheet) (inputs, targets []int, err error) {
	if rd.Fitted == nil {
		if inputs, err = s.takeListed(role{given: rd.Input}); err != nil {
			return nil, nil, err
		}
		targets, err = s.takeListed(role{given: rd.Label})
		return inputs, targets, err
	}
	if inputs, err = s.takeAll(rd.InputNames); err != nil {
		return nil, nil, err
	}
	if _, scored := s.Find(rd.TargetNames[0]); !scored {
		return inputs, []int{Absent}, nil
	}
	targets, err = s.takeAll(rd.TargetNames)
	return inputs, targets, err
}

// sequences reads a network's inputs and targets, in the table's own units.
func (rd *Reader) sequences(s *sheet, found columns) (*Record, error) {
	line, err := rd.timeline(s, found)
	if err != nil {
		return nil, err
	}
	inputCols, targetCols := found.inputs(), found.responses()
	if rd.Fitted == nil {
		for _, col := range inputCols {
			rd.InputNames = append(rd.InputNames, s.ColumnName(col))
		}
		for _, col := range targetCols {
			rd.TargetNames = append(rd.TargetNames, s.ColumnName(col))
		}
	}
	if found.Pair[1] == Absent {
		targetCols = slices.Repeat([]int{Absent}, len(rd.TargetNames))
	}
	if len(inputCols) != len(rd.InputNames) || len(targetCols) != len(rd.TargetNames) {
		return nil, fmt.Errorf("%s lacks a column that was recorded for it", s.Name())
	}
	cols, err := s.fillAll(slices.Concat(inputCols, targetCols))
	if err != nil {
		return nil, err
	}
	r := line.newRecord(1)
	r.Trains = line.sweeps
	for _, column := range cols[:len(inputCols)] {
		x, bridged := bridge(line.pick(column))
		r.Inputs = append(r.Inputs, x)
		r.Bridged = append(r.Bridged, bridged...)
	}
	for _, column := range cols[len(inputCols):] {
		r.Targets = append(r.Targets, line.pick(column))
	}
	r.X, r.D = r.Inputs[0], r.Targets[0]
	slices.Sort(r.Bridged)
	r.Bridged = slices.Compact(r.Bridged)
	rd.Note("%s: %s from %s to %s, %s", s.Name(), english.Plural(s.Rows(), "sample", ""), s.names(inputCols), s.names(targetCols),
		line.spacing())
	used := slices.Concat(inputCols, targetCols, found.Trains, []int{found.Time})
	var unused []int
	for col := range s.Columns() {
		if !slices.Contains(used, col) && !slices.Contains(rd.Ignore, s.ColumnName(col)) && s.holdsSignal(col) {
			unused = append(unused, col)
		}
	}
	if unused != nil {
		rd.Note("left out: %s (--set input=A,B and --label C,D choose the columns)", s.names(unused))
	}
	if len(r.Bridged) > 0 {
		rd.Note("%s without an input: bridged with its mean, and not scored", english.Plural(len(r.Bridged), "sample", ""))
	}
	return r, nil
}

// WarmUp leaves unscored the start of each sequence and what follows each gap, while the synapses fill.
func (r *Record) WarmUp() {
	breaks := slices.Clone(r.Bridged)
	for _, t := range r.Trains {
		breaks = append(breaks, t.Start)
	}
	slices.Sort(breaks)
	r.Settle(breaks, min(WarmUpSamples, len(r.X)/len(r.Trains)/10))
}

// Between returns a copy of the samples from start to end, after at most lead earlier ones that are not scored.
func (r *Record) Between(start, end, lead int) *Record {
	from := max(start-lead, 0)
	part := &Record{DT: r.DT, Unit: r.Unit, timed: r.timed, Rows: []int{}}
	for _, x := range r.Inputs {
		part.Inputs = append(part.Inputs, slices.Clone(x[from:end]))
	}
	for _, target := range r.Targets {
		part.Targets = append(part.Targets, slices.Concat(slices.Repeat([]float64{math.NaN()}, start-from), target[start:end]))
	}
	for _, n := range r.Rows {
		if n >= start && n < end {
			part.Rows = append(part.Rows, n-from)
		}
	}
	part.X, part.D = part.Inputs[0], part.Targets[0]
	return part.Seal()
}
