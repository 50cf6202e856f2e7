package dynsyn

import (
	"fmt"

	"github.com/synaptick/synaptick/models/dynsyn/internal/fitting"
	"github.com/synaptick/synaptick/models/dynsyn/internal/recording"
	"github.com/synaptick/synaptick/models/dynsyn/network"
	"github.com/synaptick/synaptick/models/dynsyn/paper"
	"github.com/synaptick/synaptick/optim"
)

// What Levenberg-Marquardt can take on. It holds a derivative for every parameter, sample and output, and an iteration
// costs the square of the parameters for each.
const mostLMParams, mostLMDerivatives = 500, 1 << 23

func layerName(layer int) string { return fmt.Sprint("l", layer+1) }

// networkOn returns a network that runs over a record.
func networkOn(s *network.Shape, r *recording.Record, static bool) *network.Network {
	return network.New(s, network.Record{Inputs: r.Inputs, Targets: r.Targets, Period: r.DT, Scored: r.Scored}, static)
}

// networkFit is a network with the limits of its parameters.
type networkFit struct {
	*network.Network
	fitting.Box
}

var _ interface {
	optim.LeastSquares
	optim.Bounded
} = networkFit{}

func newNetworkFit(s *network.Shape, r *recording.Record, static bool) networkFit {
	fit := networkFit{networkOn(s, r, static), fitting.OpenBox(s.Params)}
	s.EachSynapse(func(_ network.Layer, at int) {
		fit.LimitDecay(at+paper.B, fitting.SlowestDecay, r.DT)
		if static {
			fit.Lower[at+paper.Alpha], fit.Upper[at+paper.Alpha] = 0, 0
		}
	})
	return fit
}
