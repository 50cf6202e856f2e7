package snnfwt

import v "github.com/synaptick/synaptick/tools/vector"

// vectors is one value of a whole group.
type vectors [groupVectors]v.Vec

func each(value func(i int) v.Vec) (out vectors) {
	for i := range out {
		out[i] = value(i)
	}
	return out
}

// with applies an operation whose second argument is the same for all.
func (a vectors) with(op func(a, b v.Vec) v.Vec, b v.Vec) vectors {
	return each(func(i int) v.Vec { return op(a[i], b) })
}

func (a vectors) plus(b vectors) vectors { return each(func(i int) v.Vec { return a[i].Add(b[i]) }) }

// variables is a value that lasts from one tick to the next.
type variables [groupVectors]v.VecVar

func (a vectors) variables() (out variables) {
	for i := range out {
		out[i] = a[i].Var()
	}
	return out
}

func (a variables) values() vectors { return each(func(i int) v.Vec { return a[i].Vec }) }
