package snnfwt

import v "github.com/synaptick/synaptick/tools/vector"

// fixed is a value that no tick changes.
type fixed func() v.Vec

// fix loads a value once under AVX-512, where loads would set the pace. The other targets lack the registers, and load it at each use.
func fix(load fixed) fixed {
	if !wide() {
		return load
	}
	held := load()
	return func() v.Vec { return held }
}

// call is what stays the same for all the groups of a block.
type call struct {
	cells, worker, block v.Place
	first, ahead         v.Int
	variables            map[string]v.Place // each from the block's first slot on
	kept                 lines
	constants            map[string]fixed
	floor, minusOne      fixed
	tally                func(counts v.Vec, fired v.Mask) v.Vec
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
	c.constants = map[string]fixed{}
	for _, name := range []string{"lam", "a", "aReceptor", "eEx", "eIh", "vth", "theta", "dS", "dI", "noise"} {
		c.constants[name] = fix(c.cells.Field("k").Field(name).Splat)
	}
	c.floor = fix(func() v.Vec { return v.Float32(traceFloor).As(v.I32) })
	c.minusOne = fix(func() v.Vec { return v.Float32(-1) })
	c.tally = v.Vec.Tally
	return c
}

// holdTally spends a register under AVX-512 on the constant that Tally would load each time.
func (c *call) holdTally() {
	if wide() {
		minusOne := v.Constant(v.U32, -1)
		c.tally = func(counts v.Vec, fired v.Mask) v.Vec { return counts.SubWhere(fired, minusOne) }
	}
}

func (c *call) constant(name string) v.Vec { return c.constants[name]() }

// lines is where a block reads or writes the history in its first tick.
type lines struct {
	start v.Place
	step  v.Int
}

// lines takes "from" or "to" as its field.
func (c *call) lines(field string, origin v.Int) lines {
	step := c.block.Field(field + "Tick").Int()
	start := c.worker.Field("history").Elements().At(origin.Add(step.Mul(v.Param("first").Int())))
	return lines{start.Cursor().Place, step}
}
