// Package size finds how few bits SAMACT's registers can have before the network scores worse.
package size

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/synaptick/synaptick/models/samact"
	"github.com/synaptick/synaptick/models/samact/core"
	"github.com/synaptick/synaptick/sim"
	"github.com/synaptick/synaptick/sim/session"
)

// search is one look for the cheapest design.
type search struct {
	ctx      context.Context
	progress func(share float64, caption string)
	setup    *sim.Setup
	network  *core.Settings // as given
	metric   sim.Metric     // whose name and direction the scores have
	heldOut  bool           // the scores are from rows held out of the training rows
	ranges   []Range
	given    *trial
	trials   []*trial
}

// Search measures the registers of a session's run, and then trains it from the start with narrower and narrower ones.
func Search(ctx context.Context, run *session.Session, progress func(share float64, caption string)) (*Report, error) {
	s := &search{ctx: ctx, progress: progress, setup: run.Setup()}
	if _, ok := run.Model().(*samact.Model); !ok {
		return nil, fmt.Errorf("%s is a %s preset, and only SAMACT has hardware: name one such as samact/digits",
			s.setup.Preset, s.setup.Family.Title)
	}
	if edits := run.Edits(); len(edits) > 0 {
		return nil, fmt.Errorf("this run has edits, such as %q, and sizing trains from the start: give the values with --set", edits[0])
	}
	s.holdOut(run.Params())
	if err := s.measureGiven(); err != nil {
		return nil, err
	}
	chosen := s.given
	if best := s.cheapestWeights(); best != nil {
		best = s.narrowEach(best)
		if best.ramBits(s.network) < chosen.ramBits(s.network) {
			chosen = best
		}
	}
	if ctx.Err() != nil {
		return nil, sim.ErrInterrupted
	}
	return s.report(chosen), nil
}

// holdOut keeps the test rows of a user's own data out of the choice, as a sweep does, unless validate is given.
func (s *search) holdOut(params []sim.Param) {
	p, unknown := sim.FindParam(params, "validate")
	if unknown != nil || p.Unused != "" {
		return
	}
	ownData := s.setup.Request.Data != "" || s.setup.NamesFile()
	s.heldOut = p.Value.Get() == "true"
	if ownData && s.setup.Given(p.Name) == "" {
		s.setup = s.setup.Varied(sim.Setting{Name: p.Name, Value: "true"})
		s.heldOut = true
	}
}

func (s *search) measureGiven() error {
	m, err := s.build(nil, 0)
	if err != nil {
		return err
	}
	metric, scored := m.LeadingMetric()
	if !scored {
		return errors.New("the test rows have no labels, so there is no score to keep: give labelled ones")
	}
	s.metric = metric
	s.network = m.Network().Settings()
	s.progress(0, "measuring the registers")
	if s.ranges, err = measureRanges(s.ctx, m); err != nil {
		return err
	}
	s.given = &trial{design: designOf(s.network)}
	return s.train(s.given, allSeeds)
}

// roomy returns the design with a binary point in which each register holds the range that was measured.
// Other seeds may go past that. Saturating then costs little, but wrapping is ruin, so it gets a bit to spare.
func (s *search) roomy(frac int) design {
	d := s.given.design
	d.frac = frac
	return d.with(func(layer int, r core.Register, _ int) int {
		measured := s.ranges[slices.IndexFunc(s.ranges, func(m Range) bool { return m.layer == layer && m.register == r })]
		bits := measured.UsedBits - s.network.Frac + frac
		if s.network.Overflow == core.Wrap {
			bits++
		}
		return bits
	})
}

// weightsWithin returns a design with at most so many bits for any weight.
func weightsWithin(d design, most int) design {
	return d.with(func(_ int, r core.Register, bits int) int {
		if r == core.W {
			return min(bits, most)
		}
		return bits
	})
}

// cheapestWeights chooses the binary point and the weights' width together, since the weights take most of the memory.
// The score does not rise steadily with frac, so it goes on for a few steps past the last that brought a gain.
func (s *search) cheapestWeights() (best *trial) {
	const stepsPastGain = 2
	lowest, highest := 1, s.network.Frac
	if s.hasRawWeights() {
		lowest = highest
	}
	for frac := lowest; frac <= highest; frac++ {
		start := s.roomy(frac)
		if best != nil {
			start = weightsWithin(start, best.widest(core.W)-1)
		}
		found := s.descend(s.trialOf(start), func(d design) design { return weightsWithin(d, d.widest(core.W)-1) })
		if found != nil && (best == nil || found.ramBits(s.network) < best.ramBits(s.network)) {
			best = found
			highest = min(s.network.Frac, frac+stepsPastGain)
		}
	}
	return best
}

// hasRawWeights reports whether starting weights were given as integers, which mean something else at another binary point.
func (s *search) hasRawWeights() bool {
	for layer := range s.network.Layers {
		if given := s.setup.Given(fmt.Sprintf("l%d.weights", layer+1)); given != "" && given != "none" {
			return true
		}
	}
	return false
}

// narrowEach takes bits from each layer's weights, and then from the other registers of all layers at once.
func (s *search) narrowEach(best *trial) *trial {
	narrow := func(which func(layer int, r core.Register) bool) {
		narrower := func(d design) design {
			return d.with(func(layer int, r core.Register, bits int) int {
				if which(layer, r) {
					return bits - 1
				}
				return bits
			})
		}
		if found := s.descend(best, narrower); found != nil {
			best = found
		}
	}
	for one := range s.network.Layers {
		narrow(func(layer int, r core.Register) bool { return layer == one && r == core.W })
	}
	narrow(func(_ int, r core.Register) bool { return r == core.U || r == core.V })
	narrow(func(_ int, r core.Register) bool { return r == core.H })
	narrow(func(_ int, r core.Register) bool { return r == core.Theta })
	return best
}

// descend goes from design to narrower design while they hold on a few seeds.
// It returns the narrowest of them that also holds on all the seeds, or nil.
func (s *search) descend(t *trial, narrower func(design) design) *trial {
	var held []*trial
	for !slices.Contains(held, t) && s.holds(t, searchSeeds) {
		held = append(held, t)
		t = s.trialOf(narrower(t.design))
	}
	for _, t := range slices.Backward(held) {
		if s.holds(t, allSeeds) {
			return t
		}
	}
	return nil
}
