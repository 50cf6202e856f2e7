package samact

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/synaptick/synaptick/internal/format/dataset"
	"github.com/synaptick/synaptick/models/samact/core"
	"github.com/synaptick/synaptick/sim"
)

// data is a data set as spike counts. It never changes, so copies of a model share it.
type data struct {
	source *dataset.Dataset // nil where the counts were given directly
	setup  *sim.Setup       // by which further files are read

	// Train has the rows of every stage, and those of the latest start at firstRow. Own are the test rows of the first.
	train, test, own samples
	latest           samples
	firstRow         int
	testAwaitsData   bool // the test rows were given for the next further data
	testIsImported   bool // an edit brought them
	testIsLearned    bool // they are the latest further rows, which were too few to hold any out
	testIsFixed      bool // they are the setup's NewRows

	baseline dataset.Baseline
	byClass  [][]int32 // the latest training rows of each class that has any
	arrival  []int32   // the order in which a stream meets them, or nil for their file's
	unequal  bool      // one class has at least twice the latest training rows of another

	wildBeyond float64 // anomaly: a latest training row that lies further out has no say in the threshold

	inputs     int
	imageWidth int // 0 unless the features are pixels
	threads    int
	notes      []string
}

// samples holds the spike counts of some rows.
type samples struct {
	set            *dataset.Set
	input, teacher []core.Trains // the test rows of a data set have no teacher
}

func (s *samples) labelled() bool { return s.set == nil || s.set.Labelled() }

// load reads the data, settles the parameters that follow it, and codes it as spike counts.
func load(setup *sim.Setup, c *config) (*data, error) {
	d := &data{setup: setup, threads: setup.Workers()}
	read := d.readFiles
	if c.task == counts {
		read = d.readCounts
	}
	if err := read(setup, c); err != nil {
		return nil, err
	}
	sizes := []string{fmt.Sprint(d.inputs)}
	for _, l := range c.layers {
		sizes = append(sizes, fmt.Sprint(l.neurons))
	}
	d.notes = append(d.notes, fmt.Sprintf("network: %s, %d ticks a sample, %s", strings.Join(sizes, "-"), c.ticks, c.describeFormats()))
	if c.usesPatent() {
		d.notes = append(d.notes, "patent: "+patentNotice)
	}
	return d, nil
}

// size settles the network's sizes, and refuses one that is too large with its data.
func (d *data) size(c *config, outputs, trainRows, testRows int) error {
	if most := max(d.inputs, outputs); most > core.MaxLines {
		return fmt.Errorf("the network would have %d inputs or outputs, and the limit is %d: "+
			"lower lines or out_lines, or use --ignore COLUMNS", most, core.MaxLines)
	}
	c.resolveSizes(d.inputs, outputs, trainRows)
	return d.reserve(c, trainRows+testRows)
}

func (d *data) reserve(c *config, rows int) error {
	s := c.engineSettings(d.inputs)
	perRow := trainsBytes(d.inputs, c.ticks)
	if c.task == regress {
		perRow += trainsBytes(c.layers[len(c.layers)-1].neurons, c.ticks)
	}
	return d.setup.Reserve(s.Bytes()+float64(rows)*perRow, fmt.Sprintf("this network with %d rows of %d input lines", rows, d.inputs))
}

func trainsBytes(lines, ticks int) float64 { return float64(48 + 2*core.TrainsLen(lines, ticks)) }

func (d *data) readCounts(setup *sim.Setup, c *config) error {
	switch {
	case len(setup.Data)+len(setup.Test)+len(setup.NewRows) > 0:
		return errors.New("this run takes its samples from input_counts and teacher_counts, not from a file: " +
			"set those, or use samact/classify or samact/regress")
	case c.inputCounts == nil || len(c.inputCounts) != len(c.teacherCounts):
		return fmt.Errorf("input_counts has %d rows and teacher_counts has %d: give each a row for every sample",
			len(c.inputCounts), len(c.teacherCounts))
	}
	d.inputs = len(c.inputCounts[0])
	c.lines = 1
	if err := d.size(c, len(c.teacherCounts[0]), len(c.inputCounts), 0); err != nil {
		return err
	}
	grouper := core.NewGrouper(c.ticks)
	for row := range c.inputCounts {
		var both []uint16
		for _, count := range slices.Concat(c.inputCounts[row], c.teacherCounts[row]) {
			if count > c.ticks {
				return fmt.Errorf("sample %d has a count of %d, and a line spikes at most once in each of its %d ticks: "+
					"lower the count or raise ticks", row+1, count, c.ticks)
			}
			both = append(both, uint16(count))
		}
		d.train.input = append(d.train.input, grouper.Append(nil, both[:d.inputs]))
		d.train.teacher = append(d.train.teacher, grouper.Append(nil, both[d.inputs:]))
	}
	d.test = d.train
	d.latest = d.train
	return nil
}

func (d *data) readFiles(setup *sim.Setup, c *config) error {
	source, err := readDataset(setup, c)
	if err != nil {
		return err
	}
	if source.IsMedia() {
		c.sizing = c.sizing.forMedia()
	}
	features := len(source.Features)
	c.resolveLines(features)
	d.source = source
	d.inputs = features * c.lines
	d.notes = source.Report()
	d.imageWidth = cmp.Or(source.Width, c.imageWidth)
	if d.imageWidth > 0 && features%d.imageWidth != 0 {
		return fmt.Errorf("image_width = %d does not divide the %d features: change it, or set it to 0", d.imageWidth, features)
	}
	outputs, err := c.outputs(source)
	if err != nil {
		return err
	}
	if err := d.size(c, outputs, source.Train.Len(), source.Test.Len()); err != nil {
		return err
	}

	d.train = d.codeTraining(source, c)
	d.latest = d.train
	d.own = d.code(source.Test, c)
	d.test = d.own
	if len(setup.NewRows) > 0 {
		rows, err := d.readFurther(setup.NewRows, c, false)
		if err != nil {
			return err
		}
		d.notes = rows.Report()
		d.setTest(rows.Test, c)
		d.testIsFixed = true
	}
	d.survey()
	if d.unequal && !c.balancing {
		d.notes = append(d.notes, "the classes are unequal: --set balance=true trains on each equally often")
	}
	return nil
}

func (d *data) code(set *dataset.Set, c *config) samples {
	inputs := thermometer{values: len(d.source.Features), lines: c.lines, ticks: c.ticks}
	return samples{set: set, input: inputs.code(set.Len(), set.Features, d.threads)}
}

func (d *data) codeTraining(source *dataset.Dataset, c *config) samples {
	rows := d.code(source.Train, c)
	switch c.task {
	case classify:
		rows.teacher = c.classTeachers(source)
	case regress:
		rows.teacher = thermometer{len(source.Targets), c.outLines, c.ticks}.code(source.Train.Len(), source.Train.Targets, d.threads)
	case anomaly:
		rows.teacher = rows.input
	}
	return rows
}

func (d *data) setTest(set *dataset.Set, c *config) {
	if !d.testIsFixed {
		d.test = d.code(set, c)
	}
}

// survey works out what the scores are set beside.
func (d *data) survey() {
	present := *d.source
	present.Train = d.latest.set
	present.Test = d.test.set
	d.baseline, _ = present.Baseline() // rows without labels have no score to set beside it
	if present.Task == dataset.Anomaly {
		d.wildBeyond = present.Train.WildBeyond()
	}
	if present.Task != dataset.Classify {
		return
	}
	d.arrival = present.Arrival(d.setup.Seed)
	byClass := make([][]int32, len(present.Classes))
	for row := range present.Train.Len() {
		class := present.Train.Class(row)
		byClass[class] = append(byClass[class], int32(row))
	}
	d.byClass = slices.DeleteFunc(byClass, func(rows []int32) bool { return rows == nil })
	bySize := func(a, b []int32) int { return len(a) - len(b) }
	d.unequal = len(slices.MaxFunc(d.byClass, bySize)) >= 2*len(slices.MinFunc(d.byClass, bySize))
}

// hasOldRows reports whether learning has gone on with further data, and the first data's test rows can show what that cost.
func (d *data) hasOldRows() bool {
	return d.firstRow > 0 && (d.own.labelled() || d.source.Task == dataset.Anomaly)
}
