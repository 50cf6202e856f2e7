// Package leabra describes the kernels of models/leabra/kernel. But for those in rounded.go, each follows its plain form
// operation for operation.
package leabra

import v "github.com/synaptick/synaptick/tools/vector"

var Kernels = []v.Kernel{
	{Name: "changes", Describe: changes},
	{Name: "send", Describe: send, AVX512: true},
	{Name: "scatter", Describe: scatter},
	{Name: "gather", Describe: gather},
	{Name: "strongest", Describe: strongest, AVX512: true},
	{Name: "excite", Describe: excite, AVX512: true},
	{Name: "bounds", Describe: bounds},
	{Name: "between", Describe: between},
	{Name: "addSynaptic", Describe: addSynaptic, AVX512: true},
	{Name: "membrane", Describe: membrane, AVX512: true},
	{Name: "nxx1", Describe: nxx1, AVX512: true},
	{Name: "fire", Describe: fire, AVX512: true},
	{Name: "accommodate", Describe: accommodate, AVX512: true},
	{Name: "rate", Describe: rate, AVX512: true},
	{Name: "average", Describe: average, AVX512: true},
	{Name: "chl", Describe: chl, AVX512: true},
	{Name: "xcal", Describe: xcal, AVX512: true},
	{Name: "linear", Describe: linear, AVX512: true},
	{Name: "noise", Describe: noise, AVX512: true},
	{Name: "fill", Describe: fill},
	{Name: "widen", Describe: widen},
	{Name: "transpose", Describe: transpose},
}

// lanes is the number of values in a narrow vector, to which rows are padded.
const lanes = 8

// tiny is where decaying values are cut to 0.
const tiny = 1e-15

var number = v.Float32

// flusher returns flush, with its constant loaded at this point.
func flusher() func(x v.Vec) v.Vec {
	least := number(tiny)
	return func(x v.Vec) v.Vec { return x.Where(x.Greater(least)) }
}

func toward(x, goal, share v.Vec) v.Vec { return x.Add(share.Mul(goal.Sub(x))) }

// above is Max for two numbers, of which b is +0 or more. Such floats order as integers do, which NEON does in one step.
func above(a, b v.Vec) v.Vec { return a.As(v.I32).Max(b.As(v.I32)).As(v.F32) }

// below is Min, as above is Max.
func below(a, b v.Vec) v.Vec { return a.As(v.I32).Min(b.As(v.I32)).As(v.F32) }

// running joins the vectors of a sweep. Under AVX-512 it keeps a narrow one at the row's end apart.
type running struct {
	join    func(a, b v.Vec) v.Vec
	byLanes map[int]v.VecVar
}

// newRunning takes a start that changes nothing when it is joined.
func newRunning(start v.Vec, join func(a, b v.Vec) v.Vec) running {
	r := running{join, map[int]v.VecVar{}}
	v.Narrow(func() { r.byLanes[lanes] = start.Var() })
	r.byLanes[v.Lanes(v.F32)] = start.Var()
	return r
}

func newLargest() running { return newRunning(number(0), above) }

func (r running) add(x v.Vec) {
	own := r.byLanes[v.Lanes(v.F32)]
	own.Set(r.join(x, own.Vec))
}

// result returns the bits of all the lanes, joined.
func (r running) result() (bits v.Int) {
	if v.Lanes(v.F32) == lanes {
		return r.byLanes[lanes].Reduce(r.join).First()
	}
	wide := r.byLanes[v.Lanes(v.F32)].Reduce(r.join)
	v.Narrow(func() { bits = r.join(r.byLanes[lanes].Reduce(r.join), wide).First() })
	return bits
}

// settings is the struct that a kernel's parameter c points to.
type settings struct{ v.Place }

func loadSettings() settings { return settings{v.Param("c").Deref()} }

func (c settings) get(field string) v.Vec { return c.Field(field).Splat() }

// sweep is a loop over rows of the same length, a vector at a time.
type sweep struct {
	rows          map[string]v.Place
	index, length v.Int
}

func overSlices(find func(name string) v.Place, names ...string) *sweep {
	s := &sweep{rows: map[string]v.Place{}, length: find(names[0]).Len()}
	for _, name := range names {
		s.rows[name] = find(name).Elements()
	}
	return s
}

// over takes rows that are parameters.
func over(names ...string) *sweep { return overSlices(v.Param, names...) }

// overUnits takes rows of the parameter u.
func overUnits(names ...string) *sweep { return overSlices(v.Param("u").Deref().Field, names...) }

func (s *sweep) each(body func()) {
	v.EachVector(v.F32, s.length, func(i v.Int) {
		s.index = i
		body()
	})
}

func (s *sweep) load(row string) v.Vec     { return s.rows[row].At(s.index).Load() }
func (s *sweep) store(row string, x v.Vec) { s.rows[row].At(s.index).Store(x) }

// follow moves a running average in a row toward x, and returns it.
func (s *sweep) follow(row string, x, rate v.Vec, flush func(v.Vec) v.Vec) v.Vec {
	next := flush(toward(s.load(row), x, rate))
	s.store(row, next)
	return next
}

// laneTable returns a look-up in the table that a parameter points to.
func laneTable(name string) func(set v.Int) v.Vec {
	table := v.Param(name).Deref().Elements()
	return func(set v.Int) v.Vec { return table.At(set).Elements().Load() }
}

// list writes to a row the numbers of the units for which a test holds, without a branch. The kernel returns their count.
func (s *sweep) list(row string, test func() v.Mask) {
	packing := laneTable("packing")
	count := v.N(0).Var()
	first := v.Zero(v.I32).Var()
	step := v.Constant(v.I32, lanes)
	s.each(func() {
		set := test().Bits()
		s.rows[row].At(count.Int).Store(first.Add(packing(set)))
		count.Advance(set.OnesCount())
		first.Set(first.Add(step))
	})
	v.Result(0).SetInt(count.Int)
}
