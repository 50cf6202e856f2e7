package tui

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/synaptick/synaptick/presets"
)

// cutLabel matches a text that has been cut short, back to a gap or a border.
var cutLabel = regexp.MustCompile(`(?:[^\s│─]+ )?[^\s│─]+…[^\s│─]*`)

// cutAlike returns a cut text that comes twice, or "".
func cutAlike(screen string) string {
	seen := map[string]bool{}
	for _, label := range cutLabel.FindAllString(screen, -1) {
		if seen[label] {
			return label
		}
		seen[label] = true
	}
	return ""
}

func TestNoPaneCutsTwoLabelsAlike(t *testing.T) {
	if cutAlike("│ sepal_… ██ 0.3│\n│ sepal_… █ 0.1│") == "" || cutAlike("AgentToAgent…  AgentToAgent…") == "" {
		t.Fatal("the check misses what it is for")
	}
	for _, entry := range (presets.Catalog{}).List() {
		t.Run(entry.Name, func(t *testing.T) {
			b := openBoard(t, presets.Catalog{}, requestFor(entry), 80, 24)
			runNow(b, "step 40")
			look := func(where string) {
				screen := b.screenText()
				for _, x := range b.visible {
					if label := cutAlike(strings.Join(x.canvas.Lines(), "\n")); label != "" {
						t.Errorf("%s: %q comes twice in %s:\n%s", where, label, x.view.Title, screen)
					}
				}
			}
			for layout := 1; findKey(fmt.Sprint(layout)).Name != ""; layout++ {
				b.pressAll(fmt.Sprint(layout))
				look(fmt.Sprint("layout ", layout))
			}
			const mostPages = 4
			for _, x := range b.views {
				b.focus = x
				for x.page = range min(len(x.view.Pages), mostPages) {
					look(fmt.Sprint("page ", x.page+1, " of ", x.view.Title))
				}
			}
		})
	}
}
