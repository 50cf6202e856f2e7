package session

import (
	"time"

	"github.com/synaptick/synaptick/sim"
)

// firstWindow is the ticks that Reverse searches first. Where hits are frequent, it need then place only a few.
const firstWindow = 256

// Reverse runs backwards to the last hit before the present. Without one, it ends at the start and returns nil.
func (s *Session) Reverse() (*Hit, error) {
	end := s.Now().At.Moved(-1, s.description.Substeps)
	start := sim.Position{Tick: max(end.Tick-firstWindow, 0)}
	for len(s.breakpoints) > 0 && end != (sim.Position{}) {
		hit, err := s.lastHit(start, end)
		if err != nil {
			return nil, err
		}
		if hit != nil {
			s.noteHit(hit)
			return hit, s.seek(hit.At)
		}
		window := end.Tick - start.Tick
		end, start = start, sim.Position{}
		if snapshot := s.history.latest(notAfter(s.momentAt(sim.Position{Tick: end.Tick - 1 - window}))); snapshot != nil {
			start = snapshot.model.Position()
		}
	}
	return nil, s.seek(sim.Position{})
}

// lastHit returns the last hit after start and up to end, if there is one. It leaves the live model alone.
func (s *Session) lastHit(start, end sim.Position) (last *Hit, err error) {
	p, err := s.copyAt(s.momentAt(start))
	var l lookout
	for err == nil {
		var found finding
		w := s.watch(p, &l)
		err = s.inChunks(p, to(end), func(limit sim.Position) (bool, error) {
			for p.canReach(limit) {
				w.advance(w.begin(p.beforeNextEdit(s.edits, limit)), sim.Never)
				found = w.end()
				if found.doubt != nil {
					return true, nil
				}
				if found.hit != nil {
					last = found.hit
				}
				applied := p.applied
				if err := p.catchUp(s.edits); err != nil {
					return true, err
				}
				if p.applied != applied {
					w = s.watch(p, &l)
				}
			}
			return false, nil
		})
		if err != nil || found.doubt == nil {
			break
		}
		began := time.Now()
		if p, err = s.copyAt(s.momentAt(found.doubt.from)); err == nil {
			s.lookCloser(p, &l, *found.doubt, began)
		}
	}
	return last, err
}
