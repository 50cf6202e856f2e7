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
			c.Text(rapid.IntRange(-2, 12).Draw(t, "x"), 0, rapid.StringOf(rapid.RuneFrom([]rune("a世é\u0301η\x1b\u009b\n\u202e\u200d"))).Draw(t, "text"), c.Plain)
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
		Curves: []Curve{{Points: session.Points{{X: 0, Y: 4}, {X: 8, Y: 0}, {X: 10, Y: 0}, {X: 12, Y: math.NaN()}, {X: 14, Y: 2}, {X: 20, Y: 2}}}},
	}.Draw(c)
	want := `
   4|--.
    |  '-.
   2|    '-.       -------
    |      '-.
   0|        '--
    ++----^eta-+------- ms
     0        10        20`[1:]
	if got := strings.Join(c.Lines(), "\n"); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}
