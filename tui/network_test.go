package tui

import (
	"fmt"
	"image"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/synaptick/synaptick/presets"
	"github.com/synaptick/synaptick/sim"
	"github.com/synaptick/synaptick/sim/runner"
	"github.com/synaptick/synaptick/tui/draw"
	"github.com/synaptick/synaptick/tui/pane"
)

func openPreset(t *testing.T, name, settings string, width, height int) *board {
	request := sim.Request{Name: name}
	for setting := range strings.SplitSeq(settings, ";") {
		if name, value, found := strings.Cut(strings.TrimSpace(setting), "="); found {
			request.Settings = append(request.Settings, sim.Setting{Name: name, Value: value})
		}
	}
	return openBoard(t, presets.Catalog{}, request, width, height)
}

func (b *board) screenText() string {
	b.syncWith(b.workspace)
	return strings.Join(b.paint(runner.Activity{}, time.Time{}).Lines(), "\n")
}

// pressAll presses keys, with a frame before each, as a user would.
func (b *board) pressAll(names ...string) {
	for _, name := range names {
		b.screenText()
		b.apply(b.take(func(b *board) { b.press(findKey(name)) }))
	}
}

func (b *board) boxTitled(title string) *box {
	return b.views[slices.IndexFunc(b.views, func(x *box) bool { return x.view.Title == title })]
}

func (b *board) networkText() string {
	b.screenText()
	return strings.Join(b.boxTitled("Network").canvas.Lines(), "\n")
}

func mustShow(t *testing.T, screen string, texts ...string) {
	t.Helper()
	for _, text := range texts {
		if !strings.Contains(screen, text) {
			t.Fatalf("%q is not in\n%s", text, screen)
		}
	}
}

func TestPresetsOpenOnWhatTheyAreAbout(t *testing.T) {
	subjects := map[string]string{"samact/sine": "Test rows", "leabra/lines": "Weights", "samact/worked-example": "Registers"}
	for name, title := range subjects {
		if row := strings.Split(openPreset(t, name, "", 80, 24).screenText(), "\n")[2]; !strings.HasPrefix(row, "╭ "+title) {
			t.Errorf("%s opens on %s", name, row)
		}
	}
}

func TestSteppingATickWalksThroughTheDiagram(t *testing.T) {
	b := openPreset(t, "samact/xor", "", 80, 24)
	runNow(b, "goto 10; level smaller")
	var walk []string
	for range 14 {
		b.pressAll(".")
		lit := ""
		for _, line := range strings.Split(b.networkText(), "\n") {
			half := func(arrow string) string {
				before, _, _ := strings.Cut(line, arrow)
				return map[bool]string{true: "1", false: "2"}[len([]rune(before)) < 20]
			}
			if strings.Contains(line, "━▶") {
				lit += ">" + half("━▶")
			}
			if strings.Contains(line, "◀┅") {
				lit += "<" + half("◀┅")
			}
		}
		walk = append(walk, lit)
	}
	// ENCODE; INTEGRATE, FIRE and RESIDUE of each layer going up; ERROR, TEACH, WEIGHTS and THRESHOLD of each coming down.
	if want := []string{"", ">1", "", "", ">2", "", "", "", "<2", ">2", "", "<2", "", ">1"}; !slices.Equal(walk, want) {
		t.Errorf("the lit arrows were %q", walk)
	}
}

func TestSelectingAUnitPaintsItsWeightsAndMovesThePanes(t *testing.T) {
	b := openPreset(t, "samact/worked-example", "", 120, 40)
	runNow(b, "set l1.W[1,0] 0.75")
	runNow(b, "set l1.W[1,1] -0.25")
	b.focus = b.boxTitled("Network")
	b.pressAll("right", "down")
	mustShow(t, b.screenText(), "into hidden 1  -0.8 ", " 0.8")
	registers := b.boxTitled("Registers")
	if cursor := registers.Pane.(pane.Selector).Cursor(b.scene(registers)); cursor.String() != "l1.U[1]" {
		t.Errorf("the registers are at %v", cursor)
	}
	b.pressAll("right")
	mustShow(t, b.screenText(), "into output", "Registers l2 output")
	b.pressAll("esc")
	if strings.Contains(b.screenText(), "into ") {
		t.Error("esc has left the weights painted")
	}
}

func TestAHaarNeuronsWiringLiesOnTheImage(t *testing.T) {
	b := openPreset(t, "snnfwt/haar", "size=32", 120, 40)
	fields := map[string][]string{"l1.Hon": {"+ +", "− −"}, "l1.Hoff": {"− −", "+ +"}, "l1.Don": {"+ −", "− +"}}
	for selected, want := range fields {
		b.selected = sim.Element(selected+".count", 5, 7)
		var got []string
		for _, line := range strings.Split(b.networkText(), "\n") {
			if signs := strings.Trim(string([]rune(line + strings.Repeat(" ", 20))[:20]), " ▀▄"); strings.ContainsAny(signs, "+−") {
				got = append(got, string([]rune(signs[strings.IndexAny(signs, "+−"):])[:3]))
			}
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s: %q in\n%s", selected, got, b.networkText())
		}
	}
}

const tangle = "variant=modern; layers=Input,Context,Hidden,Interneurons,Output; Context.shape=2x4; Hidden.shape=64x64;" +
	"projections=Input->Hidden,Context->Hidden,Hidden<->Output,Input->Output,Hidden->Interneurons,Interneurons->Hidden," +
	"Veto: Input->Hidden,Interneurons->Interneurons,Output->Output;" +
	"Interneurons.shape=3x3; Interneurons.inhibitory=true; Veto.inhibitory=true"

func openTangle(t *testing.T, width, height int) *board {
	source := "model = 'leabra'\n[params]\ntask = 'random'\nInput.shape = '5x5'\nOutput.shape = '5x5'\nOutput.role = 'target'\n"
	for setting := range strings.SplitSeq(tangle, ";") {
		name, value, _ := strings.Cut(strings.TrimSpace(setting), "=")
		source += name + " = '" + value + "'\n"
	}
	return openPreset(t, writePreset(t, source), "", width, height)
}

func writePreset(t *testing.T, source string) string { return writeFile(t, "mine.toml", source) }

func writeFile(t *testing.T, name, content string) string {
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestEveryLinkOfATangleHasAnEnd(t *testing.T) {
	b := openTangle(t, 120, 40)
	b.focus, b.zoomed = b.boxTitled("Network"), true
	text := b.networkText()
	count := func(glyphs string) (n int) {
		for _, glyph := range glyphs {
			n += strings.Count(text, string(glyph))
		}
		return n
	}
	if count("▶◀▲▼") != 6 || count("┤├┬┴") != 2 || count("↺") != 2 || !strings.Contains(text, "↺−") {
		t.Errorf("there should be 6 arrows, 2 that inhibit, and 2 loops of which one does:\n%s", text)
	}
}

func TestAnyNetworkDrawsAndTakesInputAtAnySize(t *testing.T) {
	boards := []*board{
		openTangle(t, 80, 24),
		openPreset(t, "samact/iris", "hidden=4096,3,1,7,7,7", 80, 24),
		openPreset(t, "leabra/necker", "", 80, 24),
		openPreset(t, "dynsyn/back-tsoi", "", 80, 24),
		openPreset(t, "snnfwt/haar3", "size=16", 80, 24),
	}
	random := rand.New(rand.NewPCG(*inputSeed, 0))
	for _, b := range boards {
		x := b.boxTitled("Network")
		for range 150 {
			c := draw.NewCanvas(b.theme, random.IntN(90), random.IntN(20))
			x.Draw(b.scene(x), c)
			in := pane.Input{Kind: pane.Move, Point: image.Pt(random.IntN(3)-1, random.IntN(3)-1).Mul(1 + 999*random.IntN(2))}
			if random.IntN(2) == 0 {
				in = pane.Input{Kind: pane.Click, Point: image.Pt(random.IntN(c.W+1), random.IntN(c.H+1))}
			}
			b.handle(x, in)
			if _, err := b.session().Signal(b.selected); b.selected.Name != "" && err != nil {
				t.Fatal(err)
			}
		}
	}
}

// A spoken word's spectrogram has this shape.
func TestATallThinInputIsDrawnWithoutAMatrixsHeadings(t *testing.T) {
	const rows, columns = 26, 8
	random := rand.New(rand.NewPCG(1, 0))
	var table strings.Builder
	for sample := range 20 {
		for range rows * columns {
			fmt.Fprintf(&table, "%.3f,", random.Float64())
		}
		fmt.Fprintln(&table, sample%2)
	}
	request := sim.Request{Name: "samact/classify", Data: writeFile(t, "words.csv", table.String())}
	request.Settings = []sim.Setting{{Name: "image_width", Value: strconv.Itoa(columns)}}
	mustShow(t, openBoard(t, presets.Catalog{}, request, 200, 60).networkText(), "input 208")
}

func TestNumberKeysChangeTheLayout(t *testing.T) {
	b := openPreset(t, "samact/digits", "", 80, 24)
	for key, want := range map[string][]string{
		"1": {"[1 Learn]", "╭ Network", "╭ Loss", "╭ Spikes", "╭ Registers"},
		"2": {"[2 Spikes]", "╭ Spikes", "╭ Input"},
		"3": {"[3 Registers]", "╭ Registers", "╭ Weights"},
		"4": {"[4 All]", "more:"},
	} {
		b.pressAll(key)
		mustShow(t, b.screenText(), want...)
	}
}

func TestTheListsFoldOnANarrowScreen(t *testing.T) {
	b := openPreset(t, "samact/digits", "", 80, 24)
	b.pressAll("P", "right")
	mustShow(t, b.screenText(), "╭ Parameters", "η 2^-7 e/E")
	b.pressAll("o", "down", "enter")
	if screen := b.screenText(); !strings.Contains(screen, "samact/xor") || strings.Contains(screen, "╭ Models") {
		t.Errorf("choosing a preset should load it and fold the list:\n%s", screen)
	}
	b.click(3, 0)
	mustShow(t, b.screenText(), "╭ Models")
}

func TestAMisnamedPaneIsReportedAndTheRestShow(t *testing.T) {
	b := openPreset(t, writePreset(t, "model = 'dynsyn'\nlayout = [['eror', 'Output/error']]"), "", 80, 24)
	b.take((*board).start)
	mustShow(t, b.screenText(), `unknown pane "eror"; did you mean Error?`, "╭ Output  error")
}

func TestLongParameterNamesAreCutApart(t *testing.T) {
	source := "model = 'leabra'\n[params]\ntask = 'random'\nlayers = 'Input,AssociationCortexLeft,AssociationCortexRight,Output'\n" +
		"projections = 'Input->AssociationCortexLeft->AssociationCortexRight->Output'\nOutput.role = 'target'\n"
	for _, layer := range []string{"Input", "AssociationCortexLeft", "AssociationCortexRight", "Output"} {
		source += layer + ".shape = '4x4'\n"
	}
	b := openPreset(t, writePreset(t, source), "", 120, 60)
	b.screenText()
	names := map[string]bool{}
	for _, line := range b.params.canvas.Lines() {
		if words := strings.Fields(line); len(words) == 2 && strings.HasPrefix(words[0], "As") {
			names[words[0]] = true
		}
	}
	if len(names) < 2 {
		t.Errorf("the two layers' k cannot be told apart:\n%s", b.screenText())
	}
}
