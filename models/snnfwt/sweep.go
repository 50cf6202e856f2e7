package snnfwt

import (
	"sync"
	"sync/atomic"

	"github.com/synaptick/synaptick/internal/relay"
)

// threadSteps is the least number of neuron-steps that pays for waking another thread.
const threadSteps = 256 << 10

// crew is the threads of one network, and the round that they are working on.
type crew struct {
	net      *network
	workers  []*worker
	handover []float32 // the traces that each row passes from one column to the next
	ticks    int
	started  atomic.Int64 // workers
	taken    atomic.Int64 // turns

	moved  sync.Cond // guards passed and failed
	passed []int     // for each strip, the columns that are done, unless strips are apart
	failed bool

	done    sync.WaitGroup
	failure relay.Panic
	join    func() // bound once, so that starting a thread allocates nothing
}

func newCrew(n *network) *crew {
	c := &crew{
		net: n, moved: sync.Cond{L: new(sync.Mutex)},
		handover: make([]float32, n.plan.handoverSize), passed: make([]int, len(n.plan.strips)),
	}
	c.join = func() {
		defer c.done.Done()
		if !c.failure.Guard(c.work) {
			c.giveUp()
		}
	}
	return c
}

// sweep advances every neuron by a number of ticks.
func (n *network) sweep(ticks int64) {
	if n.crew == nil {
		n.crew = newCrew(n)
	}
	for ; ticks > 0; ticks -= roundTicks {
		n.crew.round(int(min(ticks, roundTicks)))
	}
}

func (c *crew) round(ticks int) {
	n := c.net
	threads := max(min(n.plan.threads, len(n.plan.strips), n.slots/(threadSteps/ticks)), 1)
	if !n.plan.apart {
		threads = min(threads, len(n.plan.columns))
	}
	for len(c.workers) < threads {
		c.workers = append(c.workers, &worker{index: len(c.workers), history: make([]float32, n.plan.historySize)})
	}
	c.ticks = ticks
	c.started.Store(0)
	c.taken.Store(0)
	c.failed = false
	clear(c.passed)
	c.done.Add(threads)
	for range threads - 1 {
		go c.join()
	}
	c.join()
	c.done.Wait()
	c.failure.Raise()
	for _, w := range c.workers[:threads] {
		n.sawSaturation = n.sawSaturation || w.sawSaturation
	}
	for _, note := range n.afterRound {
		note(ticks)
	}
	n.age += int64(ticks)
}

// work takes turns until none is left. If strips are apart, a turn is a strip across all columns, which reads memory most
// nearly in order. Otherwise it is a whole column, since each strip reads the history that the one above has left.
func (c *crew) work() {
	p, w := c.net.plan, c.workers[c.started.Add(1)-1]
	for t := range c.ticks {
		w.keys[t] = c.net.noiseKey(c.net.age + int64(t))
	}
	w.seeksSaturation, w.sawSaturation = c.net.seeksSaturation, false
	if p.apart {
		c.takeStrips(w)
	} else {
		c.takeColumns(w)
	}
}

func (c *crew) nextTurn() int { return int(c.taken.Add(1)) - 1 }

func (c *crew) takeStrips(w *worker) {
	p := c.net.plan
	for strip := c.nextTurn(); strip < len(p.strips); strip = c.nextTurn() {
		for _, col := range p.columns {
			c.update(w, p.strips[strip], col)
		}
	}
}

func (c *crew) takeColumns(w *worker) {
	p := c.net.plan
	for column := c.nextTurn(); column < len(p.columns); column = c.nextTurn() {
		for strip := range p.strips {
			if !c.await(strip, column) {
				return
			}
			c.update(w, p.strips[strip], p.columns[column])
			c.report(strip)
		}
	}
}

// await waits until a strip is done up to a column, and reports false if another thread has failed.
func (c *crew) await(strip, column int) bool {
	c.moved.L.Lock()
	defer c.moved.L.Unlock()
	for c.passed[strip] < column && !c.failed {
		c.moved.Wait()
	}
	return !c.failed
}

func (c *crew) report(strip int) {
	c.moved.L.Lock()
	defer c.moved.L.Unlock()
	c.passed[strip]++
	c.moved.Broadcast()
}

func (c *crew) giveUp() {
	c.moved.L.Lock()
	defer c.moved.L.Unlock()
	c.failed = true
	c.moved.Broadcast()
}

// update takes one strip of a column through the round.
func (c *crew) update(w *worker, s strip, col column) {
	for i := range s {
		b := &s[i]
		part := &col[b.array.index]
		c.stepGauged(w, b, part)
		if b.keeps == everyTrace {
			c.fillMargins(w, b, part)
		}
	}
}

func (n *network) step(w *worker, b *block, chunks []chunk, first, end int) {
	if b.array.step == 0 {
		stepReceptors(&n.cells, w, b, chunks, first, end)
	} else {
		stepNeurons(&n.cells, w, b, chunks, first, end, &n.q[b.array.index])
	}
}
