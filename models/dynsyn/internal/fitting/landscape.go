package fitting

import (
	"math"

	"github.com/synaptick/synaptick/models/dynsyn/paper"
)

// section is the error at one decay rate. The output is linear in α and γ, so one pass gives the error for all of them.
type section struct {
	b, xx float64
	sums  // at α = γ = 0
}

func (s *Synapse) section(b float64) section { return section{b, s.XX, s.pass(0, b, 0)} }

func (c section) sse(alpha, gamma float64) float64 {
	sse := c.ee + alpha*(2*c.es+alpha*c.ss) + gamma*(2*c.ex+gamma*c.xx) + 2*alpha*gamma*c.sx
	return max(sse, 1e-15*c.ee) // what is left below that is rounding
}

func (c section) bestAlpha(gamma float64) float64 { return -(c.es + float64(gamma*c.sx)) / c.ss }

func (c section) bestGamma(alpha float64) float64 { return -(c.ex + float64(alpha*c.sx)) / c.xx }

// best returns the section's lowest point, with α = 0 if α and γ cannot be told apart.
func (c section) best(held Holds) []float64 {
	alpha, gamma := held[paper.Alpha], held[paper.Gamma]
	switch own := c.ss - c.sx*c.sx/c.xx; {
	case !held.free(paper.Alpha):
	case !held.free(paper.Gamma) && c.ss > 0:
		alpha = c.bestAlpha(gamma)
	case own > 1e-12*c.ss:
		alpha = (c.ex*c.sx/c.xx - c.es) / own
	default:
		alpha = 0
	}
	if held.free(paper.Gamma) {
		gamma = c.bestGamma(alpha)
	}
	return []float64{alpha, c.b, gamma}
}

// Search scans every permitted decay rate, in steps of at most a factor of two.
func (s *Synapse) Search(held Holds) fit {
	rates := held[paper.B : paper.B+1]
	if held.free(paper.B) {
		low, high := s.Lower[paper.B], s.Upper[paper.B]
		rates = evenly(2+int((high-low)/math.Ln2), low, high)
	}
	var best fit
	for i, b := range rates {
		p := s.section(b).best(held)
		sse := s.pass(p[paper.Alpha], b, p[paper.Gamma]).ee // section.sse would cancel where α and γ are nearly collinear
		if i == 0 || sse < best.SSE {
			best = fit{p, sse}
		}
	}
	return best
}

func (s *Synapse) Sizes(p []float64) []float64 {
	return []float64{math.Sqrt(s.DD / s.section(p[paper.B]).ss), 1, math.Sqrt(s.DD / s.XX)}
}

const SurfaceSide = 48

// Surface is the error over a pair of parameters. It is a property of the data alone, worked out once for the whole run.
type Surface [SurfaceSide][SurfaceSide]float64

// plane is a pair of parameters that has a surface.
type plane struct {
	Name string
	Y, X int
}

var paperPlanes = []plane{
	{"surface.alpha_b", paper.Alpha, paper.B}, {"surface.gamma_b", paper.Gamma, paper.B},
	{"surface.gamma_alpha", paper.Gamma, paper.Alpha},
}

// Window is the range of each parameter that the surfaces cover.
type Window struct{ Low, High [MostConstants]float64 }

func (w Window) axis(k int) []float64 { return evenly(SurfaceSide, w.Low[k], w.High[k]) }

// evenly returns values from low to high. The last bits of floats.Span depend on the processor.
func evenly(count int, low, high float64) []float64 {
	values := make([]float64, count)
	step := (high - low) / float64(count-1)
	for i := range values {
		values[i] = low + float64(step*float64(i))
	}
	return values
}

// WindowAround has room for paths from start to goal that overshoot.
func WindowAround(f Form, start, goal, sizes []float64) Window {
	var w Window
	lower, upper := f.Bounds()
	for k, c := range f.Constants() {
		margin := 1.0
		if c.Kind == Linear {
			margin = max(math.Abs(start[k]-goal[k])/2, math.Abs(goal[k])/2, sizes[k]/2)
		}
		w.Low[k] = max(min(start[k], goal[k])-margin, lower[k])
		w.High[k] = min(max(start[k], goal[k])+margin, upper[k])
	}
	return w
}

// Surfaces has the third parameter at its best, which costs one pass for each decay rate.
func (s *Synapse) Surfaces(w Window, _ []float64) []Surface {
	all := make([]Surface, len(paperPlanes))
	alphaB, gammaB := &all[0], &all[1]
	gammaAlpha := &all[2]
	alphas, gammas := w.axis(paper.Alpha), w.axis(paper.Gamma)
	for column, b := range w.axis(paper.B) {
		c := s.section(b)
		for row, gamma := range gammas {
			alphaB[row][column] = c.sse(alphas[row], c.bestGamma(alphas[row]))
			gammaB[row][column] = c.sse(c.bestAlpha(gamma), gamma)
			for k, alpha := range alphas {
				if sse := c.sse(alpha, gamma); column == 0 || sse < gammaAlpha[row][k] {
					gammaAlpha[row][k] = sse
				}
			}
		}
	}
	return all
}

func (s *Synapse) Planes() []plane { return paperPlanes }
