package leabrabench

import (
	"github.com/emer/emergent/emer"
	"github.com/emer/emergent/prjn"
	"github.com/emer/leabra/leabra"
)

// peer is a chain in emer/leabra, set up as in its own examples.
type peer struct {
	leabra.Network
	layers []*leabra.Layer
	time   *leabra.Time
}

func newPeer(c chain) (*peer, error) {
	p := &peer{time: leabra.NewTime()}
	p.InitName(&p.Network, c.name)
	last := len(c.sides) - 1
	var feedback []emer.Prjn
	for i, side := range c.sides {
		kind := emer.Hidden
		switch i {
		case 0:
			kind = emer.Input
		case last:
			kind = emer.Target
		}
		p.layers = append(p.layers, p.AddLayer2D(c.layerName(i), side, side, kind).(*leabra.Layer))
		if i > 0 {
			p.ConnectLayers(p.layers[i-1], p.layers[i], prjn.NewFull(), emer.Forward)
		}
		if i > 1 {
			feedback = append(feedback, p.ConnectLayers(p.layers[i], p.layers[i-1], prjn.NewFull(), emer.Back))
		}
	}
	p.Defaults()
	for _, l := range p.layers {
		l.Act.Gbar.L = c.leak
	}
	p.layers[last].Inhib.Layer.Gi = 1.4
	for _, back := range feedback {
		back.(*leabra.Prjn).WtScale.Rel = 0.2
	}
	if err := p.Build(); err != nil {
		return nil, err
	}
	p.InitWts()
	return p, nil
}

// trial runs 100 cycles, and learns if it is training.
func (p *peer) trial(pair pair, training bool) {
	p.InitExt()
	p.layers[0].ApplyExt1D32(pair.input)
	p.layers[len(p.layers)-1].ApplyExt1D32(pair.target)
	p.AlphaCycInit(training)
	p.time.AlphaCycStart()
	for range 4 {
		for range p.time.CycPerQtr {
			p.Cycle(p.time)
			p.time.CycleInc()
		}
		p.QuarterFinal(p.time)
		p.time.QuarterInc()
	}
	if training {
		p.DWt()
		p.WtFmDWt()
	}
}
