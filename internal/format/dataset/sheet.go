package dataset

import (
	"cmp"
	"fmt"
	"iter"
	"math"
	"slices"

	"github.com/synaptick/synaptick/internal/format/table"
	"github.com/synaptick/synaptick/internal/text"
)

// piece is the part of a file that gives one row.
type piece struct {
	file      string
	recording int     // pieces of one recording follow each other, and each overlaps the next
	from, to  float64 // in seconds; for a table, its first and last line
}

// sheet is the pictures that a Cut makes of some files.
type sheet struct {
	name   string
	pieces []piece
	labels []string // for each piece; nil if the files have none
	size   int
	values []float32
	tracks []track // of a time series
	notes  []string
}

// checkRoom refuses more pieces than a data set may have.
func (s *sheet) checkRoom(c *Cut, pieces float64) error {
	if pieces*float64(c.size()) > table.MaxCells {
		return fmt.Errorf("%s gives more rows of %d features than the limit of %d values; keep less, or raise window",
			s.name, c.size(), table.MaxCells)
	}
	return nil
}

// allocate makes room for the pieces' values.
func (s *sheet) allocate(c *Cut) error {
	if err := s.checkRoom(c, float64(len(s.pieces))); err != nil {
		return err
	}
	s.size = c.size()
	s.values = make([]float32, len(s.pieces)*s.size)
	return nil
}

// store writes values into a picture, from one cell on.
func (s *sheet) store(row, first int, values []float64) {
	for i, v := range values {
		s.values[row*s.size+first+i] = float32(min(max(v, -math.MaxFloat32), math.MaxFloat32))
	}
}

func (s *sheet) cell(row, input int) (float64, error) {
	return float64(s.values[row*s.size+input]), nil
}

// source reads the sheet's labels. Those that are not among the known classes come after them.
func (s *sheet) source(known []string) (*source, error) {
	src := &source{name: s.name, pieces: s.pieces, notes: s.notes}
	if s.labels == nil {
		return src, nil
	}
	err := src.readClasses(len(s.labels), known, func(row int) string { return s.labels[row] })
	if err != nil {
		return nil, fmt.Errorf("%s has more classes than the limit of %d", s.name, MaxClasses)
	}
	return src, nil
}

// fromSheet gives a data set that has its Cut the rows of its training files.
func (d *Dataset) fromSheet(s *sheet, o Options, testFiles bool) error {
	rows := d.cut.rowNames()
	d.Width = d.cut.Width
	d.Height = len(rows)
	if d.cut.Medium != Pictures {
		d.Bands = rows
	}
	d.schema = schema{timeCol: -1, leftOut: d.columns.leftOut}
	for i := range s.size {
		d.schema.names = append(d.schema.names, fmt.Sprintf("%s, %d", rows[i/d.Width], i%d.Width))
		d.schema.inputs = append(d.schema.inputs, Input{Column: i})
	}
	if o.Plan != nil {
		for i, in := range o.Plan.Inputs {
			d.schema.inputs[i].Scale = in.Scale
			d.schema.inputs[i].Fill = in.Fill
		}
		d.Classes = text.PlainAll(o.Plan.Classes)
	}
	src, err := s.source(d.Classes)
	if err != nil {
		return err
	}
	if o.Plan == nil {
		d.takeClasses(src)
	}
	if d.Task == Classify && (len(d.Classes) < 2 || s.labels == nil) {
		return d.errFewClasses(src)
	}
	if s.labels == nil && len(o.Normal) > 0 {
		return fmt.Errorf("%s has no classes, so all of it is normal: leave normal unset", s.name)
	}
	src.tracks = s.tracks
	err = d.settle(src, len(s.pieces), s.cell, o, testFiles, nil)
	src.tracks = nil
	return err
}

func (d *Dataset) errFewClasses(src *source) error {
	found := "no classes"
	if len(src.labels) > 0 {
		found = fmt.Sprintf("only the class %.40q", src.labels[0])
	}
	if d.cut.Medium == Series && len(src.labels) == 0 {
		return errNoLabels(src.name)
	}
	if d.cut.Medium == Series {
		return fmt.Errorf("%s has windows of %s in the label %.40q, and classify needs two: lower window, "+
			"choose another with --label COLUMN, or use anomaly", src.name, found, d.seriesLabel())
	}
	return fmt.Errorf("%s has %s, and classify needs two: give the folder that holds a subfolder for each, or use anomaly", src.name, found)
}

// withTestSheet returns a copy of d whose test rows are the sheet's.
func (d *Dataset) withTestSheet(s *sheet) (*Dataset, error) {
	if d.Classes == nil && s.labels != nil {
		s.labels = nil
		s.notes = append(s.notes, "its subfolders are not scored, since no training file says which is the normal one; "+
			"put the training files in a subfolder of that name")
	}
	src, err := s.source(d.Classes)
	if err != nil {
		return nil, err
	}
	if _, err := d.quantise(src, len(s.pieces), s.cell); err != nil {
		return nil, err
	}
	return d.testedOn(src.labelledRows(len(s.pieces)))
}

// fitStrips gives the features of each strip the range of its training values. A spectrum's range leaves out
// the faintest hundredth, and is no deeper than a converter's, since digital silence lies far below everything else.
func (d *Dataset) fitStrips(fitted *Set, read cells, scaling Scaling) {
	const mostValues, depth = 1 << 16, 90
	inputs := d.schema.inputs
	rows := fitted.rows
	for k, strip := range d.cut.Strips {
		if tracks := fitted.from.tracks; tracks != nil && strip.Spectrum && scaling.dropsWildValues() {
			rows = d.tameWindows(tracks[k/2], fitted.rows) // they serve for its level too, which is the next strip
		}
		part := inputs[:strip.Rows*d.cut.Width]
		inputs = inputs[len(part):]
		scale := emptyScale
		for value := range valuesOf(part, rows, read) {
			scale.include(value)
		}
		if strip.Spectrum {
			sample := slices.Collect(valuesOf(part, sampleOf(rows, max(mostValues/len(part), 1)), read))
			scale.Min = max(ranked(sample, len(sample)/100), scale.Max-depth)
		}
		for i := range part {
			part[i].Scale = cmp.Or(scaling.Fixed, scale)
		}
	}
}

func valuesOf(inputs []Input, rows []int32, read cells) iter.Seq[float64] {
	return func(yield func(float64) bool) {
		for _, row := range rows {
			for _, in := range inputs {
				value, _ := read(int(row), in.Column) // a sheet has no faults
				if !yield(value) {
					return
				}
			}
		}
	}
}
