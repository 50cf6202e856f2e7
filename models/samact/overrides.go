package samact

import (
	"fmt"
	"slices"
	"strings"

	"github.com/synaptick/synaptick/sim"
)

// noteOverrides names each general setting that lost to a more particular one, although it was given later.
func (m *Model) noteOverrides(settings []sim.Setting) (notes []string) {
	if !slices.ContainsFunc(settings, isParticular) {
		return nil
	}
	general := m.neuronParams()
	for i, later := range settings {
		if _, err := sim.FindParam(general, later.Name); err != nil || !isLast(settings, i) {
			continue
		}
		for _, p := range m.changedBy(later) {
			if slices.ContainsFunc(settings[:i], func(earlier sim.Setting) bool { return p.AnswersTo(earlier.Name) }) {
				const note = "%s = %s does not reach %s, which stays %s: the more particular setting wins in any order"
				notes = append(notes, fmt.Sprintf(note, later.Name, later.Value, p.Name, p.Value.Get()))
			}
		}
	}
	return notes
}

// isParticular reports whether a setting is of one layer or one surrogate.
func isParticular(s sim.Setting) bool {
	return strings.Contains(s.Name, ".") || strings.EqualFold(s.Name, "grad") || strings.EqualFold(s.Name, "teach")
}

func isLast(settings []sim.Setting, i int) bool {
	return !slices.ContainsFunc(settings[i+1:], func(s sim.Setting) bool { return strings.EqualFold(s.Name, settings[i].Name) })
}

// changedBy returns the parameters that would change if a setting were made once more.
func (m *Model) changedBy(setting sim.Setting) (changed []sim.Param) {
	trial := &Model{config: m.config}
	trial.layers = slices.Clone(m.layers)
	after := trial.Params()
	if p, err := sim.FindParam(after, setting.Name); err != nil || p.Set(setting.Value) != nil {
		return nil
	}
	for i, p := range m.Params() {
		if p.Live && p.Value.Get() != after[i].Value.Get() {
			changed = append(changed, p)
		}
	}
	return changed
}
