package samact

import (
	"slices"

	"github.com/synaptick/synaptick/internal/format/dataset"
	"github.com/synaptick/synaptick/sim"
)

// This file lets learning go on with further data. Each file of it begins a stage, with its own epochs and schedule.

// stage is where the training on the latest data began.
type stage struct {
	samples int64 // those that belong to earlier stages, counting one that was under way
	epochs  int   // those that were complete
}

// DataFormats returns the imports of further data.
func (m *Model) DataFormats() []sim.Format {
	if m.task == counts {
		return nil
	}
	return []sim.Format{
		{Name: sim.FurtherData, Help: "further rows to learn from, with the run's scaling and classes", Import: m.learnFrom, Lasting: true},
		{Name: sim.FurtherTest, Help: "rows to take the place of the test rows", Import: m.testOn, Lasting: true},
	}
}

// testOn replaces the test rows. The next further data then needs to hold none out.
func (m *Model) testOn(files []sim.File) error {
	d := *m.data
	rows, err := d.readFurther(files, &m.config, false)
	if err != nil {
		return err
	}
	d.notes = slices.Concat(d.notes, rows.ReportTest())
	d.setTest(rows.Test, &m.config)
	d.testAwaitsData = true
	d.testIsImported = !d.testIsFixed
	d.testIsLearned = false
	m.use(&d)
	return nil
}

// TestAs takes the test rows of another copy, with what decides how their score is named and judged.
func (m *Model) TestAs(other sim.Model) (changed bool) {
	from := other.(*Model).data
	if from.test.set == m.data.test.set && from.unequal == m.data.unequal {
		return false
	}
	d := *m.data
	d.test = from.test
	d.testIsImported = from.testIsImported
	d.testIsLearned = from.testIsLearned
	d.baseline = from.baseline
	d.unequal = from.unequal
	m.data = &d
	m.scorer = scorer{}
	return true
}

// learnFrom begins a stage. A sample that is under way is finished first.
func (m *Model) learnFrom(files []sim.File) error {
	d := *m.data
	rows, err := d.readFurther(files, &m.config, true)
	if err != nil {
		return err
	}
	split := dataset.Split(dataset.Splits[m.split])
	if d.testAwaitsData || m.streaming {
		split = dataset.None
	}
	further, err := rows.LearnTestRows(split, d.setup.Seed)
	if err != nil {
		return err
	}
	d.notes = slices.Concat(d.notes, further.ReportFurther(), further.Train.Notes())
	added := d.codeTraining(further, &m.config)
	d.firstRow = len(d.train.input)
	d.train = samples{d.train.set.Then(added.set), slices.Concat(d.train.input, added.input), slices.Concat(d.train.teacher, added.teacher)}
	d.latest = added
	if !d.testAwaitsData && !d.testIsFixed && !m.streaming {
		d.setTest(further.Test, &m.config)
		d.testIsImported = true
		d.testIsLearned = further.TestsOnTrainingRows()
	}
	d.notes = slices.Concat(d.notes, d.own.set.Repeats(further.Train))
	if d.test.set != d.own.set {
		d.notes = slices.Concat(d.notes, d.test.set.Repeats(further.Train))
	}
	d.testAwaitsData = false
	m.use(&d)
	return m.beginStage()
}

func (d *data) readFurther(files []sim.File, c *config, toLearn bool) (*dataset.Dataset, error) {
	rows, err := readRowsLike(d.source, d.setup, files, toLearn)
	if err != nil {
		return nil, err
	}
	return rows, d.reserve(c, len(d.train.input)+len(d.own.input)+rows.Test.Len())
}

func (m *Model) use(d *data) {
	d.survey()
	m.data = d
	m.scorer = scorer{}
}

func (m *Model) beginStage() error {
	m.stage = stage{samples: m.samples, epochs: m.epoch}
	m.next = 0
	if m.t > 0 || m.Position().Sub > 0 {
		m.stage.samples++
		m.next = -1
	}
	m.listRows()
	m.stream = streamScore{}
	m.reopenSchedule()
	return m.apply()
}

// stageState names where a later stage began, and puts the cursor where the engine's tick says it is.
func (m *Model) stageState(c *sim.Codec) {
	tick, _ := m.net.Position()
	samples := tick / int64(m.ticks)
	if m.data.firstRow > 0 {
		sim.Bounded(c, "stage_samples", &m.stage.samples, 0, samples+1)
		sim.Bounded(c, "stage_epochs", &m.stage.epochs, 0, int(m.stage.samples))
	}
	if !c.Reading() {
		return
	}
	since := samples - m.stage.samples
	rows := int64(len(m.order))
	c.Require(since/rows <= maxEpochs, "the tick is past the last epoch")
	m.samples = samples
	m.t = int(tick % int64(m.ticks))
	m.epoch = m.stage.epochs + int(max(since, 0)/rows)
	m.next = int(min(since, max(since, 0)%rows))
}
