package snnfwtbench

import (
	"bytes"
	_ "embed"
	"fmt"
	"image"
	"image/png"
	"strconv"

	"github.com/synaptick/synaptick/bench/measure"
	"github.com/synaptick/synaptick/sim"
)

//go:embed peer/haar.c
var tunedSource []byte

// tunedSide is the only size that the C program takes.
const tunedSide = 256

// besideTunedC gives two rows: the whole command, where only we decode and score the picture, and the ticks alone.
func besideTunedC() ([]measure.Result, error) {
	setup, err := camera("haar", tunedSide)
	if err != nil {
		return nil, err
	}
	program, err := measure.Current()
	if err != nil {
		return nil, err
	}
	ours, peer, err := Haar(program)
	if err != nil {
		return nil, err
	}
	const name = "Wavelet network, haar, 256x256, 2000 ticks"
	row := measure.Row{Name: name + ", with its curve and scores", Peer: "tuned C, without", Rounds: rounds, SameChecksum: true}
	whole, err := row.Compare(ours, peer)
	if err != nil {
		return nil, err
	}
	peersTicks := func() (float64, error) {
		cost, err := peer.Cost()
		return cost.Stepping, err
	}
	alone, err := measure.Compare(name+", the ticks alone", "tuned C", 0, rounds, loop(setup, 1, measure.TimedCPU), peersTicks)
	alone.Stepping = measure.Pair{Ours: alone.Ours, Theirs: alone.Theirs, Target: 1}
	alone.Ours, alone.Theirs = 0, 0
	return []measure.Result{whole, alone}, err
}

// Haar returns the commands that run one Haar level at 256x256: in a build of Synaptick, and in tuned C.
func Haar(program string) (ours, peer measure.Command, err error) {
	setup, err := camera("haar", tunedSide)
	if err != nil {
		return ours, peer, err
	}
	peer, err = tunedCommand(setup)
	return measure.Run(program, "snnfwt/haar", "--set", fmt.Sprint("size=", tunedSide), "--set", "settle=0"), peer, err
}

func tunedCommand(setup *sim.Setup) (measure.Command, error) {
	photo, err := png.Decode(bytes.NewReader(setup.Data[0].Bytes))
	if err != nil {
		return measure.Command{}, err
	}
	grey, isGrey := photo.(*image.Gray)
	if !isGrey || len(grey.Pix) != tunedSide*tunedSide {
		return measure.Command{}, fmt.Errorf("the C program needs a grey picture of %dx%[1]d", tunedSide)
	}
	program, err := measure.BuildC(tunedSource, "-ffp-contract=off")
	return measure.Command{Program: program, Args: []string{strconv.Itoa(ticks)}, Input: grey.Pix}, err
}
