package clue

import (
	"fmt"

	"github.com/synaptick/synaptick/models/samact/core"
)

// The twists that suit one form of term only.

func operatorTwists(t *term, symbol string, family []operator) (found []twist) {
	for n, o := range family {
		if o.symbol != symbol {
			found = append(found, twist{fmt.Sprintf("%%s had %s for %s", o.symbol, symbol), likely + cost(n/2)/5, t.with(o.eval)})
		}
	}
	swapped := t.with(func(m *machine, p place, args []*term) int64 { return t.eval(m, p, []*term{args[1], args[0]}) })
	return append(found, twist{"%s had its operands the other way round", usual, swapped})
}

func shiftTwists(t *term) (found []twist) {
	add := func(says string, shift func(v int64, by int) int64) {
		found = append(found, twist{says, likely, t.with(func(m *machine, p place, args []*term) int64 {
			return shift(args[0].at(m, p), int(args[1].at(m, p)))
		})})
	}
	for rounding, words := range []string{core.Floor: "down", core.TowardZero: "toward zero", core.HalfUp: "to the nearest"} {
		add("%s rounded "+words, (&core.Profile{Rounding: core.Rounding(rounding)}).Shr)
	}
	floor := core.Profile{}
	add("%s rounded up", func(v int64, by int) int64 { return -floor.Shr(-v, by) })
	add("%s shifted left", func(v int64, by int) int64 { return floor.Shr(v, -by) })
	return found
}

func fitTwists(t *term, r core.Register) (found []twist) {
	add := func(says string, c cost, fit func(v, low, high, wrapped int64) int64) {
		found = append(found, twist{says, c, t.with(func(m *machine, p place, args []*term) int64 {
			v := args[0].at(m, p)
			low, high := m.settings(p).Limits(p.layer, r)
			return fit(v, low, high, (v-low)&(high-low)+low)
		})})
	}
	// Each end of the range has its own fate, so a mistake at one is told apart from the same at both.
	type fate struct {
		words string
		of    func(limit, opposite, wrapped int64) int64
	}
	fates := []fate{
		{"saturated", func(limit, _, _ int64) int64 { return limit }},
		{"wrapped around", func(_, _, wrapped int64) int64 { return wrapped }},
		{"went to the opposite limit", func(_, opposite, _ int64) int64 { return opposite }},
		{"went to half the limit", func(limit, _, _ int64) int64 { return limit >> 1 }},
		{"became 0", func(_, _, _ int64) int64 { return 0 }},
		{"stopped 1 short of the limit", func(limit, _, _ int64) int64 { return limit - (limit>>63 | 1) }},
	}
	for n, above := range fates {
		for k, below := range fates {
			says := fmt.Sprintf("%%s %s above the register's range, and %s below it", above.words, below.words)
			if n == k {
				says = fmt.Sprintf("%%s %s outside the register's range", above.words)
			}
			add(says, likely+cost(n+k)/50, func(v, low, high, wrapped int64) int64 {
				if v > high || v == high && n == len(fates)-1 {
					return above.of(high, low, wrapped)
				} else if v < low || v == low && k == len(fates)-1 {
					return below.of(low, high, wrapped)
				}
				return v
			})
		}
	}
	add("%s saturated at half the register's range", usual, func(v, low, high, _ int64) int64 { return min(max(v, low>>1), high>>1) })
	add("%s were not clipped at all", usual, func(v, _, _, _ int64) int64 { return v })
	add("%s always gave the register's highest value", usual, func(_, _, high, _ int64) int64 { return high })
	add("%s always gave the register's lowest value", usual, func(_, low, _, _ int64) int64 { return low })
	return found
}

func clearingTwists(t *term) (found []twist) {
	add := func(says string, c cost, clears func(step, ticks int64) bool) {
		found = append(found, twist{says, c, t.with(func(m *machine, p place, _ []*term) int64 {
			ticks := int64(m.settings(p).Ticks)
			return truth(clears(m.steps[p.step].tick%ticks, ticks))
		})})
	}
	add("%s never came", likely, func(_, _ int64) bool { return false })
	add("%s came in every step", likely, func(_, _ int64) bool { return true })
	add("%s came in every step but a sample's first", usual, func(step, _ int64) bool { return step != 0 })
	add("%s came a step late", usual, func(step, _ int64) bool { return step == 1 })
	add("%s came a step early", usual, func(step, ticks int64) bool { return step == ticks-1 })
	return found
}

func clearedTwists(t *term) (found []twist) {
	for _, to := range []int64{1, -1} {
		found = append(found, twist{fmt.Sprintf("%%s were cleared to %d", to), usual, t.with(func(m *machine, p place, args []*term) int64 {
			return t.eval(m, p, args) + to*args[1].at(m, p)
		})})
	}
	return append(found, twist{neverReset, likely / 2, t.with(func(m *machine, p place, args []*term) int64 {
		if p.step == 1 && m.fromReset {
			return m.lose()
		}
		return args[0].at(m, p)
	})})
}

func sumTwists(t *term) (found []twist) {
	add := func(says string, c cost, adding adder) {
		found = append(found, twist{says, c, t.with(summing(t.sums, adding))})
	}
	weighted := func(says string, c cost, times func(k, n int) int64) {
		add(says, c, func(total, addend int64, k, n int) int64 { return total + times(k, n)*addend })
	}
	const named = 16 // terms that are tried by number
	weighted("%s left out its last term", likely, func(k, n int) int64 { return truth(k != n-1) })
	weighted("%s left out its last two terms", usual, func(k, n int) int64 { return truth(k < n-2) })
	weighted("%s took its last term twice", usual, func(k, n int) int64 { return 1 + truth(k == n-1) })
	weighted("%s took only its last term", usual, func(k, n int) int64 { return truth(k == n-1) })
	weighted("%s took only every second term", usual, func(k, _ int) int64 { return truth(k%2 == 0) })
	for term := range named {
		c := usual + cost(min(term, 1))/10
		weighted(fmt.Sprintf("%%s left out term %d", term), c, func(k, _ int) int64 { return truth(k != term) })
		weighted(fmt.Sprintf("%%s took term %d twice", term), c, func(k, _ int) int64 { return 1 + truth(k == term) })
		weighted(fmt.Sprintf("%%s stopped after term %d", term), c, func(k, _ int) int64 { return truth(k <= term) })
		weighted(fmt.Sprintf("%%s started afresh at term %d", term), c+likely, func(k, _ int) int64 { return truth(k >= term) })
	}
	add("%s kept only the last term that counts", usual, func(total, addend int64, _, _ int) int64 {
		return addend + total*truth(addend == 0)
	})

	// What an accumulator holds if it is not cleared: the sum before this one, in the layer's order or in time.
	other := (neuronAxis | inputAxis) &^ t.sums
	carry := func(says string, c cost, from func(p place, n int) (place, bool)) {
		found = append(found, twist{says, c, t.with(func(m *machine, p place, args []*term) int64 {
			total := t.eval(m, p, args)
			before, carries := from(p, m.size(p, other))
			if !carries {
				return total
			} else if t.sums == inputAxis {
				return total + m.read(m.valueAt(core.S, before))
			}
			return total + m.read(m.valueAt(core.D, place{step: before.step, layer: before.layer - 1, j: before.i}))
		})})
	}
	const uncleared = ", as an accumulator does that is not cleared"
	carry("%s still held the previous neuron's sum"+uncleared, likely, func(p place, _ int) (place, bool) {
		return p.moved(other, p.index(other)-1), p.index(other) > 0
	})
	carry("%s were never cleared, between neurons or between steps", usual, func(p place, n int) (place, bool) {
		if p.index(other) == 0 {
			p.step--
		}
		return p.moved(other, (p.index(other)+n-1)%n), true
	})
	carry("%s still held its sum of the step before", likely, func(p place, _ int) (place, bool) {
		p.step--
		return p, true
	})
	if t.sums == inputAxis {
		carry("%s still held the sum of the layer below"+uncleared, likely, func(p place, _ int) (place, bool) {
			p.layer--
			return p, p.layer >= 0
		})
	}
	return found
}
