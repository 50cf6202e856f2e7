package dynsyn

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"sync"

	"github.com/dustin/go-humanize/english"

	"github.com/synaptick/synaptick/internal/splitmix"
	"github.com/synaptick/synaptick/models/dynsyn/internal/figures"
	"github.com/synaptick/synaptick/models/dynsyn/internal/fitting"
	"github.com/synaptick/synaptick/models/dynsyn/internal/recording"
	"github.com/synaptick/synaptick/models/dynsyn/network"
	"github.com/synaptick/synaptick/models/dynsyn/paper"
	"github.com/synaptick/synaptick/models/internal/tables"
	"github.com/synaptick/synaptick/sim"
)

// channel is an input or a target of a network, which sees (value − Offset) / Scale. Saved runs hold it as JSON.
type channel struct {
	Name   string  `json:"name"`
	Offset float64 `json:"offset"`
	Scale  float64 `json:"scale"`
}

// inUnits drops the digits that scaling has blurred, so that the table's own numbers come back as they were written.
func (c channel) inUnits(v float64) float64 {
	const digits = 14
	v = float64(v*c.Scale) + c.Offset
	size := max(math.Abs(v), math.Abs(c.Offset), c.Scale)
	kept := digits + math.Floor(math.Log10(math.Abs(v))) - math.Floor(math.Log10(size))
	switch {
	case math.IsNaN(kept):
		return v
	case kept < 1:
		return 0
	}
	return figures.Rounded(v, int(kept))
}

type channels struct {
	Inputs  []channel `json:"inputs"`
	Targets []channel `json:"targets"`
}

// A synapse's output is its trace times its input, so it passes on a linear memory only of an input that is away from 0.
// Inputs get this mean and deviation. Targets get 0 and 1.
const inputMean, inputDeviation = 0.5, 0.2

func channelsOf(names []string, series [][]float64, mean, deviation float64) []channel {
	all := make([]channel, len(series))
	for i, values := range series {
		own, spread := meanAndDeviation(fitting.Known(values))
		if !(spread > 1e-12*math.Abs(own)) {
			spread = 1
		}
		all[i] = channel{names[i], own - mean*spread/deviation, spread / deviation}
	}
	return all
}

// meanAndDeviation has the same bits on every processor, which stat.MeanStdDev has not.
func meanAndDeviation(values []float64) (mean, deviation float64) {
	var sum, squares float64
	for _, v := range values {
		sum += v
	}
	mean = sum / float64(len(values))
	for _, v := range values {
		squares += float64((v - mean) * (v - mean))
	}
	return mean, math.Sqrt(squares / float64(len(values)-1))
}

// rescale puts a record into the units that the network sees.
func (c channels) rescale(r *recording.Record) *recording.Record {
	all := slices.Concat(c.Inputs, c.Targets)
	for i, values := range slices.Concat(r.Inputs, r.Targets) {
		own := all[i]
		for n, v := range values {
			values[n] = (v - own.Offset) / own.Scale
		}
	}
	return r.Seal()
}

// loadSequences reads the user's table for a network.
func (d *dataset) loadSequences(rd *loader) error {
	const fewest = 20
	whole, err := rd.Read(tables.Data, rd.Setup.Data)
	if err != nil {
		return err
	}
	name := rd.Setup.Data[0].Name
	whole.WarmUp()
	d.splitInTime(rd, whole)
	for i, target := range d.train.Targets {
		if known := len(target) - recording.CountNaN(target); known < fewest {
			return fmt.Errorf("%s: too few rows: a network needs at least %d to train on, and %s has %d", name, fewest, rd.TargetNames[i],
				known)
		}
	}
	if !(d.train.DD < 1e200 && d.train.XX < 1e200 && d.train.DT > 1e-30 && d.train.DT < 1e30) {
		return fmt.Errorf("%s: its numbers are too large or too small to work with: change their units", name)
	}
	if d.train.Spread <= 1e-24*d.train.DD {
		return fmt.Errorf("%s: the target never changes: there is nothing to learn", name)
	}
	d.channels, err = sim.Derive(rd.Setup, "scaling", func() (channels, error) {
		return channels{channelsOf(rd.InputNames, d.train.Inputs, inputMean, inputDeviation),
			channelsOf(rd.TargetNames, d.train.Targets, 0, 1)}, nil
	})
	if err != nil {
		return err
	}
	if len(d.channels.Inputs) != len(whole.Inputs) || len(d.channels.Targets) != len(whole.Targets) {
		return errors.New("the run's record of its scaling is damaged")
	}
	for _, r := range []*recording.Record{d.train, d.validation, d.test} {
		if r != nil {
			d.channels.rescale(r)
		}
	}
	d.shape = network.NewShape(len(whole.Inputs), rd.hidden, len(whole.Targets))
	if err := d.reserveNetwork(rd.Setup, rd.race, len(whole.X), 0); err != nil {
		return err
	}
	if rd.Setup.Given("optimizer") == "" && d.permits(levenbergMarquardt) != nil {
		rd.optimizer = improvedResilient
		rd.Note("the optimiser is irprop, since the network or the table is too large for lm")
	}
	d.ceiling = 1e9 * d.train.DD
	d.sizes[paper.Alpha] = builtInPeriod / d.train.DT
	sim.Supply(&rd.theta, figures.Rounded(1e-9*d.train.DD, 1))
	d.start = d.shape.RandomStart(&splitmix.Source{State: rd.Setup.Seed}, d.sizes[paper.Alpha])
	d.linear = sync.OnceValue(func() linearFilter { return fitLinear(d.train) })
	d.linearErrors = sync.OnceValue(func() []float64 { return d.testErrors(d.linear().on(d.test)) })
	return nil
}

// splitInTime keeps the end of a record for the test, unless there is a table for that, and the end of the rest for validation.
func (d *dataset) splitInTime(rd *loader, whole *recording.Record) {
	const validationShare, lead = 0.15, 500
	end := len(whole.X)
	if split := int(math.Round(float64(end) * (1 - rd.testShare))); split < end && split > 0 && len(rd.Setup.Test) == 0 {
		d.test = whole.Between(split, end, lead)
		end = split
	}
	split := end - int(validationShare*float64(end))
	if validation := whole.Between(split, end, lead); validation.Scored > 0 {
		d.validation = validation
		end = split
	}
	d.train = whole.Between(0, end, 0)
	parts := []string{fmt.Sprintf("the first %d samples train it", len(d.train.Rows))}
	if d.validation != nil {
		parts = append(parts, fmt.Sprintf("%d choose its best iteration", len(d.validation.Rows)))
	}
	if d.test != nil {
		parts = append(parts, fmt.Sprintf("the last %d test it", len(d.test.Rows)))
	}
	rd.Note("%s", english.OxfordWordSeries(parts, "and"))
}

// testErrors returns each target's mean squared error over the test record, in the table's units.
func (d *dataset) testErrors(output func(k, n int) float64) []float64 {
	sums := make([]float64, len(d.test.Targets))
	for k, target := range d.test.Targets {
		for n, wanted := range target {
			if !math.IsNaN(wanted) {
				e := output(k, n) - wanted
				sums[k] += float64(e * e)
			}
		}
	}
	return d.meanErrors(sums)
}

// meanErrors turns each test target's Σe² into its mean, in the table's units.
func (d *dataset) meanErrors(sums []float64) []float64 {
	all := make([]float64, len(sums))
	for k, sse := range sums {
		all[k] = sse / float64(d.test.Known[k]) * d.scaleOf(k) * d.scaleOf(k)
	}
	return all
}

// meanOutput returns the output that is each test target's own mean.
func (d *dataset) meanOutput() func(k, n int) float64 {
	var means []float64
	for _, target := range d.test.Targets {
		means = append(means, fitting.MeanOfKnown(target))
	}
	return func(k, _ int) float64 { return means[k] }
}

// scaleOf returns the size, in the table's units, of 1 in target k.
func (d *dataset) scaleOf(k int) float64 {
	if d.channels.Targets == nil {
		return 1
	}
	return d.channels.Targets[k].Scale
}

// asLoss takes each target's error in the table's units, and returns their mean in those that the network sees.
func (d *dataset) asLoss(errors []float64) (loss float64) {
	for k, e := range errors {
		loss += e / d.scaleOf(k) / d.scaleOf(k)
	}
	return loss / float64(len(errors))
}
