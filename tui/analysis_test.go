package tui_test

import (
	"testing"

	"github.com/synaptick/synaptick/tui"
)

func TestTheAnalysisOfAHiddenLayerNamesItsClasses(t *testing.T) {
	inApp(t, "load samact/iris; goto 30000", tui.Options{Width: 200, Height: 50}, func(term *terminal) {
		term.press("5")
		// Class 0 is setosa, which stands apart. The other two overlap.
		term.shows("Clusters", "Similarity", "Components", "●0")
		apart, _ := term.find("─┐ │")
		joined, _ := term.find("─┬─")
		_, second := term.find("│ 1 ─")
		_, row := term.find("─┬─")
		if joined >= apart || row != second {
			t.Errorf("the two species that overlap are not joined first:\n%s", term.text())
		}
	})
}
