package session

import "github.com/synaptick/synaptick/sim"

// Around shows a visitor the signals at the end of each tick from one up to, but not including, another.
// Ticks that lie ahead are made on a copy, as far as the run goes. The signals are only to be read.
func (r ReadOnly) Around(from, to int64, visit func(tick int64, signals []sim.Signal)) error {
	from = max(from, 0)
	show := func(m sim.Model, signals []sim.Signal) error {
		if at := m.Position(); at.Sub == 0 && at.Tick > from && at.Tick <= to {
			visit(at.Tick-1, signals)
		}
		return nil
	}
	if from < r.Now().At.Tick {
		if err := r.session.Replay(from, show); err != nil {
			return err
		}
	}
	ahead := r.session.Model().Clone()
	signals := ahead.Signals()
	for tick := r.Now().At.Tick; tick < to && ahead.Outcome() == sim.Going; tick++ {
		ahead.Advance(sim.Position{Tick: tick + 1}, sim.Never)
		_ = show(ahead, signals) // it never fails
	}
	return nil
}
