package vector

import (
	"cmp"
	"math"
	"slices"

	"golang.org/x/tools/container/intsets"
)

// allocate names every register, by Chaitin and Briggs's colouring of the graph of conflicts.
func (f *function) allocate() {
	f.dropDeadCode()
	for f.coalesce() {
	}
	f.foldLoads()
	for {
		unnamed := f.colour()
		if len(unnamed) == 0 {
			return
		}
		f.spill(unnamed)
	}
}

// conflicts returns, for each register, the others of its class that hold a different value at the same time.
func (f *function) conflicts() []intsets.Sparse {
	graph := make([]intsets.Sparse, len(f.registers))
	f.walkBack(func(in *instruction, live *intsets.Sparse) {
		written := in.written()
		others := live.AppendTo(nil)
		for _, r := range written {
			others = append(others, r.id)
		}
		for _, r := range written {
			for _, id := range others {
				other := f.registers[id]
				sameValue := other == r || in.effect == copies && in.operands[0] == operand(other)
				if other.class == r.class && !sameValue {
					graph[r.id].Insert(id)
					graph[id].Insert(r.id)
				}
			}
		}
	})
	return graph
}

// coalesce gives both sides of a copy one register where they do not conflict, and reports whether it did so.
func (f *function) coalesce() bool {
	graph := f.conflicts()
	mergedInto := map[*register]*register{}
	final := func(r *register) *register {
		for mergedInto[r] != nil {
			r = mergedInto[r]
		}
		return r
	}
	innermostFirst := slices.SortedStableFunc(slices.Values(f.code), func(a, b *instruction) int { return cmp.Compare(b.depth, a.depth) })
	needless := map[*instruction]bool{}
	for _, in := range innermostFirst {
		if in.effect != copies {
			continue
		}
		from := final(in.operands[0].(*register))
		to := final(in.operands[1].(*register))
		if graph[from.id].Has(to.id) {
			continue
		}
		needless[in] = true
		if from == to {
			continue
		}
		mergedInto[to] = from
		for _, id := range graph[to.id].AppendTo(nil) {
			graph[from.id].Insert(id)
			graph[id].Insert(from.id)
		}
	}
	f.drop(needless)
	for _, in := range f.code {
		in.replace(final)
	}
	return len(needless) > 0
}

// colour names the registers, and returns those for which no name was left.
func (f *function) colour() (unnamed []*register) {
	graph := f.conflicts()
	for _, r := range f.registers {
		r.name = ""
	}
	for _, r := range slices.Backward(f.easiestFirst(graph)) {
		var taken []string
		for _, id := range graph[r.id].AppendTo(nil) {
			taken = append(taken, f.registers[id].name)
		}
		names := f.frames.names(r.class)
		free := slices.IndexFunc(names, func(name string) bool { return !slices.Contains(taken, name) })
		if free < 0 {
			unnamed = append(unnamed, r)
			continue
		}
		r.name = names[free]
	}
	return unnamed
}

// easiestFirst orders the registers so that each has fewer conflicts with later ones than there are names, or else
// is the cheapest to spill.
func (f *function) easiestFirst(graph []intsets.Sparse) (order []*register) {
	usages := f.usages()
	degree := make([]int, len(f.registers))
	cost := make([]float64, len(f.registers))
	for _, r := range f.registers {
		degree[r.id] = graph[r.id].Len()
		cost[r.id] = spillCost(r, usages[r.id])
	}
	take := func(r *register) {
		order = append(order, r)
		for _, id := range graph[r.id].AppendTo(nil) {
			degree[id]--
		}
	}
	names := map[class]int{}
	for _, c := range []class{general, vectors, masks} {
		names[c] = len(f.frames.names(c))
	}
	for left := f.registers; len(left) > 0; {
		var hard []*register
		for _, r := range left {
			if degree[r.id] < names[r.class] {
				take(r)
			} else {
				hard = append(hard, r)
			}
		}
		if len(hard) == len(left) {
			cheapest := slices.MinFunc(hard, func(a, b *register) int {
				return cmp.Compare(cost[a.id]/float64(degree[a.id]), cost[b.id]/float64(degree[b.id]))
			})
			take(cheapest)
			hard = slices.DeleteFunc(hard, func(r *register) bool { return r == cheapest })
		}
		left = hard
	}
	return order
}

// spillCost estimates the loads and stores that r would add in memory, as if each loop went round eight times.
func spillCost(r *register, u usage) (cost float64) {
	if r.brief {
		return math.Inf(1)
	}
	for _, in := range u.readers {
		cost += math.Pow(8, float64(in.depth))
	}
	if u.constantLoad() != nil {
		return cost
	}
	for _, in := range u.writers {
		cost += 2 * math.Pow(8, float64(in.depth))
	}
	return cost
}

// constantLoad returns the register's only writer, if that can simply be repeated.
func (u usage) constantLoad() *instruction {
	if len(u.writers) == 1 && u.writers[0].effect == loads && u.writers[0].operands[0].(address).constant {
		return u.writers[0]
	}
	return nil
}

// spill keeps some registers' values in memory, and loads or stores them around each instruction that names them.
func (f *function) spill(registers []*register) {
	usages := f.usages()
	for _, r := range registers {
		if r.brief {
			panic("one instruction needs more registers than there are")
		}
		load := usages[r.id].constantLoad()
		if load != nil {
			f.drop(map[*instruction]bool{load: true})
			from := load.operands[0].(address)
			f.keepAt(r, from, func(to *register) *instruction { return newInstruction(loads, load.template, from, to) })
			continue
		}
		size := f.frames.size(r.class)
		f.frame = roundUp(f.frame, size) + size
		slot := f.frames.slot(f.frame - size)
		f.keepAt(r, slot, func(to *register) *instruction { return f.frames.reload(slot, to) })
	}
}

func (f *function) keepAt(r *register, home address, reload func(to *register) *instruction) {
	code := f.code
	f.code = nil
	for _, in := range code {
		read := slices.Contains(in.read(), r)
		written := slices.Contains(in.written(), r)
		if !read && !written || in.fold(r, home) {
			add(in)
			continue
		}
		f.depth = in.depth
		carrier := fresh(r.class)
		carrier.brief = true
		in.replace(func(named *register) *register {
			if named == r {
				return carrier
			}
			return named
		})
		if read {
			add(reload(carrier))
		}
		add(in)
		if written {
			add(f.frames.spill(carrier, home))
		}
	}
}
