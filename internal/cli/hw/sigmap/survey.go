package sigmap

import (
	"slices"
	"sort"

	"github.com/synaptick/synaptick/internal/format/vcd"
)

// How much of a dump's start a survey takes in.
const (
	mostLooks  = 4e7 // signals times timestamps
	mostDigits = 4e7
)

// history is a signal's values, as digits, with the timestamps at which they came.
type history struct {
	stamps []int64
	values []string
}

// before returns the digits that a flip-flop sees at a timestamp.
func (h *history) before(stamp int64) string {
	if n := sort.Search(len(h.stamps), func(n int) bool { return h.stamps[n] >= stamp }); n > 0 {
		return h.values[n-1]
	}
	return "x"
}

// rises returns the timestamps at which a bit goes from 0 to 1.
func (h *history) rises() (stamps []int64) {
	for n := 1; n < len(h.values); n++ {
		if h.values[n] == "1" && h.values[n-1] == "0" {
			stamps = append(stamps, h.stamps[n])
		}
	}
	return stamps
}

// among returns the clocks at which a bit is high.
func (h *history) among(clocks []int64) []int64 {
	return slices.DeleteFunc(slices.Clone(clocks), func(stamp int64) bool { return h.before(stamp) != "1" })
}

// Survey lists a dump's signals as Fold does, and notes what each does at the dump's start, for Draft.
// A fault among the values only ends the survey, since the list is of use without them.
func Survey(r *vcd.Reader) []*Group {
	groups := Fold(&r.Header)
	var probes []*vcd.Probe
	var histories []*history
	for _, g := range groups {
		for _, signal := range g.members {
			g.histories = append(g.histories, &history{})
			if signal.Numeric() && signal.Width <= 1<<16 {
				probes = append(probes, r.Watch(signal))
				histories = append(histories, g.histories[len(g.histories)-1])
			}
		}
	}
	for looks, digits := 0, 0; looks < mostLooks && digits < mostDigits && r.Next() == nil; looks += len(probes) + 1 {
		for n, p := range probes {
			if p.Changed() != r.Stamp() {
				continue
			}
			h := histories[n]
			text := p.Text()
			if len(h.values) == 0 || h.values[len(h.values)-1] != text {
				h.stamps = append(h.stamps, r.Stamp())
				h.values = append(h.values, text)
				digits += len(text) + 24
			}
		}
	}
	return groups
}

func (g *Group) isBit() bool { return g.Width == 1 && g.Count == 1 }

// rises is for a group of one bit. It is empty without a survey.
func (g *Group) rises() []int64 {
	if g.histories != nil && g.risen == nil {
		g.risen = append([]int64{}, g.histories[0].rises()...)
	}
	return g.risen
}
