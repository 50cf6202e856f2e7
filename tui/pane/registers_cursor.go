package pane

import (
	"slices"

	"github.com/synaptick/synaptick/sim"
)

func (p *Registers) Handle(s Scene, in Input) Action {
	sh := p.sheet(s)
	switch across := max(p.across, 1); {
	case in.Kind == Enter:
		return s.edit(p.Cursor(s))
	case in.Kind == Click:
		if i := slices.IndexFunc(p.targets, func(t registerTarget) bool { return in.In(t.Rectangle) }); i >= 0 {
			p.inList = p.targets[i].inList
			if p.inList {
				p.item = p.targets[i].item
			} else {
				p.column, p.row = p.targets[i].item, p.targets[i].index
			}
		}
	case in.Kind != Move:
	case p.inList && in.Y > 0 && p.item+across >= len(sh.list) && sh.width > 0:
		p.inList = false
		p.row = 0
	case p.inList:
		p.item += in.X + in.Y*across
	case in.Y < 0 && p.row == 0 && len(sh.list) > 0:
		p.inList = true
		p.item = len(sh.list) - 1
	default:
		p.column, p.row = p.column+in.X, p.row+in.Y
	}
	return Action{}
}

func (p *Registers) Cursor(s Scene) sim.Ref {
	switch sh := p.sheet(s); {
	case !p.inList:
		return sh.columnOf(p.column).element(sh.index(p.row, p.column))
	case len(sh.list) > 0:
		return sh.list[p.item].ref
	}
	return sim.Ref{}
}

// Knob returns the element in the cursor's row that a knob such as "theta" moves, if the page has one.
func (p *Registers) Knob(s Scene, knob string) (sim.Ref, bool) {
	sh := p.sheet(s)
	for _, r := range sh.vectors {
		if r.Knob == knob && !p.inList && !sh.matrix && r.Axes[0].Name == sh.vectors[p.column].Axes[0].Name && p.row < r.Len() {
			return r.element(p.row), true
		}
	}
	return sim.Ref{}, false
}

// Seek puts the cursor on an element, or on the register that it is the counterpart of. It reports whether the page has it.
func (p *Registers) Seek(s Scene, element sim.Ref) bool {
	for _, signal := range s.signals(func(signal sim.Signal) bool { return signal.Counterpart != nil }) {
		if signal.Counterpart.Signal == element.Name {
			element.Name = signal.ref.Name
		}
	}
	sh := p.sheet(s)
	covers := func(r register) bool { return r.ref.Covers(element) }
	if i := slices.IndexFunc(sh.list, covers); i >= 0 {
		p.inList = true
		p.item = i
		return true
	}
	i := slices.IndexFunc(sh.vectors, covers)
	if i < 0 {
		return false
	}
	var free []int // the element's positions along the axes that the page's Ref leaves open
	for a, position := range element.Index {
		if fixed := sh.vectors[i].ref.Index; a >= len(fixed) || fixed[a] == sim.All {
			free = append(free, position)
		}
	}
	free = append(free, 0, 0)
	p.inList = false
	p.row = free[0]
	p.column = i
	if sh.matrix {
		p.column = free[1]
	}
	return true
}
