package draw

// Swatch returns one cell that shows a value on a scale, and stands clear of its neighbours.
func (t *Theme) Swatch(v float64, scale Scale) Span {
	swatch := t.heatCell(v, v, scale)
	if t.HasPixels() {
		swatch = cell{'■', Style{Fore: swatch.Back}}
	}
	return Span{string(swatch.r), swatch.Style}
}
