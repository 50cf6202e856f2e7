package recording

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"
)

// Pulse is one stimulus. One without a response still acts on the synapse.
type Pulse struct {
	Time, Response float64
	Row            int // of the table, or absent
}

func NewPulses(unit string) *Record { return &Record{DT: math.Inf(1), Unit: unit} }

// AddTrain appends pulses whose times rise. The factor turns those into the record's unit.
func (r *Record) AddTrain(t Train, pulses []Pulse, factor float64) {
	t.Start = len(r.X)
	for i, p := range pulses {
		var gap float64
		if i > 0 {
			gap = (p.Time - pulses[i-1].Time) * factor
			r.DT = min(r.DT, gap)
		}
		if r.Rows != nil && p.Row != Absent {
			r.Rows[p.Row] = len(r.X)
		}
		r.X = append(r.X, 1)
		r.D = append(r.D, p.Response)
		r.Gaps = append(r.Gaps, gap)
		r.Times = append(r.Times, p.Time)
	}
	t.End = len(r.X)
	r.Trains = append(r.Trains, t)
}

// pulseSheet is a table of pulses, on its way into a record.
type pulseSheet struct {
	*sheet
	found     columns
	record    *Record
	factor    float64     // turns the table's times into the record's unit
	clock     []float64   // each row's time or interval
	numbers   []float64   // each row's pulse number, from 0
	responses [][]float64 // by column, then row
	weights   []float64   // by row
}

// pulses reads stimulus times and response amplitudes, in any of the layouts that timing lists.
func (rd *Reader) pulses(s *sheet, found columns) (r *Record, err error) {
	t := &pulseSheet{sheet: s, found: found, record: NewPulses("")}
	if err := t.readClock(); err != nil {
		return nil, err
	}
	if t.responses, err = s.fillAll(found.responses()); err != nil {
		return nil, err
	}
	if t.weights, err = rd.rowWeights(s, found); err != nil {
		return nil, err
	}
	groups, err := s.groups(found)
	if err != nil {
		return nil, err
	}
	r = t.record
	if found.Responses == nil {
		r.Rows = make([]int, s.Rows())
	}
	if found.Timing == byPair {
		r.Paired, r.Ratios = true, s.holdsRatios(found)
		rd.fromPercent(t)
	}
	if rd.Fitted != nil && r.Paired != rd.Fitted.Paired {
		return nil, fmt.Errorf("%s: only one of this table and the training table is of pairs: lay both out alike", s.Name())
	}
	for _, g := range groups {
		if err := t.addGroup(g); err != nil {
			return nil, err
		}
	}
	if rd.Fitted == nil && math.IsInf(r.DT, 1) && r.Rows == nil {
		return nil, fmt.Errorf("%s: no train has two pulses at the times in %s: if each column is a pulse, "+
			"add a column named isi_ms or frequency", s.Name(), s.ColumnName(found.Pair[0]))
	}
	rd.describePulses(t)
	return r, nil
}

// readClock reads the column that gives the times, and their unit.
func (t *pulseSheet) readClock() (err error) {
	col := t.found.Pair[0]
	t.factor, t.record.Unit = t.timeUnit(col)
	if t.found.Timing == byNumber {
		if err := t.readNumbers(); err != nil {
			return err
		}
	}
	switch {
	case t.found.Timing == byTime || t.found.Timing == byInterval:
		t.clock, err = t.fill(col, t.found.Timing == byInterval)
		return err
	case t.found.Timing == byHeading || t.found.Across == acrossFrequencies:
		return t.readHeadings()
	}
	t.clock = make([]float64, t.Rows())
	sources := t.sourceRows(col)
	for row := range t.clock {
		if t.found.Timing == byNumber && sources != nil && sources[row] != row {
			t.clock[row] = t.clock[sources[row]]
			continue
		}
		value, unit, _ := measured(t.Cell(row, col))
		if unit == "" {
			if value, err = t.Number(row, col); err != nil {
				return err
			}
			if frequencyNames().MatchString(t.words(col)) {
				unit = "hz"
			}
		}
		if !(value > 0) {
			return t.Errorf(row, col, "an interval or a frequency must be above 0")
		}
		t.clock[row] = t.interval(value, unit)
	}
	return nil
}

// interval turns a value with a unit into milliseconds, which then are the table's unit.
func (t *pulseSheet) interval(value float64, unit string) float64 {
	const millisecond = 1e-3
	if unit == "" {
		return value
	}
	if t.record.Unit == "" {
		t.factor, t.record.Unit = millisecond, "s"
	}
	if unit == "hz" {
		return 1 / value / t.factor
	}
	return value * (seconds[unit] / t.factor)
}

// readHeadings reads a time or a frequency from the name of each column of responses.
func (t *pulseSheet) readHeadings() error {
	for i, col := range t.found.responses() {
		value, unit, ok := measured(t.ColumnName(col))
		t.clock = append(t.clock, t.interval(value, unit))
		if t.found.Timing == byHeading && i > 0 {
			ok = ok && t.clock[i] > t.clock[i-1]
		}
		if !ok || t.found.Timing == byNumber && value == 0 {
			return fmt.Errorf("%s: the name of column %s must be a frequency such as 20Hz, or a time that is later than the one before",
				t.Name(), t.ColumnName(col))
		}
	}
	return nil
}

func (t *pulseSheet) readNumbers() (err error) {
	if len(t.found.Pulse) == 0 {
		return fmt.Errorf("%s lacks a column that was recorded for it", t.Name())
	}
	col := t.found.Pulse[0]
	if t.numbers, err = t.fill(col, false); err != nil {
		return err
	}
	first := min(slices.Min(t.numbers), 1)
	for row, number := range t.numbers {
		if number != math.Trunc(number) {
			return t.Errorf(row, col, "a pulse's number must be whole")
		}
		t.numbers[row] -= first
	}
	return nil
}

// fromPercent turns ratios that are given as percentages into multiples.
func (rd *Reader) fromPercent(t *pulseSheet) {
	const leastPercent = 15 // no synapse's pairs facilitate that many times over
	if !t.record.Ratios {
		return
	}
	known := slices.DeleteFunc(slices.Sorted(slices.Values(t.responses[0])), math.IsNaN)
	name := t.words(t.found.Pair[1])
	if strings.Contains(name, "%") || strings.Contains(name, "percent") || len(known) > 0 && known[len(known)/2] > leastPercent {
		rd.Note("the ratios are read as percentages of the first response")
		for _, column := range t.responses {
			for row := range column {
				column[row] /= 100
			}
		}
	}
}

func (t *pulseSheet) add(tr Train, pulses []Pulse) {
	t.record.AddTrain(tr, pulses, t.factor)
	for i := 0; t.weights != nil && i < len(pulses); i++ {
		t.record.Weights = append(t.record.Weights, t.weights[max(pulses[i].Row, 0)])
	}
}

func (t *pulseSheet) addGroup(g group) error {
	if t.found.Timing == byRow || t.found.Timing == byHeading {
		for _, row := range g.rows {
			t.add(g.Train, t.trainOnRow(row))
		}
		return nil
	}
	for i, col := range t.found.responses() {
		tr := t.inColumn(g.Train, t.found, col)
		if t.found.Timing != byPair {
			if err := t.addColumn(tr, g.rows, i); err != nil {
				return err
			}
			continue
		}
		for _, row := range g.rows {
			t.add(tr, []Pulse{{0, math.NaN(), Absent}, {t.clock[row], t.responses[i][row], row}})
		}
	}
	return nil
}

func (t *pulseSheet) trainOnRow(row int) []Pulse {
	pulses := make([]Pulse, len(t.responses))
	for i, column := range t.responses {
		pulses[i] = Pulse{Response: column[row], Row: row}
		if t.found.Timing == byHeading {
			pulses[i].Time = t.clock[i]
		} else {
			pulses[i].Time = float64(i) * t.clock[row]
		}
	}
	return pulses
}

// addColumn adds the trains that run down the ith column of responses. A time that returns to its first value starts another.
func (t *pulseSheet) addColumn(tr Train, rows []int, i int) error {
	var pulses []Pulse
	for k, row := range rows {
		time, restart := t.timeOf(row, i, pulses)
		if restart && k > 0 {
			t.add(tr, pulses)
			pulses = pulses[:0]
		}
		if len(pulses) > 0 && !((time-pulses[len(pulses)-1].Time)*t.factor > 0) {
			return t.Errorf(row, t.found.Pair[0], "%g does not come after %g on line %d: sort each train by time, "+
				"or name the columns that tell trains apart with --set train=COLUMN", time, pulses[len(pulses)-1].Time, t.Line(rows[k-1]))
		}
		if t.found.Timing == byNumber {
			const mostSkipped = 100
			if t.numbers[row] > float64(len(pulses)+mostSkipped) {
				return t.Errorf(row, t.found.Pulse[0], "more than %d pulses are missing before this one: number each train from 1",
					mostSkipped)
			}
			for n := float64(len(pulses)); n < t.numbers[row]; n++ { // a pulse whose row is left out was still given
				pulses = append(pulses, Pulse{time * n / t.numbers[row], math.NaN(), Absent})
			}
		}
		pulses = append(pulses, Pulse{time, t.responses[i][row], row})
	}
	t.add(tr, pulses)
	return nil
}

// timeOf returns the time of a row's pulse in the ith column of responses, and whether it starts a train.
func (t *pulseSheet) timeOf(row, i int, earlier []Pulse) (time float64, restart bool) {
	last := len(earlier) - 1
	switch {
	case t.found.Timing == byInterval && (last < 0 || t.blank(row, t.found.Pair[0])):
		return 0, true
	case t.found.Timing == byInterval:
		return earlier[last].Time + t.clock[row], false
	case t.found.Across == acrossFrequencies:
		time = t.numbers[row] * t.clock[i]
	case t.found.Timing == byNumber:
		time = t.numbers[row] * t.clock[row]
	default:
		time = t.clock[row]
	}
	return time, last >= 0 && time == earlier[0].Time && time < earlier[last].Time
}

func (rd *Reader) describePulses(t *pulseSheet) {
	r, found := t.record, t.found
	responses, clock := t.names(found.responses()), t.ColumnName(found.Pair[0])
	pulses, trains := english.Plural(len(r.X), "pulse", ""), english.Plural(len(r.Trains), "train", "")
	by := ""
	if found.Trains != nil {
		by = " by " + t.names(found.Trains)
	}
	switch {
	case r.Ratios:
		rd.Note("%s: %s, %s apart, with the second response as a multiple of the first in %s",
			t.Name(), english.Plural(len(r.Trains), "pair", ""), clock, responses)
	case r.Paired:
		rd.Note("%s: %s, %s apart, with the second response in %s; name a ratio ppr to hold the first at 1",
			t.Name(), english.Plural(len(r.Trains), "pair", ""), clock, responses)
	case found.Timing == byHeading || found.Across == acrossFrequencies:
		rd.Note("%s: %s in %s, timed by the names of the columns %s", t.Name(), pulses, trains, responses)
	case found.Timing == byTime:
		rd.Note("%s: %s of %s at %s, in %s%s", t.Name(), pulses, responses, clock, trains, by)
	default:
		rd.Note("%s: %s of %s, spaced by %s, in %s%s", t.Name(), pulses, responses, clock, trains, by)
	}
	if r.Unit == "" {
		rd.Note("τ is in the unit of %s", clock)
	}
	unmeasured := 0
	for n := range r.D {
		if !r.Scores(n) && !(r.Paired && r.Gaps[n] == 0) {
			unmeasured++
		}
	}
	if unmeasured > 0 {
		rd.Note("%s without an amplitude: counted as stimuli, but not scored", english.Plural(unmeasured, "pulse", ""))
	}
	if lone := slices.DeleteFunc(slices.Clone(r.Trains), func(t Train) bool { return t.End > t.Start+1 }); len(lone) > 0 && r.Rows != nil {
		rd.Note("%s of a single pulse, the first on line %d: check that its train's name is meant",
			english.Plural(len(lone), "train", ""), t.Line(slices.Index(r.Rows, lone[0].Start)))
	}
}
