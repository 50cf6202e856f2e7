package pane_test

import (
	"image"
	"math"
	"strings"
	"testing"

	"github.com/charmbracelet/colorprofile"
	"github.com/charmbracelet/x/ansi"
	"pgregory.net/rapid"

	"github.com/synaptick/synaptick/presets"
	"github.com/synaptick/synaptick/sim"
	"github.com/synaptick/synaptick/sim/session"
	"github.com/synaptick/synaptick/tui/draw"
	"github.com/synaptick/synaptick/tui/pane"
)

// tape is a model whose signals play back a list of values, one further on at each tick.
type tape struct {
	values  []float64
	signals []sim.Signal
	tick    int64
}

func (m *tape) Describe() sim.Description {
	return sim.Description{Levels: []string{"tick"}, Axis: "ticks"}
}

func (m *tape) Params() []sim.Param {
	return []sim.Param{{Name: "eta", Symbol: "η", Unused: "nothing is learned"}}
}

func (m *tape) Signals() (signals []sim.Signal) {
	for _, s := range m.signals {
		if s.At == nil {
			s.At = func(i int) float64 { return m.values[(int(m.tick)+i)%len(m.values)] }
		}
		signals = append(signals, s)
	}
	return signals
}

func (m *tape) Advance(limit sim.Position, until sim.Level) {
	m.tick++
	if until == sim.Never {
		m.tick = limit.Tick
	}
}

func (m *tape) Views(sim.Ref) []sim.View     { return nil }
func (m *tape) Position() sim.Position       { return sim.Position{Tick: m.tick} }
func (m *tape) Count(sim.Level) int64        { return m.tick }
func (m *tape) Outcome() sim.Outcome         { return sim.Going }
func (m *tape) Progress() (float64, float64) { return float64(m.tick), 5000 }
func (m *tape) Status() sim.Status           { return sim.Status{} }
func (m *tape) Metrics() []sim.Metric        { return nil }
func (m *tape) Clone() sim.Model             { clone := *m; return &clone }
func (m *tape) State(*sim.Codec)             {}

// scene plays a tape for some ticks, with all its signals on one page.
func scene(t rapid.TB, ticks int64, values []float64, signals ...sim.Signal) pane.Scene {
	return sceneOf(playTape(t, ticks, values, signals), signals)
}

func playTape(t rapid.TB, ticks int64, values []float64, signals []sim.Signal) *session.Workspace {
	w := &session.Workspace{Catalog: presets.Catalog{}, Files: sim.NoFiles{}}
	build := func(*sim.Setup) (sim.Model, error) { return &tape{values: values, signals: signals}, nil }
	if err := w.Begin(&sim.Setup{Family: sim.Family{New: build}}); err != nil {
		t.Fatal(err)
	}
	if _, err := w.Session().Step(ticks, 0); err != nil {
		t.Fatal(err)
	}
	return w
}

func sceneOf(w *session.Workspace, signals []sim.Signal) pane.Scene {
	s := pane.Scene{ReadOnly: w.ReadOnly()}
	for _, signal := range signals {
		if !strings.HasPrefix(signal.Name, "bench.") {
			s.Page.Signals = append(s.Page.Signals, sim.Ref{Name: signal.Name})
		}
	}
	s.View.Pages = []sim.Page{s.Page}
	return s
}

func allPanes() []pane.Pane {
	panes := []pane.Pane{&pane.Models{}, &pane.Params{}, &pane.Breakpoints{}, &pane.Why{}, &pane.Timeline{},
		&pane.Saved{Runs: []pane.SavedRun{{Label: "世界", Remove: func() error { return nil }}}},
		pane.NewReader("one\ntwo 世界 and a longer line")}
	for kind := range sim.SurfaceView + 1 {
		panes = append(panes, pane.For(kind))
	}
	return panes
}

var awkward = []float64{math.NaN(), math.Inf(1), math.Inf(-1), 0, 1, -1, 0.5,
	math.MaxFloat64, -math.MaxFloat64, 5e-324, 1e-300, 1e300, 1 + 1e-15}

func axes(lengths ...int) (axes []sim.Axis) {
	for _, n := range lengths {
		axes = append(axes, sim.Axis{Name: "unit", Len: n})
	}
	return axes
}

// drawInside fails if a pane touches a cell outside its canvas, or makes a line of the wrong width.
func drawInside(t rapid.TB, p pane.Pane, s pane.Scene, theme *draw.Theme, width, height int) {
	c := draw.NewCanvas(theme, width+1, height+1)
	c.Fill('@', c.Plain)
	inside := c.Sub(0, 0, width, height)
	inside.Fill(' ', c.Plain)
	p.Draw(s, inside)
	for y, line := range c.Lines() {
		if ansi.StringWidthWc(line) != width+1 || !strings.HasSuffix(line, "@") || y == height && strings.Trim(line, "@") != "" {
			t.Fatalf("%T at %dx%d spoiled line %d: %q", p, width, height, y, line)
		}
	}
}

func TestAnyPaneTakesAnyValuesAtAnySize(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		values := rapid.SliceOfN(rapid.OneOf(rapid.SampledFrom(awkward), rapid.Float64()), 1, 6).Draw(t, "values")
		signals := make([]sim.Signal, rapid.IntRange(0, 5).Draw(t, "signals"))
		for i := range signals {
			shape := rapid.SliceOfN(rapid.IntRange(0, 70), 0, 2).Draw(t, "shape")
			s := sim.Signal{Name: string(rune('a' + i)), Kind: sim.Series, Axes: axes(shape...)}
			if last := len(s.Axes) - 1; last >= 0 {
				s.Kind = sim.Kind(rapid.IntRange(0, 3).Draw(t, "kind"))
				s.Axes[last].Fold = rapid.SampledFrom([]int{0, 0, 1, 8, 100}).Draw(t, "fold")
			}
			s.Fixed.Bits = rapid.SampledFrom([]int{0, 1, 32}).Draw(t, "bits")
			s.High = rapid.SampledFrom([]float64{0, 1}).Draw(t, "high")
			signals[i] = s
		}
		w := playTape(t, rapid.Int64Range(0, 100).Draw(t, "ticks"), values, signals)
		s := sceneOf(w, signals)
		s.Page.Log = rapid.Bool().Draw(t, "log")
		s.Focused = true
		s.Radix = pane.Radix(rapid.IntRange(0, 3).Draw(t, "radix"))
		s.Selected.Name = "tick"
		if rapid.Bool().Draw(t, "pin") {
			w.Session().Pin("")
		}
		glyphs := draw.Glyphs(rapid.IntRange(0, 2).Draw(t, "glyphs"))
		theme := draw.NewTheme(glyphs, colorprofile.Profile(rapid.IntRange(1, 5).Draw(t, "profile")), draw.Dark)
		panes := allPanes()
		for range 3 {
			width := rapid.IntRange(0, 100).Draw(t, "width")
			height := rapid.IntRange(0, 30).Draw(t, "height")
			in := pane.Input{Kind: pane.InputKind(rapid.IntRange(0, 3).Draw(t, "input"))}
			in.Point = image.Pt(rapid.IntRange(0, 40).Draw(t, "x"), rapid.IntRange(0, 12).Draw(t, "y"))
			for _, p := range panes {
				p.Handle(s, in)
				drawInside(t, p, s, theme, width, height)
			}
		}
	})
}

func TestEveryPaneAtEverySmallSize(t *testing.T) {
	theme := draw.NewTheme(draw.Braille, colorprofile.ANSI256, draw.Dark)
	for _, values := range [][]float64{awkward, {math.NaN()}, {3}} {
		s := scene(t, 20, values, sim.Signal{Name: "a", Axes: axes(5, 7)}, sim.Signal{Name: "b", Kind: sim.Series},
			sim.Signal{Name: "c", Kind: sim.Series}, sim.Signal{Name: "d", Axes: axes(9)})
		for _, p := range allPanes() {
			for width := range 16 {
				for height := range 9 {
					drawInside(t, p, s, theme, width, height)
				}
			}
		}
	}
}

func plain(p pane.Pane, s pane.Scene, width, height int) []string {
	c := draw.NewCanvas(draw.NewTheme(draw.Blocks, colorprofile.ASCII, draw.Dark), width, height)
	p.Draw(s, c)
	return c.Lines()
}

func TestALoneSpikeSurvivesThinning(t *testing.T) {
	values := make([]float64, 50_000)
	values[31_234] = 10
	top := plain(&pane.Plot{}, scene(t, int64(len(values))-1, values, sim.Signal{Name: "loss", Kind: sim.Series}), 40, 11)[0]
	if !strings.HasPrefix(top, "  10┤") || !strings.HasSuffix(top, "┌┐") {
		t.Errorf("the spike does not reach the top line: %q", top)
	}
}

func TestTimingShowsTheTicksAroundThePresent(t *testing.T) {
	other := sim.Signal{Name: "bench.U", At: func(int) float64 { return 0.5 }}
	own := sim.Signal{Name: "U", Fixed: sim.Fixed{Bits: 8, Frac: 4}, Counterpart: &sim.Counterpart{Signal: "bench.U", Heading: "lab"}}
	s := scene(t, 4, []float64{0.5, 0.5, 0.25}, own, other)
	got := strings.Join(plain(&pane.Timing{}, s, 52, 4), "\n")
	for _, want := range []string{
		"tick   1        2        3        4        5",
		"U     │+0.2500 │+0.5000 ─────────│+0.2500",
		"lab ≠+0.5000 ──────────────────≠+0.5000",
	} {
		if !strings.Contains(got, want) {
			t.Errorf("want %q in\n%s", want, got)
		}
	}
}

func TestCounterpartsStandBesideTheirRegisters(t *testing.T) {
	measured := []float64{0.5, 0.25, math.NaN(), math.NaN()}
	other := sim.Signal{Name: "bench.U", Axes: axes(4), At: func(i int) float64 { return measured[i] }}
	other.Text = func(i int) string { return []string{"", "", "", "x"}[i] }
	counterpart := &sim.Counterpart{Signal: "bench.U", Heading: "lab", Source: "the bench", Invalid: "x"}
	own := sim.Signal{Name: "U", Axes: axes(4), Fixed: sim.Fixed{Bits: 8, Frac: 4}, Counterpart: counterpart}
	s := scene(t, 0, []float64{0.5}, own, other)
	s.Radix = pane.Hex
	got := strings.Join(plain(&pane.Registers{}, s, 20, 5), "\n")
	want := `
      U  lab
  0  08   08
  1  08 ≠ 04
  2  08    ·
  3  08 ≠  x`[1:]
	if got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestTheRasterPutsASpikeAtItsTickAndNeuron(t *testing.T) {
	// Neuron i spikes at the end of tick t when t+1+i is 6.
	s := scene(t, 8, []float64{6: 1, 99: 0}, sim.Signal{Name: "X", Kind: sim.Spikes, Axes: axes(4)})
	got := strings.Join(plain(&pane.Raster{}, s, 20, 2), "\n")
	if want := "X 0│    ▄▀  │\n  2│  ▄▀    │"; got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestAClickPicksTheElementDrawnThere(t *testing.T) {
	values := make([]float64, 24)
	values[2*6+5] = 1
	s := scene(t, 0, values, sim.Signal{Name: "W", Axes: axes(4, 6)})
	grid := &pane.Grid{}
	for y, line := range plain(grid, s, 30, 9) {
		if before, _, found := strings.Cut(line, "█"); found {
			grid.Handle(s, pane.Input{Kind: pane.Click, Point: image.Pt(len([]rune(before)), y)})
		}
	}
	if got := grid.Cursor(s).String(); got != "W[2,5]" {
		t.Errorf("a click on the one bright element picked %s", got)
	}
}
