package leabrabench

import (
	"bytes"
	_ "embed"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/fnv"
	"io"
	"math/rand/v2"
	"slices"

	"github.com/synaptick/synaptick/bench/measure"
	"github.com/synaptick/synaptick/models/leabra/kernel"
)

//go:embed peer/send.c
var sendSource []byte

// sending is the send loop's work in a network like the chain of 625 units: a fifth of the senders are active,
// and three in four of those change in a cycle.
type sending struct {
	shape          struct{ Senders, Stride, Projections, Lists, Cycles int32 }
	weights, delta []float32
	lists          [][]int32 // of the senders that change; each projection has several, and takes them in turn
}

func newSending(cycles int32) *sending {
	const senders, projections, lists = 625, 7, 16
	s := &sending{}
	s.shape.Senders, s.shape.Stride = senders, int32(kernel.Padded(senders))
	s.shape.Projections, s.shape.Lists = projections, lists
	s.shape.Cycles = cycles
	random := rand.New(rand.NewPCG(1, 2))
	for range projections * senders * s.shape.Stride {
		s.weights = append(s.weights, random.Float32())
	}
	for range senders {
		s.delta = append(s.delta, random.Float32()-0.5)
	}
	for range projections {
		active := random.Perm(senders)[:senders/5]
		slices.Sort(active)
		for range lists {
			var who []int32
			for _, i := range active {
				if random.IntN(4) > 0 {
					who = append(who, int32(i))
				}
			}
			s.lists = append(s.lists, who)
		}
	}
	return s
}

// ours returns the checksum of the net inputs, and how many weights were read.
func (s *sending) ours() (checksum string, read int) {
	shape := s.shape
	flow := kernel.Flow{Raw: make([]float32, shape.Stride), Inflow: make([]float32, shape.Stride), Delta: s.delta, Scale: 0.01}
	for cycle := range shape.Cycles {
		for p := range shape.Projections {
			if cycle%2 == 1 {
				p = shape.Projections - 1 - p
			}
			flow.Weights = s.weights[p*shape.Senders*shape.Stride:]
			flow.Who = s.lists[p*shape.Lists+cycle%shape.Lists]
			flow.Send()
			read += len(flow.Who) * len(flow.Raw)
		}
	}
	hash := fnv.New32a()
	_ = binary.Write(hash, binary.LittleEndian, flow.Raw) // a hash takes every write
	return fmt.Sprintf("%08x", hash.Sum32()), read
}

func (s *sending) peer() (measure.Command, error) {
	program, err := measure.BuildC(sendSource, "-ffp-contract=off")
	var input bytes.Buffer
	write := func(data any) { err = errors.Join(err, binary.Write(&input, binary.NativeEndian, data)) }
	write(s.shape)
	write(s.weights)
	write(s.delta)
	for _, who := range s.lists {
		list := make([]int32, 2*s.shape.Senders)
		list[0] = int32(copy(list[1:], who))
		write(list)
	}
	write(make([]float32, 2*s.shape.Stride))
	return measure.Command{Program: program, Input: input.Bytes()}, err
}

func raceSend(out io.Writer) (measure.Result, error) {
	s := newSending(4000)
	peer, err := s.peer()
	if err != nil {
		return measure.Result{}, err
	}
	var checksum string
	var read int
	ours := measure.TimedCPU(func() error {
		checksum, read = s.ours()
		return nil
	})
	theirs := func() (float64, error) {
		cost, err := peer.Cost()
		if err == nil && cost.Checksum != checksum {
			err = fmt.Errorf("the net inputs have the checksum %s in C, and %s here", cost.Checksum, checksum)
		}
		return cost.Stepping, err
	}
	result, err := measure.Compare("Leabra's send loop, 7 projections of 625 x 625", "tuned C", 0, 5, ours, theirs)
	if err == nil {
		fmt.Fprintf(out, "leabra: the send loop reads weights at %.0f GB/s\n", 4*float64(read)/result.Ours/1e9)
	}
	return steppingAlone(result), err
}

func steppingAlone(r measure.Result) measure.Result {
	return measure.Result{Name: r.Name, Peer: r.Peer, Stepping: measure.Pair{Ours: r.Ours, Theirs: r.Theirs, Target: r.Target}}
}
