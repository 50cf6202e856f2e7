package snnfwt

import (
	"fmt"
	"math"
	"strings"

	"github.com/synaptick/synaptick/sim"
)

// explainReadout explains what is derived from the spike counts.
func (m *Model) explainReadout(element sim.Ref) (sim.Explanation, bool) {
	if element.Name == "counted" {
		return explanation("counted = max(ms since the neurons started - settling, 0)", m.net.counted(), nil,
			fmt.Sprintf("max(%g - %g, 0) = %g", float64(m.net.age)*dt, float64(m.net.clear)*dt, m.net.counted())), true
	}
	e, ok := m.explainSettled(element)
	if ok && math.IsNaN(e.Result) {
		e.Working = []string{fmt.Sprintf("nothing is counted until the network has settled, after %g ms", float64(m.net.clear)*dt)}
	}
	return e, ok
}

func (m *Model) explainSettled(element sim.Ref) (sim.Explanation, bool) {
	switch element.Name {
	case "loss":
		loss := meanSquaredError(m.inverted().rebuilt[0].at, m.scene.image.at)
		return explanation("loss = mean((reconstruction - input)²), and at least 1e-6", loss, nil,
			fmt.Sprintf("the mean over %d pixels = %.7g", len(m.scene.image.at), loss)), true
	case "psnr":
		loss := m.loss()
		return explanation("psnr = 10·log10(255²/loss)", psnr(loss), []sim.Operand{operand(sim.Ref{Name: "loss"}, loss)},
			fmt.Sprintf("10·log10(65025/%.7g) = %.7g", loss, psnr(loss))), true
	}
	y, x, ok := place(element, math.MaxInt, math.MaxInt)
	if !ok {
		return sim.Explanation{}, false
	}
	if level, b, ok := m.net.bandOf(element.Name); ok {
		return m.explainCoefficient(level, b, y, x), true
	}
	for l := range m.levels {
		if element.Name == rebuiltName(l) {
			return m.explainRebuilt(l, y, x), true
		}
	}
	switch element.Name {
	case "mosaic":
		return m.explainShade(y, x), true
	case "error":
		rebuilt := m.inverted().rebuilt[0].row(y)[x]
		grey := m.scene.image.row(y)[x]
		return explanation("error = reconstruction - input", rebuilt-grey,
			[]sim.Operand{operand(sim.Element(rebuiltName(0), y, x), rebuilt), operand(sim.Element("input", y, x), grey)},
			fmt.Sprintf("%.7g - %.7g = %.7g", rebuilt, grey, rebuilt-grey)), true
	}
	return sim.Explanation{}, false
}

func (m *Model) explainCoefficient(level int, b band, y, x int) sim.Explanation {
	p, ms := m.net.levels[level-1].bands[b], m.net.counted()
	d := newDecoder(m.physiology, level, b, ms)
	on := m.net.count[p.on.slot(y, x)]
	operands := []sim.Operand{operand(neuron{p.on, y, x}.ref("count"), on)}
	counted := operand(sim.Ref{Name: "counted"}, ms)
	exact := fmt.Sprintf("the exact transform gives %.7g", m.scene.exact[level-1][b].row(y)[x])
	if b == cA {
		c := d.coefficient(int64(on))
		return explanation("cA = 2^level·(count/seconds - base)/gain", c, append(operands, counted),
			fmt.Sprintf("%d·(%d/%g - %g)/%g = %.7g", 1<<level, on, ms/1000, m.base, m.gain, c), exact)
	}
	off := m.net.count[p.off.slot(y, x)]
	c := d.coefficient(int64(on) - int64(off))
	return explanation(fmt.Sprintf("%s = 2^level·(ON - OFF)/seconds/(%g·gain)", b, b.boost()), c,
		append(operands, operand(neuron{p.off, y, x}.ref("count"), off), counted),
		fmt.Sprintf("%d·(%d - %d)/%g/(%g·%g) = %.7g", 1<<level, on, off, ms/1000, b.boost(), m.gain, c), exact)
}

// explainRebuilt inverts the few coefficients of level l+1 that reach one place in its source.
func (m *Model) explainRebuilt(l, y, x int) sim.Explanation {
	f := m.scene.filters
	from := m.inverted().ingredients(m.decoded(), l)
	reach := len(f.lo) / 2
	var near bands
	var operands []sim.Operand
	var terms []string
	for b := range bandCount {
		name := bandName(l+1, b)
		down := [...][]float64{f.lo, f.hi}[b%2]
		across := [...][]float64{f.lo, f.hi}[b/2]
		if b == cA && l+1 < m.levels {
			name = rebuiltName(l + 1)
		}
		near[b] = newPlane(reach, reach)
		for i := range near[b].at {
			dy, dx := i/reach, i%reach
			c := from[b].row(y/2 + dy)[x/2+dx]
			near[b].at[i] = c
			operands = append(operands, operand(sim.Element(name, y/2+dy, x/2+dx), c))
			terms = append(terms, fmt.Sprintf("%.4g·(%.5g)", down[2*dy+1-y%2]*across[2*dx+1-x%2], c))
		}
	}
	var out [2]float64
	f.invertRow(out[:], y%2, &near, make([]float64, 2*reach))
	return explanation("the inverse transform: Σ column tap·row tap·coefficient, over cA, cH, cV and cD", out[x%2], operands,
		fmt.Sprintf("%s = %.7g", strings.Join(terms, " + "), out[x%2]))
}

func (m *Model) explainShade(y, x int) sim.Explanation {
	p, y, x, found := m.net.panelAt(y, x)
	if !found {
		return explanation("a gap between bands is black", 0.0, nil, "grey = 0")
	}
	c := m.decoded()[p.level-1][p.band].row(y)[x]
	equation := "grey = cA/2^level"
	working := fmt.Sprintf("%.7g/%d", c, 1<<p.level)
	if p.band != cA {
		equation = fmt.Sprintf("grey = 255·sqrt(|%s|/2^level/%d)", p.band, brightDetail)
		working = fmt.Sprintf("255·sqrt(%.7g/%d/%d)", math.Abs(c), 1<<p.level, brightDetail)
	}
	return explanation(equation+", within 0 to 255", p.shade(c), []sim.Operand{operand(sim.Element(p.name(), y, x), c)},
		fmt.Sprintf("%s gives %.7g", working, p.shade(c)))
}
