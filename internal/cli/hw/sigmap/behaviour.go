package sigmap

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/synaptick/synaptick/internal/text"
)

// behaviour finds the registers of a survey by what they do.
type behaviour struct {
	groups        []*Group
	arrays        []*array
	clocks, steps []int64
}

// foundLayer holds a layer's registers by name.
type foundLayer map[string]*array

// findLayers looks at a longer and a shorter start, and keeps what finds more. More steps tell more apart,
// unless the testbench writes registers in them.
func findLayers(groups []*Group, clock, strobe *Group) (best []foundLayer) {
	count := func(layers []foundLayer) (n int) {
		for _, l := range layers {
			for _, a := range l {
				if a != nil {
					n++
				}
			}
		}
		return n
	}
	for _, steps := range []int{96, 32} {
		if layers := newBehaviour(groups, clock, strobe, steps).layers(); count(layers) > count(best) {
			best = layers
		}
	}
	return best
}

func newBehaviour(groups []*Group, clock, strobe *Group, mostSteps int) *behaviour {
	b := &behaviour{groups: groups}
	if clock == nil || strobe == nil || clock.histories == nil {
		return b
	}
	b.clocks = clock.rises()
	b.steps = strobe.histories[0].among(b.clocks)
	b.steps = b.steps[:min(len(b.steps), mostSteps)]
	if len(b.steps) < 2 {
		return b
	}
	b.clocks = b.clocks[:slices.Index(b.clocks, b.steps[len(b.steps)-1])+1]
	for _, g := range groups {
		b.arrays = append(b.arrays, arraysOf(g, b.steps)...)
	}
	return b
}

// shared counts the scopes that two groups have in common.
func shared(a, b *Group) (n int) {
	x, y := strings.Split(a.Path, "."), strings.Split(b.Path, ".")
	for n < min(len(x), len(y))-1 && x[n] == y[n] {
		n++
	}
	return n
}

// nearest returns, of the arrays that fit, the one that lies closest to a group, and of those a register before a wire.
func nearest(arrays []*array, to *Group, fits func(*array) bool) *array {
	rank := func(a *array) int { return 4*shared(a.Group, to) + 2*strings.Count(a.Kind, "reg") - min(a.Count-1, 1) }
	var best *array
	for _, a := range arrays {
		if (best == nil || rank(a) > rank(best)) && fits(a) {
			best = a
		}
	}
	return best
}

// distinct returns the arrays that fit, the largest of each, without the copies and the single words of others.
func (b *behaviour) distinct(fits func(*array) bool) (found []*array) {
	fitting := slices.DeleteFunc(slices.Clone(b.arrays), func(a *array) bool { return !fits(a) })
	slices.SortStableFunc(fitting, func(x, y *array) int {
		return cmp.Or(y.size()-x.size(), strings.Count(y.Kind, "reg")-strings.Count(x.Kind, "reg"))
	})
	for _, a := range fitting {
		isPartOf := func(whole *array) bool {
			inOneScope := shared(a.Group, whole.Group) >= min(a.depth(), whole.depth())
			return inOneScope || a.copies(whole)
		}
		if !slices.ContainsFunc(found, isPartOf) {
			found = append(found, a)
		}
	}
	return found
}

// layers returns those that have a history, in the order in which their histories first move.
func (b *behaviour) layers() (layers []foundLayer) {
	histories := b.distinct(func(a *array) bool { _, is := a.historyShift(); return is })
	slices.SortStableFunc(histories, func(x, y *array) int { return cmp.Compare(x.firstMove(), y.firstMove()) })
	for _, h := range histories {
		l := foundLayer{"H": h}
		shift, _ := h.historyShift()
		if slices.ContainsFunc(h.rows, func(row []int64) bool { return slices.Min(row) < 0 && slices.Min(row) > -1<<(h.width-1) }) {
			h.entry.Signed = new(false)
		}
		if len(layers) == 0 {
			l["in"] = nearest(b.arrays, h.Group, func(a *array) bool { return a.size() == h.size() && a.feeds(h, shift, 0) })
		}
		if len(layers) == 0 && l["in"] == nil {
			if all := b.sharedLayers(h); all != nil {
				return all
			}
		}
		own := slices.DeleteFunc(slices.Clone(b.arrays), func(a *array) bool {
			isNearer := func(other *array) bool { return shared(a.Group, other.Group) > shared(a.Group, h.Group) }
			return slices.ContainsFunc(histories, isNearer)
		})
		thresholds := slices.DeleteFunc(slices.Clone(own), func(a *array) bool { return !a.isThreshold() })
		if len(thresholds) > 0 {
			size := longest(thresholds)
			b.findNeurons(l, own, nearest(thresholds, h.Group, func(a *array) bool { return a.size() == size }))
		}
		layers = append(layers, l)
	}
	b.findSharedWeights(layers)
	return layers
}

// firstMove returns the first timestamp at which a group holds a 1.
func (g *Group) firstMove() int64 {
	first := int64(1 << 62)
	for _, h := range g.histories {
		if n := slices.IndexFunc(h.values, func(v string) bool { return strings.Contains(v, "1") }); n >= 0 {
			first = min(first, h.stamps[n])
		}
	}
	return first
}

// findNeurons adds the registers that follow from a layer's thresholds.
func (b *behaviour) findNeurons(l foundLayer, own []*array, theta *array) {
	l["theta"] = theta
	own = slices.DeleteFunc(slices.Clone(own), func(a *array) bool { return a.size() != theta.size() })
	x := cmp.Or(l["X"], nearest(own, theta.Group, func(a *array) bool { return a.spikesWith(theta, 1) }))
	l["X"] = x
	l["T"] = nearest(own, theta.Group, func(a *array) bool { return a.spikesWith(theta, 0) })
	l["W"] = b.weights(l["H"], theta)
	if x == nil {
		return
	}
	isU := func(a *array) bool { return a.isPotential(x, theta, 0) && a.isPotential(x, theta, 1) }
	u := cmp.Or(nearest(own, theta.Group, isU), nearest(b.ports(x), theta.Group, isU))
	l["U"] = u
	l["V"] = nearest(own, theta.Group, func(a *array) bool {
		if u == nil {
			return a.isPotential(x, theta, 0)
		}
		return a.isResidue(x, u)
	})
}

// ports returns what the words beside a vector of spikes hold under each strobe and index that go once through its neurons in a step.
func (b *behaviour) ports(x *array) (found []*array) {
	beside := slices.DeleteFunc(slices.Clone(b.groups), func(g *Group) bool {
		return g.Count > 1 || shared(g, x.Group) < x.depth() || g.Width > 64
	})
	for _, strobe := range beside {
		if !strobe.isBit() {
			continue
		}
		writes := strobe.histories[0].among(b.clocks)
		if len(writes) != len(b.steps)*x.size() {
			continue
		}
		for _, index := range beside {
			counts := true
			for n, stamp := range writes {
				at, err := strconv.ParseUint(index.histories[0].before(stamp), 2, 64)
				counts = counts && err == nil && int(at) == n%x.size()
			}
			for n := 0; counts && n < len(beside); n++ {
				a := &array{Group: beside[n], width: beside[n].Width, entry: Entry{Index: index.Path, Strobe: strobe.Path}}
				for stamps := range slices.Chunk(writes, x.size()) {
					var row []int64
					for _, stamp := range stamps {
						row = append(row, number(a.histories[0].before(stamp)))
					}
					a.rows = append(a.rows, row)
				}
				found = append(found, a)
			}
		}
	}
	return found
}

// The names of a memory's write port.
var (
	portData    = text.Pattern(`(?i)^(wd|w(r|rite)?_?data|din[ab]?)(_i)?$`)
	portAddress = text.Pattern(`(?i)^(wa|(w(r|rite)?_?)?addr(ess|a|b)?)(_i)?$`)
	portEnable  = text.Pattern(`(?i)^(we[ab]?|w(r|rite)?_?en(able)?)(_i)?$`)
)

// weights returns the layer's array with a word for each input of each neuron, or else a memory's write port within the layer.
func (b *behaviour) weights(h, theta *array) *array {
	scope := shared(h.Group, theta.Group)
	within := func(g *Group) bool { return shared(g, h.Group) >= scope }
	size := h.size() * theta.size()
	for _, g := range b.groups {
		if within(g) && g.Count == size && g.Width > 1 && g != h.Group && g != theta.Group && min(h.size(), theta.size()) > 1 {
			return &array{Group: g}
		}
	}
	return b.writePort(within)
}

// writePort returns the data of the first memory's write port within some scope, with its address and its enable.
func (b *behaviour) writePort(within func(*Group) bool) *array {
	for _, data := range b.groups {
		beside := func(name *regexp.Regexp) *Group {
			return shallowest(b.groups, func(g *Group) bool { return shared(g, data) == data.depth() && name.MatchString(g.name()) })
		}
		if !within(data) || !portData().MatchString(data.name()) {
			continue
		}
		if address, enable := beside(portAddress()), beside(portEnable()); address != nil && enable != nil {
			return &array{Group: data, entry: Entry{Index: address.Path, Strobe: enable.Path}}
		}
	}
	return nil
}
