package picture

// orientation takes a pixel of the upright image to the stored one: swap x and y, then count from the far sides.
type orientation struct{ swap, flipX, flipY bool }

// exifOrientations is indexed by the value of the EXIF tag.
var exifOrientations = map[uint32]orientation{
	2: {flipX: true},
	3: {flipX: true, flipY: true},
	4: {flipY: true},
	5: {swap: true},
	6: {swap: true, flipY: true},
	7: {swap: true, flipX: true, flipY: true},
	8: {swap: true, flipX: true},
}

// size turns a stored size into the upright one, and back.
func (o orientation) size(width, height int) (int, int) {
	if o.swap {
		return height, width
	}
	return width, height
}

// apply returns the upright image, whose size is given.
func (o orientation) apply(stored []float64, width, height int) []float64 {
	if o == (orientation{}) {
		return stored
	}
	storedWidth, storedHeight := o.size(width, height)
	upright := make([]float64, len(stored))
	for i := range upright {
		x, y := o.size(i%width, i/width)
		if o.flipX {
			x = storedWidth - 1 - x
		}
		if o.flipY {
			y = storedHeight - 1 - y
		}
		upright[i] = stored[y*storedWidth+x]
	}
	return upright
}
