// Package expr compiles conditions and expressions, which read like Go, against one copy of a model.
package expr

import (
	"slices"

	"github.com/synaptick/synaptick/internal/text"
	"github.com/synaptick/synaptick/sim"
)

// Scope is the copy of a model whose parameters and signals names refer to.
type Scope interface {
	Model() sim.Model
	Params() []sim.Param
	Signals() []sim.Signal
}

// Target is what a name means: a parameter, or else a part of a signal.
type Target struct {
	Param  *sim.Param
	Signal sim.Signal
	Ref    sim.Ref
}

// Find resolves a name. An exact match wins, since signals such as l1.U and l1.u differ only in case.
func Find(scope Scope, name string) (Target, error) {
	ref, err := sim.ParseRef(name)
	if err != nil {
		return Target{}, err
	}
	params := scope.Params()
	for i := range params {
		if params[i].Name == name {
			return Target{Param: &params[i]}, nil
		}
	}
	signals := scope.Signals()
	for i := range signals {
		if signals[i].Name == ref.Name {
			signal, err := sim.FindSignal(signals[i:], ref)
			return Target{Signal: signal, Ref: ref}, err
		}
	}
	if i := slices.IndexFunc(params, func(p sim.Param) bool { return p.AnswersTo(name) }); i >= 0 {
		return Target{Param: &params[i]}, nil
	}
	return Target{}, text.Unknown("parameter or signal", name, append(sim.ParamNames(params), sim.SignalNames(signals)...))
}
