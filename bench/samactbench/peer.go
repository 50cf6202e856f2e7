package samactbench

import (
	_ "embed"
	"encoding/binary"
	"fmt"
	"slices"
	"time"

	"github.com/synaptick/synaptick/bench/measure"
	"github.com/synaptick/synaptick/internal/disk"
	"github.com/synaptick/synaptick/models/samact"
	"github.com/synaptick/synaptick/models/samact/core"
	"github.com/synaptick/synaptick/models/samact/literal"
	"github.com/synaptick/synaptick/presets"
	"github.com/synaptick/synaptick/sim"
)

//go:embed peer/digits.c
var tunedC []byte

// course is the run of samact/digits, written down so that a peer can learn the same.
type course struct {
	start, end *samact.Model
	lessons    []lesson
}

// lesson is one sample as the training loop gave it, with the rates of its epoch.
type lesson struct {
	input, teacher []uint16
	eta, iota      int
}

func recordCourse() (*course, error) {
	setup, err := presets.Catalog{}.Load(sim.Request{Name: digits}, disk.Files{})
	if err != nil {
		return nil, err
	}
	c := &course{}
	if c.start, err = samact.New(setup); err != nil {
		return nil, err
	}
	c.end = c.start.Clone().(*samact.Model)
	for c.end.Outcome() == sim.Going {
		l := lesson{eta: c.end.Network().Settings().Eta, iota: c.end.Network().Settings().Iota}
		c.end.Advance(sim.End, samact.SampleLevel)
		l.input, l.teacher = c.end.Sample()
		c.lessons = append(c.lessons, l)
	}
	return c, nil
}

// encode returns the C peer's input: the starting weights and thresholds, and then the lessons.
func (c *course) encode() (file []byte) {
	net := c.start.Network()
	for layer := range net.Settings().Layers {
		for _, r := range []core.Register{core.W, core.Theta} {
			for i := range net.Settings().Len(layer, r) {
				file = binary.LittleEndian.AppendUint32(file, uint32(net.Read(layer, r, i)))
			}
		}
	}
	file = binary.LittleEndian.AppendUint32(file, uint32(len(c.lessons)))
	for _, l := range c.lessons {
		class := slices.Index(l.teacher, slices.Max(l.teacher))
		file = append(file, byte(l.eta), byte(l.iota), byte(class))
		for _, count := range l.input {
			file = append(file, byte(count))
		}
	}
	return file
}

// besideC compares stepping alone, since the peer reads no table and scores nothing.
func (c *course) besideC(program string) (measure.Result, error) {
	peer, err := measure.BuildC(tunedC)
	if err != nil {
		return measure.Result{}, err
	}
	row := measure.Row{Name: "SAMACT learning, `digits`", Peer: "C tuned for this preset", Rounds: 9, SameChecksum: true}
	result, err := row.Compare(measure.Run(program, digits), measure.Command{Program: peer, Input: c.encode()})
	result.Ours, result.Theirs = 0, 0
	return result, err
}

func (c *course) besideLiteral() (measure.Result, error) {
	ours := measure.Timed(func() error {
		c.start.Clone().Advance(sim.End, sim.Never)
		return nil
	})
	theirs := func() (float64, error) {
		slow, began := literal.Copy(c.start.Network()), time.Now()
		for _, l := range c.lessons {
			slow.Eta, slow.Iota = l.eta, l.iota
			slow.Sample(l.input, l.teacher)
		}
		return time.Since(began).Seconds(), sameWeights(c.end.Network(), slow)
	}
	r, err := measure.Compare("SAMACT learning, `digits`", "literal engine", 40, 1, ours, theirs)
	return measure.Result{Name: r.Name, Peer: r.Peer, Stepping: measure.Pair{Ours: r.Ours, Theirs: r.Theirs, Target: r.Target}}, err
}

func sameWeights(fast *core.Network, slow *literal.Network) error {
	for layer := range slow.Layers {
		for i := range slow.Len(layer, core.W) {
			if fast.Read(layer, core.W, i) != slow.Read(layer, core.W, i) {
				return fmt.Errorf("the literal engine ends with another %s", core.W.Name(layer))
			}
		}
	}
	return nil
}
