package draw

import (
	"math"
	"strconv"
	"strings"
	"testing"

	"github.com/charmbracelet/colorprofile"
	"github.com/charmbracelet/x/ansi"
	"pgregory.net/rapid"

	"github.com/synaptick/synaptick/sim"
	"github.com/synaptick/synaptick/sim/session"
)

func TestGlyphsFollowTheLocale(t *testing.T) {
	for environ, want := range map[string]Glyphs{
		"": Blocks, "LANG=": Blocks, "LANG=de_DE.UTF-8": Braille, "LC_CTYPE=UTF-8": Braille, "LANG=en_US.utf8": Braille,
		"LANG=C": ASCII, "LANG=ja_JP.eucJP": ASCII, "LANG=C.UTF-8 LC_ALL=POSIX": ASCII,
	} {
		if got := GlyphsFor(strings.Fields(environ)); got != want {
			t.Errorf("%q gives %v, not %v", environ, got, want)
		}
	}
}

func TestAnyTextKeepsTheRowsWidthAndSendsNoControls(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		glyphs := Glyphs(rapid.IntRange(0, 2).Draw(t, "glyphs"))
		c := NewCanvas(NewTheme(glyphs, colorprofile.ANSI256, Dark), 12, 1)
		for range 3 { // later text lands on halves of wide characters
			text := rapid.StringOf(rapid.RuneFrom([]rune("a世é\u0301η\x1b\u009b\n\u202e\u200d"))).Draw(t, "text")
			c.Text(rapid.IntRange(-2, 12).Draw(t, "x"), 0, text, c.Plain)
		}
		row := c.String()
		if ansi.StringWidthWc(row) != c.W || strings.ContainsAny(row, "\x1b\u009b\n\u202e") || glyphs == ASCII && len(row) != c.W {
			t.Fatalf("the row is %q", row)
		}
	})
}

func TestAnAxisCoversItsValuesAndItsLabelsAreTrue(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var extent Extent
		values := rapid.SliceOfN(rapid.Float64Range(-1e12, 1e12), 1, 4).Draw(t, "values")
		for _, v := range values {
			extent.Add(v)
		}
		rows := rapid.IntRange(2, 60).Draw(t, "rows")
		axis := extent.Axis(rapid.Bool().Draw(t, "log")).onRows(rows)
		slack := 1e-8*(axis.High-axis.Low) + 1/farthest
		for _, v := range values {
			if (v < axis.Low-slack || v > axis.High+slack) && !(axis.Log && v == 0) {
				t.Fatalf("%+v leaves out %v", axis, v)
			}
		}
		for _, tick := range axis.ticks(rows / 2) {
			read, err := strconv.ParseFloat(strings.NewReplacer("k", "e3", "M", "e6").Replace(tick.label), 64)
			if err != nil || math.Abs(axis.Fraction(read)-axis.Fraction(tick.value)) > 0.01 {
				t.Fatalf("%+v labels %v as %s", axis, tick.value, tick.label)
			}
		}
	})
}

func TestPlotWorkedExample(t *testing.T) {
	c := NewCanvas(NewTheme(ASCII, colorprofile.ASCII, Unknown), 26, 7)
	Plot{
		X: Axis{High: 20}, Unit: "ms", Marks: c.EditMarks([]sim.Edit{{Progress: 5, Symbol: "η"}}),
		Curves: []Curve{{Points: session.Points{
			{X: 0, Y: 4}, {X: 8, Y: 0}, {X: 10, Y: 0}, {X: 12, Y: math.NaN()}, {X: 14, Y: 2}, {X: 20, Y: 2},
		}}},
	}.Draw(c)
	want := `
    |
   4|--.
    |  '-.
   2|    '-.       -------
    |      '-.
   0|        '--
    +0----^eta--------- ms`[1:]
	if got := strings.Join(c.Lines(), "\n"); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestLogLabelsLieOnEvenlySpacedRows(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		rows := rapid.IntRange(3, 50).Draw(t, "rows")
		low := math.Pow(10, rapid.Float64Range(-30, 6).Draw(t, "low"))
		high := low * math.Pow(10, rapid.Float64Range(0.31, 30).Draw(t, "decades"))
		axis := Plot{Log: true, Curves: []Curve{{Points: session.Points{{Y: low}, {Y: high}}}}}.vertical(rows)
		ticks := axis.ticks(rows / 2)
		if !axis.Log || axis.Low > low*(1+1e-6) || axis.High < high*(1-1e-6) || len(ticks) < 2 {
			t.Fatalf("%+v with labels %v", axis, ticks)
		}
		apart := axis.Place(ticks[1].value, rows) - axis.Place(ticks[0].value, rows)
		for i := 1; i < len(ticks); i++ {
			if gap := axis.Place(ticks[i].value, rows) - axis.Place(ticks[i-1].value, rows); gap != apart || gap < 1 {
				t.Fatalf("%v lie %d and %d rows apart", ticks, apart, gap)
			}
		}
	})
}

func TestALowPlotHasFourLevelsInEachRow(t *testing.T) {
	c := NewCanvas(NewTheme(Braille, colorprofile.ASCII, Dark), 60, 6)
	area := Plot{X: Axis{High: 1}, Curves: []Curve{{Points: session.Points{{X: 0, Y: 0}, {X: 1, Y: 4}}}}}.Draw(c)
	for y := range area.Dy() {
		var dots rune
		for _, cell := range c.Part(area).row(y) {
			if isBraille(cell.r) {
				dots |= cell.r
			}
		}
		for level, pair := range brailleBits {
			if dots&(pair[0]|pair[1]) == 0 {
				t.Errorf("a slope misses level %d of row %d:\n%s", level, y, strings.Join(c.Lines(), "\n"))
			}
		}
	}
}

func TestCurvesThatRunTogetherBothKeepTheirColour(t *testing.T) {
	c := NewCanvas(NewTheme(Braille, colorprofile.ANSI256, Dark), 40, 6)
	points := session.Points{{X: 0, Y: 1}, {X: 1, Y: 1}}
	Plot{X: Axis{High: 1}, Fine: true, Curves: []Curve{{Points: points, Style: c.Series(0)}, {Points: points, Style: c.Series(1)}}}.Draw(c)
	cells := map[Style]int{}
	for _, cell := range c.cells {
		cells[cell.Style]++
	}
	if cells[c.Series(0)] < 15 || cells[c.Series(1)] < 15 {
		t.Errorf("the curves have %d and %d of 35 cells", cells[c.Series(0)], cells[c.Series(1)])
	}
}

func TestAMarkNeverCoversTheUnit(t *testing.T) {
	for _, profile := range []colorprofile.Profile{colorprofile.ASCII, colorprofile.ANSI256} {
		for _, height := range []int{6, 14} {
			for at := range 101 {
				c := NewCanvas(NewTheme(Braille, profile, Dark), 32, height)
				Plot{X: Axis{High: 100}, Unit: "samples", Marks: c.EditMarks([]sim.Edit{{Progress: float64(at), Symbol: "θ"}})}.Draw(c)
				if text := strings.Join(c.Lines(), "\n"); !strings.Contains(text, " samples") || !strings.Contains(text, "▲θ") {
					t.Fatalf("with a mark at %d:\n%s", at, text)
				}
			}
		}
	}
}
