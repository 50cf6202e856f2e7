package samact

import (
	"math/bits"

	"github.com/synaptick/synaptick/sim"
)

// sizing holds the numbers by which the parameters that are "auto" follow the data.
type sizing struct {
	// A narrow table gets several lines for each feature, since one rate code is too coarse to learn from.
	lines map[task]lineBudget

	leastHidden, mostHidden int // around twice the outputs
	ampleHidden             int // the least for more than fewRows, which can fit more weights
	// With at least so many rows for each feature, a class's boundary can be followed closely, so it gets mostHidden
	// up to the number of rows at which that takes too long.
	denseRows, mostDenseRows int
	leastCode, mostCode      int // an auto-encoder's hidden layer, around half its inputs

	// The p of a classifier's first layer, where the lines follow the data. With a larger p, fewer neurons fire in every tick.
	hiddenResidue float64

	// A sum of twice the weights moves twice as far at the same rate, so eta follows the bits of the inputs' number.
	leastEta, etaOverBits int

	// The rates halve many times, which settles a fit to noisy data. Few rows need more epochs at each rate.
	fewRows, manyRows int
	periods           int
}

// lineBudget shares a total of input lines among the features, up to a most for each.
type lineBudget struct{ total, most int }

var currentSizing = sizing{
	lines:       map[task]lineBudget{classify: {128, 16}, regress: {256, 16}, anomaly: {64, 4}},
	leastHidden: 64, ampleHidden: 128, mostHidden: 512,
	denseRows: 400, mostDenseRows: 50_000,
	leastCode: 4, mostCode: 64,
	hiddenResidue: 1.9,
	leastEta:      8, etaOverBits: 2,
	fewRows: 2000, manyRows: 8000,
	periods: 10,
}

// forMedia returns the sizing of sounds and pictures, whose many features gain from a wider layer.
func (s sizing) forMedia() *sizing {
	s.leastHidden = 128
	return &s
}

// usualResidue is the p of every other layer.
const usualResidue = 0.75

// resolveResidues gives a p to each layer that has none. It comes before resolveLines.
func (c *config) resolveResidues() {
	if c.task == classify && sim.IsAuto(c.lines) {
		sim.Supply(&c.layers[0].p, c.sizing.hiddenResidue)
	}
	sim.Supply(&c.everyLayer.p, usualResidue)
	for i := range c.layers {
		sim.Supply(&c.layers[i].p, usualResidue)
	}
}

func (c *config) resolveLines(features int) {
	budget := c.sizing.lines[c.task]
	sim.Supply(&c.lines, min(max(budget.total/features, 1), budget.most))
}

// resolveSizes fits the layers, the rate and the schedule to the data.
func (c *config) resolveSizes(inputs, outputs, rows int) {
	s := c.sizing
	c.layers[len(c.layers)-1].neurons = outputs
	if c.task == anomaly {
		sim.Supply(&c.layers[0].neurons, min(max(inputs/2, s.leastCode), s.mostCode))
	}
	least := s.leastHidden
	if rows >= s.fewRows {
		least = max(least, s.ampleHidden)
		if features := inputs / c.lines; c.task == classify && rows >= s.denseRows*features && rows <= s.mostDenseRows {
			least = s.mostHidden
		}
	}
	sim.Supply(&c.layers[0].neurons, min(max(2*outputs, least), s.mostHidden))
	c.resolveSchedule(inputs, rows, false)
}

// reopenSchedule lets the schedule follow the data again, where the user has not given it.
func (c *config) reopenSchedule() {
	if !c.etaGiven {
		c.eta = sim.Auto[int]()
	}
	if !c.periodGiven {
		c.period = sim.Auto[int]()
	}
	if !c.epochsGiven {
		c.epochs = sim.Auto[int]()
	}
}

// scheduleValue binds a number that may be auto, and notes whether it was given.
func scheduleValue(p *int, given *bool, number sim.Value) sim.Value {
	value := sim.OrAuto(p, number)
	set := value.Set
	value.Set = func(text string) error {
		err := set(text)
		*given = !sim.IsAuto(*p)
		return err
	}
	return value
}

// adaptingShift slows a stream of further data. Its rate never falls, and at the starting rate each row would undo what was learned.
const adaptingShift = 3

func (c *config) resolveSchedule(inputs, rows int, isFurther bool) {
	s := c.sizing
	eta := max(s.leastEta, bits.Len(uint(inputs-1))+s.etaOverBits)
	if c.streaming && isFurther {
		eta += adaptingShift
	}
	sim.Supply(&c.eta, eta)
	if c.streaming {
		sim.Supply(&c.period, 0)
		sim.Supply(&c.epochs, 1)
	}
	switch {
	case rows < s.fewRows:
		sim.Supply(&c.period, 4)
	case rows < s.manyRows:
		sim.Supply(&c.period, 2)
	default:
		sim.Supply(&c.period, 1)
	}
	sim.Supply(&c.epochs, min(s.periods*max(c.period, 1), maxEpochs))
}
