package snnfwt

import v "github.com/synaptick/synaptick/tools/vector"

// A neuron's tick is one long chain of operations, each waiting for the last. So a group of several vectors goes
// through the ticks together, with its variables in registers, and each operation is written for all of them in turn.
const groupVectors = 4

func vectorsInChunk() int { return chunkLanes / v.Lanes(v.F32) }
func chunksInGroup() int  { return groupVectors / vectorsInChunk() }

// call is what stays the same for all the groups of a block.
type call struct {
	cells, worker, block v.Place
	first, ahead         v.Int
	variables            map[string]v.Place // each from the block's first slot on
	kept                 lines
}

func newCall(variables ...string) *call {
	c := &call{cells: v.Param("c").Deref(), worker: v.Param("w").Deref(), block: v.Param("b").Deref()}
	c.first = c.block.Field("first").Int()
	c.ahead = c.block.Field("ahead").Int()
	c.variables = map[string]v.Place{}
	for _, name := range append(variables, "v", "x", "count") {
		c.variables[name] = c.cells.Field(name).Elements().At(c.first).Cursor().Place
	}
	c.kept = c.lines("to", c.block.Field("to").Int())
	return c
}

func (c *call) constant(name string) v.Vec { return c.cells.Field("k").Field(name).Splat() }

// lines is where a block reads or writes the history in its first tick. field is "from" or "to".
type lines struct {
	field string
	start v.Place
	step  v.Int
}

func (c *call) lines(field string, origin v.Int) lines {
	step := c.block.Field(field + "Tick").Int()
	start := c.worker.Field("history").Elements().At(origin.Add(step.Mul(v.Param("first").Int())))
	return lines{field, start.Cursor().Place, step}
}

// group is the chunks that are being taken through the ticks.
type group struct {
	*call
	chunks []v.Place
	slots  []v.Int
	walks  []walk

	voltages, traces, counts variables
	fired                    [groupVectors]v.Mask
}

// walk is each chunk's place in the history, which moves on with every tick.
type walk struct {
	cursors []v.Cursor
	step    v.Int
}

// eachGroup runs body for the kernel's chunks, a group at a time, between loading and storing their variables.
// The last group is filled up with its own last chunk, which is then worked out twice to the same end.
func (c *call) eachGroup(body func(g *group)) {
	chunks := v.Param("chunks")
	next := chunks.Elements().Cursor()
	end := next.At(chunks.Len()).Address()
	v.Repeat(func() v.Condition {
		g := &group{call: c}
		for i := range chunksInGroup() {
			chunk := next.At(v.N(i)).Cursor()
			if i > 0 {
				v.If(chunk.Before(end).Not(), func() { chunk.Set(g.chunks[i-1]) })
			}
			g.chunks = append(g.chunks, chunk.Place)
			g.slots = append(g.slots, chunk.Field("slot").Int())
		}
		g.voltages, g.traces, g.counts = g.load("v").variables(), g.load("x").variables(), g.load("count").variables()
		body(g)
		g.store("v", g.voltages.values())
		g.store("x", g.traces.values())
		g.store("count", g.counts.values())
		g.storeSpikes()
		next.Advance(v.N(chunksInGroup()))
		return next.Before(end)
	})
}

// member returns the chunk of the group's vector i, and the lane at which it starts there.
func member(i int) (chunk int, lane v.Int) {
	return i / vectorsInChunk(), v.N(i % vectorsInChunk() * v.Lanes(v.F32))
}

func (g *group) home(variable string, i int) v.Place {
	chunk, lane := member(i)
	return g.variables[variable].At(g.slots[chunk]).At(lane)
}

// load reads a variable, and starts to fetch it for the neurons that the array's next block will take.
func (g *group) load(variable string) vectors {
	next := g.variables[variable].At(g.ahead).Cursor()
	for _, slot := range g.slots {
		next.At(slot).Prefetch()
	}
	return each(func(i int) v.Vec { return g.home(variable, i).Load() })
}

func (g *group) store(variable string, values vectors) {
	for i, value := range values {
		g.home(variable, i).Store(value)
	}
}

func (g *group) storeSpikes() {
	spikes := g.cells.Field("spike").Elements().Past(g.first.ShiftRight(v.N(3))).Cursor()
	for n, slot := range g.slots {
		bytes := spikes.Past(slot.ShiftRight(v.N(3)))
		for i, fired := range g.fired[n*vectorsInChunk():][:vectorsInChunk()] {
			bytes.Past(v.N(i * v.Lanes(v.F32) / 8)).StoreMask(fired)
		}
	}
}

// walk returns each chunk's cursor on some lines, which eachTick will move.
func (g *group) walk(l lines) []v.Cursor {
	w := walk{step: l.step}
	for _, chunk := range g.chunks {
		w.cursors = append(w.cursors, l.start.At(chunk.Field(l.field).Int()).Cursor())
	}
	g.walks = append(g.walks, w)
	return w.cursors
}
