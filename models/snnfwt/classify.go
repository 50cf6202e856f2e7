package snnfwt

import (
	"fmt"
	"math"
	"strconv"

	"github.com/synaptick/synaptick/sim"
)

// features are the log energies of a tile's detail bands, finest level first. Those of absent levels are 0.
type features [3 * maxLevels]float64

// measure returns ln(mean((c/2^level)²) + 0.01) for each detail band.
func (t tile) measure(levels []bands, side int) (f features) {
	for l, level := range levels {
		n := side >> (l + 1)
		top, left := t.top>>(l+1), t.left>>(l+1)
		var horizontal, vertical, diagonal float64 // summed side by side, since each addition waits for the one before
		for y := top; y < top+n; y++ {
			h := level[cH].row(y)[left:][:n]
			v := level[cV].row(y)[left:][:n]
			d := level[cD].row(y)[left:][:n]
			for x := range h {
				horizontal += float64(h[x] * h[x])
				vertical += float64(v[x] * v[x])
				diagonal += float64(d[x] * d[x])
			}
		}
		for b, sum := range [...]float64{horizontal, vertical, diagonal} {
			f[3*l+b] = ln(sum/float64(side*side) + 0.01) // n² coefficients, each 2^level too large
		}
	}
	return f
}

// verdict is a nearest-mean classifier, and what it makes of the test tiles.
type verdict struct {
	means   []features // of each class
	guesses []int
	right   int
}

func (v *verdict) train(classes []string, tiles []tile, levels []bands, side int) {
	v.means = v.means[:0]
	for _, class := range classes {
		var mean features
		n := 0.0
		for _, t := range tiles {
			if !t.test && t.class == class {
				for i, f := range t.measure(levels, side) {
					mean[i] += f
				}
				n++
			}
		}
		for i := range mean {
			mean[i] /= n
		}
		v.means = append(v.means, mean)
	}
}

func (v *verdict) judge(set *textures, levels []bands, side int) {
	v.guesses, v.right = v.guesses[:0], 0
	for _, t := range set.tested {
		f := t.measure(levels, side)
		guess := 0
		nearest := math.Inf(1)
		for class, mean := range v.means {
			distance := 0.0
			for i := range f {
				d := f[i] - mean[i]
				distance += float64(d * d)
			}
			if distance < nearest {
				guess, nearest = class, distance
			}
		}
		v.guesses = append(v.guesses, guess)
		if set.classes[guess] == t.class {
			v.right++
		}
	}
}

// verdict classifies the test tiles from spikes. Images that were given to a saved run get a network of their own,
// with this one's weights, for as long as this one has run.
func (m *Model) verdict() *verdict {
	return m.read.verdict.get(m.version, func(v *verdict) {
		levels := m.decoded()
		v.train(m.textures.classes, m.scene.tiles, levels, m.tile)
		if other := m.textures.scene; other != m.scene {
			net := newNetwork(other.wiring, other.plan, m.net.seed)
			net.restart(m.physiology, other.image)
			copy(net.q, m.net.q)
			net.run(m.net.age)
			levels = nil
			net.decode(m.physiology, &levels)
		}
		v.judge(m.textures, levels, m.tile)
	})
}

// right returns how many test tiles the spikes get right, or NaN while they settle.
func (m *Model) right() float64 {
	if !m.settled() {
		return math.NaN()
	}
	return float64(m.verdict().right)
}

func (t *textures) accuracy(name string, right float64) sim.Metric {
	metric := sim.Metric{Name: name, Value: right / float64(t.labelled), Best: sim.Highest}
	if !math.IsNaN(metric.Value) {
		metric.Text = fmt.Sprintf("%.1f%% (%.0f of %d tiles)", 100*metric.Value, right, t.labelled)
	}
	return metric
}

func (m *Model) textureSignals() []sim.Signal {
	t := m.textures
	classes := sim.LabelledAxis("class", t.classes...)
	energies := sim.Axis{Name: "band", Len: 3 * m.levels}
	energies.Label = func(i int) string { return bandName(i/3+1, cH+band(i%3)) }
	spikes := sim.Curve("test_accuracy", "share of the test tiles that the spikes classify rightly", window,
		func() float64 { return m.right() / float64(t.labelled) })
	exact := sim.Curve("exact_accuracy", "share that the same classifier gets right on exact coefficients", window,
		func() float64 { return float64(t.exact.right) / float64(t.labelled) })
	exact.Follow = sim.FollowEnds(exact.At)
	wrong := sim.Scalar("wrong", "test tiles that the spikes classify wrongly", sim.Whole,
		func() float64 { return float64(t.labelled) - m.right() })
	confusion := sim.Signal{
		Name: "confusion", Help: "test tiles by their class and the spikes' guess", Kind: sim.Whole,
		Axes: []sim.Axis{classes, sim.LabelledAxis("guess", t.classes...)},
		At:   func(i int) float64 { return m.countGuesses(i/classes.Len, i%classes.Len) },
	}
	energy := sim.Signal{
		Name: "energy", Help: "mean log energy of each detail band over a class's training tiles", Axes: []sim.Axis{classes, energies},
		At: func(i int) float64 { return m.verdict().means[i/energies.Len][i%energies.Len] },
	}
	return append(m.exampleSignals(),
		withLabel("spikes", spikes), withLabel("exact", exact), wrong, m.verdictsSignal(), confusion, energy, m.predictionsSignal())
}

// countGuesses returns how many test tiles of one class the spikes take for another.
func (m *Model) countGuesses(class, guessed int) (count float64) {
	if !m.settled() {
		return 0
	}
	for k, guess := range m.verdict().guesses {
		if guess == guessed && m.textures.tested[k].class == m.textures.classes[class] {
			count++
		}
	}
	return count
}

func (m *Model) predictionsSignal() sim.Signal {
	t := m.textures
	columns := []string{"file", "x", "y", "class", "predicted", "exact"}
	cell := func(i int) string {
		k := i / len(columns)
		guess := ""
		if m.settled() {
			guess = t.classes[m.verdict().guesses[k]]
		}
		tile := t.tested[k]
		row := [...]string{tile.file, strconv.Itoa(tile.x), strconv.Itoa(tile.y), t.knownClass(tile), guess, t.classes[t.exact.guesses[k]]}
		return row[i%len(columns)]
	}
	return sim.Signal{
		Name: "predictions", Help: "each test tile's place and class, and the guesses from spikes and from exact coefficients",
		Kind: sim.Table, Axes: []sim.Axis{{Name: "tile", Len: len(t.tested)}, sim.LabelledAxis("column", columns...)}, Text: cell,
	}
}

func exampleName(class int) string { return fmt.Sprint("example", class) }

func (m *Model) exampleSignals() (signals []sim.Signal) {
	for class, t := range m.textures.examples {
		at := func(i int) float64 { return m.scene.image.row(t.top + i/m.tile)[t.left+i%m.tile] }
		signals = append(signals, sim.Signal{
			Name: exampleName(class), Label: t.class, Help: "the first tile of a class, as the receptors see it",
			Kind: sim.Image, Axes: grid(m.tile, m.tile), High: 255, At: at, Follow: sim.FollowEnds(at),
		})
	}
	return signals
}
