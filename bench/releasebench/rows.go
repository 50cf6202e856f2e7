package releasebench

import (
	"fmt"
	"slices"

	"github.com/synaptick/synaptick/bench/leabrabench"
	"github.com/synaptick/synaptick/bench/measure"
	"github.com/synaptick/synaptick/bench/snnfwtbench"
	"github.com/synaptick/synaptick/internal/simd"
)

const digits = "samact/digits"

// fashion is half of the preset's run, since the released program takes minutes over some of its profiles.
var fashion = []string{"samact/fashion", "--data", measure.FashionFolder, "--set", "epochs=2"}

const perAdd = "bits=16 frac=12 accumulator=per-add"

func rows() (all []row) {
	for _, profile := range []string{perAdd, "bits=16 frac=12 overflow=wrap", perAdd + " overflow=wrap", "frac=26", "bits=10 frac=8"} {
		all = append(all, row{"`digits`, `" + profile + "`", beside([]string{digits}, measure.Sets(profile)...), within(2, "the default")})
	}
	for _, profile := range []string{"teach=linear(1)", perAdd, "frac=26"} {
		all = append(all, row{"`fashion`, 2 epochs, `" + profile + "`", beside(fashion, measure.Sets(profile)...), within(2, "the default")})
	}
	armed := func(condition string, most float64) row {
		command := "break " + condition
		return row{"`digits`, `" + command + "`", beside([]string{digits}, "-e", command+"; continue"), within(most, "no breakpoint")}
	}
	digitsAim := faster(1.5)
	if simd.Active() == simd.AVX512 {
		digitsAim = faster(2.5)
	}
	return append(all,
		row{"`digits`", alone(digits), digitsAim.inStepping()},
		armed("l1.U[3] > 1e3 && epoch >= 2", 1.5),
		armed("max(l1.W) > 1e3", 3),
		row{"A breakpoint on one signal, on every preset", worstArmed, within(1.3, "no breakpoint")},
		row{"`dynsyn/quadratic`", alone("dynsyn/quadratic"), faster(5)},
		row{"`snnfwt/haar` at 256x256", besidePeer(snnfwtbench.Haar), ahead(1, "tuned C").inStepping()},
		row{"A 12-megapixel photograph, for each neuron-tick", photographStepping, within(1.3, "256x256")},
		row{"A 12-megapixel photograph, outside the stepping", photographRest, under(2)},
		row{"Leabra, 5 x 625 units", besidePeer(leabrabench.Largest), ahead(20, "emer/leabra v2")},
		row{"`leabra/family-trees`", alone("leabra/family-trees"), faster(1.4)},
		row{"`leabra/associator-spiking`", alone("leabra/associator-spiking"), faster(2)},
		row{"`back 1` after the first, on an opened `fashion` run, in `run`", backInRun, under(0.2)},
		row{"`back 1` after the first, on an opened `fashion` run, in the app", backInApp, under(0.2)},
		row{"`textures` flat out in the app", flatOut(func(c measure.Cost) float64 { return c.CPU }), ahead(0.9, "`run`")},
		row{"`textures` flat out in the app, by the clock", flatOut(func(c measure.Cost) float64 { return c.Wall }), ahead(0.9, "`run`")},
	)
}

// alone reads `run` with these arguments.
func alone(args ...string) func(string) (reading, error) {
	return func(program string) (reading, error) {
		work, err := timed(measure.Run(program, args...))
		return reading{work: work}, err
	}
}

// beside reads `run` with further arguments, and without them.
func beside(args []string, further ...string) func(string) (reading, error) {
	return func(program string) (reading, error) {
		return pair(measure.Run(program, slices.Concat(args, further)...), measure.Run(program, args...))
	}
}

// besidePeer reads a command of the program, and a peer's that does the same.
func besidePeer(commands func(program string) (ours, peer measure.Command, err error)) func(string) (reading, error) {
	return func(program string) (reading, error) {
		ours, peer, err := commands(program)
		if err != nil {
			return reading{}, err
		}
		return pair(ours, peer)
	}
}

func pair(work, base measure.Command) (r reading, err error) {
	if r.base, err = timed(base); err != nil {
		return r, err
	}
	r.work, err = timed(work)
	return r, err
}

// known holds the commands that several rows share.
var known = map[string]times{}

// timed returns the medians of up to seven runs, and makes fewer of a slow command.
func timed(command measure.Command) (times, error) {
	return timedWithin(command, 2)
}

func timedWithin(command measure.Command, seconds float64) (times, error) {
	key := fmt.Sprint(command)
	if t, found := known[key]; found {
		return t, nil
	}
	var whole, stepping []float64
	for spent := 0.0; len(whole) < 7 && spent < seconds; {
		cost, err := command.Cost()
		if err != nil {
			return times{}, err
		}
		spent += cost.CPU
		whole = append(whole, cost.CPU)
		stepping = append(stepping, cost.Stepping)
	}
	known[key] = times{measure.Median(whole), measure.Median(stepping)}
	return known[key], nil
}
