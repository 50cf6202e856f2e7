// Bare is the least that a full-screen Bubble Tea program can be.
package main

import (
	"log"

	tea "charm.land/bubbletea/v2"
)

type bare struct{}

func (bare) Init() tea.Cmd { return nil }

func (b bare) Update(tea.Msg) (tea.Model, tea.Cmd) { return b, nil }

func (bare) View() tea.View {
	view := tea.NewView("quit")
	view.AltScreen = true
	return view
}

func main() {
	if _, err := tea.NewProgram(bare{}).Run(); err != nil {
		log.Fatal(err)
	}
}
