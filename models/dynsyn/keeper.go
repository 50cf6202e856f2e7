package dynsyn

import (
	"math"
	"slices"

	"github.com/synaptick/synaptick/models/dynsyn/internal/recording"
	"github.com/synaptick/synaptick/models/dynsyn/network"
)

// keeper keeps the parameters that have done best on the validation rows, which the optimiser never sees.
// They are what is tested and what predicts, so training on after the network has begun to learn noise does no harm.
type keeper struct {
	validation *network.Network
	p          []float64
	loss       float64
}

func newKeeper(s *network.Shape, validation *recording.Record, start []float64, static bool) *keeper {
	k := &keeper{validation: networkOn(s, validation, static), p: slices.Clone(start), loss: math.MaxFloat64}
	k.consider(start)
	return k
}

func (k *keeper) consider(p []float64) {
	if loss := k.validation.Evaluate(p, nil); loss < k.loss {
		copy(k.p, p)
		k.loss = loss
	}
}

func (k *keeper) clone() *keeper { return &keeper{k.validation.Fork(), slices.Clone(k.p), k.loss} }

// tested returns the parameters that are scored on the test record.
func (r *runner) tested() []float64 {
	if r.keeper != nil {
		return r.keeper.p
	}
	return r.P
}
