package dynsyn

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/synaptick/synaptick/sim"
)

// rowBytes bounds what a row of a user's table costs, with the variables that the views derive from it.
const rowBytes = 160

// reader turns users' tables into records.
type reader struct {
	setup *sim.Setup
	*config
	fitted   *record // the training record, when the table to read is one to score
	notes    []string
	settling int // samples after a gap that are not scored
	// The names of the columns in the training table.
	inputNames, targetNames []string
}

func (rd *reader) read(part string, files []sim.File) (*record, error) {
	var ignore []string
	if rd.fitted == nil {
		ignore = rd.ignore
	}
	s, err := openSheet(rd.setup, part, files, ignore)
	if err != nil {
		return nil, err
	}
	if rd.fitted != nil {
		s.taken = s.free(func(col int) bool { return slices.Contains(rd.ignore, s.ColumnName(col)) })
	}
	rd.notes = append(rd.notes, s.Notes()...)
	find, read := rd.sampleColumns, rd.samples
	switch rd.task {
	case taskPulses:
		find, read = rd.pulseColumns, rd.pulses
	case taskNetwork:
		find, read = rd.sequenceColumns, rd.sequences
	}
	found, err := s.columns(find)
	if err != nil {
		return nil, err
	}
	if err := rd.matchUnits(s, found); err != nil {
		return nil, err
	}
	series := len(found.responses()) + len(found.Inputs)
	if err := rd.setup.Reserve(float64(s.Rows())*float64(series)*rowBytes, s.Name()); err != nil {
		return nil, err
	}
	r, err := read(s, found)
	if err != nil {
		return nil, err
	}
	if rd.fitted != nil && r.unit != rd.fitted.unit {
		return nil, fmt.Errorf("%s: only one of this table and the training table gives its unit of time: name both time columns alike",
			s.Name())
	}
	if rd.task != taskNetwork {
		err = rd.turnInward(r)
	}
	return r.seal(), err
}

// note records something about the training table.
func (rd *reader) note(format string, values ...any) {
	if rd.fitted == nil {
		rd.notes = append(rd.notes, fmt.Sprintf(format, values...))
	}
}

func (rd *reader) labelRole(usual role) role {
	usual.param = "label"
	usual.given = rd.label
	usual.optional = rd.fitted != nil
	return usual
}

// fill reads a column, with NaN for all of it if it is absent, and for its empty cells if it may have any.
func (s *sheet) fill(col int, mayLack bool) (values []float64, err error) {
	values = make([]float64, s.Rows())
	for row := range values {
		switch {
		case col == absent:
			values[row] = math.NaN()
		case mayLack:
			values[row], err = s.NumberOrGap(row, col)
		default:
			values[row], err = s.Number(row, col)
		}
		if err != nil {
			return nil, err
		}
	}
	if factor, converted := s.factors[col]; converted {
		floats.Scale(factor, values)
	}
	return values, nil
}

// fillAll reads several columns, which may have empty cells.
func (s *sheet) fillAll(cols []int) ([][]float64, error) {
	all := make([][]float64, len(cols))
	for i, col := range cols {
		var err error
		if all[i], err = s.fill(col, true); err != nil {
			return nil, err
		}
	}
	return all, nil
}

// turnInward makes negative responses to a positive stimulus positive, so that α above 0 still means facilitation.
func (rd *reader) turnInward(r *record) (err error) {
	if rd.fitted != nil {
		r.inward = rd.fitted.inward
	} else if !rd.setup.Before(2) {
		r.inward, err = sim.Derive(rd.setup, "inward", func() (bool, error) { return r.looksInward(), nil })
	}
	if r.inward {
		rd.note("the responses are negative, as inward currents are: their size is fitted, so a growing one is facilitation")
	}
	for n := 0; r.inward && n < len(r.d); n++ {
		r.d[n] = -r.d[n]
	}
	return err
}

// looksInward goes by the first response of each train, since a depressed one may be lost in the noise.
func (r *record) looksInward() bool {
	const most = 0.8
	var sum, size float64
	for n, d := range r.d {
		if r.x[n] < 0 {
			return false
		}
		if r.scores(n) && (!r.pulsed() || r.gaps[n] == 0 || !r.scores(n-1)) {
			sum += float64(d * r.x[n])
			size += math.Abs(d * r.x[n])
		}
	}
	return sum < -most*size
}

// fittable refuses a record from which nothing could be learned.
func fittable(r *record, constants int) error {
	const widest = 1e30
	fewest := constants + 1
	useful := 0
	largestX := 0.0
	largestD := 0.0
	for n, x := range r.x {
		if r.scores(n) && x != 0 {
			useful++
			largestX = max(largestX, math.Abs(x))
			largestD = max(largestD, math.Abs(r.d[n]))
		}
	}
	extreme := func(v float64) bool { return v > widest || v < 1/widest }
	switch {
	case r.scored < fewest:
		return fmt.Errorf("too few rows: %d constants need at least %d measured responses, and there are %d", constants, fewest, r.scored)
	case useful == 0:
		return errors.New("the input is all zero, and a synapse with no input has no output: there is nothing to fit")
	case useful < fewest:
		return fmt.Errorf("too few rows: %d constants need at least %d with an input other than zero, and there are %d", constants,
			fewest, useful)
	case largestD == 0:
		return errors.New("the response to every input is zero: there is nothing to fit")
	case math.IsInf(r.dt, 1):
		return errors.New("no train has two pulses, so the data cannot determine a decay: " +
			"check the train column, or name it with --set train=COLUMN")
	case extreme(largestX) || extreme(largestD) || extreme(r.dt) || r.dd > widest*widest*float64(r.scored):
		return fmt.Errorf("the input, the response and the time step must each be of a size from %g to %g: change their units", 1/widest,
			widest)
	}
	return nil
}
