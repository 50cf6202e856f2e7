package sigmap

import (
	"math/bits"
	"slices"
	"strconv"
	"strings"

	"github.com/synaptick/synaptick/models/samact/rtl/trace"
)

// array is one way to read a group as a register, with its values at the end of each step.
type array struct {
	*Group
	entry Entry     // whose path may be left to the group's template
	rows  [][]int64 // by step and element, read with a sign
	width int
	banks int // the memories over which neurons are dealt in turn, or 0
	// part, for the first layer's share of a memory, returns any layer's. So many neurons lie in the layers below it.
	part func(layer, below int) *array
}

func (a *array) size() int { return len(a.rows[0]) }

// mostly reports whether a test holds for nine in ten of the values to which it applies, and applies to a few.
// The rest leaves room for the very bug that is being looked for.
func (a *array) mostly(test func(step, element int) (applies, holds bool)) bool {
	const few = 6
	applied, held := 0, 0
	for step := 1; step < len(a.rows) && applied-held < 16+applied/2; step++ {
		for element := range a.rows[step] {
			if applies, holds := test(step, element); applies {
				applied++
				if holds {
					held++
				}
			}
		}
	}
	return applied >= few && 10*held >= 9*applied
}

func number(digits string) int64 {
	pattern, _ := strconv.ParseUint(digits, 2, 64) // unknown bits read as 0
	return trace.Extend(pattern, len(digits), len(digits) > 1)
}

// arraysOf returns the ways to read a group: its words as the elements, or a bus cut into lanes.
func arraysOf(g *Group, steps []int64) (found []*array) {
	const narrowest, widest, mostElements = 6, 40, 1024
	for lane := 1; lane <= min(g.Width, widest); lane++ {
		lanes := g.Width / lane
		if g.Width%lane != 0 || lane > 1 && lane < narrowest || g.Count > 1 && lanes > 1 || g.Count*lanes > mostElements {
			continue
		}
		a := &array{Group: g, width: lane}
		if lanes > 1 && lane > 1 {
			a.entry.Lane = lane
		}
		for _, stamp := range steps {
			var row []int64
			for _, h := range g.histories {
				digits := h.before(stamp)
				digits = strings.Repeat("0", g.Width-len(digits)) + digits
				for end := g.Width; end > 0; end -= lane {
					row = append(row, number(digits[end-lane:end]))
				}
			}
			if first := g.members[0]; first.Left < first.Right && g.Count == 1 {
				slices.Reverse(row)
			}
			a.rows = append(a.rows, row)
		}
		found = append(found, a)
	}
	return found
}

// added returns what a step added to an element, beyond a decay by a shift.
func (a *array) added(step, element, shift int) int64 {
	mask := int64(1)<<a.width - 1
	last := a.rows[step-1][element] & mask
	return a.rows[step][element]&mask - last + last>>shift
}

// historyShift returns the shift by which the array decays as H does: a spike adds one power of two, and nothing else moves it.
func (a *array) historyShift() (shift int, isHistory bool) {
	for shift = 1; shift <= 8 && a.width > 1; shift++ {
		if a.mostly(func(step, element int) (bool, bool) {
			now := a.rows[step][element]
			added := a.added(step, element, shift)
			atLimit := bits.OnesCount64(uint64(now+1)) <= 1
			return bits.OnesCount64(uint64(now)) > 1 && !atLimit, added == 0 || added > 8 && bits.OnesCount64(uint64(added)) == 1
		}) && a.mostly(func(step, element int) (bool, bool) { // and it does fall, by more than a counter would
			return a.added(step, element, shift) == 0 && a.change(step, element) < -1, true
		}) {
			return shift, true
		}
	}
	return 0, false
}

// feeds reports whether a vector of bits is 1 where a history's elements, from an offset on, take a spike.
func (a *array) feeds(h *array, shift, offset int) bool {
	return a.width == 1 && offset+a.size() <= h.size() && a.mostly(func(step, i int) (bool, bool) {
		added := h.added(step, offset+i, shift)
		decayed := added == 0 && h.change(step, offset+i) != 0
		spiked := added > 0 && bits.OnesCount64(uint64(added)) == 1
		return decayed || spiked, spiked == (a.rows[step][i] == 1)
	})
}

func longest(arrays []*array) int {
	return slices.MaxFunc(arrays, func(x, y *array) int { return x.size() - y.size() }).size()
}

func (a *array) change(step, element int) int64 {
	return a.rows[step][element] - a.rows[step-1][element]
}

// isThreshold: θ starts above 0, and moves by powers of two.
func (a *array) isThreshold() bool {
	return a.width > 1 && slices.Min(a.rows[0]) > 8 && a.mostly(func(step, element int) (bool, bool) {
		by := a.change(step, element)
		return by != 0, bits.OnesCount64(uint64(max(by, -by))) == 1
	})
}

// spikesWith reports whether a vector of bits is 1 where θ rises and 0 where it falls, as X is, or with 0 the reverse, as T is.
func (a *array) spikesWith(theta *array, level int64) bool {
	return a.width == 1 && a.mostly(func(step, element int) (bool, bool) {
		by := theta.change(step, element)
		return by != 0, by > 0 == (a.rows[step][element] == level)
	})
}

// isPotential: X is 1 just where U has reached θ. Of V, only the silent half holds.
func (a *array) isPotential(x, theta *array, fired int64) bool {
	return a.width > 1 && a.mostly(func(step, element int) (bool, bool) {
		return x.rows[step][element] == fired, a.rows[step][element] >= theta.rows[step-1][element] == (fired == 1)
	}) && a.mostly(func(step, element int) (bool, bool) {
		return x.rows[step][element] == fired, a.change(step, element) != 0
	})
}

// isResidue: V is U where X is 0, and less where X is 1. Each half is tested alone, since spikes may be rare.
func (a *array) isResidue(x, u *array) bool {
	return a.width > 1 && a.mostly(func(step, j int) (bool, bool) {
		return x.rows[step][j] == 0, a.rows[step][j] == u.rows[step][j]
	}) && a.mostly(func(step, j int) (bool, bool) {
		return x.rows[step][j] == 1, a.rows[step][j] < u.rows[step][j]
	})
}

// copies reports whether the array only repeats all or some of another's values.
func (a *array) copies(whole *array) bool {
	last := len(a.rows) - 1
	if a.size() >= whole.size() && !slices.Equal(a.rows[last], whole.rows[last]) {
		return false
	}
	mask := int64(1)<<min(a.width, whole.width) - 1
	return a.mostly(func(step, element int) (bool, bool) {
		v := a.rows[step][element]
		isSame := func(other int64) bool { return (other^v)&mask == 0 }
		return a.change(step, element) != 0, slices.ContainsFunc(whole.rows[step], isSame)
	})
}
