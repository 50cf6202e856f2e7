// Package leabra describes the kernels of models/leabra/kernel. Each follows its plain form operation for operation.
package leabra

import v "github.com/synaptick/synaptick/tools/vector"

var Kernels = []v.Kernel{
	{Name: "changes", Describe: changes},
	{Name: "send", Describe: send},
	{Name: "integrate", Describe: integrate},
	{Name: "membrane", Describe: membrane},
	{Name: "nxx1", Describe: nxx1},
	{Name: "rate", Describe: rate},
	{Name: "average", Describe: average},
	{Name: "chl", Describe: chl},
	{Name: "xcal", Describe: xcal},
}

// tiny is where decaying values are cut to 0.
const tiny = 1e-15

var number = v.Float32

func flush(x v.Vec) v.Vec { return x.Where(x.Greater(number(tiny))) }

func toward(x, goal, share v.Vec) v.Vec { return x.Add(share.Mul(goal.Sub(x))) }

func keepLargest(largest v.VecVar, x v.Vec) { largest.Set(x.Max(largest.Vec)) }

func returnLargest(largest v.VecVar) { v.Result(0).SetInt(largest.Reduce(v.Vec.Max).First()) }

// settings is the struct that a kernel's parameter c points to.
type settings struct{ v.Place }

func loadSettings() settings { return settings{v.Param("c").Deref()} }

func (c settings) get(field string) v.Vec { return c.Field(field).Splat() }

// sweep is a loop over rows of the same length, a vector at a time.
type sweep struct {
	rows          map[string]v.Place
	index, length v.Int
}

func over(names ...string) *sweep {
	s := &sweep{rows: map[string]v.Place{}, length: v.Param(names[0]).Len()}
	for _, name := range names {
		s.rows[name] = v.Param(name).Elements()
	}
	return s
}

func (s *sweep) each(body func()) {
	v.EachVector(v.F32, s.length, func(i v.Int) {
		s.index = i
		body()
	})
}

func (s *sweep) load(row string) v.Vec     { return s.rows[row].At(s.index).Load() }
func (s *sweep) store(row string, x v.Vec) { s.rows[row].At(s.index).Store(x) }
