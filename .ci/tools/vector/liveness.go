package vector

import (
	"slices"

	"golang.org/x/tools/container/intsets"
)

// walkBack visits each instruction, last first, with the registers whose values are still needed after it.
func (f *function) walkBack(visit func(in *instruction, live *intsets.Sparse)) {
	atLabel := map[string]*intsets.Sparse{}
	for _, in := range f.code {
		if in.effect == marks {
			atLabel[in.label] = &intsets.Sparse{}
		}
	}
	pass := func(visit func(*instruction, *intsets.Sparse)) (grew bool) {
		var live intsets.Sparse
		for _, in := range slices.Backward(f.code) {
			switch in.effect {
			case marks:
				grew = !live.SubsetOf(atLabel[in.label]) || grew
				atLabel[in.label].UnionWith(&live)
			case jumps:
				live.Copy(atLabel[in.label])
			case branches:
				live.UnionWith(atLabel[in.label])
			case returns:
				live.Clear()
			}
			visit(in, &live)
			if in.dead(&live) {
				continue
			}
			for _, r := range in.written() {
				live.Remove(r.id)
			}
			for _, r := range in.read() {
				live.Insert(r.id)
			}
		}
		return grew
	}
	for pass(func(*instruction, *intsets.Sparse) {}) {
	}
	pass(visit)
}

// dead reports whether an instruction only makes values that nothing needs.
func (in *instruction) dead(live *intsets.Sparse) bool {
	written := in.written()
	return len(written) > 0 && !slices.ContainsFunc(written, func(r *register) bool { return live.Has(r.id) })
}

func (f *function) drop(unwanted map[*instruction]bool) {
	f.code = slices.DeleteFunc(f.code, func(in *instruction) bool { return unwanted[in] })
}

func (f *function) dropDeadCode() {
	dead := map[*instruction]bool{}
	f.walkBack(func(in *instruction, live *intsets.Sparse) { dead[in] = in.dead(live) })
	f.drop(dead)
}

// usage lists the instructions that read and write a register.
type usage struct{ readers, writers []*instruction }

func (f *function) usages() []usage {
	usages := make([]usage, len(f.registers))
	for _, in := range f.code {
		for _, r := range in.read() {
			usages[r.id].readers = append(usages[r.id].readers, in)
		}
		for _, r := range in.written() {
			usages[r.id].writers = append(usages[r.id].writers, in)
		}
	}
	return usages
}

// foldLoads makes each load that has one reader a part of that reader, where the target allows it.
func (f *function) foldLoads() {
	usages := f.usages()
	folded := map[*instruction]bool{}
	for i, load := range f.code {
		if load.effect != loads {
			continue
		}
		from := load.operands[0].(address)
		r := load.operands[1].(*register)
		if len(usages[r.id].readers) != 1 || len(usages[r.id].writers) != 1 {
			continue
		}
		for _, in := range f.code[i+1:] {
			if in == usages[r.id].readers[0] {
				folded[load] = in.fold(r, from)
				break
			}
			if in.disturbs(from) {
				break
			}
		}
	}
	f.drop(folded)
}

// disturbs reports whether a load cannot be put off until after the instruction.
func (in *instruction) disturbs(from address) bool {
	if in.label != "" || in.effect == returns || in.effect == stores && !from.constant {
		return true
	}
	return slices.ContainsFunc(in.written(), func(r *register) bool { return r == from.base || r == from.index })
}
