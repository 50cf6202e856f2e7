package leabra

import (
	"github.com/synaptick/synaptick/sim"
)

// resultViews returns the views of what a protocol measures. Which of them a run has never changes.
func (m *model) resultViews(chosen unit) (views []sim.View) {
	add := func(kind sim.ViewKind, title, help string, pages ...sim.Page) {
		views = append(views, sim.View{Kind: kind, Title: title, Help: help, Pages: pages, Row: 2})
	}
	if m.timed() {
		add(sim.BarsView, "Responses", "How many cycles the network takes to respond to each test pattern, as it stands now.",
			sim.Show("cycles", "responses"))
	}
	if signals := m.listSignals(); signals != nil {
		add(sim.PlotView, "Lists", "The share of each list that is answered rightly in a test after every epoch.",
			showing("share right", signals))
	}
	if signals := m.answerSignals(); signals != nil {
		add(sim.PlotView, "Answers", "The activity of each answering unit at the end of every trial.", showing("trial by trial", signals))
	}
	if f, found := m.fields(); found {
		add(sim.GridView, "Fields", "What each unit looks for in a patch: light where its field is above 0, and dark where it is below.",
			sim.Show("light minus dark", f.on.to.name+".field"), sim.Show("angle", f.on.to.name+".angle"))
	}
	if len(m.test.names) <= glancePatterns {
		add(sim.BarsView, "Tuning", "The selected unit's activity for each test pattern, as the network stands now.",
			sim.Page{Title: chosen.String(), Signals: []sim.Ref{chosen.ref("test", sim.All, chosen.j)}})
	}
	add(sim.TraceView, "Activity", "Each layer's mean activity, and the harmony: how well activity agrees with the weights.",
		m.across("layer means", true, "mean"), sim.Show("harmony", "harmony"))
	return views
}

func showing(title string, signals []sim.Signal) sim.Page {
	page := sim.Page{Title: title}
	for _, s := range signals {
		page.Signals = append(page.Signals, sim.Ref{Name: s.Name})
	}
	return page
}

// protocolLayout returns the first layout of a run whose result is no learning curve, or nil.
func (m *model) protocolLayout() [][]string {
	_, sees := m.fields()
	switch {
	case sees:
		return [][]string{{"Fields"}, {"Network"}}
	case m.timed():
		return [][]string{{"Network"}, {"Responses"}, {"Test all", "Activity"}}
	case m.testedLists() != nil:
		return [][]string{{"Lists"}, {"Network", "Test all"}}
	case m.byPosition:
		return [][]string{{"Network"}, {"Test all", "Activity"}}
	}
	return nil
}
