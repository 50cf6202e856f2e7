package sigmap

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/synaptick/synaptick/internal/format/vcd"

	"github.com/synaptick/synaptick/internal/text"
)

// Group is a signal, or an array of them.
type Group struct {
	Path  string `json:"path"` // with each index as its range: "tb.u[0..5]"
	Kind  string `json:"kind"`
	Width int    `json:"width"`
	Count int    `json:"count"`

	texts     []string // around the indices
	low, high []int
	members   []*vcd.Signal
	indices   map[*vcd.Signal][]int // of each member
	risen     []int64               // what rises last found
	histories []*history            // of the members, after a Survey
}

var (
	numbers     = text.Pattern(`\d{1,9}`)
	layerNumber = text.Pattern(`(?i)(?:^|[._])(?:l|lay|layer|layers)[_\[]?(\d{1,3})`)
	layerPrefix = text.Pattern(`(?i)(?:^|[._])(?:l|lay|layer|layers)[_\[]?$`)
)

// Fold lists a dump's signals with each array as one row, and each bus without its single bits.
// An index is a number in brackets, or one in a name that also occurs with 0. Layers are never folded.
func Fold(h *vcd.Header) (groups []*Group) {
	paths := map[string]bool{}
	for i := range h.Signals {
		paths[h.Signals[i].Path] = true
	}
	byShape := map[string]*Group{}
	for n, s := range h.Signals {
		bracket := strings.LastIndex(s.Path, "[")
		if s.Width == 1 && bracket > 0 && strings.HasSuffix(s.Path, "]") && paths[s.Path[:bracket]] {
			continue
		}
		texts, found := splitIndices(s.Path, paths)
		shape := fmt.Sprint(strings.Join(texts, " "), " ", s.Width, s.Kind)
		g := byShape[shape]
		if g == nil {
			g = &Group{Kind: s.Kind, Width: s.Width, texts: texts, low: found, high: slices.Clone(found), indices: map[*vcd.Signal][]int{}}
			byShape[shape] = g
			groups = append(groups, g)
		}
		for k, n := range found {
			g.low[k], g.high[k] = min(g.low[k], n), max(g.high[k], n)
		}
		g.Count++
		g.members = append(g.members, &h.Signals[n])
		g.indices[&h.Signals[n]] = found
	}
	for _, g := range groups {
		slices.SortStableFunc(g.members, func(a, b *vcd.Signal) int { return slices.Compare(g.indices[a], g.indices[b]) })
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
	for _, at := range numbers().FindAllStringIndex(path, -1) {
		before := path[:at[0]]
		digits := path[at[0]:at[1]]
		after := path[at[1]:]
		n, _ := strconv.Atoi(digits) // the pattern allows only what fits
		isIndex := strconv.Itoa(n) == digits && (strings.HasSuffix(before, "[") || paths[before+"0"+after])
		if isIndex && !layerPrefix().MatchString(before[max(len(before)-8, 0):]) {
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

// spellWith returns a path in which some indices are expressions, counted from their lowest values. The others are at their lowest.
func (g *Group) spellWith(expressions map[int]string) string {
	return g.spell(func(k int) string {
		if expression, given := expressions[k]; given {
			return "{" + plus(g.low[k], expression) + "}"
		}
		return strconv.Itoa(g.low[k])
	})
}

// depth counts the scopes around the group.
func (g *Group) depth() int { return strings.Count(g.Path, ".") }

// name returns the last part of the path, without indices.
func (g *Group) name() string {
	path := strings.Join(g.texts, "")
	return strings.Trim(path[strings.LastIndex(path, ".")+1:], "[]_")
}
