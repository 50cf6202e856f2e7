package command

import (
	"slices"
	"strings"

	"github.com/synaptick/synaptick/sim"
	"github.com/synaptick/synaptick/sim/session"
)

// Complete returns the lines that a partly typed line could become by finishing its last word.
func Complete(w *session.Workspace, line string) []string {
	start := strings.LastIndexAny(line, " ;(!&|<>=*+") + 1
	before := words(line[strings.LastIndex(line[:start], ";")+1 : start])
	candidates := commandNames(w, nil)
	if len(before) > 0 {
		c, err := Find(before[0])
		if err != nil || c.complete == nil {
			return nil
		}
		candidates = c.complete(w, before[1:])
	}
	var lines []string
	for _, candidate := range candidates {
		if whole := line[:start] + candidate; strings.HasPrefix(candidate, line[start:]) && !slices.Contains(lines, whole) {
			lines = append(lines, whole)
		}
	}
	return lines
}

func first(choices ...string) func(*session.Workspace, []string) []string {
	return func(_ *session.Workspace, before []string) []string {
		if len(before) > 0 {
			return nil
		}
		return choices
	}
}

func commandNames(*session.Workspace, []string) (names []string) {
	for _, c := range Table() {
		names = append(names, c.Name)
	}
	return names
}

func levelNames(w *session.Workspace, _ []string) []string { return w.Session().Description().Levels }

func presetNames(w *session.Workspace, before []string) (names []string) {
	for _, entry := range w.Catalog.List() {
		names = append(names, entry.Name)
	}
	return first(names...)(w, before)
}

func signalsThat(w *session.Workspace, suit func(sim.Signal) bool) (names []string) {
	for _, s := range w.Session().Signals() {
		if suit(s) {
			names = append(names, s.Name)
		}
	}
	return names
}

func signalNames(w *session.Workspace, _ []string) []string {
	return signalsThat(w, func(sim.Signal) bool { return true })
}

func writableSignals(w *session.Workspace) []string {
	return signalsThat(w, func(s sim.Signal) bool { return s.Set != nil })
}

func paramNames(w *session.Workspace) (names []string) {
	for _, p := range w.Session().Params() {
		if p.Unused == "" {
			names = append(names, p.Name)
		}
	}
	return names
}

func allNames(w *session.Workspace, _ []string) []string {
	return append(paramNames(w), signalNames(w, nil)...)
}

func settable(w *session.Workspace, before []string) []string {
	if len(before) == 0 {
		return append(paramNames(w), writableSignals(w)...)
	}
	p, _ := sim.FindParam(w.Session().Params(), strings.TrimSuffix(before[0], "="))
	return first(p.Value.Choices...)(w, before[1:])
}

func nudgeable(w *session.Workspace, before []string) []string {
	if len(before) == 0 {
		return paramNames(w)
	}
	return first("up", "down")(w, before[1:])
}

func breakable(w *session.Workspace, before []string) (names []string) {
	for _, event := range w.Session().Description().Events {
		names = append(names, event.Name)
	}
	return append(first(names...)(w, before), signalNames(w, nil)...)
}

func importable(w *session.Workspace, before []string) (names []string) {
	for _, format := range sim.Formats(w.Session().Model()) {
		if format.Import != nil {
			names = append(names, format.Name)
		}
	}
	return first(append(names, writableSignals(w)...)...)(w, before)
}
