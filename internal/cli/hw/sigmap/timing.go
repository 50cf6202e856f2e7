package sigmap

import (
	"cmp"
	"slices"
	"strings"
)

// Finding the clock, the reset and the strobe of a survey.

// findClock takes the bit that rises most often, and of those that do, one with a clock's name.
func findClock(groups []*Group) *Group {
	var named, busiest *Group
	for _, g := range groups {
		if !g.isBit() {
			continue
		}
		if busiest == nil || len(g.rises()) > len(busiest.rises()) {
			busiest = g
		}
		if clockName().MatchString(g.name()) && (named == nil || len(g.rises()) > len(named.rises()) ||
			len(g.rises()) == len(named.rises()) && g.depth() < named.depth()) {
			named = g
		}
	}
	// A capture of a logic analyser has no clock, so a bit without the name must be high half the time, in an even rhythm.
	if (named == nil || len(named.rises()) == 0) && busiest != nil && isRegular(busiest) {
		return busiest
	}
	return named
}

func isRegular(g *Group) bool {
	const enough = 16
	if len(g.rises()) < enough {
		return false
	}
	h := g.histories[0]
	return float64(len(h.stamps)) > 0.6*float64(h.stamps[len(h.stamps)-1]-h.stamps[0])
}

// findReset takes a bit with a reset's name, or else one that changes only once, before the first step.
func findReset(groups []*Group, strobe *Group) *Group {
	named := shallowest(groups, func(g *Group) bool { return g.isBit() && resetName().MatchString(g.name()) })
	if named != nil || strobe == nil || len(strobe.rises()) == 0 {
		return named
	}
	return shallowest(groups, func(g *Group) bool {
		h := g.histories[0]
		known := strings.Trim(strings.Join(h.values, ""), "xz")
		return g.isBit() && (known == "01" || known == "10") && h.stamps[len(h.stamps)-1] < strobe.rises()[0]
	})
}

// resetLevel returns the level that a reset leaves, or for one that never moves, the level that its name suggests.
func resetLevel(g *Group) int {
	if g.histories != nil {
		values := g.histories[0].values
		if n := len(values); n > 1 && slices.Contains(values, "0") && slices.Contains(values, "1") && strings.Contains("01", values[n-1]) {
			return int('1' - values[n-1][0])
		}
	}
	if activeLow().MatchString(g.name()) {
		return 0
	}
	return 1
}

// findStrobe takes, of the bits with a strobe's name or else of all, one that fires as often as most do, and last in a step.
func findStrobe(groups []*Group, clock *Group) (best *Group) {
	var firing []*Group
	for _, name := range strobeNames {
		named := slices.DeleteFunc(slices.Clone(groups), func(g *Group) bool { return !g.isBit() || !name().MatchString(g.name()) })
		slices.SortStableFunc(named, func(a, b *Group) int { return a.depth() - b.depth() })
		if best == nil && len(named) > 0 {
			best = named[0]
		}
		firing = append(firing, slices.DeleteFunc(named, func(g *Group) bool { return len(g.rises()) < 2 })...)
	}
	if len(firing) == 0 && clock != nil {
		firing = slices.DeleteFunc(slices.Clone(groups), func(g *Group) bool {
			return !g.isBit() || len(g.rises()) < 4 || len(g.rises()) >= len(clock.rises())
		})
	}
	peers := func(g *Group) (n int) {
		for _, other := range firing {
			if apart := len(other.rises()) - len(g.rises()); apart >= -1 && apart <= 1 {
				n++
			}
		}
		return n
	}
	if len(firing) == 0 {
		return best
	}
	return slices.MaxFunc(firing, func(a, b *Group) int {
		return cmp.Or(peers(a)-peers(b), cmp.Compare(a.rises()[0], b.rises()[0]), b.depth()-a.depth())
	})
}
