package recording

import (
	"fmt"
	"math"
	"slices"

	"github.com/dustin/go-humanize/english"

	"github.com/synaptick/synaptick/models/dynsyn/internal/figures"
	"github.com/synaptick/synaptick/sim"
)

// sampleColumns finds the input and the output, and the time if there is one.
func (rd *Reader) sampleColumns(s *sheet) (found columns, err error) {
	timeRole := role{given: rd.Time, usual: timeNames(), optional: rd.Fitted != nil}
	roles := [2]role{{param: "input", given: rd.Input, usual: inputNames()}, rd.labelRole(role{usual: outputNames()})}
	if !rd.Setup.Before(2) {
		if timeRole.chosen, err = s.takeListed(timeRole); err != nil {
			return found, err
		}
		if err := rd.takeDesign(s, &found, &roles); err != nil {
			return found, err
		}
		commands := slices.DeleteFunc(s.named(commandNames()), func(col int) bool { return !s.holdsSignal(col) })
		if roles[0].open() && len(s.named(inputNames())) == 0 && len(commands) == 1 {
			roles[0].chosen = s.take(commands...)
		}
	}
	found.Pair, err = s.takePair(roles, func() (err error) {
		found.Time, err = s.takeGiven(timeRole)
		if found.Time == Absent {
			found.Time = s.takeUsual(timeRole)
		}
		return err
	})
	return found, err
}

// holdsSignal reports whether a column has numbers that are neither times nor a count of the rows.
func (s *sheet) holdsSignal(col int) bool {
	return s.numeric(col) && !timeNames().MatchString(s.words(col)) && !s.countsUp(col)
}

// samples reads an input and its output, evenly spaced in time. Each column of outputs is a sweep with the same input.
func (rd *Reader) samples(s *sheet, found columns) (*Record, error) {
	line, err := rd.timeline(s, found)
	if err != nil {
		return nil, err
	}
	cols, err := s.fillAll(append(found.responses(), found.Pair[0]))
	if err != nil {
		return nil, err
	}
	weights, err := rd.rowWeights(s, found)
	if err != nil {
		return nil, err
	}
	x, bridged := bridge(line.pick(cols[len(cols)-1]))
	r := line.newRecord(len(cols) - 1)
	for i, col := range found.responses() {
		offset := i * len(x)
		copy(r.X[offset:], x)
		copy(r.D[offset:], line.pick(cols[i]))
		for _, t := range line.sweeps {
			t.Start, t.End = t.Start+offset, t.End+offset
			r.Trains = append(r.Trains, s.inColumn(t, found, col))
		}
		for _, n := range bridged {
			r.Bridged = append(r.Bridged, offset+n)
			r.D[offset+n] = math.NaN()
		}
		if weights != nil {
			r.Weights = append(r.Weights, line.pick(weights)...)
		}
	}
	r.markStarts()
	rd.Note("%s: %s of input %s and output %s, %s", s.Name(), english.Plural(s.Rows(), "sample", ""),
		s.ColumnName(found.Pair[0]), s.names(found.responses()), line.spacing())
	if len(r.Trains) > 1 {
		rd.Note("%d sweeps, each from rest", len(r.Trains))
	}
	if unmeasured := CountNaN(r.D) - len(r.Bridged); unmeasured > 0 {
		rd.Note("%s without an output: not scored", english.Plural(unmeasured, "sample", ""))
	}
	return r, nil
}

func CountNaN(values []float64) (n int) {
	for _, v := range values {
		if math.IsNaN(v) {
			n++
		}
	}
	return n
}

// markStarts fills in the gaps of a record of several sweeps.
func (r *Record) markStarts() {
	if len(r.Trains) < 2 {
		return
	}
	r.Gaps = slices.Repeat([]float64{r.DT}, len(r.X))
	for _, t := range r.Trains {
		r.Gaps[t.Start] = 0
	}
}

// bridge puts the mean of the others in place of each missing value, and lists those.
func bridge(x []float64) (whole []float64, bridged []int) {
	var sum float64
	for n, v := range x {
		if math.IsNaN(v) {
			bridged = append(bridged, n)
		} else {
			sum += v
		}
	}
	for _, n := range bridged {
		x[n] = sum / float64(max(len(x)-len(bridged), 1))
	}
	return x, bridged
}

// Settle leaves unscored that many samples after each of the breaks, while the synapses forget the input that was
// guessed there. It takes fewer if less than a third of the record would be left, and returns how many.
func (r *Record) Settle(breaks []int, samples int) int {
	eachWithin := func(samples int, visit func(n int)) {
		done := 0
		for _, at := range breaks {
			end := min(at+1+samples, r.TrainAt(at).End)
			for n := max(at, done); n < end; n++ {
				visit(n)
			}
			done = max(done, end)
		}
	}
	for ; samples > 0; samples /= 2 {
		lost := 0
		eachWithin(samples, func(int) { lost++ })
		if 3*lost <= 2*len(r.X) {
			break
		}
	}
	eachWithin(samples, func(n int) {
		for _, target := range r.Targets {
			target[n] = math.NaN()
		}
	})
	r.Seal()
	return samples
}

// timeline puts a table's rows in order of time, sweep after sweep.
type timeline struct {
	rows   []int // the row of each sample, or absent where the time skips it
	sweeps []Train
	length int // of the table

	dt     float64
	unit   string
	source string // the column that gave dt, if one did
	given  bool   // the user gave dt
}

func (rd *Reader) timeline(s *sheet, found columns) (*timeline, error) {
	groups, err := s.groups(found)
	if err != nil {
		return nil, err
	}
	line := &timeline{length: s.Rows(), dt: 1, given: !sim.IsAuto(rd.DT)}
	decides := !line.given && (rd.Fitted == nil || rd.Fitted.timed) // the times give dt, and do not only show gaps
	if found.Time != Absent && s.Rows() > len(groups) && (decides || !rd.Setup.Before(2)) {
		if err := line.follow(s, found.Time, groups); err != nil && decides {
			return nil, err
		}
	}
	if line.source == "" {
		line.rows, line.sweeps = nil, nil
		for _, g := range groups {
			line.begin(g.Train)
			line.add(g.rows...)
		}
	}
	switch {
	case decides && line.source != "":
	case rd.Fitted != nil:
		line.dt, line.unit = rd.Fitted.DT, rd.Fitted.Unit
	case line.given:
		line.dt, line.unit = rd.DT, ""
	}
	return line, nil
}

func (l *timeline) begin(t Train) {
	t.Start = len(l.rows)
	l.sweeps = append(l.sweeps, t)
}

func (l *timeline) add(rows ...int) {
	l.rows = append(l.rows, rows...)
	l.sweeps[len(l.sweeps)-1].End = len(l.rows)
}

// follow reads a time column. Rounded times pass, a longer step is a gap, and a return to the first time starts a sweep.
func (l *timeline) follow(s *sheet, col int, groups []group) error {
	const slack, mostGaps = 0.4, 0.2
	times, err := s.Numbers(col)
	if err != nil {
		return fmt.Errorf("%w; or give the sample period with --set dt=NUMBER", err)
	}
	var steps []float64
	for _, g := range groups {
		for i, row := range g.rows[1:] {
			steps = append(steps, times[row]-times[g.rows[i]])
		}
	}
	slices.Sort(steps)
	usual := steps[len(steps)/2]
	firstLong, _ := slices.BinarySearch(steps, (1+slack)*usual)
	gaps := len(steps) - firstLong
	var elapsed, counted float64
	for _, g := range groups {
		l.begin(g.Train)
		l.add(g.rows[0])
		since := g.rows[0] // where the even stretch began
		for i, row := range g.rows[1:] {
			previous := g.rows[i]
			step := times[row] - times[previous]
			switch {
			case math.Abs(step-usual) < slack*usual:
				counted++
				l.add(row)
				continue
			case step < 0 && usual > 0 && times[row] == times[g.rows[0]]:
				l.begin(g.Train)
			case step > usual && usual > 0 && float64(gaps) <= mostGaps*float64(len(steps)):
				// A long gap is cut short, which bounds the record. The synapses have settled in it anyway.
				lost := min(max(math.Round(step/usual)-1, 1), float64(len(times)/gaps))
				l.add(slices.Repeat([]int{Absent}, int(lost))...)
			default:
				return s.Errorf(row, col, "the time moves by %.6g here and usually by %.6g, but it must rise evenly: "+
					"resample the table, or give the period with --set dt=NUMBER", step, usual)
			}
			l.add(row)
			elapsed += times[previous] - times[since]
			since = row
		}
		elapsed += times[g.rows[len(g.rows)-1]] - times[since]
	}
	factor, unit := s.timeUnit(col)
	l.dt, l.unit = elapsed/counted*factor, unit
	l.source = s.ColumnName(col)
	return nil
}

// pick returns a column's value at each sample.
func (l *timeline) pick(column []float64) []float64 {
	values := make([]float64, len(l.rows))
	for n, row := range l.rows {
		values[n] = math.NaN()
		if row != Absent {
			values[n] = column[row]
		}
	}
	return values
}

// newRecord returns a blank record for that many copies of the timeline.
func (l *timeline) newRecord(copies int) *Record {
	r := New(copies*len(l.rows), l.dt)
	r.Unit = l.unit
	r.timed = l.source != "" && !l.given
	for c := range copies {
		r.Rows = append(r.Rows, make([]int, l.length)...)
		for n, row := range l.rows {
			if row != Absent {
				r.Rows[c*l.length+row] = c*len(l.rows) + n
			}
		}
	}
	return r
}

func (l *timeline) spacing() string {
	apart := figures.Duration(l.dt, figures.UsualDigits, l.unit) + " apart, "
	switch {
	case l.given:
		return apart + "as dt says"
	case l.source == "":
		return apart + "so τ counts rows: set dt for real time"
	}
	return apart + "from " + l.source
}
