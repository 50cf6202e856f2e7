package snnfwt

import (
	"math"
	"sync"
	"sync/atomic"

	"github.com/synaptick/synaptick/internal/relay"
)

const (
	// threadSteps is the least number of neuron-steps that pays for waking another thread.
	threadSteps = 256 << 10
	roundTicks  = 2 * windowTicks // the most that threads do between two meetings
	waveTicks   = 5               // the most that one wave carries
)

// crew is the threads of one network, and the round that they are working on.
type crew struct {
	net     *network
	ticks   int
	parts   int // of the image, among which strips that are apart are handed out in turn
	perWave int
	taken   atomic.Int64    // strips or waves that have been handed out
	passed  [roundTicks]int // strips that each wave has left behind
	moved   sync.Cond       // guards passed
	done    sync.WaitGroup
	failure relay.Panic
	help    func() // bound once, so that starting a thread allocates nothing
}

// sweep advances every neuron by a number of ticks. A large network does not fit in the cache, so each strip
// takes several ticks while it is there.
func (n *network) sweep(ticks int64) {
	if n.crew == nil {
		c := &crew{net: n, moved: sync.Cond{L: new(sync.Mutex)}}
		c.help = func() {
			defer c.done.Done()
			if !c.failure.Guard(c.work) {
				for wave := range c.passed { // so that no thread waits for this one's wave
					c.report(wave, math.MaxInt, 0)
				}
			}
		}
		n.crew = c
	}
	for ; ticks > 0; ticks -= roundTicks {
		n.crew.round(int(min(ticks, roundTicks)))
	}
}

func (c *crew) round(ticks int) {
	n := c.net
	threads := min(n.plan.threads, len(n.plan.strips), n.slots/(threadSteps/ticks))
	if !n.plan.apart {
		threads = min(threads, ticks, len(n.plan.strips)/(2*waveTicks))
		c.perWave = min(ticks/max(threads, 1), waveTicks)
		clear(c.passed[:])
	}
	c.ticks, c.parts = ticks, max(2*threads-1, 1)
	c.taken.Store(0)
	for range threads - 1 {
		c.done.Add(1)
		go c.help()
	}
	c.work()
	c.done.Wait()
	c.failure.Raise()
	n.age += int64(ticks)
}

func (c *crew) work() {
	next := c.runWave
	if c.net.plan.apart {
		next = c.runStrip
	}
	for next(int(c.taken.Add(1)) - 1) {
	}
}

// runStrip takes a strip that depends on no other through the whole round, and reports whether any may be left.
// Neighbouring strips share cache lines, so successive turns go to different parts of the image.
func (c *crew) runStrip(turn int) bool {
	strips := c.net.plan.strips
	perPart := (len(strips) + c.parts - 1) / c.parts
	step := turn / c.parts
	if step >= perPart {
		return false
	}
	if c.net.age%2 == 1 { // going to and fro starts a single tick on what is still in the cache
		step = perPart - 1 - step
	}
	if i := turn%c.parts*perPart + step; i < len(strips) {
		for t := range c.ticks {
			c.net.update(strips[i], t)
		}
	}
	return true
}

// runWave takes every strip through a few ticks of the round, and reports whether any were left for it.
// A strip's tick t must come after the next strip's tick t-1 and before that one's tick t. So the ticks
// follow each other up the image, one strip apart, and each wave follows the one before.
func (c *crew) runWave(wave int) bool {
	strips, first := c.net.plan.strips, wave*c.perWave
	ticks := min(c.perWave, c.ticks-first)
	if ticks <= 0 {
		return false
	}
	for front := range len(strips) + ticks - 1 {
		c.report(wave, front-ticks+1, min(front+2, len(strips)))
		for lag := max(front-len(strips)+1, 0); lag < min(front+1, ticks); lag++ {
			c.net.update(strips[front-lag], first+lag)
		}
	}
	c.report(wave, len(strips), 0)
	return true
}

// report says how many strips a wave has passed, and waits until the wave before it has passed those that it needs.
func (c *crew) report(wave, passed, needs int) {
	c.moved.L.Lock()
	defer c.moved.L.Unlock()
	c.passed[wave] = passed
	c.moved.Broadcast()
	for wave > 0 && c.passed[wave-1] < needs {
		c.moved.Wait()
	}
}

// update takes a strip through tick t of the round.
func (n *network) update(s strip, t int) {
	for i := range s {
		b := &s[i]
		if b.array.step == 0 && n.k.noise > 0 {
			n.plan.kernels.noisyReceptors(&n.cells, b, n.noiseKey(n.age+int64(t))+uint32(b.top*b.width))
		} else {
			b.kernel(&n.cells, b, &n.q[b.array.index])
		}
		if b.array.margin > 0 {
			n.reflect(b.array, b.top, b.rows)
		}
	}
}
