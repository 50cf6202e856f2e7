package recording

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/synaptick/synaptick/sim"
)

// RowBytes bounds what a row of a user's table costs, with the variables that the views derive from it.
const RowBytes = 160

// Options is what the user has said of a table. An empty name leaves the column to be found.
type Options struct {
	Input, Label, Time, Cell, Condition, Weights string
	Train, Ignore                                []string
	DT                                           float64 // the sample period, or sim.Auto
}

// Content is what a table's rows are taken for.
type Content int

const (
	OfSamples Content = iota
	OfPulses
	OfSequences // for a network
)

// Reader turns users' tables into records.
type Reader struct {
	Setup *sim.Setup
	*Options
	Content  Content
	Fitted   *Record // the training record, when the table to read is one to score
	Notes    []string
	Settling int // samples after a gap that are not scored
	// The names of the columns in the training table.
	InputNames, TargetNames []string
}

func (rd *Reader) Read(part string, files []sim.File) (*Record, error) {
	var ignore []string
	if rd.Fitted == nil {
		ignore = rd.Ignore
	}
	s, err := openSheet(rd.Setup, part, files, ignore)
	if err != nil {
		return nil, err
	}
	if rd.Fitted != nil {
		s.taken = s.free(func(col int) bool { return slices.Contains(rd.Ignore, s.ColumnName(col)) })
	}
	rd.Notes = append(rd.Notes, s.Notes()...)
	if err := rd.chooseCondition(s); err != nil {
		return nil, err
	}
	find, read := rd.sampleColumns, rd.samples
	switch rd.Content {
	case OfPulses:
		find, read = rd.pulseColumns, rd.pulses
	case OfSequences:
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
	if err := rd.Setup.Reserve(float64(s.Rows())*float64(series)*RowBytes, s.Name()); err != nil {
		return nil, err
	}
	r, err := read(s, found)
	if err != nil {
		return nil, err
	}
	if rd.Fitted != nil && r.Unit != rd.Fitted.Unit {
		return nil, fmt.Errorf("%s: only one of this table and the training table gives its unit of time: name both time columns alike",
			s.Name())
	}
	if rd.Content != OfSequences {
		err = rd.turnInward(r)
	}
	return r.Seal(), err
}

// Note records something about the training table.
func (rd *Reader) Note(format string, values ...any) {
	if rd.Fitted == nil {
		rd.Notes = append(rd.Notes, fmt.Sprintf(format, values...))
	}
}

func (rd *Reader) labelRole(usual role) role {
	usual.param = "label"
	usual.given = rd.Label
	usual.optional = rd.Fitted != nil
	return usual
}

// fill reads a column, with NaN for all of it if it is absent, and for its empty cells if it may have any.
func (s *sheet) fill(col int, mayLack bool) (values []float64, err error) {
	values = make([]float64, s.Rows())
	for row := range values {
		switch {
		case col == Absent:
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
func (rd *Reader) turnInward(r *Record) (err error) {
	if rd.Fitted != nil {
		r.Inward = rd.Fitted.Inward
	} else if !rd.Setup.Before(2) {
		r.Inward, err = sim.Derive(rd.Setup, "inward", func() (bool, error) { return r.looksInward(), nil })
	}
	if r.Inward {
		rd.Note("the responses are negative, as inward currents are: their size is fitted, so a growing one is facilitation")
	}
	for n := 0; r.Inward && n < len(r.D); n++ {
		r.D[n] = -r.D[n]
	}
	return err
}

// looksInward goes by the first response of each train, since a depressed one may be lost in the noise.
func (r *Record) looksInward() bool {
	const most = 0.8
	var sum, size float64
	for n, d := range r.D {
		if r.X[n] < 0 {
			return false
		}
		if r.Scores(n) && (!r.Pulsed() || r.Gaps[n] == 0 || !r.Scores(n-1)) {
			sum += float64(d * r.X[n])
			size += math.Abs(d * r.X[n])
		}
	}
	return sum < -most*size
}

// Fittable refuses a record from which nothing could be learned.
func Fittable(r *Record, constants int) error {
	const widest = 1e30
	fewest := constants + 1
	useful := 0
	largestX := 0.0
	largestD := 0.0
	for n, x := range r.X {
		if r.Scores(n) && x != 0 {
			useful++
			largestX = max(largestX, math.Abs(x))
			largestD = max(largestD, math.Abs(r.D[n]))
		}
	}
	extreme := func(v float64) bool { return v > widest || v < 1/widest }
	switch {
	case r.Scored < fewest:
		return fmt.Errorf("too few rows: %d constants need at least %d measured responses, and there are %d", constants, fewest, r.Scored)
	case useful == 0:
		return errors.New("the input is all zero, and a synapse with no input has no output: there is nothing to fit")
	case useful < fewest:
		return fmt.Errorf("too few rows: %d constants need at least %d with an input other than zero, and there are %d", constants,
			fewest, useful)
	case largestD == 0:
		return errors.New("the response to every input is zero: there is nothing to fit")
	case math.IsInf(r.DT, 1):
		return errors.New("no train has two pulses, so the data cannot determine a decay: " +
			"check the train column, or name it with --set train=COLUMN")
	case extreme(largestX) || extreme(largestD) || extreme(r.DT) || r.DD > widest*widest*float64(r.Scored):
		return fmt.Errorf("the input, the response and the time step must each be of a size from %g to %g: change their units", 1/widest,
			widest)
	}
	return nil
}
