package draw

import "github.com/charmbracelet/colorprofile"

// Colour is an index into the 256-colour palette, or 0 for the terminal's own.
type Colour uint8

// Attributes are the parts of a style that need no colour.
type Attributes uint8

const (
	Bold Attributes = 1 << iota
	Faint
	Reverse
)

// Style is how a cell is painted.
type Style struct {
	Fore, Back Colour
	Attributes
}

// With returns the style with more attributes.
func (s Style) With(a Attributes) Style {
	s.Attributes |= a
	return s
}

// Background is what is known of the terminal's own.
type Background int

const (
	Unknown Background = iota // the terminal has not said, so the colours must read on either
	Dark
	Light
)

// Theme is the styles and glyphs for one terminal.
type Theme struct {
	Glyphs     Glyphs
	Profile    colorprofile.Profile
	Background Background

	Plain, Strong, Dim, Rule, Accent, Good, Warn, Bad, Cursor Style
	series                                                    []Colour
}

// NewTheme picks styles that suit a terminal.
func NewTheme(glyphs Glyphs, profile colorprofile.Profile, background Background) *Theme {
	t := &Theme{Glyphs: glyphs, Profile: profile, Background: background, Strong: Style{Attributes: Bold}}
	t.Dim = Style{Attributes: Faint}
	t.Rule = Style{Attributes: Faint}
	var accent, good, warn, bad Colour
	switch {
	case profile < colorprofile.ANSI:
		t.series = []Colour{0}
	case profile == colorprofile.ANSI && background == Light:
		accent = 4
		good = 2
		warn = 5
		bad = 1
		t.series = []Colour{4, 1, 2, 5, 6, 3, 0}
	case profile == colorprofile.ANSI:
		accent = 6
		good = 2
		warn = 3
		bad = 1
		t.series = []Colour{6, 3, 2, 5, 1, 4, 0}
	case background == Dark:
		accent = 75
		good = 78
		warn = 215
		bad = 203
		t.series = []Colour{75, 215, 78, 211, 141, 80, 252, 186}
		t.Dim, t.Rule = Style{Fore: 246}, Style{Fore: 240}
	case background == Light:
		accent = 26
		good = 28
		warn = 166
		bad = 160
		t.series = []Colour{26, 166, 28, 162, 92, 30, 238, 100}
		t.Dim, t.Rule = Style{Fore: 242}, Style{Fore: 248}
	default:
		accent = 33
		good = 35
		warn = 172
		bad = 196
		t.series = []Colour{33, 172, 35, 168, 134, 37, 245, 100}
		t.Dim, t.Rule = Style{Fore: 244}, Style{Fore: 242}
	}
	t.Accent = Style{Fore: accent}
	t.Good = Style{Fore: good}
	t.Warn = Style{Fore: warn}
	t.Bad = Style{Fore: bad, Attributes: Bold}
	t.Cursor = t.Accent.With(Reverse)
	return t
}

// Series returns the style of the nth curve or band.
func (t *Theme) Series(n int) Style { return Style{Fore: t.series[n%len(t.series)]} }

func (t *Theme) hasRamps() bool { return t.Profile >= colorprofile.ANSI256 }
