package leabra

import (
	"fmt"

	"github.com/synaptick/synaptick/sim"
)

// widest bounds the variables that have no natural limit, where users set them.
const widest = 1000

// variable is a part of the network's state. Its signal, its saved form and its explanation all come from this one entry.
type variable struct {
	name, help string
	axes       []sim.Axis
	at         func(i int) *float32 // in logical order
	fraction   bool                 // it is drawn from 0 to 1
	set        func(i int, v float32) error
	written    int64 // the tick that last wrote it
	explain    func(e *explainer) float32
	follow     sim.Follow // nil to read it after every cycle
	links      []float32  // the array itself, if it has a value for each link
}

func (v variable) len() int { return sim.Signal{Axes: v.axes}.Len() }

// settable lets users write values from low to high.
func (v variable) settable(low, high float32) variable {
	return v.settableBy(low, high, func(i int, value float32) error {
		*v.at(i) = value
		return nil
	})
}

func (v variable) settableBy(low, high float32, write func(i int, value float32) error) variable {
	v.fraction = low == 0 && high == 1
	v.set = func(i int, value float32) error {
		if !(value >= low && value <= high) {
			return fmt.Errorf("%s takes values from %g to %g", v.name, low, high)
		}
		return write(i, value)
	}
	return v
}

func (v variable) drawnAsFraction() variable {
	v.fraction = true
	return v
}

func (l *layer) axis(name string) sim.Axis {
	axis := sim.Axis{Name: name, Len: l.n, Fold: l.shape.columns(), Upward: l.upward && len(l.shape) > 1}
	if len(l.unitNames) == l.n {
		axis.Label = func(j int) string { return l.unitNames[j] }
	}
	return axis
}

func (l *layer) poolAxes() []sim.Axis {
	if l.pools() == 1 {
		return nil
	}
	return []sim.Axis{{Name: "group", Len: l.pools()}}
}

// poolRef names pool g's element of a signal with poolAxes.
func (l *layer) poolRef(name string, g int) sim.Ref {
	if l.pools() == 1 {
		return l.ref(name)
	}
	return l.ref(name, g)
}

func (l *layer) ref(name string, index ...int) sim.Ref { return sim.Element(l.name+"."+name, index...) }

func (p *projection) ref(name string, index ...int) sim.Ref {
	return sim.Element(p.name+"."+name, index...)
}

func (m *model) layerVariables(l *layer) []variable {
	type why = func(*explainer) float32
	along := func(axes []sim.Axis) func(string, string, []float32, int64, why) variable {
		return func(name, help string, row []float32, written int64, explain why) variable {
			return variable{
				name: l.name + "." + name, help: help, axes: axes,
				at: func(i int) *float32 { return &row[i] }, written: written, explain: explain,
				follow: sim.FollowArray(&m.gauges.cycle, row, nil),
			}
		}
	}
	unit := along([]sim.Axis{l.axis("unit")})
	pool := along(l.poolAxes())
	single := func(name, help string, value *float32, written int64, explain why) variable {
		return variable{name: l.name + "." + name, help: help, at: func(int) *float32 { return value }, written: written, explain: explain}
	}
	list := []variable{
		unit("y", "activation", l.y, m.tick, whenAlive((*explainer).y)).settable(0, 1),
		unit("Vm", "membrane potential", l.vm, l.updatedAt, whenFree((*explainer).vm)).settable(0, l.unit.membrane.Ceiling),
		unit("ge", "excitatory conductance: the net input, smoothed over time", l.ge, l.updatedAt,
			whenFree(whenAlive((*explainer).ge))).settable(-widest, widest),
		unit("raw", "the scaled sum of what the senders have sent", l.raw, l.updatedAt,
			whenFree((*explainer).raw)).settable(-widest, widest),
		unit("I", "net current", l.current, l.updatedAt, whenFree((*explainer).current)),
		unit("sent", "the activation that the unit's receivers know of", l.sent, m.tick, (*explainer).sent).drawnAsFraction(),
		unit("ext", "the pattern: an input, or a target", l.ext, m.startedAt, (*explainer).ext).settable(0, 1),
		unit("noise", "what was added to Vm in this cycle", l.noise, m.tick, (*explainer).noise),
		unit("minus", "activity at the end of the last minus phase", l.minus, m.answeredAt, (*explainer).phaseEnd).settable(0, 1),
		unit("plus", "activity at the end of the last plus phase", l.plus, m.learnedAt, (*explainer).phaseEnd).settable(0, 1),
		pool("gi", "inhibitory conductance", l.gi, l.updatedAt, whenFree((*explainer).gi)),
	}
	if l.inhibited {
		list = append(list,
			unit("raw_i", "the scaled sum of what inhibitory senders have sent", l.rawI, l.updatedAt, whenFree((*explainer).rawI)),
			unit("gs", "the conductance from inhibitory projections, which adds to gi", l.gs, l.updatedAt, whenFree((*explainer).gs)),
		)
	}
	if m.variant == modern {
		return append(list,
			pool("fb", "feedback inhibition", l.fb, l.updatedAt, whenFree((*explainer).fb)).settable(0, 1),
			unit("ss", "super-short-term average of y", l.ss, m.tick, (*explainer).superShort).settable(0, 1),
			unit("s", "short-term average of y", l.s, m.tick, (*explainer).short).settable(0, 1),
			unit("m", "medium-term average of y", l.m, m.tick, (*explainer).medium).settable(0, 1),
			unit("L", "long-term average: the self-organising term's threshold", l.long, m.startedAt,
				whenAdapting((*explainer).long)).settable(0, mostLong),
			unit("lambda", "strength of the self-organising term", l.share, m.startedAt, whenAdapting((*explainer).share)).settable(0, 1),
			single("A", "expected activity, which scales what the layer sends", &l.expected, m.startedAt,
				whenAdapting((*explainer).expected)).settable(0, 1),
			single("C", "running correlation between the two phases", &l.cosine, m.learnedAt,
				whenAdapting((*explainer).cosine)).settable(-1, 1),
			single("mod", "the layer's share of self-organising learning", &l.modulation, m.learnedAt,
				whenAdapting((*explainer).modulation)).settable(0, 2),
		)
	}
	if m.output == spikes {
		list = append(list,
			unit("spike", "1 in a cycle in which the unit fires", l.spike, l.updatedAt, whenFree(whenAlive((*explainer).spike))),
			unit("rate", "firing rate, which learning and scoring use", l.rate, m.tick, (*explainer).rate).settable(0, 1),
		)
	}
	return append(list,
		unit("t", "the inhibition that would hold the unit at threshold", l.hold, l.updatedAt, whenFree((*explainer).hold)),
		pool("hi", "kWTA's upper bound: the kth largest t, or the mean of the k largest", l.upper, l.updatedAt,
			whenFree(whenRanked((*explainer).upper))),
		pool("lo", "kWTA's lower bound: the next largest t, or the mean of the rest", l.lower, l.updatedAt,
			whenFree(whenRanked((*explainer).lower))),
		unit("bias", "bias weight", l.bias, m.learnedAt, (*explainer).bias).settable(-widest, widest),
		unit("fatigue", "slow average of y, which drives accommodation", l.fatigue, m.tick,
			whenTiring((*explainer).fatigue)).settable(0, 1),
		unit("gate", "1 while the unit is accommodating", l.gate, m.tick, whenTiring((*explainer).gate)).settable(0, 1),
		unit("ga", "accommodation conductance", l.ga, m.tick, whenTiring((*explainer).ga)).settable(0, 1),
	)
}

func (m *model) projectionVariables(p *projection) []variable {
	senders := p.from.n
	link := func(name, help string, array []float32, explain func(*explainer) float32) variable {
		return variable{
			name: p.name + "." + name, help: help, axes: []sim.Axis{p.to.axis("receiver"), p.from.axis("sender")},
			at: func(i int) *float32 { return &array[p.placeOf(i)] }, written: m.learnedAt, explain: explain, links: array,
			follow: m.followLinks(p.mask, array),
		}
	}
	writing := func(write func(at int, v float32)) func(int, float32) error {
		return func(element int, v float32) error {
			switch j, i := element/senders, element%senders; {
			case p.lesion > 0:
				return fmt.Errorf("%s is lesioned: set %[1]s.lesion 0 before you write its weights", p.name)
			case p.linked(j, i):
				write(p.at(j, i), v)
			case v != 0:
				return fmt.Errorf("%s has no link to receiver %d from sender %d", p.name, j, i)
			}
			return m.sendAfresh()
		}
	}
	list := []variable{
		link("W", "effective weight, which signals use", p.effective, (*explainer).effective).
			settableBy(0, 1, writing(func(at int, v float32) { m.setEffective(p, at, v) })),
		link("w", "linear weight, which learning changes", p.w, (*explainer).linear).
			settableBy(0, 1, writing(func(at int, v float32) { p.w[at], p.effective[at] = v, m.contrast.Effective(v) })),
		{
			name: p.name + ".scale", help: "what the projection's input is multiplied by",
			at: func(int) *float32 { return &p.scale }, written: m.scaledAt, explain: (*explainer).scale,
		},
	}
	if p.previous != nil {
		list = append(list, link("w_before", "linear weight before the last update", p.previous, (*explainer).previous).drawnAsFraction())
	}
	if m.variant == modern {
		norm := variable{
			name: p.name + ".norm", help: "recent largest change among a sender's links", axes: []sim.Axis{p.from.axis("sender")},
			at: func(i int) *float32 { return &p.norm[i] }, written: m.learnedAt, explain: (*explainer).norm,
			follow: sim.FollowArray(&m.gauges.weights, p.norm, nil),
		}
		list = append(list, norm.settable(0, widest), link("moment", "momentum of the weight's changes", p.moment, (*explainer).moment).
			settableBy(-widest, widest, writing(func(at int, v float32) { p.moment[at] = v })))
	}
	return list
}

func (m *model) variables() (list []variable) {
	for l := range m.eachLayer {
		list = append(list, m.layerVariables(l)...)
	}
	for p := range m.eachProjection {
		list = append(list, m.projectionVariables(p)...)
	}
	return list
}
