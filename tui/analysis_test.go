package tui_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/synaptick/synaptick/tui"
)

func TestTheAnalysisOfAHiddenLayerNamesItsClasses(t *testing.T) {
	inApp(t, "load samact/iris; goto 30000", tui.Options{Width: 200, Height: 50}, func(term *terminal) {
		term.press("5")
		term.shows("Clusters", "Similarity", "Components", "●setosa")
		_, top := term.find("Clusters")
		if _, row := term.find("Components"); row <= top {
			t.Errorf("three panes share one tall row:\n%s", term.text())
		}
		join := func(species string) int {
			x, y := term.find(species + " ─")
			line := []rune(strings.Split(term.text(), "\n")[y])[x:]
			return x + slices.IndexFunc(line, func(r rune) bool { return strings.ContainsRune("┐┘┬", r) })
		}
		if join("versicolor") != join("virginica") || join("setosa") <= join("virginica") {
			t.Errorf("the two species that overlap are not joined first:\n%s", term.text())
		}
	})
}

func TestEveryLayoutHasItsNameInASCIIAt80Columns(t *testing.T) {
	inApp(t, "load samact/xor", tui.Options{Width: 80, Height: 24, ASCII: true}, func(term *terminal) {
		term.shows("eta 2^", "theta", "4 All 5 Analysis")
	})
}
