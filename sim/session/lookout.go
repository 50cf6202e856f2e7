package session

import "time"

// gear is how often a breakpoint is checked. Every gear gives the same stops: a higher one runs faster,
// and where it cannot rule out a hit the model goes back and comes on in a lower one.
type gear int

const (
	byStretch gear = iota // the model follows the signals
	byTick
	bySubstep
)

// These are rough costs, which decide the gear and never a stop.
const (
	shortestStretch = 4                     // ticks
	followCost      = 25 * time.Nanosecond  // for each element and stretch
	stopCost        = 50 * time.Nanosecond  // of stopping the model
	readCost        = 5 * time.Nanosecond   // of reading an element
	bindCost        = 50 * time.Microsecond // of binding the breakpoints to another copy
)

// Following takes one part in followShare of the time, or in leastFollowShare where keys would wait for a stretch.
const followShare, leastFollowShare = 32, 6

// lookout picks the gears. It outlives the copies of the model that are watched.
type lookout struct {
	ticks      int64           // that have been passed for good
	stretch    int64           // the most ticks in a followed stretch, or 0 for any number
	unfollowed map[int]caution // by breakpoint
	substeps   caution
}

// caution holds a lower gear for a while.
type caution struct {
	until int64 // in lookout.ticks
	extra int64 // ticks for which it was last held past a doubt
}

// renewed holds the gear through the ticks in doubt. Going back takes as long as some ticks in that gear would have,
// the break-even. If the doubt came sooner than that after the last, the gear is held for longer each time.
func (c caution) renewed(now, inDoubt, breakEven int64) caution {
	var extra int64
	if now-c.until < breakEven {
		extra = max(2*c.extra, breakEven/4)
	}
	return caution{until: now + inDoubt + 1 + extra, extra: extra}
}

func (l *lookout) ticksUnfollowed(id int) int64 { return l.unfollowed[id].until - l.ticks }
func (l *lookout) ticksBySubstep() int64        { return l.substeps.until - l.ticks }

func (l *lookout) passed(ticks int64, followed bool) {
	l.ticks += ticks
	if followed && l.stretch > 0 {
		l.stretch = max(l.stretch, 2*ticks)
	}
}

// lookCloser prepares to pass again what was in doubt. The player has been on its way back to there since began.
func (s *Session) lookCloser(p *player, l *lookout, d doubt, began time.Time) {
	s.history.keep(p)
	goingBack := time.Since(began) + bindCost
	tickTime := time.Millisecond / time.Duration(s.stride.chunk)
	look := stopCost
	for _, suspect := range d.suspects {
		look += time.Duration(suspect.Reads()) * readCost
	}
	if d.gear == byTick {
		breakEven := goingBack / (time.Duration(s.description.Substeps) * (look + tickTime))
		l.substeps = l.substeps.renewed(l.ticks, d.ticks, int64(breakEven))
		return
	}
	breakEven := max(int64(goingBack/(look+tickTime/4)), 2*shortestStretch)
	l.stretch = max(d.ticks/8, breakEven)
	if d.ticks > breakEven {
		l.stretch = min(l.stretch, d.ticks/2)
		return
	}
	if l.unfollowed == nil {
		l.unfollowed = map[int]caution{}
	}
	for _, suspect := range d.suspects {
		l.unfollowed[suspect.ID] = l.unfollowed[suspect.ID].renewed(l.ticks, d.ticks, breakEven)
	}
}
