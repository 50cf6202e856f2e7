package draw

import (
	"slices"
	"strings"
	"testing"

	"github.com/charmbracelet/colorprofile"
	"pgregory.net/rapid"
)

func TestLabelsAreCutToWhatTellsThemApart(t *testing.T) {
	theme := NewTheme(Braille, colorprofile.ANSI256, Dark)
	iris := "sepal_length sepal_width petal_length petal_width"
	for _, c := range []struct {
		labels string
		width  int
		want   string
	}{
		{iris, 12, iris},
		{iris, 8, "sepal_l… sepal_w… petal_l… petal_w…"},
		{iris, 7, "sep_len sep_wid pet_len pet_wid"},
		{iris, 4, "s…le s…wi p…le p…wi"},
		{"AgentToAgentCode AgentToAgentCodeBack", 13, "AgeToAgenCode AgToAgeCodBac"},
		{"channel_10 channel_11 channel_110", 6, "cha_10 cha_11 ch_110"},
		{"projections a1x_1111 a1y_1111 a2x_1111 a2y_1111", 3, "pr… a#1 a#2 a#3 a#4"},
	} {
		if got := theme.Labels(strings.Fields(c.labels), c.width); strings.Join(got, " ") != c.want {
			t.Errorf("%s in %d cells: %q, want %s", c.labels, c.width, got, c.want)
		}
	}
}

func TestNoTwoLabelsAreCutAlike(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		theme := NewTheme(Glyphs(rapid.IntRange(0, 2).Draw(t, "glyphs")), colorprofile.ANSI256, Dark)
		label := rapid.StringMatching(`(sepal_|Agent|日本|η|#|1){1,6}`)
		labels := rapid.SliceOfNDistinct(label, 1, 30, rapid.ID).Draw(t, "labels")
		width := rapid.IntRange(3, 14).Draw(t, "width")
		cut := theme.Labels(slices.Clone(labels), width)
		for i, label := range cut {
			if theme.Width(label) > width || slices.Index(cut, label) != i {
				t.Fatalf("%q is too wide or comes twice in %q", label, cut)
			}
		}
	})
}
