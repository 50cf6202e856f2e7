package tui

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/synaptick/synaptick/presets"
	"github.com/synaptick/synaptick/tui/draw"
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

func TestTheCheckOfCutLabelsFindsThem(t *testing.T) {
	if cutAlike("│ sepal_… ██ 0.3│\n│ sepal_… █ 0.1│") == "" || cutAlike("AgentToAgent…  AgentToAgent…") == "" {
		t.Fatal("the check misses what it is for")
	}
}

// Loading a preset costs more than looking at it, so each is loaded once for all the checks.
func TestEveryPresetAt80x24(t *testing.T) {
	t.Parallel()
	for _, entry := range (presets.Catalog{}).List() {
		t.Run(entry.Name, func(t *testing.T) {
			b := openBoard(t, presets.Catalog{}, requestFor(entry), 80, 24)
			checkLayoutsAreNamed(t, b)
			checkNetworkIsWhole(t, b)
			s := b.session()
			if resume := s.Status().Resume; resume != "" && strings.Contains(strings.ToLower(s.Setup().Next), resume) {
				t.Errorf("it says %q after %q", s.Setup().Next, resume)
			}
			runNow(b, "step 3")
			checkEveryPageShowsSomething(t, b)
			runNow(b, "step 37")
			checkLabelsAreCutApart(t, b)
		})
	}
}

func checkLayoutsAreNamed(t *testing.T, b *board) {
	if b.layoutError != nil {
		t.Error(b.layoutError)
	}
	if !b.layouts[3].all || findKey(strconv.Itoa(len(b.layouts))).Name == "" {
		t.Errorf("All is not on 4, or one of the %d layouts has no key", len(b.layouts))
	}
	bar := strings.Split(b.screenText(), "\n")[1]
	mustShow(t, bar, "η ", "μ ", "θ ")
	for i, l := range b.layouts {
		mustShow(t, bar, fmt.Sprint(i+1, " ", l.name))
	}
}

func checkNetworkIsWhole(t *testing.T, b *board) {
	mustShow(t, b.screenText(), "╭ Network")
	network := b.boxTitled("Network")
	if note := network.caption.Note; strings.Contains(note, "layers") || strings.Contains(note, "links") {
		t.Error(note)
	}
	text := b.networkText()
	for _, layer := range network.view.Pages[0].Diagram.Layers {
		mustShow(t, text, layer.Name)
	}
}

func checkEveryPageShowsSomething(t *testing.T, b *board) {
	for _, x := range b.views {
		for page := range x.view.Pages {
			scene := b.scene(x)
			scene.Page = x.view.Pages[page]
			c := draw.NewCanvas(b.theme, 40, 12)
			x.Draw(scene, c)
			if strings.Contains(strings.Join(c.Lines(), ""), "nothing to show") {
				t.Errorf("page %d of %s is empty", page+1, x.view.Title)
			}
		}
	}
}

func checkLabelsAreCutApart(t *testing.T, b *board) {
	const mostPages = 4
	check := func(x *box) {
		if text := strings.Join(x.canvas.Lines(), "\n"); cutAlike(text) != "" {
			t.Errorf("%q comes twice on page %d of %s:\n%s", cutAlike(text), x.page+1, x.view.Title, text)
		}
	}
	for layout := range b.layouts {
		b.showLayout(layout)
		b.screenText()
		for _, x := range b.visible {
			check(x)
		}
	}
	for _, x := range b.views {
		b.focus = x
		b.screenText()
		for x.page = range min(len(x.view.Pages), mostPages) {
			b.refreshBox(x)
			check(x)
		}
	}
}
