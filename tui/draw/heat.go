package draw

import "math"

// Ramp is a way of turning values into colours.
type Ramp int

const (
	Rising Ramp = iota // from nothing to much
	Signed             // two hues, either side of the middle
	Greys              // from black to white
	Depths             // dull enough for lines to show on it
	Glow               // from idle to active, in the hue of an active unit
)

// The ramps come from the 256-colour palette itself: true colours that are rounded to it lose their order.
var (
	greys = []Colour{
		16, 233, 234, 235, 236, 237, 238, 239, 240, 241, 242, 243, 244, 245, 246, 247, 248, 249, 250, 251, 252, 253, 254, 255,
	}
	darkRamps = [...][]Colour{
		Rising: {235, 53, 89, 125, 161, 167, 203, 209, 215, 221, 229},
		Signed: {123, 81, 39, 32, 25, 24, 235, 94, 130, 166, 208, 214, 222},
		Greys:  greys,
		Depths: {16, 17, 18, 24, 25, 31, 67},
		Glow:   {236, 24, 25, 26, 32, 33, 39},
	}
	lightRamps = [...][]Colour{
		Rising: {254, 223, 222, 216, 209, 203, 167, 161, 125, 89, 53},
		Signed: {19, 26, 33, 75, 117, 153, 255, 223, 216, 209, 202, 160, 124},
		Greys:  greys,
		Depths: {231, 195, 189, 153, 117, 111, 110},
		Glow:   {254, 153, 117, 75, 33, 26},
	}

	shades = [...][]rune{
		Rising: []rune("·░▒▓█"), Signed: []rune("≡=-·░▒█"), Greys: []rune(" ░▒▓█"), Depths: []rune("  ··░░▒"), Glow: []rune("·░▒▓█"),
	}
	asciiShades = [...][]rune{
		Rising: []rune(".:-=+*#%@"), Signed: []rune("E=-.+*#"), Greys: []rune(" .:+#@"), Depths: []rune("  ..::-"), Glow: []rune(".:oO"),
	}
)

// Scale colours the values of an axis.
type Scale struct {
	Axis
	Ramp Ramp
}

// Scale returns a scale that covers the values: about zero if they have both signs, else from it.
func (e Extent) Scale(log bool) Scale {
	if axis := e.Axis(log); axis.Log || e.high < 0 {
		return Scale{axis, Rising}
	}
	top := RoundUp(max(e.high, -e.low))
	switch {
	case top == 0:
		return Scale{Axis{High: 1}, Rising}
	case e.low < 0:
		return Scale{Axis{Low: -top, High: top}, Signed}
	}
	return Scale{Axis{High: top}, Rising}
}

func (t *Theme) colour(ramp Ramp, fraction float64) Colour {
	colours := darkRamps[ramp]
	if t.Background == Light {
		colours = lightRamps[ramp]
	}
	return colours[round(fraction*float64(len(colours)-1))]
}

// HasPixels reports whether a cell can show two coloured pixels. If not, it shows one shade.
func (t *Theme) HasPixels() bool { return t.hasRamps() && t.Glyphs != ASCII }

func (t *Theme) shade(ramp Ramp, fraction float64) cell {
	glyphs := shades[ramp]
	style := Style{}
	if t.Glyphs == ASCII {
		glyphs = asciiShades[ramp]
	}
	switch {
	case ramp == Greys && t.Background == Light:
		fraction = 1 - fraction // ink is dark
	case ramp == Depths:
		style = t.Rule
	case ramp == Glow, ramp == Signed && fraction < 0.5:
		style = t.Accent
	case ramp != Greys:
		style = t.Warn
	}
	r := glyphs[round(fraction*float64(len(glyphs)-1))]
	if r == '·' || r == '.' && ramp != Greys {
		style = t.Rule
	}
	return cell{r, style}
}

// Heat paints pixels, which are a cell wide and half a cell high, row by row. NaN leaves a pixel blank.
func (c Canvas) Heat(pixels []float64, width int, scale Scale) {
	for i := 0; i < len(pixels); i += 2 * width {
		for x := range width {
			upper, lower := pixels[i+x], math.NaN()
			if i+width < len(pixels) {
				lower = pixels[i+width+x]
			}
			if !math.IsNaN(upper) || !math.IsNaN(lower) {
				*c.at(x, i/width/2) = c.heatCell(upper, lower, scale)
			}
		}
	}
}

func (t *Theme) heatCell(upper, lower float64, scale Scale) cell {
	above := scale.Fraction(upper)
	below := scale.Fraction(lower)
	switch {
	case !t.HasPixels() && math.IsNaN(upper):
		return t.shade(scale.Ramp, below)
	case !t.HasPixels() && (math.IsNaN(lower) || scale.Ramp != Greys):
		return t.shade(scale.Ramp, above)
	case !t.HasPixels():
		return t.shade(scale.Ramp, (above+below)/2)
	}
	top := t.colour(scale.Ramp, above)
	bottom := t.colour(scale.Ramp, below)
	switch {
	case math.IsNaN(upper):
		return cell{'▄', Style{Fore: bottom}}
	case math.IsNaN(lower):
		return cell{'▀', Style{Fore: top}}
	case top == bottom:
		return cell{' ', Style{Back: top}}
	}
	return cell{'▀', Style{Fore: top, Back: bottom}}
}

// OnDepths returns the style that stands out most on the Depths ramp.
func (t *Theme) OnDepths() Style {
	switch {
	case !t.HasPixels():
		return t.Strong
	case t.Background == Light:
		return Style{Fore: 16}
	}
	return Style{Fore: 231}
}

// Over writes a glyph on a heat map, and keeps the colour behind it.
func (c Canvas) Over(x, y int, r rune, style Style) {
	style.Back = c.at(x, y).Back
	c.Set(x, y, r, style)
}

// Key returns a scale's legend: its ends, with its colours between them.
func (t *Theme) Key(scale Scale) []Span {
	const swatches = 7
	key := []Span{{Short(scale.Low) + " ", t.Dim}}
	for i := range swatches {
		key = append(key, t.Swatch(scale.Value(float64(i)/(swatches-1)), scale))
	}
	return append(key, Span{" " + Short(scale.High), t.Dim})
}

// Shaded returns the style of text that stands on a fraction of the largest count.
func (t *Theme) Shaded(fraction float64) Style {
	backs := []Colour{236, 17, 18, 25, 26, 32}
	fore := Colour(231)
	if t.Background == Light {
		backs = []Colour{255, 195, 153, 117, 111, 75}
		fore = 16
	}
	switch {
	case !(fraction > 0):
		return t.Rule
	case t.hasRamps():
		return Style{Fore: fore, Back: backs[round(math.Sqrt(unit(fraction))*float64(len(backs)-1))]}
	case fraction > 0.5:
		return t.Strong
	}
	return t.Plain
}

// Swatch returns one cell that shows a value on a scale, and stands clear of its neighbours.
func (t *Theme) Swatch(v float64, scale Scale) Span {
	swatch := t.heatCell(v, v, scale)
	if t.HasPixels() {
		swatch = cell{'■', Style{Fore: swatch.Back}}
	}
	return Span{string(swatch.r), swatch.Style}
}

// OnSwatch returns the style of text that can be read on a value's colour, on a scale whose faintest colour is zero's.
func (t *Theme) OnSwatch(v float64, scale Scale) Style {
	const black, white = 16, 231
	if !t.HasPixels() {
		return t.Strong.With(Reverse)
	}
	style := Style{Fore: black, Back: t.Swatch(v, scale).Fore, Attributes: Bold}
	if isFaint := math.Abs(v) < 0.55*scale.High; isFaint != (t.Background == Light) {
		style.Fore = white
	}
	return style
}
