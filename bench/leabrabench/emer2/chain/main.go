// Command chain trains a chain of square layers in version 2 of emer/leabra, on one thread, as the benchmark's peer.
//
//	chain -sides 25,25,25 -leak 0.2 -epochs 2 PAIRS.tsv
//
// Like `synaptick run`, it reads the patterns, builds the network, trains it, answers every pattern once more, and prints a line of JSON.
package main

import (
	"encoding/csv"
	"encoding/json"
	"flag"
	"fmt"
	"log"
	"math/rand/v2"
	"os"
	"strconv"
	"strings"
	"time"

	"github.com/emer/emergent/v2/paths"
	"github.com/emer/leabra/v2/leabra"
)

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

// readPairs returns the rows under a table's headings. Each is an input and then a target of the same size.
func readPairs(path string) (pairs [][]float32) {
	file, err := os.Open(path)
	check(err)
	defer file.Close()
	table := csv.NewReader(file)
	table.Comma = '\t'
	records, err := table.ReadAll()
	check(err)
	for _, record := range records[1:] {
		var pair []float32
		for _, cell := range record {
			v, err := strconv.ParseFloat(cell, 32)
			check(err)
			pair = append(pair, float32(v))
		}
		pairs = append(pairs, pair)
	}
	return pairs
}

type network struct {
	*leabra.Network
	input, output *leabra.Layer
	clock         *leabra.Context
}

func build(sides []string, leak float32) network {
	net := leabra.NewNetwork("chain")
	var feedback []*leabra.Path
	for i, text := range sides {
		side, err := strconv.Atoi(text)
		check(err)
		kind := leabra.SuperLayer
		switch i {
		case 0:
			kind = leabra.InputLayer
		case len(sides) - 1:
			kind = leabra.TargetLayer
		}
		l := net.AddLayer2D(fmt.Sprint("Layer", i), side, side, kind)
		if i > 0 {
			net.ConnectLayers(net.Layers[i-1], l, paths.NewFull(), leabra.ForwardPath)
		}
		if i > 1 {
			feedback = append(feedback, net.ConnectLayers(l, net.Layers[i-1], paths.NewFull(), leabra.BackPath))
		}
	}
	check(net.Build())
	net.Defaults()
	for _, l := range net.Layers {
		l.Act.Gbar.L = leak
	}
	for _, back := range feedback {
		back.WtScale.Rel = 0.2
	}
	output := net.Layers[len(sides)-1]
	output.Inhib.Layer.Gi = 1.4
	net.InitWeights()
	return network{net, net.Layers[0], output, leabra.NewContext()}
}

// trial runs the three quarters of the minus phase and returns the squared error. In training it goes on, and learns.
func (n network) trial(pair []float32, training bool) (loss float64) {
	input, target := pair[:len(pair)/2], pair[len(pair)/2:]
	n.InitExt()
	n.input.ApplyExt1D32(input)
	n.output.ApplyExt1D32(target)
	n.AlphaCycInit(training)
	n.clock.AlphaCycStart()
	for range 3 {
		n.quarter()
	}
	for j, wanted := range target {
		miss := float64(n.output.Neurons[j].ActM - wanted)
		loss += miss * miss
	}
	if training {
		n.quarter()
		n.DWt()
		n.WtFromDWt()
	}
	return loss
}

func (n network) quarter() {
	for range n.clock.CycPerQtr {
		n.Cycle(n.clock)
		n.clock.CycleInc()
	}
	n.QuarterFinal(n.clock)
	n.clock.QuarterInc()
}

func main() {
	sides := flag.String("sides", "5,7,7,5", "each layer's side")
	leak := flag.Float64("leak", 0.1, "the leak conductance")
	epochs := flag.Int("epochs", 1, "passes over the patterns")
	flag.Parse()
	pairs := readPairs(flag.Arg(0))
	net := build(strings.Split(*sides, ","), float32(*leak))

	start := time.Now()
	var loss, testLoss float64
	for range *epochs {
		loss = 0
		for _, row := range rand.Perm(len(pairs)) {
			loss += net.trial(pairs[row], true) / float64(len(pairs))
		}
	}
	stepping := time.Since(start).Seconds()
	ticks := net.clock.CycleTot
	for _, pair := range pairs {
		testLoss += net.trial(pair, false) / float64(len(pairs))
	}
	check(json.NewEncoder(os.Stdout).Encode(struct {
		Stepping float64            `json:"sim_seconds"`
		Ticks    int                `json:"ticks"`
		Metrics  map[string]float64 `json:"metrics"`
	}{stepping, ticks, map[string]float64{"loss": loss, "test_loss": testLoss}}))
}
