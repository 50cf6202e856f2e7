package snnfwt

import v "github.com/synaptick/synaptick/tools/vector"

// vectors is one value of a chunk's neurons.
type vectors []v.Vec

// wide reports whether one vector holds a whole chunk, as under AVX-512.
func wide() bool { return v.Lanes(v.F32) == chunkLanes }

// firstLane returns where a chunk's vector i starts.
func firstLane(i int) v.Int { return v.N(i * v.Lanes(v.F32)) }

func each(value func(i int) v.Vec) (out vectors) {
	for i := range chunkLanes / v.Lanes(v.F32) {
		out = append(out, value(i))
	}
	return out
}

func loadAt(from v.Place) vectors {
	return each(func(i int) v.Vec { return from.At(firstLane(i)).Load() })
}

func (a vectors) storeAt(to v.Place) {
	for i, value := range a {
		to.At(firstLane(i)).Store(value)
	}
}

// with applies an operation whose second argument is the same for all.
func (a vectors) with(op func(a, b v.Vec) v.Vec, b v.Vec) vectors {
	return each(func(i int) v.Vec { return op(a[i], b) })
}

func (a vectors) plus(b vectors) vectors { return each(func(i int) v.Vec { return a[i].Add(b[i]) }) }

// variables is a value that lasts from one tick to the next.
type variables []v.VecVar

func (a vectors) variables() (out variables) {
	for _, value := range a {
		out = append(out, value.Var())
	}
	return out
}

func (a variables) values() vectors { return each(func(i int) v.Vec { return a[i].Vec }) }

func (a variables) set(values vectors) {
	for i, value := range values {
		a[i].Set(value)
	}
}
