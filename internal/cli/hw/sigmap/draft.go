package sigmap

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/synaptick/synaptick/internal/format/vcd"
)

// Group is a signal, or an array of them.
type Group struct {
	Path  string `json:"path"` // with each index as its range: "tb.u[0..5]"
	Kind  string `json:"kind"`
	Width int    `json:"width"`
	Count int    `json:"count"`

	texts     []string // around the indices
	low, high []int
}

var (
	numbers     = regexp.MustCompile(`\d{1,9}`)
	layerNumber = regexp.MustCompile(`(?i)(?:^|[._])(?:l|lay|layer|layers)[_\[]?(\d{1,3})`)
	layerPrefix = regexp.MustCompile(`(?i)(?:^|[._])(?:l|lay|layer|layers)[_\[]?$`)
)

// Fold lists a dump's signals with each array as one row, and each bus without its single bits.
// An index is a number in brackets, or one in a name that also occurs with 0. Layers are never folded.
func Fold(h *vcd.Header) (groups []*Group) {
	paths := map[string]bool{}
	for i := range h.Signals {
		paths[h.Signals[i].Path] = true
	}
	byShape := map[string]*Group{}
	for _, s := range h.Signals {
		if bracket := strings.LastIndex(s.Path, "["); s.Width == 1 && bracket > 0 && strings.HasSuffix(s.Path, "]") && paths[s.Path[:bracket]] {
			continue
		}
		texts, found := splitIndices(s.Path, paths)
		shape := fmt.Sprint(strings.Join(texts, " "), " ", s.Width, s.Kind)
		g := byShape[shape]
		if g == nil {
			g = &Group{Kind: s.Kind, Width: s.Width, texts: texts, low: found, high: slices.Clone(found)}
			byShape[shape], groups = g, append(groups, g)
		}
		for k, n := range found {
			g.low[k], g.high[k] = min(g.low[k], n), max(g.high[k], n)
		}
		g.Count++
	}
	for _, g := range groups {
		g.Path = g.spell(func(k int) string {
			if g.low[k] == g.high[k] {
				return strconv.Itoa(g.low[k])
			} else if strings.HasSuffix(g.texts[k], "[") {
				return fmt.Sprintf("%d..%d", g.low[k], g.high[k])
			}
			return fmt.Sprintf("{%d..%d}", g.low[k], g.high[k])
		})
	}
	return groups
}

func splitIndices(path string, paths map[string]bool) (texts []string, found []int) {
	done := 0
	for _, at := range numbers.FindAllStringIndex(path, -1) {
		before := path[:at[0]]
		digits := path[at[0]:at[1]]
		after := path[at[1]:]
		n, _ := strconv.Atoi(digits) // the pattern allows only what fits
		if strconv.Itoa(n) == digits && (strings.HasSuffix(before, "[") || paths[before+"0"+after]) && !layerPrefix.MatchString(before[max(len(before)-8, 0):]) {
			texts = append(texts, path[done:at[0]])
			found = append(found, n)
			done = at[1]
		}
	}
	return append(texts, path[done:]), found
}

func (g *Group) spell(index func(k int) string) string {
	path := g.texts[0]
	for k, text := range g.texts[1:] {
		path += index(k) + text
	}
	return path
}

// name returns the last part of the path, without indices.
func (g *Group) name() string {
	path := strings.Join(g.texts, "")
	return strings.Trim(path[strings.LastIndex(path, ".")+1:], "[]_")
}

// The names that engineers give to signals. The earlier alternatives of a strobe are the likelier ones.
var (
	clockName   = regexp.MustCompile(`(?i)^(\w*_)?a?(clk|clock)(_\w+)?$`)
	resetName   = regexp.MustCompile(`(?i)^(\w*_)?[an]?(rst|reset)(_?[nb]i?|_i)?$`)
	activeLow   = regexp.MustCompile(`(?i)(^|_)n(rst|reset)|(rst|reset)_?[nb]i?$`)
	strobeNames = []*regexp.Regexp{regexp.MustCompile(`(?i)done`), regexp.MustCompile(`(?i)strobe|stb`), regexp.MustCompile(`(?i)valid|vld`)}
	decorations = regexp.MustCompile(`(?i)^((l|layer)\d+_|[or]_)|(_(q|r|o|reg|out|flat|bus|mem|ram|all)|\d+)+$`)
	registers   = []struct{ name, aliases string }{
		{"in", "in x_in input inputs in_spikes spikes_in"}, {"H", "h hist history"}, {"U", "u potential membrane"},
		{"X", "x spike spikes fire"}, {"V", "v residue"}, {"T", "t teacher target"},
		{"W", "w weight weights"}, {"theta", "theta th thr thresh threshold"},
	}
)

// Draft returns the text of a map that is guessed from the signals' names.
func Draft(groups []*Group) string {
	var b strings.Builder
	b.WriteString("# Drafted from the names in the dump: check every line.\n")
	setting := func(key, format string, names ...*regexp.Regexp) *Group {
		for _, name := range names {
			if g := shallowest(groups, func(g *Group) bool { return g.Width == 1 && g.Count == 1 && name.MatchString(g.name()) }); g != nil {
				fmt.Fprintf(&b, "%-6s = "+format, key, g.Path)
				return g
			}
		}
		fmt.Fprintf(&b, "# No signal looks like the %s.\n", key)
		return nil
	}
	setting("clock", "%q\n", clockName)
	if g := setting("reset", "{ signal = %q, ", resetName); g != nil && activeLow.MatchString(g.name()) {
		b.WriteString("active = 0 }\n")
	} else if g != nil {
		b.WriteString("active = 1 }\n")
	}
	setting("strobe", "%q\n", strobeNames...)
	b.WriteString("\n[signals]\n")

	byLayer := map[int][]*Group{}
	for _, g := range groups {
		if found := layerNumber.FindStringSubmatch(g.Path); found != nil {
			n, _ := strconv.Atoi(found[1]) // the pattern allows only what fits
			byLayer[n] = append(byLayer[n], g)
		}
	}
	if len(byLayer) == 0 {
		byLayer[1] = groups
	}
	for layer, n := 1, 0; n < 1000; n++ {
		if byLayer[n] != nil {
			draftLayer(&b, layer, byLayer[n])
			layer++
		}
	}
	return b.String()
}

func shallowest(groups []*Group, fits func(*Group) bool) (best *Group) {
	for _, g := range groups {
		if fits(g) && (best == nil || strings.Count(g.Path, ".") < strings.Count(best.Path, ".")) {
			best = g
		}
	}
	return best
}

func draftLayer(b *strings.Builder, layer int, groups []*Group) {
	for _, r := range registers {
		g := cmp.Or(shallowest(groups, func(g *Group) bool { return g.name() == r.name }), shallowest(groups, func(g *Group) bool {
			return slices.Contains(strings.Fields(r.aliases), strings.ToLower(decorations.ReplaceAllString(g.name(), "")))
		}))
		if g == nil || r.name == "in" && layer > 1 {
			continue
		}
		fills := []string{"{j}"}
		switch {
		case r.name == "W" && len(g.low) > 1:
			fills = []string{"{j}", "{i}"}
		case r.name == "W":
			fills = []string{"{j*inputs+i}"}
			if g.Width > 32 {
				fills = []string{"{j}"}
			}
		case r.name == "in" || r.name == "H":
			fills = []string{"{i}"}
		}
		path := g.spell(func(k int) string {
			if fixed := len(g.low) - len(fills); k >= fixed {
				return fills[k-fixed]
			}
			return strconv.Itoa(g.low[k])
		})
		b.WriteString(Entry{Path: path}.Line(fmt.Sprintf("l%d.%s", layer, r.name)) + "\n")
	}
}
