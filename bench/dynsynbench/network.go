package dynsynbench

import (
	_ "embed"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"

	"github.com/synaptick/synaptick/bench/measure"
	"github.com/synaptick/synaptick/models/dynsyn"
	"github.com/synaptick/synaptick/models/dynsyn/network"
	"github.com/synaptick/synaptick/sim"
)

//go:embed peer/network.c
var networkSource []byte

// Networks sets whole commands beside the released program's, and the loss and gradient beside tuned C's.
func Networks(io.Writer) (results []measure.Result, err error) {
	ours, errOurs := measure.Current()
	released, errReleased := measure.Released()
	if err := errors.Join(errOurs, errReleased); err != nil {
		return nil, err
	}
	for _, settings := range []string{
		"hidden=4,4", "hidden=32,32 iterations=100", "hidden=5,3,2", "samples=50000 iterations=100", "optimizer=cg iterations=300",
	} {
		args := append([]string{"dynsyn/quadratic"}, measure.Sets(settings)...)
		row := measure.Row{Name: "`dynsyn/quadratic`, " + settings, Peer: measure.Release, SameChecksum: true}
		result, err := row.Compare(measure.Run(ours, args...), measure.Run(released, args...))
		if err != nil {
			return results, err
		}
		results = append(results, result)
	}
	result, err := gradientAgainstC()
	if err != nil {
		return results, err
	}
	return append(results, result), nil
}

// gradientAgainstC takes the record of dynsyn/quadratic, and its parameters part of the way through training.
func gradientAgainstC() (measure.Result, error) {
	const repeats, iterations, tolerance = 2000, 200, 1e-10
	peer, errPeer := measure.BuildC(networkSource, "-lm")
	model, errModel := dynsyn.Family.New(&sim.Setup{Seed: 1, Settings: sim.ParseSettings("task=quadratic optimizer=irprop dt=0.1")})
	if err := errors.Join(errPeer, errModel); err != nil {
		return measure.Result{}, err
	}
	model.Advance(sim.Position{Tick: iterations}, sim.Never)
	var x, d, p []float64
	errRead := errors.Join(read(model, "x", &x), read(model, "d", &d), read(model, "p", &p))
	input, err := binary.Append(nil, binary.NativeEndian, slices.Concat([]float64{dt}, p, []float64{float64(len(x))}, x, d))
	if err := errors.Join(errRead, err); err != nil {
		return measure.Result{}, err
	}
	scored := len(slices.DeleteFunc(slices.Clone(d), math.IsNaN))
	record := network.Record{Inputs: [][]float64{x}, Targets: [][]float64{d}, Period: dt, Scored: scored}
	net := network.New(network.NewShape(1, []int{4, 4}, 1), record, false)
	grad := make([]float64, len(p))
	want := map[string]float64{"loss": net.Evaluate(p, grad)}
	for i, g := range grad {
		want[fmt.Sprint("g", i)] = g
	}
	ours := measure.TimedCPU(func() error {
		for range repeats {
			net.Evaluate(p, grad)
		}
		return nil
	})
	theirs := func() (float64, error) {
		cost, err := measure.Command{Program: peer, Args: []string{strconv.Itoa(repeats)}, Input: input}.Cost()
		if err != nil {
			return 0, err
		}
		for name, own := range want {
			if !(math.Abs(cost.Metrics[name]-own) < tolerance) {
				return 0, fmt.Errorf("the C network's %s is %v, and ours %v", name, cost.Metrics[name], own)
			}
		}
		return cost.Stepping, nil
	}
	timed, err := measure.Compare("2,000 gradients of a 1-4-4-1 network", "tuned C", 0, rounds, ours, theirs)
	return measure.Result{Name: timed.Name, Peer: timed.Peer, Stepping: measure.Pair{Ours: timed.Ours, Theirs: timed.Theirs}}, err
}
