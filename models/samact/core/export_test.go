package core

// NotePaths counts each of the kernels' paths that the network is set to take, and lists the others with no count.
func (n *Network) NotePaths(paths map[string]int) {
	note := func(path string, taken bool) {
		paths[path] += 0
		if taken && n.packed {
			paths[path]++
		}
	}
	f, first := &n.fold, &n.layers[0]
	note("unfolded", !f.summing)
	note("sharing", f.sharing && !first.sumsCarefully())
	note("only summing", f.summing && !f.sharing)
	note("folded per add", f.summing && first.plan.perAdd)
	note("folded wide per add", f.summing && first.plan.perAdd && first.plan.sum.wide)
	note("missed the fold", n.foldMayClip() && first.summed == &first.lines)
	note("checked the fold", n.foldMayClip() && first.summed == &f.bank)
	note("folded wide", f.summing && first.plan.sumsWide())
	for i := range n.layers {
		l := &n.layers[i]
		clipped := func(r Register) bool { return n.Undershoots(i, r) > 0 || r == H && n.Overflows(i, r) > 0 }
		p := &l.plan
		for r, c := range map[Register]care{S: p.sum, U: p.potential, V: p.potential, W: p.weights, Theta: p.theta} {
			note("free "+r.String(), !c.fit)
			note("clipped "+r.String(), c.fit && !c.wide && clipped(r))
			note("clipped wide "+r.String(), c.wide && clipped(r))
		}
		note("free H", !l.plan.history)
		note("clipped H", clipped(H))
		note("clipped U with a free V", clipped(U) && !l.plan.residue)
		note("tabled per add", len(l.table.slack) > 0 && !clipped(S))
		note("tabled and clipped per add", len(l.table.slack) > 0 && clipped(S))
		note("tabled wide", len(l.table.coarse) > 0)
		note("small", n.small)
		note("tabled", l.table.of != nil)
		note("clipped short per add", l.plan.short && clipped(S))
		note("clipped per add", l.plan.perAdd && !l.plan.sum.wide && !l.plan.short && clipped(S))
		note("clipped wide per add", l.plan.perAdd && l.plan.sum.wide && clipped(S))
		note("clipped past 32 bits", l.clippers.s.upperWord && clipped(S))
	}
}

// NoteRoutinePaths is NotePaths for the learning within runSmall.
func (n *Network) NoteRoutinePaths(paths map[string]int) {
	hidden, output := &n.layers[0], &n.layers[1]
	for path, taken := range map[string]bool{
		"folded": n.fold.sharing, "unfolded": !n.fold.summing,
		"clipped hidden W": n.Overflows(0, W) > 0, "clipped output W": n.Overflows(1, W) > 0, "free output W": !output.plan.weights.fit,
		"clipped theta": n.Overflows(0, Theta) > 0, "tabled hidden": hidden.table.of != nil, "tabled output": output.table.of != nil,
	} {
		paths[path] += int(bit(taken && n.routine))
	}
}
