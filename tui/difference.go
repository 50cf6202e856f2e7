package tui

import (
	"fmt"

	"github.com/synaptick/synaptick/sim"
)

// nextDifference goes to the next value that differs from its counterpart, and puts the cursor on it.
func (b *board) nextDifference() {
	differ, compares := b.session().Model().(sim.Differ)
	if !compares {
		b.say("this run is compared with nothing", news)
		return
	}
	at, element, found := differ.NextDifference()
	if !found {
		b.say("no later value differs", news)
		return
	}
	b.showElement(element)
	b.run(fmt.Sprintf("goto %d+%d", at.Tick, at.Sub), byKey)
}

func differenceHint(b *board) (string, int) {
	_, compares := b.session().Model().(sim.Differ)
	return labelIf(compares, "next wrong"), 1
}
