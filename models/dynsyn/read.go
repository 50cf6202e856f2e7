package dynsyn

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"

	"github.com/synaptick/synaptick/internal/format/table"
	"github.com/synaptick/synaptick/internal/text"
	"github.com/synaptick/synaptick/sim"
)

// rowBytes bounds what a row of a user's table costs, with the variables that the views derive from it.
const rowBytes = 96

// reader turns users' tables into records.
type reader struct {
	setup *sim.Setup
	*config
	fitted *record // the training record, when the table to read is one to score
	notes  []string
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
	if err := rd.setup.Reserve(float64(s.Rows())*rowBytes, s.Name()); err != nil {
		return nil, err
	}
	rd.notes = append(rd.notes, s.Notes()...)
	read := rd.samples
	if rd.task == taskPulses {
		read = rd.pulses
	}
	r, err := read(s)
	if err != nil {
		return nil, err
	}
	r.seal()
	if rd.fitted == nil {
		err = fittable(r)
	} else if r.unit != rd.fitted.unit {
		err = errors.New("only one of this table and the training table gives its unit of time: name both time columns alike")
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", s.Name(), err)
	}
	return r, nil
}

func (rd *reader) labelRole(usual role) role {
	usual.param = "label"
	usual.given = rd.label
	usual.optional = rd.fitted != nil
	return usual
}

// sampleColumns finds the input and the output, and the time if there is one.
func (rd *reader) sampleColumns(s *sheet) (found columns, err error) {
	timeRole := role{given: rd.time, usual: timeNames, optional: rd.fitted != nil}
	roles := [2]role{{param: "input", given: rd.input, usual: inputNames}, rd.labelRole(role{usual: outputNames})}
	found.Pair, err = s.takePair(roles, func() (err error) {
		found.Time, err = s.takeGiven(timeRole)
		if found.Time == absent {
			found.Time = s.takeUsual(timeRole)
		}
		return err
	})
	return found, err
}

// samples reads an input and its output, evenly spaced in time.
func (rd *reader) samples(s *sheet) (*record, error) {
	found, err := s.columns(rd.sampleColumns)
	if err != nil {
		return nil, err
	}
	cols, timeCol := found.Pair, found.Time
	r := newRecord(s.Rows(), rd.dt)
	if err := s.fill(r.x, cols[0], false); err != nil {
		return nil, err
	}
	if err := s.fill(r.d, cols[1], rd.fitted != nil); err != nil {
		return nil, err
	}
	period := "as dt says"
	switch {
	case rd.fitted != nil && (timeCol == absent || !rd.fitted.timed || s.Rows() == 1):
		r.dt, r.unit = rd.fitted.dt, rd.fitted.unit
	case !sim.IsAuto(r.dt):
	case timeCol == absent || s.Rows() == 1:
		r.dt, period = 1, "so τ counts rows: set dt for real time"
	default:
		r.timed, period = true, "from "+s.ColumnName(timeCol)
		if r.dt, r.unit, err = s.period(timeCol); err != nil {
			return nil, err
		}
	}
	if rd.fitted == nil {
		rd.notes = append(rd.notes, fmt.Sprintf("%s: %s of input %s and output %s, %s apart, %s",
			s.Name(), english.Plural(s.Rows(), "sample", ""), s.ColumnName(cols[0]), s.ColumnName(cols[1]), duration(r.dt, usualDigits, r.unit), period))
	}
	return r, nil
}

// fill reads a column, with NaN for all of it if it is absent, and for its empty cells if it may have any.
func (s *sheet) fill(values []float64, col int, mayLack bool) (err error) {
	for row := range values {
		if col == absent || mayLack && table.IsMissing(s.Cell(row, col)) {
			values[row] = math.NaN()
		} else if values[row], err = s.Number(row, col); err != nil {
			return err
		}
	}
	return nil
}

// period returns the even spacing of a time column. Rounded times pass; a lost or repeated row does not.
func (s *sheet) period(col int) (dt float64, unit string, err error) {
	times, err := s.Numbers(col)
	if err != nil {
		return 0, "", fmt.Errorf("%w; or give the sample period with --set dt=NUMBER", err)
	}
	steps := make([]float64, len(times)-1)
	for i := range steps {
		steps[i] = times[i+1] - times[i]
	}
	usual := slices.Sorted(slices.Values(steps))[len(steps)/2]
	for i, step := range steps {
		if !(math.Abs(step-usual) < 0.4*usual) {
			return 0, "", s.Errorf(i+1, col, "the time moves by %.6g here and usually by %.6g, but it must rise evenly: "+
				"resample the table, or give the period with --set dt=NUMBER", step, usual)
		}
	}
	factor, unit := s.timeUnit(col)
	return (times[len(steps)] - times[0]) / float64(len(steps)) * factor, unit, nil
}

// pulseColumns finds the time and the amplitude, and the columns that tell trains apart.
func (rd *reader) pulseColumns(s *sheet) (found columns, err error) {
	roles := [2]role{{param: "time", given: rd.time, usual: timeNames}, rd.labelRole(role{usual: amplitudeNames})}
	found.Time = absent
	found.Pair, err = s.takePair(roles, func() (err error) {
		found.Trains, err = s.takeAll(rd.train)
		if len(rd.train) == 0 {
			found.Trains = s.takeTrains()
		}
		return err
	})
	return found, err
}

// pulses reads stimulus times and response amplitudes. A pulse without an amplitude still facilitates.
func (rd *reader) pulses(s *sheet) (*record, error) {
	found, err := s.columns(rd.pulseColumns)
	if err != nil {
		return nil, err
	}
	cols, trainCols := found.Pair, found.Trains
	times := make([]float64, s.Rows())
	amplitudes := make([]float64, s.Rows())
	if err := s.fill(times, cols[0], false); err != nil {
		return nil, err
	}
	if err := s.fill(amplitudes, cols[1], true); err != nil {
		return nil, err
	}
	r := newRecord(0, math.Inf(1))
	factor, unit := s.timeUnit(cols[0])
	r.x = slices.Repeat([]float64{1}, s.Rows())
	r.unit = unit
	r.pulseAt = make([]int, s.Rows())
	groups, err := s.groups(trainCols)
	if err != nil {
		return nil, err
	}
	for _, g := range groups {
		for i, row := range g.rows {
			var gap float64
			previous := g.rows[max(i-1, 0)]
			if repeat := times[row] == times[g.rows[0]] && times[row] < times[previous]; i > 0 && !repeat {
				gap = (times[row] - times[previous]) * factor
				if gap <= 0 {
					return nil, s.Errorf(row, cols[0], "%g does not come after %g on line %d: sort each train by time, "+
						"or name the columns that tell trains apart with --set train=COLUMN", times[row], times[previous], s.Line(previous))
				}
				r.dt = min(r.dt, gap)
			}
			r.d = append(r.d, amplitudes[row])
			r.gaps = append(r.gaps, gap)
			r.pulseAt[row] = len(r.times)
			r.times = append(r.times, times[row])
			r.trains = append(r.trains, g.name)
		}
	}
	if rd.fitted == nil {
		rd.notes = append(rd.notes, s.describePulses(r, cols, trainCols)...)
	}
	return r, nil
}

// takeTrains returns the columns that have a train's usual names, or else the only column of words.
func (s *sheet) takeTrains() []int {
	cols := s.named(trainNames)
	if words := s.free(func(col int) bool { return !s.numeric(col) }); len(cols) == 0 && len(words) == 1 {
		cols = words
	}
	s.taken = append(s.taken, cols...)
	return cols
}

type group struct {
	name string
	rows []int
}

// groups gathers the rows that agree in these columns, in order of first appearance.
func (s *sheet) groups(cols []int) ([]group, error) {
	var groups []group
	index, cells := map[string]int{}, make([]string, len(cols))
	for row := range s.Rows() {
		for i, col := range cols {
			cells[i] = strings.Join(strings.Fields(s.Cell(row, col)), " ")
			if cells[i] == "" && s.Cell(0, col) != "" {
				return nil, s.Errorf(row, col, "this pulse names no train: fill the name in on every row")
			}
		}
		key := strings.Join(cells, "\n")
		i, seen := index[key]
		if !seen {
			i = len(groups)
			index[key] = len(groups)
			groups = append(groups, group{name: text.Plain(key)})
		}
		groups[i].rows = append(groups[i].rows, row)
	}
	return groups, nil
}

func (s *sheet) describePulses(r *record, cols [2]int, trainCols []int) []string {
	var trains, unmeasured int
	var lone []int
	for row, n := range r.pulseAt {
		if r.gaps[n] == 0 {
			trains++
			if n+1 == len(r.gaps) || r.gaps[n+1] == 0 {
				lone = append(lone, row)
			}
		}
		if !r.scores(n) {
			unmeasured++
		}
	}
	note := fmt.Sprintf("%s: %s of %s at %s, in %s", s.Name(), english.Plural(s.Rows(), "pulse", ""),
		s.ColumnName(cols[1]), s.ColumnName(cols[0]), english.Plural(trains, "train", ""))
	for i, col := range trainCols {
		note += []string{" by ", " and "}[min(i, 1)] + s.ColumnName(col)
	}
	notes := []string{note}
	if r.unit == "" {
		notes = append(notes, "τ is in the unit of "+s.ColumnName(cols[0]))
	}
	if unmeasured > 0 {
		notes = append(notes, english.Plural(unmeasured, "pulse", "")+" without an amplitude: counted as stimuli, but not scored")
	}
	if len(lone) > 0 {
		notes = append(notes, fmt.Sprintf("%s of a single pulse, the first on line %d: check that its train's name is meant", english.Plural(len(lone), "train", ""), s.Line(lone[0])))
	}
	return notes
}

// fittable refuses a record from which nothing could be learned.
func fittable(r *record) error {
	const fewest, widest = perSynapse + 1, 1e30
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
		return fmt.Errorf("too few rows: α, β and γ need at least %d measured responses, and there are %d", fewest, r.scored)
	case useful == 0:
		return errors.New("the input is all zero, and a synapse with no input has no output: there is nothing to fit")
	case useful < fewest:
		return fmt.Errorf("too few rows: α, β and γ need at least %d with an input other than zero, and there are %d", fewest, useful)
	case largestD == 0:
		return errors.New("the response to every input is zero: there is nothing to fit")
	case math.IsInf(r.dt, 1):
		return errors.New("no train has two pulses, so the data cannot determine a decay: check the train column, or name it with --set train=COLUMN")
	case extreme(largestX) || extreme(largestD) || extreme(r.dt) || r.dd > widest*widest*float64(r.scored):
		return fmt.Errorf("the input, the response and the time step must each be of a size from %g to %g: change their units", 1/widest, widest)
	}
	return nil
}
