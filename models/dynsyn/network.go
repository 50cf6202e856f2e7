package dynsyn

import (
	"fmt"

	"github.com/synaptick/synaptick/models/dynsyn/network"
	"github.com/synaptick/synaptick/models/dynsyn/paper"
	"github.com/synaptick/synaptick/optim"
)

// What Levenberg-Marquardt can take on. It holds a derivative for every parameter, sample and output, and an iteration
// costs the square of the parameters for each.
const mostLMParams, mostLMDerivatives = 500, 1 << 23

func layerName(layer int) string { return fmt.Sprint("l", layer+1) }

// networkOn returns a network that runs over a record.
func networkOn(s *network.Shape, r *record, static bool) *network.Network {
	return network.New(s, network.Record{Inputs: r.inputs, Targets: r.targets, Period: r.dt, Scored: r.scored}, static)
}

// networkFit is a network with the limits of its parameters.
type networkFit struct {
	*network.Network
	box
}

var _ interface {
	optim.LeastSquares
	optim.Bounded
} = networkFit{}

func newNetworkFit(s *network.Shape, r *record, static bool) networkFit {
	fit := networkFit{networkOn(s, r, static), openBox(s.Params)}
	s.EachSynapse(func(_ network.Layer, at int) {
		fit.limitDecay(at+paper.B, slowestDecay, r.dt)
		if static {
			fit.lower[at+paper.Alpha], fit.upper[at+paper.Alpha] = 0, 0
		}
	})
	return fit
}
