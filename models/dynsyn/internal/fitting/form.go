// Package fitting has one synapse's forms as problems for an optimiser, searches for their best fits, and judges what
// the data tells of each constant.
package fitting

import (
	"math"
	"slices"

	"github.com/synaptick/synaptick/internal/portable"
	"github.com/synaptick/synaptick/models/dynsyn/internal/recording"
	"github.com/synaptick/synaptick/optim"
)

type FormKind int

const (
	PaperForm FormKind = iota
	TmForm
)

var FormNames = []string{"paper", "tm"}

// Constants describes every parameter that a form can have.
func (k FormKind) Constants() []Constant {
	if k == TmForm {
		return TmConstants
	}
	return PaperConstants
}

// Form is the problem of fitting one synapse's equations to a record. It keeps no scratch space, so runs share it.
type Form interface {
	optim.LeastSquares
	optim.Bounded
	Within(p []float64) []float64
	// Constants describes the parameters, in order.
	Constants() []Constant
	// Readings returns what a report of the fit p lists.
	Readings(p []float64) []Reading
	// respond visits each sample's output y and ∂y/∂p.
	respond(p []float64, visit func(n int, y float64, slopes []float64))
	// Search looks over every permitted value of the free parameters, and returns a point near the best.
	Search(held Holds) fit
	// Sizes returns the change in each parameter that would move the output by about the target's size.
	Sizes(p []float64) []float64
	// Surfaces returns the error over each of the planes.
	Surfaces(w Window, goal []float64) []Surface
	Planes() []plane
	// On returns the same equations, with the same limits, on another record.
	On(r *recording.Record) Form
	fitted() *recording.Record
}

// MostConstants is the most parameters that a form has.
const MostConstants = 5

// Constant describes a parameter of a synapse.
type Constant struct {
	Name, Symbol   string // as people give it: "beta", "β"
	Signal, Label  string // as it is trained: "b", "ln β"
	Help, Slope    string // the slope is ∂y/∂p, as a formula
	Kind           constantKind
	hiddenIfDoubts bool // a value that is only loosely determined is not reported
}

type constantKind int

const (
	Linear    constantKind = iota
	TimeScale              // a time or a rate, trained as its logarithm; at either limit the data cannot show it
	Share                  // from 0 to 1, trained as its logarithm
)

// Trained turns a value as people give it into the parameter.
func (c Constant) Trained(v float64) float64 {
	if c.Kind == Linear {
		return v
	}
	return portable.Log(v)
}

func (c Constant) Natural(p float64) float64 {
	if c.Kind == Linear {
		return p
	}
	return portable.Exp(p)
}

// Holds has the value of each parameter that is held, and NaN for each that is free.
type Holds []float64

func NoHolds(n int) Holds { return slices.Repeat(Holds{math.NaN()}, n) }

func (h Holds) free(k int) bool { return math.IsNaN(h[k]) }

func (h Holds) FreeCount() (n int) {
	for k := range h {
		if h.free(k) {
			n++
		}
	}
	return n
}

// and returns the same holds with one more.
func (h Holds) and(k int, v float64) Holds {
	h = slices.Clone(h)
	h[k] = v
	return h
}

// fit is a point and its error.
type fit struct {
	P   []float64
	SSE float64
}

// Polish takes a point to the nearest minimum, by Levenberg-Marquardt.
func Polish(f Form, p []float64, held Holds) fit {
	return descend(f, p, held, func(sse float64) float64 { return 1e-8 * sse })
}

// descend goes on until its moves gain less than what counts as a trifle at that SSE.
func descend(f Form, p []float64, held Holds, trifle func(sse float64) float64) fit {
	const iterations, tolerance = 300, 1e-13
	r := f.fitted()
	method := &optim.LevenbergMarquardt{Mu: 0.01}
	for k, size := range f.Sizes(p) {
		method.Kappa = append(method.Kappa, r.DD/float64(r.Scored)/(size*size))
		method.Held = append(method.Held, !held.free(k))
	}
	run, err := optim.NewRun(f, method, p)
	if err != nil {
		return fit{p, math.Inf(1)}
	}
	for range iterations {
		run.Tolerance = r.Loss(max(tolerance*r.DD/100, trifle(r.SSE(run.Loss))))
		if run.Step() != optim.Running {
			break
		}
	}
	return fit{run.P, r.SSE(run.Loss)}
}

// Outputs returns a fit's output at every sample.
func Outputs(f Form, p []float64) []float64 {
	y := make([]float64, len(f.fitted().X))
	f.respond(p, func(n int, output float64, _ []float64) { y[n] = output })
	return y
}
