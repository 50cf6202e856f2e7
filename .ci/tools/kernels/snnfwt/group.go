package snnfwt

import (
	"maps"
	"slices"

	v "github.com/synaptick/synaptick/tools/vector"
)

// group is some chunks that go through the ticks together, with their variables in registers. A neuron's tick is one long
// chain of operations, each waiting for the last, so it takes many chains to keep the processor busy.
type group struct {
	*call
	chunks []*chunk
	moves  []func() // take the cursors on the history to the next tick
}

// narrowGroup is the chunks in a group whose vectors have 32 bytes.
const narrowGroup = 3

// eachGroup runs body for the kernel's chunks, a group at a time, between loading and storing their variables.
// The last group may reach into the copies that follow the last chunk, and then works that out again to the same end.
func (c *call) eachGroup(wideGroup int, body func(g *group)) {
	next := v.Param("chunks").Elements().Cursor()
	left := v.Param("chunks").Len().Var()
	take := func(size int) {
		g := &group{call: c}
		for n := range size {
			g.chunks = append(g.chunks, c.loadChunk(next.At(v.N(n))))
		}
		body(g)
		for _, ch := range g.chunks {
			ch.store("v", ch.voltages)
			ch.store("x", ch.traces)
			ch.store("count", ch.counts)
		}
		next.Advance(v.N(size))
		left.Advance(v.N(-size))
	}
	v.Repeat(func() v.Condition {
		if wide() { // smaller groups are taken until the rest fills whole ones, or all but one place
			nearlyWhole := remainder(left.Add(v.N(1)), wideGroup).Less(v.N(2))
			v.IfElse(nearlyWhole, func() { take(wideGroup) }, func() { take(wideGroup - 2) })
		} else {
			take(narrowGroup)
		}
		return left.Greater(v.N(0))
	})
}

// remainder divides a number below 2²⁸ by one of at most 16.
func remainder(n v.Int, divisor int) v.Int {
	quotient := n.Mul(v.N(1<<32/divisor + 1)).ShiftRight(v.N(32))
	return n.Sub(quotient.Mul(v.N(divisor)))
}

// walk returns a cursor on some lines, which eachTick will move.
func (g *group) walk(l lines) v.Cursor {
	cursor := l.start.Cursor()
	g.moves = append(g.moves, func() { cursor.Advance(l.step) })
	return cursor
}

// fetchAhead starts to bring in the variables of the chunk that lies below one, in the array's next block.
func (c *call) fetchAhead(chunk v.Cursor) {
	slot := chunk.Field("slot").Int().Add(c.ahead)
	for _, name := range slices.Sorted(maps.Keys(c.variables)) {
		c.variables[name].At(slot).Prefetch()
	}
	chunk.Advance(v.N(1))
}

// chunk is the model's own, with its neurons' variables.
type chunk struct {
	*call
	places                   v.Place
	voltages, traces, counts variables
}

func (c *call) loadChunk(places v.Place) *chunk {
	ch := &chunk{call: c, places: places}
	ch.voltages = ch.load("v").variables()
	ch.traces = ch.load("x").variables()
	ch.counts = ch.load("count").variables()
	return ch
}

func (ch *chunk) offset(field string) v.Int { return ch.places.Field(field).Int() }

func (ch *chunk) load(variable string) vectors {
	return loadAt(ch.variables[variable].At(ch.offset("slot")))
}

func (ch *chunk) store(variable string, values variables) {
	values.values().storeAt(ch.variables[variable].At(ch.offset("slot")))
}
