package core

import "math"

// This file holds the care that a fold's sums need if they may be clipped, or may not fit a lane.

// sumsCarefully reports whether the groups' sums need more than plain additions.
func (l *layer) sumsCarefully() bool { return l.plan.perAdd || l.plan.sum.wide }

func (n *Network) resumAll() {
	n.fold.reach = 0
	n.resum(0, n.layers[0].stride)
}

// resum sums the groups for one column of neurons, or for all.
func (n *Network) resum(first, width int) {
	f, l := &n.fold, &n.layers[0]
	if l.plan.sumsWide() {
		sumWideGroups(f.w[first:], f.coarse[first:], l.lines.w[first:], l.stride, width, f.trains)
		return
	}
	reach := boundGroups(f.w[first:], f.heights[first:], f.depths[first:], l.lines.w[first:], l.stride, width, f.trains)
	f.reach = max(f.reach, float64(reach))
}

// safeSum returns the size below which no partial sum is clipped, and none has wrapped in boundGroups.
func (l *layer) safeSum() float64 { return min(l.size(S), math.MaxInt32-l.bounds.peak) }

// foldMayClip reports whether each tick must be checked before it uses the fold.
func (n *Network) foldMayClip() bool {
	l := &n.layers[0]
	return l.plan.perAdd && n.fold.summing && n.fold.reach >= l.safeSum()
}

// checkFold has tick t summed from the input lines, unless the groups that spike in it are safe.
func (n *Network) checkFold(t int) {
	f, l := &n.fold, &n.layers[0]
	l.table.drop()
	l.summed = &f.bank
	groups := f.script.at(t)[:len(f.in)]
	if float64(max(boundTick(f.heights, l.stride, groups), boundTick(f.depths, l.stride, groups))) < l.safeSum() {
		return
	}
	n.flush()
	l.summed = &l.lines
	l.lines.script = n.scriptOf(&n.scripts.lines, n.input, l.inputs)
}

func (n *Network) resumWrong() {
	for first := range n.layers[0].wrong.columns() {
		n.resum(first, columnLanes)
	}
}
