package vector

// Mask is true or false for each lane of a vector. It suits every kind of the same size.
type Mask struct {
	kind  Kind // signed integers
	parts []*register
}

func (a Vec) compare(op operation, b Vec) Mask {
	op.check(a, b)
	return current.masks.compare(op, a, b)
}

// Greater, like every comparison, is false for a NaN.
func (a Vec) Greater(b Vec) Mask { return a.compare(opGreater, b) }
func (a Vec) AtLeast(b Vec) Mask { return a.compare(opAtLeast, b) }
func (a Vec) Equal(b Vec) Mask   { return a.compare(opEqual, b) }
func (a Vec) Less(b Vec) Mask    { return b.Greater(a) }
func (a Vec) AtMost(b Vec) Mask  { return b.AtLeast(a) }

func (m Mask) And(n Mask) Mask    { return current.masks.combine(opAnd, m, n) }
func (m Mask) Or(n Mask) Mask     { return current.masks.combine(opOr, m, n) }
func (m Mask) AndNot(n Mask) Mask { return current.masks.combine(opAndNot, m, n) }
func (m Mask) Not() Mask          { return current.masks.not(m) }

// suit panics unless the mask has a lane for each of v's.
func (m Mask) suit(v Vec) {
	if m.kind != v.kind.integer() {
		panic("a mask for " + m.kind + " meets " + v.kind)
	}
}

// Choose returns yes where m is true, and no elsewhere.
func (m Mask) Choose(yes, no Vec) Vec {
	operation("Choose").check(yes, no)
	m.suit(yes)
	return current.masks.choose(m, yes, no)
}

// Where returns a where m is true, and 0 elsewhere.
func (a Vec) Where(m Mask) Vec {
	m.suit(a)
	return current.masks.where(m, a)
}

// Unless returns 0 where m is true, and a elsewhere.
func (a Vec) Unless(m Mask) Vec {
	m.suit(a)
	return current.masks.unless(m, a)
}

// SubWhere returns a - b where m is true, and a elsewhere.
func (a Vec) SubWhere(m Mask, b Vec) Vec {
	opSub.check(a, b)
	m.suit(a)
	return current.masks.subWhere(m, a, b)
}

// Tally adds 1 to integers where m is true.
func (a Vec) Tally(m Mask) Vec {
	m.suit(a)
	return current.masks.tally(m, a)
}

// MinusOnes returns integers: -1 where m is true, and 0 elsewhere.
func (m Mask) MinusOnes() Vec { return current.masks.ones(m) }

// Bits returns an integer with a bit for each lane, the first lane lowest.
func (m Mask) Bits() Int { return Int{r: current.masks.toBits(m)} }

// MaskOf undoes Bits. It ignores the bits above the last lane's.
func MaskOf(kind Kind, bits Int) Mask { return current.masks.fromBits(kind.integer(), bits) }

// laneMasks is what AVX2 and NEON share: a mask is a vector, with all ones in each true lane.
type laneMasks struct{}

func asMask(v Vec) Mask { return Mask{v.kind.integer(), v.parts} }

// laneBits has in each lane the bit that stands for it.
func laneBits(kind Kind) Vec { return PerLane(kind, func(lane int) int64 { return 1 << lane }) }

func (laneMasks) ones(m Mask) Vec { return vecOf(m.kind, m.parts...) }

func (laneMasks) combine(op operation, a, b Mask) Mask {
	return asMask(a.MinusOnes().binary(op, b.MinusOnes()))
}

func (laneMasks) not(m Mask) Mask          { return asMask(m.MinusOnes().Xor(Constant(m.kind, -1))) }
func (laneMasks) where(m Mask, v Vec) Vec  { return m.MinusOnes().As(v.kind).And(v) }
func (laneMasks) unless(m Mask, v Vec) Vec { return v.AndNot(m.MinusOnes().As(v.kind)) }

func (laneMasks) subWhere(m Mask, a, b Vec) Vec { return a.Sub(b.Where(m)) }
func (laneMasks) tally(m Mask, counts Vec) Vec  { return counts.Sub(m.MinusOnes().As(counts.kind)) }

func (laneMasks) load(kind Kind, from address) Mask {
	return MaskOf(kind, Int{r: current.scalars.load(from, Lanes(kind)/8, false)})
}

func (laneMasks) fromBits(kind Kind, bits Int) Mask {
	own := laneBits(kind)
	return bits.Splat(kind).And(own).Equal(own)
}
