package leabra

import (
	"slices"
	"strings"

	"github.com/synaptick/synaptick/sim"
)

// explainer works one element out again, with the scalar equations that the kernels are built from.
type explainer struct {
	sim.Working[float32]
	element sim.Ref

	// The model before the step, once the step had begun (with any reset done), and after it.
	before, begun, after *model
	reset                bool

	layerIndex       int // of the element's layer, or of its projection's receiver
	old, start, now  *layer
	oldLinks, links  *projection
	j, i, poolOfUnit int // the unit, pool or receiver; the sender; the unit's pool
}

func splitName(signal string) (owner, part string) {
	owner, part, _ = strings.Cut(signal, ".")
	return owner, part
}

func (m *model) findProjection(name string) int {
	return slices.IndexFunc(m.projectionConfigs, func(p projectionConfig) bool { return p.name == name })
}

func (m *model) findVariable(name string) (variable, bool) {
	var list []variable
	owner, _ := splitName(name)
	if i := m.findLayer(owner); i >= 0 {
		list = m.layerVariables(&m.layers[i])
	} else if i := m.findProjection(owner); i >= 0 {
		list = m.projectionVariables(&m.projections[i])
	}
	if i := slices.IndexFunc(list, func(v variable) bool { return v.name == name }); i >= 0 {
		return list[i], true
	}
	return variable{}, false
}

// Written implements sim.Explainer.
func (m *model) Written(element sim.Ref) sim.Position {
	if v, stored := m.findVariable(element.Name); stored {
		return sim.Position{Tick: v.written}
	}
	return m.Position()
}

// Explain implements sim.Explainer.
func (m *model) Explain(element sim.Ref, before sim.Model) (sim.Explanation, bool) {
	owner, part := splitName(element.Name)
	e := &explainer{element: element, after: m, layerIndex: m.findLayer(owner)}
	e.Notation = sim.Notation{Digits: 5, Negatives: sim.Bracketed}
	linksIndex := m.findProjection(owner)
	if linksIndex >= 0 {
		e.links = &m.projections[linksIndex]
		e.layerIndex = e.links.receiver
	}
	if e.layerIndex < 0 || before == nil {
		return sim.Explanation{}, false
	}
	e.before = before.(*model)
	e.reset = e.before.stage == betweenTrials || e.before.stage == betweenPhases && m.variant == classic
	e.begun = e.before.sharingWeights()
	e.begun.beginStep()
	e.old = &e.before.layers[e.layerIndex]
	e.start = &e.begun.layers[e.layerIndex]
	e.now = &m.layers[e.layerIndex]
	if linksIndex >= 0 {
		e.oldLinks = &e.before.projections[linksIndex]
	}
	if len(element.Index) > 0 {
		e.j = element.Index[0]
		e.i = element.Index[len(element.Index)-1]
		e.poolOfUnit = e.j / e.now.poolSize()
	}

	explain := derivedEquations[part]
	if v, stored := m.findVariable(element.Name); stored {
		explain = v.explain
	}
	if explain == nil {
		return sim.Explanation{}, false
	}
	e.Result = float64(explain(e))
	return e.Explanation, true
}

// derivedEquations explain the signals that are worked out on demand.
var derivedEquations = map[string]func(*explainer) float32{
	"diff": func(e *explainer) float32 {
		plus := e.fresh("plus", e.now.plus)
		minus := e.fresh("minus", e.now.minus)
		return e.Conclude("diff = plus - minus", plus-minus, "%v - %v", plus, minus)
	},
	"dw": func(e *explainer) float32 {
		at := e.links.at(e.j, e.i)
		w := e.Read(e.links.ref("w", e.j, e.i), e.links.w[at])
		old := e.Read(e.links.ref("w_before", e.j, e.i), e.links.previous[at])
		return e.Conclude("dw = w - w_before", w-old, "%v - %v", w, old)
	},
	"spike": func(e *explainer) float32 {
		y := e.fresh("y", e.now.y)
		return e.Conclude("spike = 1 if y > 0.5, else 0", float32(flag(y > 0.5)), "[%v > 0.5]", y)
	},
}

// fresh reads this unit's element of a row of e.now, and earlier of a row of e.old.
func (e *explainer) fresh(name string, row []float32) float32 {
	return e.Read(e.now.ref(name, e.j), row[e.j])
}

func (e *explainer) earlier(name string, row []float32) float32 {
	return e.ReadEarlier(e.now.ref(name, e.j), row[e.j])
}

// carried reads a value that the step took over from the last one, unless a reset replaced it.
func (e *explainer) carried(ref sim.Ref, value float32) float32 {
	if e.reset {
		_, part := splitName(ref.Name)
		e.Show("the phase starts with %s = %v", part, value)
		return value
	}
	return e.ReadEarlier(ref, value)
}

// carriedOwn is carried, for this unit's element of a row of e.start.
func (e *explainer) carriedOwn(name string, row []float32) float32 {
	return e.carried(e.now.ref(name, e.j), row[e.j])
}

// kept explains a value that the step left alone.
func (e *explainer) kept(reason string) float32 {
	old, _ := sim.FindSignal(e.before.Signals(), e.element) // the element is one of this model's
	e.Equation = "unchanged, because " + reason
	return e.ReadEarlier(e.element, float32(old.At(0)))
}

// whenFree explains a variable that a clamped layer does not update, and so last got from a reset.
func whenFree(explain func(*explainer) float32) func(*explainer) float32 {
	return func(e *explainer) float32 {
		if !e.begun.clamped(e.start) {
			return explain(e)
		}
		e.Equation = "reset at the start of the phase; a clamped layer does not update it"
		start, _ := sim.FindSignal(e.begun.Signals(), e.element) // the element is one of this model's
		return float32(start.At(0))
	}
}

func whenAlive(explain func(*explainer) float32) func(*explainer) float32 {
	return func(e *explainer) float32 {
		if e.now.live[e.j] > 0 {
			return explain(e)
		}
		e.Equation = "0, because the unit is lesioned"
		return 0
	}
}

func whenAdapting(explain func(*explainer) float32) func(*explainer) float32 {
	return func(e *explainer) float32 {
		if !e.after.adapts() {
			return e.kept("nothing learns in this trial")
		}
		return explain(e)
	}
}

func whenTiring(explain func(*explainer) float32) func(*explainer) float32 {
	return func(e *explainer) float32 {
		if !e.before.accommodation {
			return e.kept("accommodation is off")
		}
		return explain(e)
	}
}
