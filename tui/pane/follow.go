package pane

import (
	"slices"

	"github.com/synaptick/synaptick/sim"
)

// Selection is a unit that the user has picked in the network.
type Selection struct {
	Element sim.Ref
	Signals []string // those whose first axis runs over the units of its layer
	Unit    int
}

func (u Selection) isIn(s shown) bool {
	return (len(s.ref.Index) == 0 || s.ref.Index[0] == sim.All) && slices.Contains(u.Signals, s.Name)
}

// owns reports whether a page shows the unit's own part of a signal, such as the weights into it.
func (u Selection) owns(s shown) bool {
	return len(s.ref.Index) > 0 && s.ref.Index[0] == u.Unit && slices.Contains(u.Signals, s.Name)
}

// Follower is a pane that can move to a unit.
type Follower interface {
	// Follow reports whether the scene's page has the unit, and moves only if it does.
	Follow(s Scene, unit Selection) bool
}

// Follow moves the cursor to the unit's row.
func (p *Registers) Follow(s Scene, unit Selection) bool {
	vectors := (&Registers{}).sheet(s).vectors // another page's sheet must not move the cursor
	if !slices.ContainsFunc(vectors, func(r register) bool { return unit.isIn(r.shown) }) {
		return false
	}
	p.inList = false
	p.row = unit.Unit
	return true
}

// Follow moves the cursor to the unit's tile, row or element.
func (g *Grid) Follow(s Scene, unit Selection) bool {
	signals := s.signals(isPicture)
	i := slices.IndexFunc(signals, unit.isIn)
	if i < 0 {
		return slices.ContainsFunc(signals, unit.owns)
	}
	g.picture = i
	g.element = unit.Unit * (signals[i].Len() / signals[i].Axes[0].Len)
	g.moved = true
	return true
}
