package vector

import (
	"fmt"
	"go/types"
	"slices"
)

// Both architectures lay types out alike.
var sizes = types.SizesFor("gc", "amd64")

const wordBytes = 8

// Place is a Go value in memory.
type Place struct {
	at     address
	goType types.Type
}

// argumentLayout returns where a function's parameters and results lie, and the bytes that they take.
func argumentLayout(signature *types.Signature) (params, results []Place, size int) {
	lay := func(list *types.Tuple, constant bool) (places []Place) {
		for i := range list.Len() {
			v := list.At(i)
			size = roundUp(size, int(sizes.Alignof(v.Type())))
			places = append(places, Place{address{anchor: "FP", symbol: argumentName(v, i), offset: size, constant: constant}, v.Type()})
			size += int(sizes.Sizeof(v.Type()))
		}
		return places
	}
	params = lay(signature.Params(), true)
	if signature.Results().Len() > 0 {
		size = roundUp(size, wordBytes)
	}
	results = lay(signature.Results(), false)
	return params, results, size
}

// argumentName returns the name that go vet expects.
func argumentName(v *types.Var, position int) string {
	switch {
	case v.Name() != "":
		return v.Name()
	case position == 0:
		return "ret"
	}
	return fmt.Sprint("ret", position)
}

func roundUp(n, multiple int) int { return (n + multiple - 1) / multiple * multiple }

// Param returns one of the kernel's parameters, which may only be read.
func Param(name string) Place {
	params, _, _ := argumentLayout(current.signature)
	i := slices.IndexFunc(params, func(p Place) bool { return p.at.symbol == name })
	if i < 0 {
		panic(fmt.Sprintf("%v has no parameter %s", current.signature, name))
	}
	return params[i]
}

// Result returns one of the kernel's results, which must be written before it returns.
func Result(position int) Place {
	_, results, _ := argumentLayout(current.signature)
	return results[position]
}

func (p Place) size() int { return int(sizes.Sizeof(p.goType)) }

func (p Place) part(name string, offset int, goType types.Type) Place {
	at := p.at.plus(offset)
	if at.symbol != "" {
		at.symbol += "_" + name
	}
	return Place{at, goType}
}

// Field returns a field of a struct, or of one that it embeds.
func (p Place) Field(name string) Place {
	_, path, _ := types.LookupFieldOrMethod(p.goType, true, p.goType.Underlying().(*types.Struct).Field(0).Pkg(), name)
	if path == nil {
		panic(fmt.Sprintf("%v has no field %s", p.goType, name))
	}
	for _, i := range path {
		if _, embedsPointer := p.goType.Underlying().(*types.Pointer); embedsPointer {
			p = p.Deref()
		}
		fields := slices.Collect(p.goType.Underlying().(*types.Struct).Fields())
		p = p.part(fields[i].Name(), int(sizes.Offsetsof(fields)[i]), fields[i].Type())
	}
	return p
}

// Deref loads a pointer, and returns what it points to.
func (p Place) Deref() Place {
	return Place{address{base: p.Int().r}, p.goType.Underlying().(*types.Pointer).Elem()}
}

// Elements returns the first element of an array, or of a slice, whose pointer it loads.
func (p Place) Elements() Place {
	if array, isArray := p.goType.Underlying().(*types.Array); isArray {
		return p.part("0", 0, array.Elem())
	}
	return p.part("base", 0, types.NewPointer(p.goType.Underlying().(*types.Slice).Elem())).Deref()
}

// Len loads the length of a slice.
func (p Place) Len() Int {
	if _, isSlice := p.goType.Underlying().(*types.Slice); !isSlice {
		panic(fmt.Sprintf("%v is not a slice", p.goType))
	}
	return p.part("len", wordBytes, types.Typ[types.Int]).Int()
}

// At returns the element that lies i after p.
func (p Place) At(i Int) Place { return p.moved(i, p.size()) }

// Past returns the place that lies some bytes after p.
func (p Place) Past(bytes Int) Place { return p.moved(bytes, 1) }

func (p Place) moved(i Int, scale int) Place {
	if i.r == nil {
		p.at = p.at.replaced(settled).(address).plus(i.n * scale)
		return p
	}
	if !slices.Contains([]int{1, 2, 4, 8}, scale) {
		i = i.Mul(N(scale))
		scale = 1
	}
	p.at = current.scalars.indexed(p.at.replaced(settled).(address), settled(i.r), scale)
	return p
}

// Address returns a pointer to p, as a number.
func (p Place) Address() Int { return Int{r: current.scalars.pointer(p.at)} }

// As returns the same memory as a number of another type.
func (p Place) As(basic types.BasicKind) Place { return Place{p.at, types.Typ[basic]} }

// Cursor is a place that can be moved. It keeps its address in a register, and always stands for where it is now.
type Cursor struct{ Place }

// Cursor returns a cursor that starts at p.
func (p Place) Cursor() Cursor { return Cursor{Place{address{base: p.Address().Var().r}, p.goType}} }

func (c Cursor) pointer() IntVar { return IntVar{Int{r: c.at.base}} }

// Set moves the cursor to a place.
func (c Cursor) Set(p Place) { c.pointer().Set(p.Address()) }

// SetIf is Set where a condition holds, without a branch.
func (c Cursor) SetIf(when Condition, p Place) {
	c.pointer().Set(when.Choose(p.Address(), c.pointer().Int))
}

// Advance moves the cursor on by some elements.
func (c Cursor) Advance(elements Int) { c.Set(c.At(elements)) }

// Before holds while the cursor lies before an Address.
func (c Cursor) Before(end Int) Condition { return c.pointer().Less(end) }

// Int loads an integer, a pointer, a bool as 0 or 1, or the bits of a float.
func (p Place) Int() Int {
	basic, isBasic := p.goType.Underlying().(*types.Basic)
	signed := isBasic && basic.Info()&(types.IsInteger|types.IsUnsigned) == types.IsInteger
	return Int{r: current.scalars.load(p.at, p.size(), signed)}
}

// SetInt stores as many of a's low bits as p holds.
func (p Place) SetInt(a Int) { current.scalars.store(p.at, p.size(), a.inRegister()) }

// Prefetch starts to bring p into the cache.
func (p Place) Prefetch() { current.scalars.prefetch(p.at) }

func (p Place) kind() Kind {
	kind := Kind(p.goType.Underlying().String())
	if kind.Size() == 0 {
		panic(fmt.Sprintf("there are no vectors of %v", p.goType))
	}
	return kind
}

// Load returns the vector that starts at p.
func (p Place) Load() Vec { return current.vectors.load(p.kind(), p.at) }

// Splat returns p's value in every lane.
func (p Place) Splat() Vec { return current.vectors.splat(p.kind(), p.at) }

// Store writes a vector from p on.
func (p Place) Store(v Vec) {
	operation("Store").check(v, Vec{kind: p.kind(), bytes: current.bytes})
	current.vectors.store(p.at, v)
}

// StoreMask writes a mask's Bits from p on, which takes a byte for every eight lanes.
func (p Place) StoreMask(m Mask) { current.scalars.store(p.at, Lanes(m.kind)/8, m.Bits().r) }

// LoadMask reads what StoreMask writes.
func (p Place) LoadMask(kind Kind) Mask { return current.masks.load(kind.integer(), p.at) }

// Gather returns the 32-bit element that lies index after p, for each lane.
func (p Place) Gather(index Vec) Vec {
	opGather.check(index)
	opAlternate.check(Vec{kind: p.kind(), bytes: current.bytes})
	return current.vectors.gather(p.kind(), p.Address().r, index)
}

// GatherPairs is Gather for each element and the one after it, at the price of one.
func (p Place) GatherPairs(index Vec) (first, second Vec) {
	opGather.check(index)
	table := p.Address().r
	low := current.vectors.gatherPairs(p.kind(), table, index, 0)
	high := current.vectors.gatherPairs(p.kind(), table, index, 1)
	return Evens(low, high).Unshuffle(), Odds(low, high).Unshuffle()
}
