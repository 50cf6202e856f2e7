package samact

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/synaptick/synaptick/internal/format/dataset"
	"github.com/synaptick/synaptick/internal/format/table"
	"github.com/synaptick/synaptick/models/internal/tables"
	"github.com/synaptick/synaptick/models/samact/core"
	"github.com/synaptick/synaptick/sim"
)

// data is a data set as spike counts. It never changes, so copies of a model share it.
type data struct {
	source      *dataset.Dataset // nil where the counts were given directly
	baseline    dataset.Baseline
	train, test samples
	inputs      int
	imageWidth  int // 0 unless the features are pixels
	threads     int
	notes       []string
}

// samples holds the spike counts of some rows.
type samples struct {
	set            *dataset.Set
	input, teacher []core.Trains // the test rows of a data set have no teacher
}

// load reads the data, settles the parameters that follow it, and codes it as spike counts.
func load(setup *sim.Setup, c *config) (*data, error) {
	d := &data{threads: setup.Workers()}
	read := d.readFiles
	if c.task == counts {
		read = d.readCounts
	}
	if err := read(setup, c); err != nil {
		return nil, err
	}
	if d.source != nil {
		d.baseline, _ = d.source.Baseline() // rows without labels have no score to set beside it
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
func (d *data) size(setup *sim.Setup, c *config, outputs, trainRows, testRows int) error {
	if most := max(d.inputs, outputs); most > core.MaxLines {
		return fmt.Errorf("the network would have %d inputs or outputs, and the limit is %d: lower lines or out_lines, or use --ignore COLUMNS", most, core.MaxLines)
	}
	c.resolveSizes(d.inputs, outputs, trainRows)
	s := c.engineSettings(d.inputs)
	perRow := trainsBytes(d.inputs, c.ticks)
	if c.task == regress {
		perRow += trainsBytes(outputs, c.ticks)
	}
	return setup.Reserve(s.Bytes()+float64(trainRows+testRows)*perRow, fmt.Sprintf("this network with %d rows of %d input lines", trainRows+testRows, d.inputs))
}

func trainsBytes(lines, ticks int) float64 { return float64(48 + 2*core.TrainsLen(lines, ticks)) }

func (d *data) readCounts(setup *sim.Setup, c *config) error {
	switch {
	case len(setup.Data)+len(setup.Test)+len(setup.NewRows) > 0:
		return errors.New("this run takes its samples from input_counts and teacher_counts, not from a file: set those, or use samact/classify or samact/regress")
	case c.inputCounts == nil || len(c.inputCounts) != len(c.teacherCounts):
		return fmt.Errorf("input_counts has %d rows and teacher_counts has %d: give each a row for every sample", len(c.inputCounts), len(c.teacherCounts))
	}
	d.inputs, c.lines = len(c.inputCounts[0]), 1
	if err := d.size(setup, c, len(c.teacherCounts[0]), len(c.inputCounts), 0); err != nil {
		return err
	}
	grouper := core.NewGrouper(c.ticks)
	for row := range c.inputCounts {
		var both []uint16
		for _, count := range slices.Concat(c.inputCounts[row], c.teacherCounts[row]) {
			if count > c.ticks {
				return fmt.Errorf("sample %d has a count of %d, and a line spikes at most once in each of its %d ticks: lower the count or raise ticks", row+1, count, c.ticks)
			}
			both = append(both, uint16(count))
		}
		d.train.input = append(d.train.input, grouper.Append(nil, both[:d.inputs]))
		d.train.teacher = append(d.train.teacher, grouper.Append(nil, both[d.inputs:]))
	}
	d.test = d.train
	return nil
}

func (d *data) readFiles(setup *sim.Setup, c *config) error {
	source, err := readDataset(setup, c)
	if err != nil {
		return err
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
	if err := d.size(setup, c, outputs, source.Train.Len(), source.Test.Len()); err != nil {
		return err
	}

	inputs := thermometer{values: features, lines: c.lines, ticks: c.ticks}
	d.train = samples{set: source.Train, input: inputs.code(source.Train.Len(), source.Train.Features, d.threads)}
	d.test = samples{set: source.Test, input: inputs.code(source.Test.Len(), source.Test.Features, d.threads)}
	switch c.task {
	case classify:
		d.train.teacher = c.classTeachers(source)
	case regress:
		d.train.teacher = thermometer{len(source.Targets), c.outLines, c.ticks}.code(source.Train.Len(), source.Train.Targets, d.threads)
	case anomaly:
		d.train.teacher = d.train.input
	}
	return nil
}

func readDataset(setup *sim.Setup, c *config) (*dataset.Dataset, error) {
	scaling, err := dataset.ParseScaling(c.scale)
	if err != nil {
		return nil, err
	}
	options := dataset.Options{
		Task: dataset.Task(taskNames[c.task]), Labels: c.labels, Ignore: c.ignore, Keep: c.keep, Normal: c.normal,
		Split: dataset.Split(dataset.Splits[c.split]), Seed: setup.Seed, Scaling: scaling, Validate: c.validating,
		FirstEdition: setup.Before(2),
	}
	read := readTables
	if hasImages(setup.Data) {
		read = readImages
	}
	var source *dataset.Dataset
	plan, err := sim.Derive(setup, "data set", func() (dataset.Plan, error) {
		if source, err = read(setup, options); err != nil {
			return dataset.Plan{}, err
		}
		return source.Plan(), nil
	})
	if source == nil && err == nil {
		options.Plan = &plan
		source, err = read(setup, options)
	}
	if err != nil || len(setup.NewRows) == 0 {
		return source, err
	}
	rows, err := readTable(setup, tables.NewRows, setup.NewRows)
	if err != nil {
		return nil, err
	}
	return source.WithTest(rows)
}

func dataLimit(path string) sim.SizeLimit {
	if dataset.IsIDX(path) {
		return sim.AnyFile
	}
	return tables.Limit(path)
}

func hasImages(files []sim.File) bool {
	return slices.ContainsFunc(files, func(f sim.File) bool { return dataset.IsIDX(f.Name) })
}

func readImages(setup *sim.Setup, options dataset.Options) (*dataset.Dataset, error) {
	if len(setup.Test) > 0 {
		return nil, errors.New("IDX images take no --test: put the test images in the same folder, as t10k-images-idx3-ubyte with its labels")
	}
	var files []dataset.File
	for _, f := range setup.Data {
		files = append(files, dataset.File{Name: f.Name, Data: f.Bytes})
	}
	return dataset.FromIDX(files, options)
}

func readTables(setup *sim.Setup, options dataset.Options) (*dataset.Dataset, error) {
	train, err := readTable(setup, tables.Data, setup.Data)
	if err != nil {
		return nil, err
	}
	var test *table.Table
	if len(setup.Test) > 0 {
		if test, err = readTable(setup, tables.Test, setup.Test); err != nil {
			return nil, err
		}
	}
	return dataset.FromTable(train, test, options)
}

func readTable(setup *sim.Setup, part string, files []sim.File) (*table.Table, error) {
	if len(files) != 1 {
		return nil, fmt.Errorf("the data is %d files, none of them IDX images: give one table with --data FILE, or a folder with train-images-idx3-ubyte and its labels", len(files))
	}
	return tables.Read(setup, part, files[0])
}
