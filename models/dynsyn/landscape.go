package dynsyn

import (
	"math"

	"gonum.org/v1/gonum/floats"
)

// section is the error at one decay rate. The output is linear in α and γ, so one pass gives the error for all of them.
type section struct {
	b, xx float64
	sums  // at α = γ = 0
}

func (r *record) section(b float64) section { return section{b, r.xx, r.pass(0, b, 0)} }

func (c section) sse(alpha, gamma float64) float64 {
	sse := c.ee + alpha*(2*c.es+alpha*c.ss) + gamma*(2*c.ex+gamma*c.xx) + 2*alpha*gamma*c.sx
	return max(sse, 1e-15*c.ee) // what is left below that is rounding
}

func (c section) bestAlpha(gamma float64) float64 { return -(c.es + gamma*c.sx) / c.ss }

func (c section) bestGamma(alpha float64) float64 { return -(c.ex + alpha*c.sx) / c.xx }

// best returns the section's lowest point, with α = 0 if α and γ cannot be told apart.
func (c section) best() []float64 {
	var alpha float64
	if own := c.ss - c.sx*c.sx/c.xx; own > 1e-12*c.ss {
		alpha = (c.ex*c.sx/c.xx - c.es) / own
	}
	return []float64{alpha, c.b, c.bestGamma(alpha)}
}

// survey is what a coarse scan of every permitted decay rate finds.
type survey struct {
	best     []float64
	bestSSE  float64
	limitSSE float64 // the lower of the best errors at the slowest and at the fastest decay
}

func (s *synapse) survey() survey {
	low, high := s.lower[atB], s.upper[atB]
	rates := floats.Span(make([]float64, 2+int((high-low)/math.Ln2)), low, high)
	found := survey{bestSSE: math.Inf(1), limitSSE: math.Inf(1)}
	for i, b := range rates {
		p := s.section(b).best()
		sse := s.pass(p[atAlpha], b, p[atGamma]).ee // section.sse would cancel where α and γ are nearly collinear
		if i == 0 || sse < found.bestSSE {
			found.best, found.bestSSE = p, sse
		}
		if i == 0 || i == len(rates)-1 {
			found.limitSSE = min(found.limitSSE, sse)
		}
	}
	return found
}

// sizes returns the change in each parameter that would move the output by about the target's size.
func (s *synapse) sizes(b float64) [perSynapse]float64 {
	return [...]float64{math.Sqrt(s.dd / s.section(b).ss), 1, math.Sqrt(s.dd / s.xx)}
}

const surfaceSide = 48

// surfaces holds the error over each pair of parameters, with the third at its best. That makes them a property of the
// data alone: they cost one pass for each decay rate, once for the whole run.
type surfaces struct {
	alphaB, gammaB, gammaAlpha [surfaceSide][surfaceSide]float64
}

// window is the range of each parameter that the surfaces cover.
type window struct{ low, high [perSynapse]float64 }

// windowAround has room for paths from start to goal that overshoot.
func (s *synapse) windowAround(start, goal []float64, sizes [perSynapse]float64) window {
	var w window
	for k := range perSynapse {
		margin := max(math.Abs(start[k]-goal[k])/2, math.Abs(goal[k])/2, sizes[k]/2)
		if k == atB {
			margin = 1
		}
		w.low[k] = max(min(start[k], goal[k])-margin, s.lower[k])
		w.high[k] = min(max(start[k], goal[k])+margin, s.upper[k])
	}
	return w
}

func (s *synapse) surfaces(w window) *surfaces {
	var axes [perSynapse][]float64
	for k := range axes {
		axes[k] = floats.Span(make([]float64, surfaceSide), w.low[k], w.high[k])
	}
	var f surfaces
	for column, b := range axes[atB] {
		c := s.section(b)
		for row, gamma := range axes[atGamma] {
			alpha := axes[atAlpha][row]
			f.alphaB[row][column] = c.sse(alpha, c.bestGamma(alpha))
			f.gammaB[row][column] = c.sse(c.bestAlpha(gamma), gamma)
			for k, alpha := range axes[atAlpha] {
				if sse := c.sse(alpha, gamma); column == 0 || sse < f.gammaAlpha[row][k] {
					f.gammaAlpha[row][k] = sse
				}
			}
		}
	}
	return &f
}
