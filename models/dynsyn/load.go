package dynsyn

import (
	"errors"
	"fmt"
	"math"

	"github.com/dustin/go-humanize/english"

	"github.com/synaptick/synaptick/internal/portable"
	"github.com/synaptick/synaptick/internal/text"
	"github.com/synaptick/synaptick/models/dynsyn/paper"
	"github.com/synaptick/synaptick/models/internal/tables"
	"github.com/synaptick/synaptick/sim"
)

// load reads the user's table for one synapse, and starts near the best fit that a scan finds.
func (d *dataset) load(rd *reader) (err error) {
	if d.train, err = rd.read(tables.Data, rd.setup.Data); err != nil {
		return err
	}
	r := d.train
	rd.holdFirstOfRatios(r)
	held := rd.givenHolds()
	if err := rd.prepare(r, held); err != nil {
		return fmt.Errorf("%s: %w", text.Plain(rd.setup.Data[0].Name), err)
	}
	if d.noise, err = groupTrains(r, rd.errors); err != nil {
		return err
	}
	best, err := sim.Derive(rd.setup, "scan", func() ([]float64, error) { return d.scan(rd, held), nil })
	if err != nil {
		return err
	}
	d.form = newPaperForm(r)
	if rd.form == tmForm {
		d.form = newTsodyksMarkram(r, len(best) > atIncrement)
	}
	if len(best) != len(d.form.constants()) {
		return errors.New("the run's record of its scan is damaged")
	}
	d.scaleTo(best)
	sim.Supply(&rd.theta, rounded(1e-12*r.dd, 1))
	d.aim(rd.config, best, best)
	d.cells = cellsOf(r)
	d.describeFit(rd)
	return nil
}

// newPaperForm lets τ be ten times as long as the user's record, however many samples that has.
func newPaperForm(r *record) *synapse {
	return newSynapse(r, min(slowestDecay, 0.1*r.dt/r.longestRun()))
}

// holdFirstOfRatios holds the first response at 1, unless the user says otherwise.
func (rd *reader) holdFirstOfRatios(r *record) {
	k := paper.Gamma
	if rd.form == tmForm {
		k = atFirst
	}
	if r.ratios && rd.setup.Given("rate."+rd.form.constants()[k].name) == "" {
		rd.rates[k] = 0
	}
	if r.ratios {
		sim.Supply(&rd.start[k], 1)
	}
}

// givenHolds returns the values that the user holds from the start.
func (rd *reader) givenHolds() holds {
	held := noHolds(len(rd.form.constants()))
	for k, c := range rd.form.constants() {
		if rd.rates[k] == 0 && !rd.setup.Before(2) {
			held[k] = c.trained(rd.start[k])
		}
	}
	return held
}

// prepare checks a record, and leaves unscored the six time constants after each gap in its input.
func (rd *reader) prepare(r *record, held holds) (err error) {
	const timeConstants = 6
	if rd.form == tmForm && rd.increment != freeIncrement {
		held = held[:atIncrement]
	}
	if err := fittable(r, max(held.freeCount(), 1)); err != nil || r.bridged == nil {
		return err
	}
	rd.settling, err = sim.Derive(rd.setup, "settling", func() (int, error) {
		s := newPaperForm(r)
		tau := portable.Exp(-s.search(s.within(held)).p[paper.B])
		return int(min(math.Ceil(timeConstants*tau/r.dt), float64(len(r.x)))), nil
	})
	if err != nil {
		return err
	}
	rd.settling = r.settle(r.bridged, min(max(rd.settling, 0), len(r.x)))
	rd.note("%s without an input: bridged with its mean, and the %d after each gap are not scored",
		english.Plural(len(r.bridged), "sample", ""), rd.settling)
	return fittable(r, max(held.freeCount(), 1))
}

func (d *dataset) scan(rd *reader, held holds) []float64 {
	if rd.form == paperForm {
		s := newPaperForm(d.train)
		return s.search(s.within(held)).p
	}
	rule := rd.increment
	if rule == autoIncrement && !sim.IsAuto(rd.start[atIncrement]) {
		rule = freeIncrement
	}
	t, best := bestTM(d.train, rule, held, d.noise)
	return t.roughly(best, held[:len(best.p)])
}

func (d *dataset) describeFit(rd *reader) {
	if len(d.start) > atIncrement && rd.increment == autoIncrement && sim.IsAuto(rd.start[atIncrement]) {
		rd.note("facilitation has an increment f of its own, since that fits clearly better: --set increment=U ties it to U")
	}
	for k, c := range d.form.constants() {
		reading := readingOf(c, d.start, k, d.train.unit)
		start := reading.format(reading.value, usualDigits)
		if given := rd.start[k]; given != 0 && !sim.IsAuto(given) && d.start[k] != c.trained(given) {
			remedy := "check its unit"
			if c.kind == timeScale && d.train.unit != "" {
				remedy = "give it in seconds"
			}
			rd.note("start.%s is beyond what this table can show, and starts at %s: %s", c.name, start, remedy)
		}
		if rd.rates[k] == 0 && sim.IsAuto(rd.start[k]) {
			rd.note("%s is held at %s, which is only where the fit starts: give its value with --set start.%[1]s=NUMBER", c.name, start)
		}
		if rd.rates[k] == 0 && rd.start[k] < 0 && d.train.inward && (c.name == "gamma" || c.name == "first") {
			rd.note("start.%s is negative, but the responses are fitted by their size: leave out the table's sign", c.name)
		}
	}
	switch {
	case d.cells != nil:
		rd.note("%d cells are fitted together, and each alone: export cells FILE writes those fits", len(d.cells))
	case d.noise.method == cellErrors:
		rd.note("the cells are fitted together, and not alone, since there are more than %d", mostCells)
	}
}
