package dynsyn

import v "github.com/synaptick/synaptick/tools/vector"

// NetworkKernels are those of models/dynsyn/network. A band has four lanes, so those that go sample by sample
// gain nothing from AVX-512.
var NetworkKernels = []v.Kernel{
	{Name: "transmit", Describe: transmit},
	{Name: "tanh", Describe: tanh, AVX512: true},
	{Name: "compare", Describe: compare},
	{Name: "squash", Describe: squash, AVX512: true},
	{Name: "accumulate", Describe: accumulate},
	{Name: "blame", Describe: blame},
	{Name: "vary", Describe: vary},
	{Name: "relay", Describe: relay},
	{Name: "pack", Describe: pack},
	{Name: "addProducts", Describe: addProducts, AVX512: true},
}

const lanes = 4

// numbers returns the first number of a band, or of an array of quads.
func numbers(quads v.Place) v.Place { return quads.Elements().Elements() }

func band(name string) v.Place { return numbers(v.Param(name)) }

// size returns how many numbers a band holds.
func size(name string) v.Int { return v.Param(name).Len().Mul(v.N(lanes)) }

func quad(first v.Place, i int) v.Place { return first.At(v.N(i * lanes)) }

// eachSample visits where each of a band's samples starts.
func eachSample(name string, body func(at v.Int)) { v.For(v.N(0), size(name), v.N(lanes), body) }

func zeros(n int) []v.VecVar {
	all := make([]v.VecVar, n)
	for i := range all {
		all[i] = v.Zero(v.F64).Var()
	}
	return all
}

// eitherWay describes a body once for each value of a flag.
func eitherWay(flag v.Int, body func(set bool)) {
	v.IfElse(flag.Differs(v.N(0)), func() { body(true) }, func() { body(false) })
}

// tile is the parameter t, with what a branch knows of it.
type tile struct {
	v.Place
	columns               int
	static, inputsInLanes bool
}

func eachKindOfTile(body func(t tile)) {
	t := v.Param("t").Deref()
	eitherWay(t.Field("static").Int(), func(static bool) {
		for columns := 1; columns <= lanes; columns++ {
			v.If(t.Field("columns").Int().Equal(v.N(columns)), func() { body(tile{Place: t, columns: columns, static: static}) })
		}
	})
}

func (t tile) constant(name string, column int) v.Vec {
	return quad(numbers(t.Field(name)), column).Load()
}

func (t tile) constants(name string) (all []v.Vec) {
	for column := range t.columns {
		all = append(all, t.constant(name, column))
	}
	return all
}

// earlier returns where a sample of the sums so far lies: in their band, or always at the tile's start.
func (t tile) earlier(sums v.Place) func(at v.Int) v.Place {
	begins := t.Field("first").Int().Differs(v.N(0))
	from := sums.Cursor()
	v.If(begins, func() { from.Set(t.Field("start").Elements()) })
	moves := begins.Choose(v.N(0), v.N(-1))
	return func(at v.Int) v.Place { return from.At(at.And(moves)) }
}

// operand returns one sample of a band for a column: the whole quad if its series are in the lanes.
func operand(sample v.Place, column int, inLanes bool) v.Vec {
	if inLanes {
		return sample.Load()
	}
	return sample.At(v.N(column)).Splat()
}

func transmit() {
	eachKindOfTile(func(t tile) {
		x, z := band("x"), band("z")
		rho := t.constants("rho")
		alpha := t.constants("alpha")
		gamma := t.constants("gamma")
		dt := t.Field("dt").Splat()
		traces := zeros(t.columns)
		earlier := t.earlier(z)
		eachSample("z", func(at v.Int) {
			inputs := x.At(at)
			sum := earlier(at).Load()
			for column, s := range traces {
				input := operand(inputs, column, false)
				weight := gamma[column]
				if !t.static {
					s.Set(s.Mul(rho[column]).Add(input.Mul(dt)))
					weight = s.Mul(alpha[column]).Add(weight)
				}
				sum = sum.Add(input.Mul(weight))
			}
			z.At(at).Store(sum)
		})
	})
}

func compare() {
	y := band("y")
	target := band("target")
	errors := band("errors")
	count := v.Param("count").Splat()
	sum := v.Zero(v.F64).Var()
	eitherWay(v.Param("errors").Len(), func(wanted bool) {
		eachSample("y", func(at v.Int) {
			d := target.At(at).Load()
			e := y.At(at).Load().Sub(d).Where(d.Equal(d))
			sum.Set(sum.Add(e.Mul(e)))
			if wanted {
				errors.At(at).Store(e.Div(count))
			}
		})
	})
	v.Param("sums").Deref().Elements().Store(sum.Vec)
}

func squash() {
	delta, outputs := band("delta"), band("h")
	one := v.Float64(1)
	v.EachVector(v.F64, size("delta"), func(at v.Int) {
		h, own := outputs.At(at).Load(), delta.At(at)
		own.Store(one.Sub(h.Mul(h)).Mul(own.Load()))
	})
}

func accumulate() {
	b, stored := band("b"), numbers(v.Param("sums").Deref())
	var sums [8]v.VecVar
	for k := range sums {
		sums[k] = quad(stored, k).Load().Var()
	}
	v.For(v.N(0), size("b"), v.N(len(sums)*lanes), func(at v.Int) {
		samples := b.At(at)
		for k, sum := range sums {
			sum.Set(sum.Add(quad(samples, k).Load()))
		}
	})
	for k, sum := range sums {
		quad(stored, k).Store(sum.Vec)
	}
}

func blame() {
	eachKindOfTile(func(t tile) {
		eitherWay(t.Field("inputsInLanes").Int(), func(set bool) {
			t.inputsInLanes = set
			if t.static {
				t.blameColumns(0, t.columns)
				return
			}
			t.retrace()
			const together = 2 // a column keeps four sums, and AVX2 has 16 registers
			for first := 0; first < t.columns; first += together {
				t.blameColumns(first, min(together, t.columns-first))
			}
		})
	})
}

// retrace writes each sample's s to the scratch space, column after column.
func (t tile) retrace() {
	x, stored := band("x"), band("scratch").Cursor()
	rho, dt := t.constants("rho"), t.Field("dt").Splat()
	traces := zeros(t.columns)
	eachSample("x", func(at v.Int) {
		inputs := x.At(at)
		var drive v.Vec
		for column, s := range traces {
			if column == 0 || !t.inputsInLanes {
				drive = dt.Mul(operand(inputs, column, t.inputsInLanes))
			}
			s.Set(s.Mul(rho[column]).Add(drive))
			quad(stored.Place, column).Store(s.Vec)
		}
		stored.Advance(v.N(t.columns * lanes))
	})
}

func (t tile) blameColumns(first, count int) {
	x := band("x")
	delta := band("delta")
	back := band("back")
	stored := band("scratch").At(size("x").Mul(v.N(t.columns))).Cursor()
	dt := t.Field("dt").Splat()
	rho := t.constants("rho")
	alpha := t.constants("alpha")
	gamma := t.constants("gamma")
	lambda := zeros(count)
	byAlpha := zeros(count)
	byDecay := zeros(count)
	byGamma := zeros(count)
	earlier := back.At
	if first == 0 && t.inputsInLanes {
		earlier = t.earlier(back)
	}
	at := size("x").Var()
	v.While(at.Greater(v.N(0)), func() {
		at.Advance(v.N(-lanes))
		stored.Advance(v.N(-t.columns * lanes))
		inputs, deltas := x.At(at.Int), delta.At(at.Int)
		total := earlier(at.Int).Load() // dead code, unless the inputs are in the lanes
		for k := range count {
			column := first + k
			own := operand(deltas, column, !t.inputsInLanes)
			pull := own.Mul(operand(inputs, column, t.inputsInLanes))
			byGamma[k].Set(byGamma[k].Add(pull))
			if t.static {
				total = total.Add(own.Mul(gamma[column]))
				continue
			}
			s := quad(stored.Place, column).Load()
			byAlpha[k].Set(byAlpha[k].Add(pull.Mul(s)))
			carried := lambda[k].Mul(rho[column])
			lambda[k].Set(carried.Add(pull.Mul(alpha[column])))
			byDecay[k].Set(byDecay[k].Add(carried.Mul(s)))
			weight := s.Mul(alpha[column]).Add(gamma[column])
			total = total.Add(own.Mul(weight).Add(lambda[k].Mul(dt)))
		}
		if t.inputsInLanes {
			back.At(at.Int).Store(total)
		}
	})
	sums := v.Param("sums").Deref()
	for k := range count {
		quad(numbers(sums.Field("alpha")), first+k).Store(byAlpha[k].Vec)
		quad(numbers(sums.Field("decay")), first+k).Store(byDecay[k].Vec)
		quad(numbers(sums.Field("gamma")), first+k).Store(byGamma[k].Vec)
	}
}
