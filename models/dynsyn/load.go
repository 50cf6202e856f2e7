package dynsyn

import (
	"errors"
	"fmt"
	"math"

	"github.com/dustin/go-humanize/english"

	"github.com/synaptick/synaptick/internal/portable"
	"github.com/synaptick/synaptick/internal/text"
	"github.com/synaptick/synaptick/models/dynsyn/internal/figures"
	"github.com/synaptick/synaptick/models/dynsyn/internal/fitting"
	"github.com/synaptick/synaptick/models/dynsyn/internal/recording"
	"github.com/synaptick/synaptick/models/dynsyn/paper"
	"github.com/synaptick/synaptick/models/internal/tables"
	"github.com/synaptick/synaptick/sim"
)

// loader reads the user's tables, and supplies the settings that follow from them.
type loader struct {
	*recording.Reader
	*config
}

func newLoader(setup *sim.Setup, c *config) *loader {
	content := recording.OfSamples
	switch c.task {
	case taskPulses:
		content = recording.OfPulses
	case taskNetwork:
		content = recording.OfSequences
	}
	return &loader{&recording.Reader{Setup: setup, Options: &c.Options, Content: content}, c}
}

// load reads the user's table for one synapse, and starts near the best fit that a scan finds.
func (d *dataset) load(rd *loader) (err error) {
	if d.train, err = rd.Read(tables.Data, rd.Setup.Data); err != nil {
		return err
	}
	r := d.train
	rd.holdFirstOfRatios(r)
	held := rd.givenHolds()
	if err := rd.prepare(r, held); err != nil {
		return fmt.Errorf("%s: %w", text.Plain(rd.Setup.Data[0].Name), err)
	}
	if d.noise, err = fitting.GroupTrains(r, rd.errors); err != nil {
		return err
	}
	best, err := sim.Derive(rd.Setup, "scan", func() ([]float64, error) { return d.scan(rd, held), nil })
	if err != nil {
		return err
	}
	d.form = newPaperForm(r)
	if rd.form == fitting.TmForm {
		d.form = fitting.NewTsodyksMarkram(r, len(best) > fitting.AtIncrement)
	}
	if len(best) != len(d.form.Constants()) {
		return errors.New("the run's record of its scan is damaged")
	}
	d.scaleTo(best)
	sim.Supply(&rd.theta, figures.Rounded(1e-12*r.DD, 1))
	d.aim(rd.config, best, best)
	d.cells = cellsOf(r)
	d.describeFit(rd)
	return nil
}

// newPaperForm lets τ be ten times as long as the user's record, however many samples that has.
func newPaperForm(r *recording.Record) *fitting.Synapse {
	return fitting.NewSynapse(r, min(fitting.SlowestDecay, 0.1*r.DT/r.LongestRun()))
}

// holdFirstOfRatios holds the first response at 1, unless the user says otherwise.
func (rd *loader) holdFirstOfRatios(r *recording.Record) {
	k := paper.Gamma
	if rd.form == fitting.TmForm {
		k = fitting.AtFirst
	}
	if r.Ratios && rd.Setup.Given("rate."+rd.form.Constants()[k].Name) == "" {
		rd.rates[k] = 0
	}
	if r.Ratios {
		sim.Supply(&rd.start[k], 1)
	}
}

// givenHolds returns the values that the user holds from the start.
func (rd *loader) givenHolds() fitting.Holds {
	held := fitting.NoHolds(len(rd.form.Constants()))
	for k, c := range rd.form.Constants() {
		if rd.rates[k] == 0 && !rd.Setup.Before(2) {
			held[k] = c.Trained(rd.start[k])
		}
	}
	return held
}

// prepare checks a record, and leaves unscored the six time constants after each gap in its input.
func (rd *loader) prepare(r *recording.Record, held fitting.Holds) (err error) {
	const timeConstants = 6
	if rd.form == fitting.TmForm && rd.increment != fitting.FreeIncrement {
		held = held[:fitting.AtIncrement]
	}
	if err := recording.Fittable(r, max(held.FreeCount(), 1)); err != nil || r.Bridged == nil {
		return err
	}
	rd.Settling, err = sim.Derive(rd.Setup, "settling", func() (int, error) {
		s := newPaperForm(r)
		tau := portable.Exp(-s.Search(s.Within(held)).P[paper.B])
		return int(min(math.Ceil(timeConstants*tau/r.DT), float64(len(r.X)))), nil
	})
	if err != nil {
		return err
	}
	rd.Settling = r.Settle(r.Bridged, min(max(rd.Settling, 0), len(r.X)))
	rd.Note("%s without an input: bridged with its mean, and the %d after each gap are not scored",
		english.Plural(len(r.Bridged), "sample", ""), rd.Settling)
	return recording.Fittable(r, max(held.FreeCount(), 1))
}

func (d *dataset) scan(rd *loader, held fitting.Holds) []float64 {
	if rd.form == fitting.PaperForm {
		s := newPaperForm(d.train)
		return s.Search(s.Within(held)).P
	}
	rule := rd.increment
	if rule == fitting.AutoIncrement && !sim.IsAuto(rd.start[fitting.AtIncrement]) {
		rule = fitting.FreeIncrement
	}
	t, best := fitting.BestTM(d.train, rule, held, d.noise)
	return t.Roughly(best, held[:len(best.P)])
}

func (d *dataset) describeFit(rd *loader) {
	if len(d.start) > fitting.AtIncrement && rd.increment == fitting.AutoIncrement && sim.IsAuto(rd.start[fitting.AtIncrement]) {
		rd.Note("facilitation has an increment f of its own, since that fits clearly better: --set increment=U ties it to U")
	}
	for k, c := range d.form.Constants() {
		reading := fitting.ReadingOf(c, d.start, k, d.train.Unit)
		start := reading.Format(reading.Value, figures.UsualDigits)
		if given := rd.start[k]; given != 0 && !sim.IsAuto(given) && d.start[k] != c.Trained(given) {
			remedy := "check its unit"
			if c.Kind == fitting.TimeScale && d.train.Unit != "" {
				remedy = "give it in seconds"
			}
			rd.Note("start.%s is beyond what this table can show, and starts at %s: %s", c.Name, start, remedy)
		}
		if rd.rates[k] == 0 && sim.IsAuto(rd.start[k]) {
			rd.Note("%s is held at %s, which is only where the fit starts: give its value with --set start.%[1]s=NUMBER", c.Name, start)
		}
		if rd.rates[k] == 0 && rd.start[k] < 0 && d.train.Inward && (c.Name == "gamma" || c.Name == "first") {
			rd.Note("start.%s is negative, but the responses are fitted by their size: leave out the table's sign", c.Name)
		}
	}
	switch {
	case d.cells != nil:
		rd.Note("%d cells are fitted together, and each alone: export cells FILE writes those fits", len(d.cells))
	case d.noise.Method == fitting.CellErrors:
		rd.Note("the cells are fitted together, and not alone, since there are more than %d", mostCells)
	}
}
