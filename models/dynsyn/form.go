package dynsyn

import (
	"math"
	"slices"

	"github.com/synaptick/synaptick/internal/portable"
	"github.com/synaptick/synaptick/optim"
)

type formKind int

const (
	paperForm formKind = iota
	tmForm
)

var formNames = []string{"paper", "tm"}

// constants describes every parameter that a form can have.
func (k formKind) constants() []constant {
	if k == tmForm {
		return tmConstants
	}
	return paperConstants
}

// form is the problem of fitting one synapse's equations to a record. It keeps no scratch space, so runs share it.
type form interface {
	optim.LeastSquares
	optim.Bounded
	within(p []float64) []float64
	// constants describes the parameters, in order.
	constants() []constant
	// readings returns what a report of the fit p lists.
	readings(p []float64) []reading
	// respond visits each sample's output y and ∂y/∂p.
	respond(p []float64, visit func(n int, y float64, slopes []float64))
	// search looks over every permitted value of the free parameters, and returns a point near the best.
	search(held holds) fit
	// sizes returns the change in each parameter that would move the output by about the target's size.
	sizes(p []float64) []float64
	// surfaces returns the error over each of the planes.
	surfaces(w window, goal []float64) []surface
	planes() []plane
	// on returns the same equations, with the same limits, on another record.
	on(r *record) form
	fitted() *record
}

// mostConstants is the most parameters that a form has.
const mostConstants = 5

// constant describes a parameter of a synapse.
type constant struct {
	name, symbol   string // as people give it: "beta", "β"
	signal, label  string // as it is trained: "b", "ln β"
	help, slope    string // the slope is ∂y/∂p, as a formula
	kind           constantKind
	hiddenIfDoubts bool // a value that is only loosely determined is not reported
}

type constantKind int

const (
	linear    constantKind = iota
	timeScale              // a time or a rate, trained as its logarithm; at either limit the data cannot show it
	share                  // from 0 to 1, trained as its logarithm
)

// trained turns a value as people give it into the parameter.
func (c constant) trained(v float64) float64 {
	if c.kind == linear {
		return v
	}
	return portable.Log(v)
}

func (c constant) natural(p float64) float64 {
	if c.kind == linear {
		return p
	}
	return portable.Exp(p)
}

// holds has the value of each parameter that is held, and NaN for each that is free.
type holds []float64

func noHolds(n int) holds { return slices.Repeat(holds{math.NaN()}, n) }

func (h holds) free(k int) bool { return math.IsNaN(h[k]) }

func (h holds) freeCount() (n int) {
	for k := range h {
		if h.free(k) {
			n++
		}
	}
	return n
}

// and returns the same holds with one more.
func (h holds) and(k int, v float64) holds {
	h = slices.Clone(h)
	h[k] = v
	return h
}

// fit is a point and its error.
type fit struct {
	p   []float64
	sse float64
}

// polish takes a point to the nearest minimum, by Levenberg-Marquardt.
func polish(f form, p []float64, held holds) fit {
	return descend(f, p, held, func(sse float64) float64 { return 1e-8 * sse })
}

// descend goes on until its moves gain less than what counts as a trifle at that SSE.
func descend(f form, p []float64, held holds, trifle func(sse float64) float64) fit {
	const iterations, tolerance = 300, 1e-13
	r := f.fitted()
	method := &optim.LevenbergMarquardt{Mu: 0.01}
	for k, size := range f.sizes(p) {
		method.Kappa = append(method.Kappa, r.dd/float64(r.scored)/(size*size))
		method.Held = append(method.Held, !held.free(k))
	}
	run, err := optim.NewRun(f, method, p)
	if err != nil {
		return fit{p, math.Inf(1)}
	}
	for range iterations {
		run.Tolerance = r.loss(max(tolerance*r.dd/100, trifle(r.sse(run.Loss))))
		if run.Step() != optim.Running {
			break
		}
	}
	return fit{run.P, r.sse(run.Loss)}
}

// outputs returns a fit's output at every sample.
func outputs(f form, p []float64) []float64 {
	y := make([]float64, len(f.fitted().x))
	f.respond(p, func(n int, output float64, _ []float64) { y[n] = output })
	return y
}
