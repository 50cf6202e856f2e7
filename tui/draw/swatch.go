package draw

import "math"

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
