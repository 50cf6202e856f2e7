package samact

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/synaptick/synaptick/models/samact/core"
	"github.com/synaptick/synaptick/sim"
)

// warning names the worst thing that is keeping the network from learning.
func (m *Model) warning() string {
	return cmp.Or(m.wrappedValues(), m.vanishedUpdates(), m.silentTeacher(), m.patentWarning())
}

// clipped lists the registers that can overflow.
var clipped = []core.Register{core.H, core.S, core.U, core.V, core.W, core.Theta}

func (m *Model) overflows() (total int64) {
	for layer := range m.layers {
		for _, r := range clipped {
			total += m.net.Overflows(layer, r)
		}
	}
	return total
}

// wrappedValues gives the remedy for the register that has wrapped most often.
func (m *Model) wrappedValues() string {
	if m.profile.Overflow != core.Wrap || m.overflows() == 0 {
		return ""
	}
	var most int64
	var remedy string
	for layer := range m.layers {
		for _, r := range core.Sized() {
			if n := m.net.Overflows(layer, r); n > most {
				most = n
				remedy = m.OverflowRemedy(layer, r)
			}
		}
	}
	return fmt.Sprintf("%d values wrapped around: %s, or set overflow=saturate", m.overflows(), remedy)
}

// OverflowRemedy says how to give a register more whole bits.
func (m *Model) OverflowRemedy(layer int, r core.Register) string {
	setting, bits := m.widthSetting(layer, r)
	if _, most := m.profile.WidthRange(r); bits == most || setting == "bits" && bits == core.MaxBits {
		return "lower frac"
	}
	return "raise " + setting + " or lower frac"
}

// vanishedUpdates warns when the largest update that a layer can make is shifted out altogether.
// A schedule may bring that about at the end of a good run, so a finished run is judged by the rates that it began with.
func (m *Model) vanishedUpdates() string {
	if what, rate := m.tooSmallAt(m.eta, m.iota); what != "" {
		return fmt.Sprintf("updates are too small to change %s: lower %s or raise frac", what, rate)
	}
	if what, rate := m.tooSmallAt(m.rates()); what != "" && m.Outcome() == sim.Going {
		return fmt.Sprintf("updates are too small to change %s: lower %s, or raise period or frac", what, rate)
	}
	return ""
}

// tooSmallAt returns the first register that no update can change at some rates, and the parameter that gives its rate.
// H is at most 2^A, and the update of θ starts from 1.
func (m *Model) tooSmallAt(eta, iota int) (what, rate string) {
	vanishes := func(largest int64, shift int) bool {
		return m.profile.Term(1, largest, shift) == 0 && m.profile.Term(-1, largest, shift) == 0
	}
	for layer, l := range m.layers {
		switch s := l.grad.Least(); {
		case l.frozen:
		case vanishes(m.profile.One()<<l.a, eta+s):
			return fmt.Sprintf("l%d.W (η = 2^-%d)", layer+1, eta), "eta"
		case vanishes(m.profile.One(), iota+s):
			return fmt.Sprintf("l%d.theta (ι = 2^-%d)", layer+1, iota), "iota"
		}
	}
	return "", ""
}

// silentTeacher warns of a hidden layer that is taught nothing while the output is still often wrong.
func (m *Model) silentTeacher() string {
	const enough = 256 // samples, and wrong output spikes
	if m.samples < enough || m.recent.totals[m.last()] < enough {
		return ""
	}
	for layer, l := range m.layers[:m.last()] {
		if l.frozen || m.recent.totals[layer] > 0 {
			continue
		}
		if remedy := m.TeacherRemedy(layer); remedy != "" {
			return fmt.Sprintf("the teacher of l%d is silent in the last %d samples, so the layer has stopped learning: %s",
				layer+1, m.recent.size(), remedy)
		}
	}
	return ""
}

// TeacherRemedy says how to undo a surrogate that teaches a hidden layer less than the default does. With the default, a teacher
// falls silent only because the layer has settled, and there is nothing to advise.
// It names the layer's own setting, since that overrules teach, which in turn overrules alpha, beta and gamma.
func (m *Model) TeacherRemedy(layer int) string {
	given := m.layers[layer+1].teach
	usual := defaultConfig().everyLayer.teach
	weaker := given.Least() > usual.Alpha
	if !given.Linear {
		weaker = given.Alpha > usual.Alpha || given.Beta > usual.Beta || given.Gamma > usual.Gamma
	}
	if !weaker {
		return ""
	}
	return fmt.Sprintf("%s is too low or too narrow, so try l%d.teach=%s", given, layer+2, usual)
}

// patentWarning is for a run that has come to use the patent since it was loaded, and so lacks the note.
func (m *Model) patentWarning() string {
	noted := slices.ContainsFunc(m.data.notes, func(note string) bool { return strings.HasSuffix(note, patentNotice) })
	if noted || !m.usesPatent() {
		return ""
	}
	return patentNotice
}
