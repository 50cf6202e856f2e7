package sigmap

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/synaptick/synaptick/models/samact/rtl/trace"

	"github.com/synaptick/synaptick/internal/text"
)

// The names that engineers give to signals. The earlier alternatives of a strobe are the likelier ones.
var (
	clockName   = text.Pattern(`(?i)^(\w*_)?a?(clk|clock)(_\w+)?$`)
	resetName   = text.Pattern(`(?i)^(\w*_)?[an]?(rst|reset)(_?[nb]i?|_i)?$`)
	activeLow   = text.Pattern(`(?i)(^|_)n(rst|reset)|(rst|reset)_?[nb]i?$`)
	strobeNames = []func() *regexp.Regexp{text.Pattern(`(?i)done`), text.Pattern(`(?i)strobe|stb`), text.Pattern(`(?i)valid|vld`)}
	decorations = text.Pattern(`(?i)^((l|layer)\d+_|[or]_)|(_(q|r|o|reg|out|flat|bus|mem|ram|all)|\d+)+$`)
	registers   = []struct{ name, aliases string }{
		{"in", "in x_in input inputs in_spikes spikes_in"}, {"H", "h hist history"}, {"U", "u potential membrane"},
		{"X", "x spike spikes fire"}, {"V", "v residue"}, {"T", "t teacher target"},
		{"W", "w weight weights"}, {"theta", "theta th thr thresh threshold"},
	}
)

// Draft returns the text of a map that is guessed from the signals' names and widths, and from what a Survey saw them do.
func Draft(groups []*Group) string {
	var b strings.Builder
	b.WriteString("# Drafted from the dump: check every line.\n")
	clock := findClock(groups)
	strobe := findStrobe(groups, clock)
	reset := findReset(groups, strobe)
	setting := func(key string, g *Group, value func() string) {
		if g == nil {
			fmt.Fprintf(&b, "# No signal looks like the %s.\n", key)
		} else {
			fmt.Fprintf(&b, "%-6s = %s\n", key, value())
		}
	}
	setting("clock", clock, func() string { return strconv.Quote(clock.Path) })
	setting("reset", reset, func() string { return fmt.Sprintf("{ signal = %q, active = %d }", reset.Path, resetLevel(reset)) })
	setting("strobe", strobe, func() string { return strconv.Quote(strobe.Path) })
	b.WriteString("# steps = 0  # how many the testbench should make; without a count, no dump passes\n\n[signals]\n")

	for n, l := range draftLayers(groups, findLayers(groups, clock, strobe)) {
		var missing []string
		for _, r := range registers {
			name := fmt.Sprintf("l%d.%s", n+1, r.name)
			switch a := l[r.name]; {
			case r.name == "in" && n > 0: // it is the X of the layer below
			case a == nil:
				missing = append(missing, name)
			default:
				a.entry.Path = cmp.Or(a.entry.Path, a.template(r.name))
				b.WriteString(a.entry.Line(name) + "\n")
			}
		}
		if missing != nil {
			fmt.Fprintf(&b, "# Not found, and unchecked unless you add them: %s\n", strings.Join(missing, ", "))
		}
	}
	for _, name := range trace.Controls {
		// What is left to the preset is checked against it, so a control is only offered.
		if g := shallowest(groups, func(g *Group) bool { return g.name() == string(name) && g.Count == 1 }); g != nil {
			b.WriteString("# To let the dump drive it: " + Entry{Path: g.Path}.Line(string(name)) + "\n")
		}
	}
	return b.String()
}

// draftLayers joins what the names say with what was found by behaviour. Where the scopes number the layers, names come first.
func draftLayers(groups []*Group, found []foundLayer) (layers []foundLayer) {
	byNumber := map[int][]*Group{}
	for _, g := range groups {
		if named := layerNumber().FindStringSubmatch(g.Path); named != nil {
			n, _ := strconv.Atoi(named[1]) // the pattern allows only what fits
			byNumber[n] = append(byNumber[n], g)
		}
	}
	for _, n := range slices.Sorted(maps.Keys(byNumber)) {
		l := namedLayer(byNumber[n])
		for _, other := range found {
			for name, a := range other {
				if a != nil && l[name] == nil && slices.Contains(byNumber[n], other["H"].Group) {
					l[name] = a
				}
			}
		}
		if len(l) > 0 {
			layers = append(layers, l)
		}
	}
	switch {
	case len(found) > len(layers):
		return found
	case len(layers) == 0:
		return []foundLayer{namedLayer(groups)}
	}
	return layers
}

func shallowest(groups []*Group, fits func(*Group) bool) (best *Group) {
	for _, g := range groups {
		if fits(g) && (best == nil || g.depth() < best.depth()) {
			best = g
		}
	}
	return best
}

// isCalled reports whether the group's name, without its usual prefixes and suffixes, is one of some words.
func (g *Group) isCalled(words string) bool {
	return slices.Contains(strings.Fields(words), strings.ToLower(decorations().ReplaceAllString(g.name(), "")))
}

// namedLayer finds a layer's registers among some groups by their names.
func namedLayer(groups []*Group) foundLayer {
	l := foundLayer{}
	for _, r := range registers {
		g := cmp.Or(
			shallowest(groups, func(g *Group) bool { return g.name() == r.name }),
			shallowest(groups, func(g *Group) bool { return g.isCalled(r.aliases) }),
		)
		if g != nil {
			l[r.name] = &array{Group: g}
		}
	}
	return l
}

// template returns the group's path with the indices of a register in the place of its last ones.
func (g *Group) template(register string) string {
	fills := []string{"{j}"}
	switch {
	case register == "W" && len(g.low) > 1:
		fills = []string{"{j}", "{i}"}
	case register == "W" && g.Width <= 32:
		fills = []string{"{j*inputs+i}"}
	case register == "in" || register == "H":
		fills = []string{"{i}"}
	}
	return g.spell(func(k int) string {
		if fixed := len(g.low) - len(fills); k >= fixed {
			return fills[k-fixed]
		}
		return strconv.Itoa(g.low[k])
	})
}
