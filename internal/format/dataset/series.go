package dataset

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"github.com/synaptick/synaptick/internal/format/sound"
	"github.com/synaptick/synaptick/internal/format/table"
)

// This file cuts a table whose rows follow each other in time into windows.

const (
	seriesFrames = 4
	seriesBands  = 48 // shared among the columns
)

func seriesStrips(columns []string, bands int) (strips []Strip) {
	for _, name := range columns {
		strips = append(strips, Strip{Name: name, Rows: bands, Spectrum: true}, Strip{Name: name + " level", Rows: 1})
	}
	return strips
}

// fromSeries is FromTable with a window.
func fromSeries(t, test *table.Table, o Options) (*Dataset, error) {
	if o.Task == Regress {
		return nil, errors.New("windows are classified, or searched for anomalies: use classify or anomaly, or set window to 0")
	}
	d := &Dataset{Task: o.Task}
	choose := d.chooseSeriesCut
	if o.Plan != nil {
		choose = d.followSeriesCut
	}
	if err := choose(t, o); err != nil {
		return nil, err
	}
	s, err := d.readSeries(t)
	if err != nil {
		return nil, err
	}
	if o.Split == Auto {
		o.Split = Ordered
	}
	if err := d.fromSheet(s, o, test != nil); err != nil || test == nil || o.Validate {
		return d, err
	}
	return d.WithTest(test)
}

func (d *Dataset) chooseSeriesCut(t *table.Table, o Options) (err error) {
	if d.columns, err = chooseColumns(t, o); err != nil {
		return err
	}
	c := &Cut{Medium: Series, Width: seriesFrames, Window: float64(o.Window), Labels: d.columns.labels, Time: d.columns.timeCol}
	c.Devices = d.columns.devices
	c.Ties = len(o.Devices) > 0
	var names []string
	for _, in := range d.columns.inputs {
		if in.Categories != nil && len(o.Devices) == 0 {
			if err := checkTurns(t, in.Column, c.Devices); err != nil {
				return err
			}
		}
		if in.Categories != nil {
			d.columns.leftOut = append(d.columns.leftOut, t.ColumnName(in.Column)+" (text, which has no spectrum)")
			continue
		}
		c.Columns = append(c.Columns, in.Column)
		names = append(names, t.ColumnName(in.Column))
	}
	if names == nil {
		return fmt.Errorf("%s has no column of numbers to cut into windows: set window to 0", t.Name())
	}
	segment := o.Window / 2
	bands := min(segment/2, max(seriesBands/len(names), 4))
	c.Analysis = sound.Analysis{Frames: seriesFrames, Bands: bands, Segment: float64(segment), Top: 0.5}
	c.Strips = seriesStrips(names, bands)
	d.cut = c
	d.columns.inputs = slices.DeleteFunc(d.columns.inputs, func(in Input) bool { return in.Categories != nil })
	return nil
}

func (d *Dataset) followSeriesCut(t *table.Table, o Options) (err error) {
	if d.cut, err = o.Plan.recordedCut(t.Name(), Series); err != nil {
		return err
	}
	if slices.ContainsFunc(d.cut.Devices, func(col int) bool { return col < 0 || col >= t.Columns() }) {
		return errPlan(t.Name())
	}
	columns := Plan{Labels: d.cut.Labels, LeftOut: o.Plan.LeftOut}
	for _, col := range d.cut.Columns {
		columns.Inputs = append(columns.Inputs, Input{Column: col})
	}
	d.columns, err = columns.schemaFor(t, o.Task)
	d.columns.timeCol = min(d.cut.Time, t.Columns()-1)
	return err
}

// readSeries cuts a table, which is the training table or has its columns.
func (d *Dataset) readSeries(t *table.Table) (*sheet, error) {
	at, err := d.columns.locate(t)
	if err != nil {
		return nil, err
	}
	s := &sheet{name: t.Name(), notes: slices.Clone(t.Notes())}
	times, err := d.seriesTimeline(t, at)
	if err != nil {
		return nil, err
	}
	order := times.rows
	labels, err := d.seriesLabels(s, t, at, order)
	if err != nil {
		return nil, err
	}
	s.notes = append(s.notes, times.notes()...)
	starts := d.cutSeries(s, t, times, labels)
	switch {
	case t.Rows() < int(d.cut.Window):
		return nil, fmt.Errorf("%s has %s, and a window takes %.0f: give more, or train with a lower window",
			t.Name(), count(t.Rows(), "row"), d.cut.Window)
	case len(starts) == 0 && len(d.cut.Devices) > 0:
		return nil, fmt.Errorf("%s: no device has %.0f rows on end with one label: lower window, or train with --set device=%s "+
			"if %.40q does not tell devices apart", t.Name(), d.cut.Window, oneDevice, d.columns.names[d.cut.Devices[0]])
	case len(starts) == 0:
		return nil, fmt.Errorf("%s: the label %.40q never stays the same for %.0f rows: "+
			"lower window, or choose another with --label COLUMN", t.Name(), d.seriesLabel(), d.cut.Window)
	}
	if err := s.allocate(d.cut); err != nil {
		return nil, err
	}
	for k, col := range d.cut.Columns {
		signal, err := readSignal(s, t, at[col], order)
		if err != nil {
			return nil, err
		}
		d.cut.measureSignal(s, k, signal, starts)
		s.tracks = append(s.tracks, track{t.ColumnName(at[col]), signal, starts})
	}
	return s, nil
}

// seriesTimeline orders a table's rows, and divides them into recordings.
func (d *Dataset) seriesTimeline(t *table.Table, at []int) (timeline, error) {
	var deviceCols []int
	for _, col := range d.cut.Devices {
		if at[col] >= 0 {
			deviceCols = append(deviceCols, at[col])
		}
	}
	timeCol := -1
	if col := d.columns.timeCol; col >= 0 {
		timeCol = at[col]
	}
	times := timelineOf(t, rowsByDevice(t, deviceCols), timeCol, int(d.cut.Window))
	if timeCol < 0 || d.cut.Ties {
		return times, nil
	}
	return times, times.checkTies(t, timeCol)
}

// seriesLabel returns the name of the label's column.
func (d *Dataset) seriesLabel() string {
	if len(d.columns.labels) == 0 {
		return noLabel
	}
	return d.columns.names[d.columns.labels[0]]
}

// describeSeries names the label and the columns that are measured.
func (d *Dataset) describeSeries() []string {
	var names []string
	for _, col := range d.cut.Columns {
		names = append(names, d.columns.names[col])
	}
	return []string{"label: " + list([]string{d.seriesLabel()}), "columns: " + list(names)}
}

// seriesLabels returns each row's label in the order of time, or nil if the table has none.
func (d *Dataset) seriesLabels(s *sheet, t *table.Table, at []int, order []int32) (labels []string, err error) {
	if len(d.columns.labels) == 0 {
		return nil, nil
	}
	col := at[d.columns.labels[0]]
	if col < 0 || isEmpty(t, col) {
		return nil, nil
	}
	src := newSource(t)
	if err := cmp.Or(src.readLabelColumn(t, col, d.Classes), src.faults.join()); err != nil {
		return nil, err
	}
	s.notes = src.notes
	labels = make([]string, len(order))
	for i, row := range order {
		if class := src.classes[row]; class != NoClass {
			labels[i] = src.labels[class]
		}
	}
	return labels, nil
}

// cutSeries gives the sheet its pieces, and returns where each starts. To be classified, a window has one label throughout.
// In a search for anomalies, which may be brief, it takes the one of its labels that is rarest in the table.
func (d *Dataset) cutSeries(s *sheet, t *table.Table, times timeline, labels []string) (starts []int) {
	order := times.rows
	window := int(d.cut.Window)
	rowsOf := map[string]int{}
	for _, label := range labels {
		rowsOf[label]++
	}
	rowsOf[""] = math.MaxInt
	byRarity := func(a, b string) int { return cmp.Compare(rowsOf[a], rowsOf[b]) }
	line := func(i int) float64 { return float64(t.Line(int(order[i]))) }
	unused := 0
	for first, end := 0, 0; first < len(order); first = end {
		end = first + 1
		for end < len(order) && !times.restarts[end] && (labels == nil || d.Task == Anomaly || labels[end] == labels[first]) {
			end++
		}
		if d.Task == Classify && labels != nil && labels[first] == "" {
			continue // they have been set aside
		}
		if end-first < window {
			unused += end - first
			continue
		}
		for _, offset := range windowStarts(end-first, window) {
			start := first + offset
			starts = append(starts, start)
			s.pieces = append(s.pieces, piece{file: t.Name(), recording: first, from: line(start), to: line(start + window - 1)})
			if labels != nil {
				s.labels = append(s.labels, slices.MinFunc(labels[start:][:window], byRarity))
			}
		}
	}
	if unused > 0 {
		s.notes = append(s.notes, fmt.Sprintf("unused: %s whose label or recording lasts for less than a window", count(unused, "row")))
	}
	return starts
}

// readSignal returns a column in the order of time. A gap repeats the last value, or at the start the first.
func readSignal(s *sheet, t *table.Table, col int, order []int32) ([]float64, error) {
	signal := make([]float64, len(order))
	for i, row := range order {
		value, err := t.NumberOrGap(int(row), col)
		if err != nil {
			return nil, orIgnore(err, t, col)
		}
		signal[i] = min(max(value, -farthest), farthest)
	}
	first := slices.IndexFunc(signal, func(x float64) bool { return !math.IsNaN(x) })
	if first < 0 {
		return nil, fmt.Errorf("%s: the column %.40q is empty; fill it in", t.Name(), t.ColumnName(col))
	}
	gaps := 0
	last := signal[first]
	for i, value := range signal {
		if math.IsNaN(value) {
			signal[i] = last
			gaps++
		}
		last = signal[i]
	}
	if gaps > 0 {
		s.notes = append(s.notes, fmt.Sprintf("%s in %.40s, filled with the last value", count(gaps, "gap"), t.ColumnName(col)))
	}
	return signal, nil
}

// measureSignal writes the kth column's spectrogram, and its mean in each frame, into every picture.
func (c *Cut) measureSignal(s *sheet, k int, signal []float64, starts []int) {
	analyser := c.Analysis.At(1)
	values := make([]float64, (c.Analysis.Bands+1)*c.Width)
	levels := values[len(values)-c.Width:]
	for row, start := range starts {
		window := signal[start:][:int(c.Window)]
		analyser.Measure(window, values)
		for x := range levels {
			levels[x] = stat.Mean(window[x*len(window)/c.Width:(x+1)*len(window)/c.Width], nil)
		}
		s.store(row, k*len(values), values)
	}
}
