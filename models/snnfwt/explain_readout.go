package snnfwt

import (
	"fmt"
	"math"
	"strings"

	"github.com/synaptick/synaptick/sim"
)

// explainReadout explains what is derived from the spike counts.
func (m *Model) explainReadout(w *working, element sim.Ref) {
	settling := float64(m.net.clear) * dt
	if element.Name == "counted" {
		w.Show("max(%g - %g, 0) = %g", float64(m.net.age)*dt, settling, m.net.counted())
		w.Gives("counted = max(ms since the neurons started - settling, 0)", m.net.counted())
		return
	}
	m.explainSettled(w, element)
	if math.IsNaN(w.Result) {
		w.Working = nil
		w.Show("nothing is counted until the network has settled, after %g ms", settling)
	}
}

func (m *Model) explainSettled(w *working, element sim.Ref) {
	switch element.Name {
	case "loss":
		w.Conclude("loss = mean((reconstruction - input)²), and at least 1e-6", m.loss(), "the mean over %d pixels", len(m.scene.image.at))
	case "psnr":
		loss := w.Read(sim.Element("loss"), m.loss())
		w.Conclude("psnr = 10·log10(255²/loss)", psnr(loss), "10·log10(65025/%v)", loss)
	}
	y, x, ok := place(element, math.MaxInt, math.MaxInt)
	if !ok {
		return
	}
	if level, b, ok := m.net.bandOf(element.Name); ok {
		m.explainCoefficient(w, level, b, y, x)
	}
	for l := range m.levels {
		if element.Name == rebuiltName(l) {
			m.explainRebuilt(w, l, y, x)
		}
	}
	switch element.Name {
	case "mosaic":
		m.explainShade(w, y, x)
	case "error":
		rebuilt := w.Read(sim.Element(rebuiltName(0), y, x), m.rebuilt(0).row(y)[x])
		grey := w.Read(sim.Element("input", y, x), m.scene.image.row(y)[x])
		w.Conclude("error = reconstruction - input", rebuilt-grey, "%v - %v", rebuilt, grey)
	}
}

func (m *Model) explainCoefficient(w *working, level int, b band, y, x int) {
	p, ms := m.net.levels[level-1].bands[b], m.net.counted()
	d := newDecoder(m.physiology, level, b, ms)
	on := m.net.count[p.on.slot(y, x)]
	w.Read(neuron{p.on, y, x}.ref("count"), float64(on))
	if b == cA {
		w.Conclude("cA = 2^level·(count/seconds - base)/gain", d.coefficient(int64(on)),
			"%d·(%d/%g - %g)/%g", 1<<level, on, ms/1000, m.base, m.gain)
	} else {
		off := m.net.count[p.off.slot(y, x)]
		w.Read(neuron{p.off, y, x}.ref("count"), float64(off))
		w.Conclude(fmt.Sprintf("%s = 2^level·(ON - OFF)/seconds/(%g·gain)", b, b.boost()), d.coefficient(int64(on)-int64(off)),
			"%d·(%d - %d)/%g/(%g·%g)", 1<<level, on, off, ms/1000, b.boost(), m.gain)
	}
	w.Read(sim.Element("counted"), ms)
	w.Show("the exact transform gives %v", m.scene.exact[level-1][b].row(y)[x])
}

// explainRebuilt inverts the few coefficients of level l+1 that reach one place in its source.
func (m *Model) explainRebuilt(w *working, l, y, x int) {
	f := m.scene.filters
	from := m.decoded()[l]
	reach := f.reach()
	inv := newInverter(f, reach)
	var terms []string
	for b := range bandCount {
		name := bandName(l+1, b)
		if b == cA && l+1 < m.levels {
			name, from[b] = rebuiltName(l+1), m.rebuilt(l+1)
		}
		for i := range reach * reach {
			dy, dx := i/reach, i%reach
			c := from[b].row(y/2 + dy)[x/2+dx]
			inv.near[b].row(dy)[dx] = c
			w.Read(sim.Element(name, y/2+dy, x/2+dx), c)
			terms = append(terms, fmt.Sprintf("%.4g·(%.5g)", f.inverseWeight(b, 2*dy+1-y%2, 2*dx+1-x%2), c))
		}
	}
	inv.invertRow(y % 2)
	out := [...]float64{inv.evens[0], inv.odds[0]}
	w.Conclude("the inverse transform: Σ column tap·row tap·coefficient, over cA, cH, cV and cD", out[x%2], strings.Join(terms, " + "))
}

func (m *Model) explainShade(w *working, y, x int) {
	p, y, x, found := m.net.panelAt(y, x)
	if !found {
		w.Conclude("a gap between bands is black", 0, "grey")
		return
	}
	c := w.Read(sim.Element(p.name(), y, x), m.decoded()[p.level-1][p.band].row(y)[x])
	equation := "grey = cA/2^level"
	if p.band == cA {
		w.Show("%v/%d gives %v", c, 1<<p.level, p.shade(c))
	} else {
		equation = fmt.Sprintf("grey = 255·sqrt(|%s|/2^level/%d)", p.band, brightDetail)
		w.Show("255·sqrt(%v/%d/%d) gives %v", math.Abs(c), 1<<p.level, brightDetail, p.shade(c))
	}
	w.Gives(equation+", within 0 to 255", p.shade(c))
}
