package draw

import (
	"charm.land/lipgloss/v2"
	"github.com/charmbracelet/colorprofile"
	uv "github.com/charmbracelet/ultraviolet"

	"github.com/synaptick/synaptick/sim"
)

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

// hue is a colour of the theme, as the palette has it for each kind of terminal.
type hue struct {
	dark, light, either Colour // among 256 colours, by the background
	dark16, light16     Colour
}

var (
	blue   = hue{75, 26, 33, 6, 4}
	amber  = hue{215, 166, 172, 3, 5}
	green  = hue{78, 28, 35, 2, 2}
	red    = hue{203, 160, 196, 1, 1}
	pink   = hue{211, 162, 168, 5, 1}
	violet = hue{141, 92, 134, 12, 6}
	teal   = hue{80, 30, 37, 1, 3}
	ink    = hue{252, 238, 245, 0, 0}
	sand   = hue{186, 100, 100, 3, 5}
	grey   = hue{246, 242, 244, 0, 0}
	shadow = hue{240, 248, 242, 0, 0}
)

// NewTheme picks styles that suit a terminal.
func NewTheme(glyphs Glyphs, profile colorprofile.Profile, background Background) *Theme {
	t := &Theme{Glyphs: glyphs, Profile: profile, Background: background}
	t.Strong = styleOf(lipgloss.NewStyle().Bold(true))
	t.Dim = styleOf(t.coloured(grey).Faint(!t.hasRamps()))
	t.Rule = styleOf(t.coloured(shadow).Faint(!t.hasRamps()))
	t.Accent = styleOf(t.coloured(blue))
	t.Good = styleOf(t.coloured(green))
	t.Warn = styleOf(t.coloured(amber))
	t.Bad = styleOf(t.coloured(red).Bold(true))
	t.Cursor = styleOf(t.coloured(blue).Reverse(true))
	for _, h := range []hue{blue, amber, pink, violet, teal, ink, sand} { // no green, which only ever means good
		t.series = append(t.series, styleOf(t.coloured(h)).Fore)
	}
	return t
}

func (t *Theme) coloured(h hue) lipgloss.Style {
	byBackground := lipgloss.LightDark(t.Background != Light)
	few := byBackground(lipgloss.ANSIColor(h.light16), lipgloss.ANSIColor(h.dark16))
	many := byBackground(lipgloss.ANSIColor(h.light), lipgloss.ANSIColor(h.dark))
	if t.Background == Unknown {
		many = lipgloss.ANSIColor(h.either)
	}
	return lipgloss.NewStyle().Foreground(lipgloss.Complete(t.Profile)(few, many, many))
}

// MostColour returns the best profile that an environment allows: none with colours if NO_COLOR has any value.
func MostColour(environ []string) colorprofile.Profile {
	if uv.Environ(environ).Getenv("NO_COLOR") != "" {
		return colorprofile.ASCII
	}
	return colorprofile.TrueColor
}

// Series returns the style of the nth curve or band.
func (t *Theme) Series(n int) Style { return Style{Fore: t.series[n%len(t.series)]} }

func (t *Theme) hasRamps() bool { return t.Profile >= colorprofile.ANSI256 }

// Judged returns the style and the mark of a verdict. Nothing else on the screen is green.
func (t *Theme) Judged(verdict sim.Verdict) (style Style, mark string) {
	switch verdict {
	case sim.Good:
		return t.Good.With(Bold), " ✓"
	case sim.Fair:
		return t.Warn.With(Bold), " (fair)"
	case sim.Poor:
		return t.Bad, " ✗"
	}
	return t.Strong, ""
}

// Verdict returns a score with its colour and mark: "test 94.7% ✓".
func (t *Theme) Verdict(score sim.Score) Span {
	style, mark := t.Judged(score.Verdict())
	if !score.Known() {
		return Span{score.Note, style}
	}
	return Span{score.Brief() + mark, style}
}
