package leabra

import (
	"fmt"
	"iter"
	"math/bits"
	"slices"

	"github.com/synaptick/synaptick/sim"
)

const networkHelp = "Activity settles through the layers, forwards and along the feedback. " +
	"In the minus phase the network gives its own answer. In the plus phase the target is put on it, and the difference teaches."

// networkView has a page for each variable that the units can show.
func (m *model) networkView() sim.View {
	view := sim.View{Kind: sim.NetworkView, Title: "Network", Weight: 3, Help: networkHelp}
	links := m.diagramLinks()
	for _, page := range [...]struct{ title, variable string }{
		{"activation", "y"}, {"Vm", "Vm"}, {"net input", "ge"}, {"minus and plus", "minus"}, {"plus - minus", "diff"},
	} {
		d := &sim.Diagram{Links: links, Doing: m.doing()}
		for l := range m.eachLayer {
			d.Layers = append(d.Layers, m.diagramLayer(l, page.variable))
		}
		view.Pages = append(view.Pages, sim.Page{Title: page.title, Diagram: d})
	}
	return view
}

// unitVariables are those that the other views list for each unit.
var unitVariables = []string{"y", "Vm", "ge", "minus", "plus", "diff", "t", "bias", "s", "m", "L", "fatigue", "ga", "rate"}

func (m *model) diagramLayer(l *layer, variable string) sim.Layer {
	drawn := sim.Layer{Name: l.name, Activity: l.ref(variable)}
	switch {
	case l.fixed():
		drawn.Activity = l.ref("y")
	case variable == "minus":
		drawn.Target = l.ref("plus")
	case variable == "y" && l.role == target:
		drawn.Target = l.ref("ext")
	case variable == "y" && l.n > 1:
		drawn.Note = fmt.Sprintf("%d on", countOn(l.y[:l.n]))
	}
	if l.damaged {
		drawn.Note = fmt.Sprintf("%d lesioned", l.n-countOn(l.live))
	}
	for _, name := range unitVariables {
		drawn.Signals = append(drawn.Signals, l.name+"."+name)
	}
	for _, p := range l.in {
		drawn.Signals = append(drawn.Signals, p.name+".W")
		if p.start == cubeEdges {
			drawn.Figure = cubes(l.n / cubeCorners)
		}
	}
	return drawn
}

func (m *model) diagramLinks() (links []sim.Link) {
	for p := range m.eachProjection {
		link := sim.Link{From: p.sender, To: p.receiver, Weights: p.weightsInto, Lit: m.stage == inMinus && !p.returning}
		switch {
		case p.inhibits():
			link.Kind = sim.Inhibitory
			link.Lit = m.stage == inMinus
		case m.runsBack(p):
			link.Kind = sim.Feedback
			link.Lit = m.stage == inPlus
		}
		if p.lesion > 0 {
			link.Label = fmt.Sprintf("%.0f%% cut", 100*p.lesion)
		}
		links = append(links, link)
	}
	for i := range m.layers {
		if m.layers[i].role == target && m.hasPlusPhase() {
			links = append(links, sim.Link{From: sim.Outside, To: i, Kind: sim.Teaching, Label: "target", Lit: m.stage == inPlus})
		}
	}
	return links
}

// runsBack reports whether a projection is drawn as feedback: a returning half, or the later of two that oppose each other.
func (m *model) runsBack(p *projection) bool {
	opposed := slices.ContainsFunc(p.to.out, func(q *projection) bool { return q.to == p.from && !q.returning && !q.inhibits() })
	return p.returning || p.sender > p.receiver && (opposed || m.byPosition)
}

// weightsInto lists a receiver's senders, with their effective weights.
func (p *projection) weightsInto(j int) iter.Seq2[int, float64] {
	return func(yield func(int, float64) bool) {
		for i := range p.from.n {
			if p.linked(j, i) && !yield(i, float64(p.effective[p.at(j, i)])) {
				return
			}
		}
	}
}

func (m *model) doing() string {
	switch {
	case m.tick == 0:
		return ""
	case m.task == necker:
		return [...]string{"neither cube has won", "seen from above", "seen from below"}[m.winner()]
	case !m.adapts() || m.sequences:
		return "pattern: " + m.patternName()
	case !m.supervised && m.stage == inMinus:
		return "the units compete for the input"
	}
	doing := [...]string{
		inMinus:       "minus phase: it finds its own answer",
		betweenPhases: "it has answered",
		inPlus:        "plus phase: it is shown the target",
		betweenTrials: "the weights have learned",
	}[m.stage]
	if m.answering().unitNames != nil { // then the patterns' names mean something too
		doing += " (" + m.train.names[m.row] + ")"
	}
	return doing
}

// cubes draws the readings of a Necker cube side by side. Bits 0, 1 and 2 of a corner's number say right, down and back.
// Every second reading is the same drawing with the other face in front.
func cubes(count int) *sim.Figure {
	const side, depth, pitch = 2.0, 1.0, 4.5
	figure := &sim.Figure{}
	for unit := range count * cubeCorners {
		cube, corner := unit/cubeCorners, unit%cubeCorners
		back := float64(corner>>2 ^ cube%2)
		x := pitch*float64(cube) + side*float64(corner&1) + depth*back
		y := side*float64(corner>>1&1) - depth*back
		figure.Places = append(figure.Places, sim.Point{X: x, Y: y})
		for other := cube * cubeCorners; other < unit; other++ {
			if bits.OnesCount(uint(unit^other)) == 1 && !hiddenCorner(unit) && !hiddenCorner(other) {
				figure.Edges = append(figure.Edges, [2]int{other, unit})
			}
		}
	}
	return figure
}

// hiddenCorner reports whether a solid cube would hide this corner. Leaving its edges out is what tells the two readings apart.
func hiddenCorner(unit int) bool {
	const backBottomLeft, backTopRight = 0b110, 0b101
	return unit%cubeCorners == [2]int{backBottomLeft, backTopRight}[unit/cubeCorners%2]
}
